// The live board. It draws the state that Python sends (see state.py), and sends back what the hand does.
// It knows no rule and lays nothing out. Outside Jupyter its model needs only get, on, off and send.

/**
 * @typedef {{x: number, y: number}} Point  In cells: R4C7's centre is x = 7, y = 4.
 * @typedef {{kind: string, role: string, x: number, y: number, r: number, lines: number[][][], closed?: boolean,
 *   text: string, size: number, span?: number, bold?: boolean, fill?: string, stroke?: string,
 *   width?: number, dash?: number[], blunt?: boolean, cell?: string, digit?: number, trail?: string,
 *   count?: number}} Shape
 * @typedef {{box: number[], shapes: Shape[], alt: string}} Drawing
 * @typedef {{text: string, cells?: string[], digit?: number}} Phrase
 * @typedef {{style: string, cells: string[], hits: number[]}} RollingBall
 * @typedef {{label: string, zones: string[], chosen: string[]}} CueBall
 * @typedef {{drawing: Drawing, asides: Drawing[], title: string, lines: Phrase[][], spoken: Record<string, string>,
 *   notice?: string, where?: string, keys?: string[], drag?: "line" | "path" | "ends" | "aim", selected?: string,
 *   dots?: string[], rolls?: RollingBall[], take?: number, cue_ball?: CueBall, tick?: number, tracing?: boolean,
 *   rolling?: Drawing[], cases?: string[], case?: number, turn?: number, grips?: string[]}} State
 * @typedef {{texts: string[], marks: Record<string, [string, number]>}} Tips
 * @typedef {{get(name: string): string, send(event: object): void, on(name: string, listener: () => void): void,
 *   off(name: string, listener: () => void): void, widget_manager?: {get_model(id: string): Promise<object>}}} Model
 */

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const WAYS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];
/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};
const PENCIL = ["pencil", "struck"];
const ROLL = 230; // milliseconds to cross a cell
const PAUSE = 420; // at a hit
const FADE = 320;
const FLICK = 0.28; // cells. A drag this long aims, since an arrow's tip may lie inside its ball's cell.
const MOST_FADES = 120; // more marks than this go at once
const PATIENCE = 900; // before asking whether Python is there, and again before saying that it is not
const ASLEEP = "That needs Python, which is not answering. Unless it is busy, choose Run All Cells in the Run menu.";

const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
/** @param {string} cell @returns {Point} */
const centre = (cell) => ({ x: Number(cell[3]), y: Number(cell[1]) });
/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
/** @param {Point} from @param {Point} to */
const way = (from, to) => WAYS[(Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 4) / Math.PI) + 8) % 8];

/**
 * Text only ever becomes a text node, so a user's title is never markup.
 * @template {Element} T
 * @param {T} element @param {Record<string, unknown>} attributes @param {(Node | string)[]} children
 */
function set(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, unknown>} attributes @param {(Node | string)[]} children */
const html = (tag, attributes, ...children) => set(document.createElement(tag), attributes, ...children);
/** @param {string} tag @param {Record<string, unknown>} attributes @param {(Node | string)[]} children */
const svg = (tag, attributes, ...children) =>
  set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
/** @param {string} cell @param {string} name */
const square = (cell, name) =>
  svg("rect", { class: name, x: centre(cell).x - 0.5, y: centre(cell).y - 0.5, width: 1, height: 1 });

// Drawing

/** @param {Shape} shape */
function painted(shape) {
  const pen = {
    fill: shape.fill ?? "none",
    stroke: shape.stroke,
    "stroke-width": shape.width,
    "stroke-dasharray": shape.dash?.join(" "),
    "stroke-linecap": shape.blunt ? "butt" : undefined,
    "data-role": shape.role,
    "data-cell": shape.cell,
    "data-digit": shape.digit,
    "data-trail": shape.trail?.split(" ")[0],
    "data-count": shape.count,
  };
  if (shape.kind === "disc") return svg("circle", { ...pen, cx: shape.x, cy: shape.y, r: shape.r });
  if (shape.kind === "path") {
    return svg("path", {
      ...pen,
      d: shape.lines.map((line) => `M${line.join("L")}${shape.closed ? "Z" : ""}`).join(""),
    });
  }
  const font = {
    "font-size": shape.size,
    "font-weight": shape.bold ? "bold" : undefined,
    textLength: shape.text.length > 1 ? shape.span : undefined,
    lengthAdjust: shape.text.length > 1 ? "spacingAndGlyphs" : undefined,
  };
  return svg("text", { ...pen, ...font, x: shape.x, y: shape.y + 0.365 * shape.size }, shape.text);
}

/** @param {Drawing} drawing */
function aside(drawing) {
  const size = { viewBox: drawing.box.join(" "), style: `--wide: ${drawing.box[2]}; --high: ${drawing.box[3]}` };
  return svg("svg", { ...size, role: "img", "aria-label": drawing.alt }, ...drawing.shapes.map(painted));
}

/** Beside the board. A digit is crossed off only when its ball has stopped. @param {Partial<State>} state */
function beside({ asides = [], rolling = [] }) {
  const early = rolling.map((drawing) => set(aside(drawing), { class: "pk-early", "aria-hidden": true }));
  return [...early, ...asides.map(aside)];
}

/** The board's shapes. Most stay from one state to the next, so only the others are touched. */
class Painting {
  element = svg("svg", { class: "pk-picture", "aria-hidden": true });
  /** @type {Map<string, SVGElement>} */
  drawn = new Map();

  /**
   * @param {Shape[]} shapes @param {SVGElement} underlay  It goes on the cloth, under the clues.
   * @returns {SVGElement[]} the pencil marks that have gone, or have just been struck
   */
  draw(shapes, underlay) {
    const before = this.drawn;
    this.drawn = new Map();
    for (const shape of shapes) {
      let key = JSON.stringify(shape);
      while (this.drawn.has(key)) key += "+";
      this.drawn.set(key, before.get(key) ?? painted(shape));
      before.delete(key);
    }
    for (const element of before.values()) element.remove();
    const wanted = [...this.drawn.values()];
    wanted.splice(
      shapes.findIndex((shape) => shape.role === "grid"),
      0,
      underlay,
    );
    let next = this.element.firstChild;
    for (const element of wanted) {
      if (element === next) next = element.nextSibling;
      else this.element.insertBefore(element, next);
    }
    const left = new Set(shapes.map(({ role, cell, digit }) => `${role} ${cell} ${digit}`));
    return [...before.values()].filter(
      ({ dataset: { role = "", cell, digit } }) => PENCIL.includes(role) && !left.has(`${role} ${cell} ${digit}`),
    );
  }
}

/** Rolls a ball along each shot. Forks start as one ball, and so split where their paths do. */
class Roller {
  element = svg("g", {});
  /** @type {RollingBall[]} */
  rolls = [];
  take = 0;
  frame = 0;

  /** @param {SVGElement} picture @param {Element} beside  It is told when a ball rolls, as the picture is. */
  constructor(picture, beside) {
    this.picture = picture;
    this.beside = beside;
  }

  /** A shot that only grew rolls on from where it stopped. @param {State} state */
  show({ rolls = [], take = 0, drawing }) {
    const before = take === this.take ? this.rolls.map(({ style, cells }) => `${style} ${cells}`) : [];
    const same = JSON.stringify([rolls, take]) === JSON.stringify([this.rolls, this.take]);
    [this.rolls, this.take] = [rolls, take];
    if (same) return;
    this.stop();
    if (still() || !rolls.length) return;
    const known = rolls.map(({ style, cells }) => {
      const shared = cells.filter((_, n) => before.some((old) => old.startsWith(`${style} ${cells.slice(0, n + 1)}`)));
      return shared.length === cells.length ? Infinity : Math.max(shared.length - 1, 0);
    });
    const last = Math.max(...rolls.map((roll) => roll.cells.length - 1));
    if (Math.min(...known) < last) this.roll(Math.min(...known), last, drawing.shapes);
  }

  /** @param {number} first @param {number} last @param {Shape[]} shapes */
  roll(first, last, shapes) {
    const balls = this.rolls.map((roll) => {
      const colour = shapes.find((shape) => shape.role === "trail" && shape.trail?.startsWith(roll.style))?.stroke;
      const number = svg("text", { y: 0.13 });
      const ball = svg("g", { class: "pk-ball" }, svg("circle", { r: 0.3, stroke: colour }), number);
      return {
        points: roll.cells.map(centre),
        ball,
        number,
        wake: svg("polyline", { class: "pk-wake", stroke: colour }),
      };
    });
    this.element.append(...balls.map(({ wake }) => wake), ...balls.map(({ ball }) => ball));
    for (const each of [this.picture, this.beside]) each.classList.add("pk-rolling");
    const hits = new Set(this.rolls.flatMap((roll) => roll.hits));
    let [count, due] = [first, performance.now()];
    const advance = () => {
      const now = performance.now();
      if (now >= due + ROLL && count < last) {
        count += 1;
        due = now + (hits.has(count) ? PAUSE : 0);
        this.reveal(count);
      }
      if (count === last && now >= due + ROLL) return this.stop();
      for (const { points, ball, number, wake } of balls) {
        const here = points[Math.min(count, points.length - 1)];
        const at = between(here, points[count + 1] ?? here, Math.max(0, now - due) / ROLL);
        set(ball, { transform: `translate(${at.x} ${at.y})` });
        set(wake, { points: [...points.slice(0, count + 1), at].map(({ x, y }) => `${x},${y}`).join(" ") });
        number.textContent = String(Math.min(count, points.length - 1) || "");
      }
      this.frame = requestAnimationFrame(advance);
    };
    this.reveal(count);
    advance();
  }

  /** Show the counts, labels and ghost that the ball has reached. @param {number} count */
  reveal(count) {
    const reached = this.rolls.flatMap((roll) => roll.cells.slice(1, count + 1));
    const bounced = this.rolls.some((roll) => roll.hits[0] <= count);
    for (const element of this.picture.querySelectorAll("[data-trail], [data-role=label]")) {
      const { role, trail, cell = "", count: at } = /** @type {SVGElement} */ (element).dataset;
      const shown = role === "label" ? reached.includes(cell) : trail === "ghost" ? bounced : Number(at) <= count;
      element.classList.toggle("pk-reached", shown);
    }
  }

  stop() {
    cancelAnimationFrame(this.frame);
    this.element.replaceChildren();
    for (const each of [this.picture, this.beside]) each.classList.remove("pk-rolling");
  }
}

/** A screenshot to trace over. It never leaves the browser. */
class Underlay {
  element = svg("svg", { x: 0.5, y: 0.5, width: 9, height: 9, preserveAspectRatio: "none", opacity: 0.6 });
  whole = svg("svg", { class: "pk-screenshot" });
  file = /** @type {HTMLInputElement} */ (html("input", { type: "file", accept: "image/*", hidden: "" }));
  choose = html("button", { class: "jupyter-button", title: "Or paste one, or drop one on the board" }, "Screenshot");
  uncropped = html("button", { class: "jupyter-button" }, "It is just the grid");
  strength = html("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.1,
    value: 0.6,
    "aria-label": "Screenshot strength",
  });
  says = html("span", { role: "status" });
  controls = html("div", { class: "pk-tracing" }, this.choose, this.file, this.uncropped, this.strength, this.says);
  /** @type {Point[]} */
  corners = [];
  size = { x: 0, y: 0 };

  constructor() {
    this.ask("");
    this.strength.hidden = true;
    this.choose.onclick = () => this.file.click();
    this.file.onchange = () => this.take(this.file.files?.[0]);
    this.uncropped.onclick = () => this.crop({ x: 0, y: 0 }, this.size);
    this.strength.oninput = () => this.shine();
    this.whole.onclick = ({ clientX, clientY }) => {
      const matrix = /** @type {SVGSVGElement} */ (this.whole).getScreenCTM()?.inverse();
      this.corner(new DOMPoint(clientX, clientY).matrixTransform(matrix));
    };
  }

  /** @param {string} question */
  ask(question) {
    this.says.textContent = question;
    this.uncropped.hidden = !question;
    this.whole.style.display = question ? "" : "none";
  }

  /** @param {File | undefined} file */
  async take(file) {
    if (!file) return;
    const image = new Image();
    image.src = URL.createObjectURL(file);
    this.file.value = "";
    try {
      await image.decode();
    } catch {
      this.says.textContent = `${file.name} is not a picture. Choose a PNG or a JPEG.`;
      return;
    }
    [this.size, this.corners] = [{ x: image.naturalWidth, y: image.naturalHeight }, []];
    this.whole.replaceChildren(svg("image", { href: image.src, width: this.size.x, height: this.size.y }));
    set(this.whole, { viewBox: `0 0 ${this.size.x} ${this.size.y}` });
    this.ask("Click the grid's top left corner.");
  }

  /** @param {Point} at */
  corner(at) {
    const [first] = this.corners;
    if (first && Math.min(Math.abs(at.x - first.x), Math.abs(at.y - first.y)) > 9) return this.crop(first, at);
    this.corners = [at];
    this.whole.append(svg("circle", { cx: at.x, cy: at.y, r: Math.max(this.size.x, this.size.y) / 120 }));
    this.ask("Now click its bottom right corner.");
  }

  /** @param {Point} a @param {Point} b */
  crop(a, b) {
    const box = [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    set(this.element, { viewBox: box.join(" ") }).replaceChildren(this.whole.children[0]);
    this.strength.hidden = false;
    this.shine();
    this.ask("");
  }

  /** While the screenshot shows, the clues let it through: its givens lie under bumpers, walls and balls. */
  shine() {
    const opacity = Number(/** @type {HTMLInputElement} */ (this.strength).value);
    set(this.element, { opacity }).classList.toggle("pk-traced", opacity > 0);
  }
}

// The board, its words, and the hand

class LiveBoard {
  picture = new Painting();
  asides = html("div", { class: "pk-asides" });
  roller = new Roller(this.picture.element, this.asides);
  underlay = new Underlay();
  dots = svg("g", { class: "pk-dots" });
  lit = svg("g", { class: "pk-lit" });
  band = svg("polyline", { class: "pk-band" });
  // Corner brackets, which no mark of a hint or a step looks like.
  brackets = svg("path", { class: "pk-cursor", d: "M-.45-.2v-.25h.25M.2-.45h.25v.25M.45.2v.25h-.25M-.2.45h-.25v-.25" });
  overlay = svg("svg", { class: "pk-overlay", "aria-hidden": true });
  grid = html("div", { class: "pk-grid", role: "grid", tabindex: 0, "aria-label": "Board" });
  /** @type {Map<string, HTMLElement>} */
  cells = new Map();
  tip = html("div", { class: "pk-tip", role: "tooltip", hidden: "" });
  board = html(
    "div",
    { class: "pk-board" },
    this.picture.element,
    this.overlay,
    this.grid,
    this.underlay.whole,
    this.tip,
  );
  notice = html("p", { class: "pk-notice", role: "alert" });
  sentences = html("div", { "aria-live": "polite" });
  cases = html("div", { class: "pk-cases", role: "group", "aria-label": "Cases" });
  words = html("div", { class: "pk-words" }, this.notice, this.cases, this.sentences, this.asides);
  cueBall = html("div", { class: "pk-cue-ball", role: "group" });
  cursor = "R5C5";
  said = "";
  /** @type {{cells: string[], start: Point, at: Point, moved: boolean, sent: string, scrolls: boolean} | undefined} */
  drag;
  /** @type {Map<Element, Phrase>} */
  phrases = new Map();
  timers = { tick: 0, doubt: 0 };

  /** @param {Model} model @param {HTMLElement} el */
  constructor(model, el) {
    this.model = model;
    this.el = el;
    /** @type {State} */
    this.state = JSON.parse(model.get("state"));
    /** @type {Tips} */
    this.tips = JSON.parse(model.get("tips"));
    const id = `pk${Math.random().toString(36).slice(2)}`;
    for (const row of NUMBERS) {
      const names = NUMBERS.map((column) => `R${row}C${column}`);
      const cells = names.map((name) => html("div", { role: "gridcell", id: id + name, "data-name": name }));
      names.forEach((name, n) => this.cells.set(name, cells[n]));
      this.grid.append(html("div", { role: "row" }, ...cells));
    }
    this.overlay.append(this.dots, this.lit, this.band, this.brackets, this.roller.element);
    el.classList.add("pk-live");
    el.append(this.cueBall, this.underlay.controls, this.board, this.words);
  }

  /** The whole widget, with its ipywidgets controls. */
  get root() {
    return this.el.closest(".poolkit") ?? this.el;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    this.grid.onpointerdown = (event) => this.press(event);
    this.grid.onpointermove = (event) => (this.drag ? this.pull(this.pointOf(event)) : this.hover(this.pointOf(event)));
    this.grid.onpointerup = () => this.release(true);
    this.grid.onpointercancel = () => this.release(false);
    this.grid.onpointerleave = () => this.light(undefined);
    this.grid.onclick = ({ detail, target }) => {
      // A screen reader clicks a cell with no pointer.
      const cell = /** @type {HTMLElement} */ (target).dataset.name;
      if (!detail && cell) this.click(cell);
    };
    this.sentences.onpointerover = ({ target }) => this.light(this.phrases.get(/** @type {Element} */ (target)));
    this.sentences.onpointerleave = () => this.light(undefined);
    this.board.ondragover = (event) => void (this.state.tracing && event.preventDefault());
    this.board.ondrop = (event) => this.trace(event, event.dataTransfer);

    // The controls are not ours, and reach the page later than we do. So listen above them, and ahead of JupyterLab.
    /** @template {keyof WindowEventMap} K @param {K} type @param {(event: WindowEventMap[K]) => void} listener */
    const inWidget = (type, listener) =>
      addEventListener(
        type,
        (event) => void (event.target instanceof Node && this.root.contains(event.target) && listener(event)),
        { signal, capture: true },
      );
    inWidget("keydown", (event) => this.key(event));
    inWidget("paste", (event) => this.trace(event, event.clipboardData));
    inWidget("focusout", ({ target }) => this.commit(target));
    inWidget("input", () => this.notice.replaceChildren());
    inWidget("change", ({ target }) => void (this.el.contains(/** @type {Node} */ (target)) || this.doubt()));
    inWidget("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      // A double click is one press, even if its first half has brought another button under the pointer.
      if (event.detail > 1 && target.closest(".pk-once")) return event.stopPropagation();
      if (!target.closest("button, [type=checkbox], .noUi-target") || this.underlay.controls.contains(target)) return;
      this.doubt();
      if (event.detail && target.closest("button")) this.grid.focus({ preventScroll: true });
    });
  }

  /** @param {object} event */
  send(event) {
    this.doubt();
    this.model.send(event);
  }

  /** Such a box's text is kept as it is typed, and taken on Enter or on leaving it. @param {EventTarget | null} box */
  commit(box) {
    if (box instanceof HTMLInputElement && box.value && box.closest(".pk-commits")) this.send({ type: "commit" });
  }

  /** After a restart a board has no Python behind it. Say so, if nothing answers. */
  doubt() {
    clearTimeout(this.timers.doubt);
    this.timers.doubt = setTimeout(() => {
      this.timers.doubt = setTimeout(() => this.notice.replaceChildren(ASLEEP), PATIENCE);
      this.model.send({ type: "ping" });
    }, PATIENCE);
  }

  answered() {
    clearTimeout(this.timers.doubt);
    this.notice.textContent = this.state.notice ?? "";
  }

  /** The cell at this point, if one is on show there. @param {Point} point */
  cellAt(point) {
    const [left, top, wide, high] = this.state.drawing.box;
    const [row, column] = [Math.round(point.y), Math.round(point.x)];
    return row > top && row < top + high && column > left && column < left + wide ? `R${row}C${column}` : "";
  }

  /** A board may be cropped to a square of its cells. @param {number[]} box */
  frame(box) {
    if (this.overlay.getAttribute("viewBox") === box.join(" ")) return;
    for (const layer of [this.picture.element, this.overlay]) set(layer, { viewBox: box.join(" ") });
    const [left, top, side] = box;
    const edges = [0.5 - top, left + side - 9.5, top + side - 9.5, 0.5 - left];
    this.grid.style.inset = edges.map((edge) => `${(100 * edge) / side}%`).join(" ");
    for (const [name, cell] of this.cells) cell.style.visibility = this.cellAt(centre(name)) ? "" : "hidden";
    this.cursor = this.cellAt({ x: left + side / 2, y: top + side / 2 });
  }

  // Showing a state

  show() {
    const state = (this.state = /** @type {State} */ (JSON.parse(this.model.get("state"))));
    this.answered();
    this.frame(state.drawing.box);
    this.fade(this.picture.draw(state.drawing.shapes, this.underlay.element));
    this.roller.show(state);
    this.dots.replaceChildren(
      ...(state.dots ?? []).map(centre).map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 0.09 })),
    );
    for (const [name, cell] of this.cells) {
      const label = [name, state.spoken[name]].filter(Boolean).join(", ");
      if (cell.ariaLabel !== label) cell.ariaLabel = label;
      cell.classList.toggle("pk-grip", Boolean(state.grips?.includes(name)));
    }
    this.say(state);
    this.showCases(state);
    this.light(undefined);
    this.showCueBall(state.cue_ball);
    this.underlay.controls.hidden = !state.tracing;
    this.board.classList.toggle("pk-drags", Boolean(state.drag && !state.grips));
    this.board.classList.toggle("pk-selects", Boolean(state.selected));
    // While the hand is at work it is ahead of Python, and knows better where the cursor is.
    this.point(state.selected && !this.root.contains(document.activeElement) ? state.selected : this.cursor);
    clearTimeout(this.timers.tick);
    if (state.tick) this.timers.tick = setTimeout(() => this.send({ type: "tick", turn: state.turn }), state.tick);
  }

  /** @param {SVGElement[]} marks */
  fade(marks) {
    if (still() || !marks.length || marks.length > MOST_FADES) return;
    const going = this.overlay.appendChild(svg("g", { class: "pk-going" }, ...marks));
    going.animate({ opacity: [0.8, 0] }, FADE).onfinish = () => going.remove();
  }

  /** @param {State} state */
  say({ where, title, lines, asides, rolling }) {
    const said = JSON.stringify([where, title, lines, asides]);
    if (said === this.said) return; // or a screen reader would say it all again
    this.said = said;
    this.phrases.clear();
    /** @param {Phrase} phrase */
    const worded = (phrase) => {
      if (!phrase.cells) return phrase.text;
      const span = html("span", { class: "pk-phrase" }, phrase.text);
      this.phrases.set(span, phrase);
      return span;
    };
    this.sentences.replaceChildren(
      html("p", { class: "pk-where" }, where ?? ""),
      html("p", { class: "pk-title" }, title),
      ...lines.map((line) => html("p", {}, ...line.map(worded))),
    );
    this.asides.replaceChildren(...beside({ asides, rolling }));
  }

  /** The buttons stay while the cases do, so that one keeps the focus. @param {State} state */
  showCases({ cases = [], case: shown }) {
    if (String(cases) !== String([...this.cases.children].map((button) => button.textContent))) {
      const buttons = cases.map((label) => html("button", {}, label));
      buttons.forEach((button, n) => (button.onclick = () => this.send({ type: "case", case: n })));
      this.cases.replaceChildren(...buttons);
    }
    [...this.cases.children].forEach((button, n) => set(button, { "aria-pressed": n === shown }));
  }

  /** @param {CueBall | undefined} ball */
  showCueBall(ball) {
    this.cueBall.hidden = !ball;
    if (!ball) return;
    if (!this.cueBall.children.length) {
      for (const zone of ball.zones) {
        const button = html("button", { "aria-label": zone, title: `${ball.label}: ${zone}` });
        button.onclick = () => this.send({ type: "zone", zone });
        set(this.cueBall, { "aria-label": ball.label }, button);
      }
    }
    ball.zones.forEach((zone, n) => set(this.cueBall.children[n], { "aria-pressed": ball.chosen.includes(zone) }));
  }

  /** @param {string} cell */
  point(cell) {
    this.cursor = cell;
    set(this.brackets, { transform: `translate(${centre(cell).x} ${centre(cell).y})` });
    set(this.grid, { "aria-activedescendant": this.cells.get(cell)?.id });
  }

  // Hovering, which needs no Python

  /** @param {string} cell @param {number} [digit] */
  marksIn(cell, digit) {
    const marks = this.state.drawing.shapes.filter((shape) => shape.kind === "text" && shape.cell === cell);
    return marks.filter((mark) => PENCIL.includes(mark.role) && (!digit || mark.digit === digit));
  }

  /** Light what a phrase names, and every phrase that names this cell. @param {Phrase | undefined} phrase */
  light(phrase, cell = "") {
    const cells = phrase?.cells ?? [];
    const marks = phrase?.digit ? cells.flatMap((name) => this.marksIn(name, phrase.digit)) : [];
    const rings = marks.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 0.16 }));
    this.lit.replaceChildren(...cells.map((name) => square(name, cell ? "pk-hovered" : "pk-named")), ...rings);
    for (const [span, named] of this.phrases) {
      span.classList.toggle("pk-named", cell ? Boolean(named.cells?.includes(cell)) : named === phrase);
    }
    this.tip.hidden = true;
  }

  /** @param {Point} at */
  hover(at) {
    const cell = this.cellAt(at);
    const [mark] = this.marksIn(cell).sort((a, b) => distance(a, at) - distance(b, at));
    const tip = mark && distance(mark, at) < 0.16 ? this.tips.marks[`${cell}=${mark.digit}`] : undefined;
    this.light(cell ? { text: "", cells: [cell], digit: tip && mark.digit } : undefined, cell);
    if (!tip) return;
    this.tip.replaceChildren(html("b", {}, tip[0]), ` ${this.tips.texts[tip[1]] ?? ""}`);
    const [left, top, side] = this.state.drawing.box;
    const [across, down] = [(100 * (at.x - left)) / side, (100 * (centre(cell).y - top)) / side];
    Object.assign(this.tip.style, {
      top: down > 50 ? "" : `${down + 60 / side}%`,
      bottom: down > 50 ? `${100 - down + 60 / side}%` : "",
      left: `${Math.min(Math.max(across - 30, 2), 38)}%`,
    });
    this.tip.hidden = false;
  }

  // Clicks and drags

  /** @param {PointerEvent} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.board.getBoundingClientRect();
    const [x, y, side] = this.state.drawing.box;
    return { x: x + (side * (clientX - left)) / width, y: y + (side * (clientY - top)) / height };
  }

  /** @param {string} cell */
  click(cell) {
    this.point(cell);
    this.send({ type: "click", cell });
  }

  /** @param {PointerEvent} event */
  press(event) {
    const at = this.pointOf(event);
    if (event.button || !event.isPrimary || !this.cellAt(at)) return;
    this.grid.setPointerCapture(event.pointerId);
    this.grid.focus({ preventScroll: true });
    const cell = this.cellAt(at);
    const scrolls = event.pointerType === "touch" && this.state.grips?.includes(cell) === false;
    this.drag = { cells: [cell], start: at, at, moved: false, sent: "", scrolls };
  }

  /** @param {Point} to */
  pull(to) {
    const { drag, state } = this;
    if (!drag || !state.drag || drag.scrolls) return;
    // A quick hand skips cells, so go in small steps. To run diagonally, a line takes a cell only near its middle.
    const steps = Math.ceil(distance(drag.at, to) * 10);
    for (let step = 1; step <= steps; step++) {
      const at = between(drag.at, to, step / steps);
      const cell = this.cellAt(at);
      if (!cell || cell === drag.cells.at(-1) || (state.drag === "line" && distance(at, centre(cell)) > 0.42)) continue;
      if (cell === drag.cells.at(-2)) drag.cells.pop();
      else drag.cells.push(cell);
      drag.moved = true;
    }
    drag.at = to;
    const [first] = drag.cells;
    const aimed = state.drag === "aim" && Math.min(distance(drag.start, to), distance(centre(first), to)) > FLICK;
    drag.moved ||= aimed;
    if (!drag.moved) return;
    const straight = state.drag === "aim" || state.drag === "ends";
    if (straight) drag.cells.splice(1, drag.cells.length - 2);
    const from = centre(drag.cells[straight ? 0 : drag.cells.length - 1]);
    set(this.band, { points: `${from.x},${from.y} ${to.x},${to.y}` });
    this.light(undefined);
    const cells = aimed && drag.cells.length === 1 ? [first, first] : drag.cells;
    const event = { type: "drag", cells, way: way(centre(first), to), done: false };
    if (JSON.stringify(event) !== drag.sent) this.send(JSON.parse((drag.sent = JSON.stringify(event))));
  }

  /** @param {boolean} meant  False if the browser took the touch for a scroll. */
  release(meant) {
    const { drag } = this;
    this.drag = undefined;
    set(this.band, { points: "" });
    if (drag?.moved) {
      this.point(drag.cells[drag.cells.length - 1]);
      this.send({ ...JSON.parse(drag.sent), done: true });
    } else if (drag && meant) this.click(drag.cells[0]);
  }

  /** @param {Event} event @param {DataTransfer | null} data */
  trace(event, data) {
    if (!this.state.tracing || !data?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void this.underlay.take(data.files[0]);
  }

  // Keys. Only ours are stopped, so that Tab, Shift+Enter and Ctrl+S still reach JupyterLab.

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!this.handles(event, /** @type {Element} */ (event.target))) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {KeyboardEvent} event @param {Element} target */
  handles(event, target) {
    const mark = padMark(event);
    const key = mark && this.state.keys?.includes(mark) ? mark : keyName(event);
    if (target instanceof HTMLInputElement && target.type === "text") {
      const submits = key === "Enter" && Boolean(target.closest(".pk-submits"));
      if (submits) this.send({ type: "submit" });
      if (key === "Enter") this.commit(target);
      return submits;
    }
    const arrow = ARROWS[key.replace("Shift+", "")];
    if (target.matches("select") || (arrow && target.matches("[role=slider], [type=range]"))) return false;
    const clicks = target === this.grid && (key === "Enter" || key === " ");
    // A held key would put its digit or piece in and out again and again, and fill the history.
    if (event.repeat && (clicks || /^(Shift\+)?\d$/.test(key))) return true;
    if (arrow) this.step(arrow, event.shiftKey);
    else if (clicks) this.click(this.cursor);
    else if (this.state.keys?.includes(key)) this.send({ type: "key", key, cell: this.cursor });
    // In JupyterLab a digit makes a cell a heading, "d d" deletes it and Ctrl+Z may undo its code.
    else return /^(Shift\+)?\S$|^Undo$|^Redo$/.test(key);
    return true;
  }

  /** @param {Point} arrow @param {boolean} dragging */
  step(arrow, dragging) {
    const [start, from] = [this.cursor, centre(this.cursor)];
    const cell = this.cellAt({ x: from.x + arrow.x, y: from.y + arrow.y });
    this.grid.focus({ preventScroll: true });
    if (!cell) return;
    this.point(cell);
    this.light({ text: "", cells: [cell] }, cell);
    if (dragging && this.state.drag) {
      this.send({ type: "drag", cells: [start, cell], way: way(from, centre(cell)), done: true });
    } else if (this.state.keys?.includes("Arrow")) this.send({ type: "key", key: "Arrow", cell });
  }

  close() {
    this.roller.stop();
    Object.values(this.timers).forEach(clearTimeout);
  }
}

/**
 * The key as an English keyboard has it: Caps Lock is ignored, and another script's letter or digit goes by place.
 * @param {KeyboardEvent} event
 */
function plainKey({ key, code }) {
  if (/^\p{Nd}$/u.test(key) && /^(Digit|Numpad)\d$/.test(code) && !/\d/.test(key)) return code.slice(-1);
  if (!/^[\p{L}\p{M}]$/u.test(key)) return key;
  const byPlace = /^Key.$/.test(code) && !/\p{Script=Latin}/u.test(key);
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

/** "5", "Shift+5", "Delete", "Undo"... or nothing, for a shortcut that is not ours. @param {KeyboardEvent} event */
function keyName(event) {
  const { code, ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = plainKey(event);
  if (altKey) return "";
  if (ctrlKey || metaKey) return key === "z" ? (shiftKey ? "Redo" : "Undo") : key === "y" ? "Redo" : "";
  if (key === "Backspace") return "Delete";
  // Some keyboards need Shift for every digit. There the key is the digit itself, and not a sign such as "%".
  if (!shiftKey || /^\d$/.test(key)) return key;
  return `Shift+${/^Digit\d$/.test(code) ? code[5] : key}`;
}

/**
 * "Shift+6" for Shift with the number pad's 6. Windows hides that Shift, and sends what is printed under the digit.
 * @param {KeyboardEvent} event
 */
function padMark(event) {
  const { code, ctrlKey, metaKey, altKey, shiftKey } = event;
  const digit = /^Numpad(\d)$/.exec(code)?.[1];
  if (!digit || ctrlKey || metaKey || altKey) return "";
  return shiftKey || plainKey(event) !== digit ? `Shift+${digit}` : "";
}

/**
 * While Python is busy, ipywidgets holds back a control's changes and lets later clicks overtake them: a digit would
 * be written with the wrong pen, or Save would take half a name. It has no switch for this, so its count is held at 0.
 * @param {Model} model
 */
async function keepInOrder(model) {
  if (!model.widget_manager) return;
  for (const id of JSON.parse(model.get("ordered"))) {
    const control = await model.widget_manager.get_model(id);
    Object.defineProperty(control, "_pending_msgs", { get: () => 0, set: () => {} });
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const [board, closing] = [new LiveBoard(model, el), new AbortController()];
    /** @type {[string, () => void][]} */
    const listeners = Object.entries({
      "change:state": () => board.show(),
      "change:tips": () => void (board.tips = JSON.parse(model.get("tips"))),
      "msg:custom": () => board.answered(),
    });
    for (const [name, listener] of listeners) model.on(name, listener);
    board.listen(closing.signal);
    board.show();
    void keepInOrder(model);
    return () => {
      for (const [name, listener] of listeners) model.off(name, listener);
      closing.abort();
      board.close();
    };
  },
};
