// Plays a page's widgets from the states that Python recorded (see recording.py). It only ever looks one up.

import liveBoard from "../board/board.js";

/**
 * @typedef {import("../board/board.js").State} State
 * @typedef {{type: string, cell: string, key: string, zone: string, cells: string[], way: string, done: boolean,
 *   case: number}} Hand
 * @typedef {{start: string, arrow: string, aim: string, length: string, off?: string}} Shot
 * @typedef {{clause: string, arrows: string[]}} Holes
 * @typedef {{asked: State, right: string[]}} Question
 */

/** @type {Map<string, Promise<any>>} */
const tapes = new Map();

/** What is on a tape, with each state in its place. @param {string} name */
function tape(name) {
  if (!tapes.has(name)) tapes.set(name, read(name));
  return /** @type {Promise<any>} */ (tapes.get(name));
}

/** @param {string} name */
async function read(name) {
  const script = document.head.appendChild(element("script", { src: `tapes/${name}.js` }));
  await new Promise((loaded, failed) => {
    script.onload = loaded;
    script.onerror = () => {
      tapes.delete(name);
      failed(new Error(`Could not load tapes/${name}.js, which belongs beside this page.`));
    };
  });
  const packed = new Blob([Uint8Array.from(atob(script.dataset.tape ?? ""), (byte) => byte.charCodeAt(0))]);
  script.remove();
  const held = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const everyShape = rowsOf(held.shapes);
  const states = rowsOf(held.states).map(({ box, shapes, ...state }) => ({
    ...state,
    drawing: { box, shapes: shapes.map((/** @type {number} */ n) => everyShape[n]) },
  }));
  return JSON.parse(JSON.stringify(held.recorded), (_, part) => states[part.state] ?? part);
}

/** @param {Record<string, any[]>} columns */
function rowsOf(columns) {
  /** @type {Record<string, any>[]} */
  const rows = [];
  for (const [key, column] of Object.entries(columns)) {
    column.forEach((value, n) => value !== null && ((rows[n] ??= {})[key] = value));
  }
  return rows;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {object} properties @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {State | string} recorded  A state, or the words that refused the move. */
function allowed(recorded) {
  if (typeof recorded === "string") throw new Error(recorded);
  return recorded;
}

/** Stands in for a widget's Python side. A subclass keeps its place, changes it in moves, and says how it looks. */
class Player {
  /** @type {Record<string, string>} */
  traits = { state: "", tips: '{"texts": [], "marks": {}}' };
  events = new EventTarget();
  /** @type {(() => void)[]} What sets each control to match the place. */
  syncs = [];
  moves = Promise.resolve();

  /** @returns {Partial<State>} */
  state() {
    return {};
  }

  /** What the board sends. @type {(event: Hand) => unknown} */
  hand = () => undefined;

  /** Moves are made in order, though one may wait for a tape. @param {() => unknown} move */
  act(move) {
    this.moves = this.moves.then(async () => {
      let notice = "";
      try {
        await move();
      } catch (error) {
        notice = /** @type {Error} */ (error).message;
      }
      this.show(notice);
    });
  }

  /** @param {string} notice */
  show(notice) {
    this.syncs.forEach((sync) => sync());
    this.traits.state = JSON.stringify({ ...this.state(), notice });
    for (const name of ["change:tips", "change:state"]) this.events.dispatchEvent(new Event(name));
  }

  /** Take the place of the still. @param {Element} output @param {Node[][]} above @param {Node[][]} below */
  mount(output, above, below = []) {
    /** @param {Node[][]} these @param {string} className */
    const rows = (these, className) =>
      element("div", { className }, ...these.map((row) => element("div", { className: "pk-row" }, ...row)));
    const el = element("div", {});
    const lab = element("div", { className: "pk-lab" }, rows(above, "pk-controls"), el, rows(below, "pk-more"));
    this.show("");
    output.replaceChildren(element("div", { className: "poolkit" }, lab));
    liveBoard.render({
      el,
      model: {
        get: (name) => this.traits[name],
        on: (name, listener) => this.events.addEventListener(name, listener),
        off: (name, listener) => this.events.removeEventListener(name, listener),
        send: (event) => this.act(() => this.hand(/** @type {Hand} */ (event))),
      },
    });
  }

  /** @template {HTMLElement} T @param {T} control @param {() => object} look  Its properties, as they should be now. */
  synced(control, look) {
    this.syncs.push(() => Object.assign(control, look()));
    return control;
  }

  /** @param {string} label @param {() => unknown} move @param {() => object} look */
  button(label, move, look = () => ({})) {
    return this.synced(element("button", { onclick: () => this.act(move) }, label), look);
  }

  /** @param {string} label @param {(on: boolean) => unknown} move @param {() => object} look */
  tick(label, move, look) {
    const box = this.synced(element("input", { type: "checkbox" }), look);
    box.onchange = () => this.act(move.bind(null, box.checked));
    return element("label", {}, box, label);
  }

  /** @param {string} label @param {(value: string) => unknown} move @param {() => object} look @param {Node[]} more */
  slider(label, move, look, ...more) {
    const range = this.synced(element("input", { type: "range" }), look);
    range.oninput = () => this.act(move.bind(null, range.value));
    range.ariaLabel = label;
    return element("label", { className: "pk-wide" }, label, range, ...more);
  }
}

/** @param {boolean} on */
const pressed = (on) => ({ ariaPressed: String(on) });

class ShotLab extends Player {
  /** @type {Partial<State>} */
  shown = {};
  shot = /** @type {Shot} */ ({});
  last = { aim: "centre", length: "7" }; // to go back to from "all"
  take = 0;
  dragging = false;
  /** @type {string[]} The arrows that were recorded with each clause off. */
  taped = [];
  /** @type {Holes} */
  holes = { clause: "", arrows: [] };
  putBack = ""; // a clause that the last move had to tick again

  /**
   * @param {Element} output
   * @param {{first: Shot, headOn: Shot, arrows: string[], clauses: object, holes: Holes}} start
   */
  async open(output, { first, headOn, arrows, clauses, holes }) {
    this.taped = [first, headOn].map(({ start, arrow }) => `${start}-${arrow}`);
    this.holes = holes;
    await this.set(first);
    /** @param {string} label @param {"aim" | "length"} name */
    const all = (label, name) =>
      this.tick(
        label,
        (on) => this.set({ [name]: on ? "all" : this.last[name] }),
        () => ({ checked: this.shot[name] === "all" }),
      );
    const ways = arrows.map((arrow) =>
      this.button(arrow, () => this.set({ arrow }), () => pressed(arrow === this.shot.arrow)),
    );
    const lengths = () => ({ min: "1", max: "9", value: this.last.length });
    const switches = Object.entries(clauses).map(([number, says]) =>
      this.tick(
        says,
        (on) => (on ? this.set({ off: "" }) : this.untick(number)),
        () => ({ checked: this.shot.off !== number }),
      ),
    );
    const moves = Object.entries({ "Roll again": {}, "Head-on English": headOn, Reset: { ...first, off: "" } });
    const number = this.synced(element("span", { ariaHidden: "true" }), () => ({ textContent: this.shot.length }));
    const slider = this.slider("Length", (length) => this.set({ length }), lengths, number);
    this.mount(
      output,
      [ways, [slider], [all("All lengths", "length"), all("Compare aims", "aim")]],
      [switches, moves.map(([label, shot]) => this.button(label, () => this.roll(shot)))],
    );
  }

  /** An arrow's states, if they were recorded with this clause off. @param {Shot} shot */
  async states({ start, arrow, off }) {
    const name = `${start}-${arrow}`;
    if (!off) return (await tape(`shots-${start}`))[arrow];
    if (this.taped.includes(name)) return (await tape(`shots-${name}`))[off];
    if (off === this.holes.clause && this.holes.arrows.includes(name)) return (await tape("holes"))[name];
  }

  /** @param {string} off */
  async untick(off) {
    const { shot } = this;
    if (shot.off) throw new Error(`Without Python, only one clause can be off at a time. Tick ${shot.off} first.`);
    const states = await this.states({ ...shot, off });
    const how = off === this.holes.clause ? "Point the ball straight at a hole first." : "Press Reset first.";
    if (!states) throw new Error(`Without Python, this shot needs ${off}. ${how}`);
    const refused = typeof states[`${shot.aim} ${shot.length}`] === "string";
    await this.set({ off, aim: refused ? "centre" : shot.aim });
  }

  /** @param {Partial<Shot>} changes */
  async set(changes) {
    const wanted = { ...this.shot, ...changes };
    const recorded = await this.states(wanted);
    const shot = recorded ? wanted : { ...wanted, off: "" };
    const { aim, length } = shot;
    const states = recorded ?? (await this.states(shot));
    [this.shown, this.shot] = [allowed(states[`${aim} ${length}`]), shot];
    if (!recorded) this.putBack = wanted.off ?? "";
    if (aim !== "all") this.last.aim = aim;
    if (length !== "all") this.last.length = length;
  }

  /** @param {Partial<Shot>} changes */
  async roll(changes) {
    await this.set(changes);
    this.take += 1;
  }

  /** @param {string} notice */
  show(notice) {
    const ticked = this.putBack && `Without Python, this shot needs ${this.putBack}, so it is ticked again.`;
    super.show(notice || ticked);
    if (!this.dragging) this.putBack = "";
  }

  /** @param {Hand} event */
  hand = ({ type, cell, cells, way, done, key, zone }) => {
    this.dragging = type === "drag" && !done;
    if (type === "click") return this.roll({ start: cell });
    if (type === "drag") return this.set({ start: cells[0], arrow: way });
    if (type === "key") return this.set({ length: key });
    if (type === "zone") return this.roll({ aim: zone });
  };

  state() {
    const where = "Drag from the ball to aim. Tap the cue ball for English.";
    return { ...this.shown, where, take: this.take, rolls: this.dragging ? [] : this.shown.rolls };
  }
}

class Quiz extends Player {
  /** @type {(Question & {told: Record<string, State | string>})[]} */
  questions = [];
  place = 0;
  /** @type {State | undefined} */
  told;
  /** @type {boolean[]} */
  marks = [];

  /** @param {Element} output @param {{tape: string}} start */
  async open(output, start) {
    this.questions = await tape(start.tape);
    const none = this.button("No legal shot", () => this.guess("none"));
    this.mount(output, [[none, this.button("Next question", () => this.next())]]);
  }

  /** @param {string} cell */
  guess(cell) {
    if (this.told) throw new Error("This one is answered. Press Next question.");
    const { told, right } = this.questions[this.place];
    this.told = allowed(told[cell]);
    this.marks.push(right.includes(cell));
  }

  next() {
    if (!this.told) throw new Error("Answer this one first.");
    [this.place, this.told] = [(this.place + 1) % this.questions.length, undefined];
    if (!this.place) throw new Error("That was the last, so here is the first again.");
  }

  /** @param {Hand} event */
  hand = ({ type, cell }) => type === "click" && this.guess(cell);

  state() {
    const { marks } = this;
    const run = marks.length - 1 - marks.lastIndexOf(false);
    const score = `Score: ${marks.filter(Boolean).length} of ${marks.length}. Right in a row: ${run}.`;
    const where = marks.length ? score : "";
    return { ...(this.told ?? this.questions[this.place].asked), where };
  }
}

class Practice extends Player {
  /** @type {(Question & {told: State, slips: Record<string, State>, choices: string[]})[]} */
  positions = [];
  place = 0;
  /** @type {string[]} */
  picked = [];
  checked = false;
  /** @type {string[] | undefined} */
  beforeDrag;

  /** @param {Element} output @param {{tape: string}} start */
  async open(output, start) {
    this.positions = await tape(start.tape);
    const choices = this.positions[0].choices.map((choice) =>
      this.button(choice, () => this.toggle(choice), () => pressed(this.picked.includes(choice))),
    );
    const moves = [this.button("Check", () => this.check()), this.button("Next position", () => this.next())];
    for (const move of moves) move.classList.add("pk-once");
    this.mount(output, [choices, moves]);
  }

  /** @param {string} choice */
  toggle(choice) {
    if (this.checked) throw new Error("This one is answered. Press Next position.");
    const others = this.picked.filter((each) => each !== choice);
    this.picked = this.picked.includes(choice) ? others : [...others, choice].sort();
  }

  check() {
    if (!this.picked.length) throw new Error("Have a go first. A wrong answer shows the reason too.");
    this.checked = true;
  }

  next() {
    [this.place, this.picked, this.checked] = [(this.place + 1) % this.positions.length, [], false];
    if (!this.place) throw new Error("That was the last, so here is the first again.");
  }

  get ends() {
    return this.positions[this.place].asked.grips ?? [];
  }

  /** A drag from an end starts afresh, and any other adds to the route. @param {Hand} event */
  draw({ cells, done }) {
    this.beforeDrag ??= this.ends.includes(cells[0]) ? [] : this.picked;
    const route = new Set([...this.beforeDrag, ...cells]);
    this.picked = [...route].filter((cell) => !this.ends.includes(cell)).sort();
    if (done) this.beforeDrag = undefined;
  }

  /** @param {Hand} event */
  hand = (event) => {
    const { type, cell, key } = event;
    if (type === "drag") return this.draw(event);
    if (type === "click" && this.ends.includes(cell)) throw new Error("Mark only the cells between the two ends.");
    if (type === "click" && this.positions[0].choices.length) throw new Error("Answer this one with the buttons.");
    if (type === "click" || type === "key") this.toggle(key ?? cell);
  };

  state() {
    const [{ asked, told, slips, right, choices }, picked] = [this.positions[this.place], this.picked];
    const dots = choices.length ? [] : picked;
    /** @param {string} words @param {string[]} these @param {Intl.ListFormatType} type */
    const say = (words, these, type = "conjunction") =>
      these.length ? [{ text: `${words} ${new Intl.ListFormat("en-GB", { type }).format(these)}. ` }] : [];
    if (!this.checked) return { ...asked, dots, lines: [...asked.lines, say("You say", picked)] };
    if (slips[picked.join(" ")]) return slips[picked.join(" ")];
    const missed = right.filter((each) => !picked.includes(each));
    const wrong = picked.filter((each) => !right.includes(each));
    const verdict = [...say("You missed", missed), ...say("It is not", wrong, "disjunction")];
    if (!verdict.length) return told;
    // Which wrong digits were picked changes only the verdict, so the first wrong digit was recorded for them all.
    const firstWrong = choices.find((each) => !right.includes(each));
    const alike = [...picked.filter((each) => right.includes(each)), firstWrong].sort();
    const reason = (firstWrong && slips[alike.join(" ")]) || told;
    return { ...reason, dots: [], lines: [verdict, ...reason.lines.slice(1)] };
  }
}

const [CHAPTERS, BEATS] = ["chapters", "beats"];

class Stepper extends Player {
  /** @type {Record<string, {starts: number[], places: State[][][], tips: object}>} */
  views = {};
  view = "";
  beat = 0; // the guide's two views share their place
  step = 0;
  inside = 0;
  case = 0;

  /** @param {Element} output @param {{tape: string, view: string, at: number}} start */
  async open(output, start) {
    const { views, headings } = await tape(start.tape);
    [this.views, this.beat] = [views, start.at];
    this.switch(start.view);
    const contents = element("select", {}, ...headings.map((/** @type {string} */ heading) => new Option(heading)));
    /** @param {number} chapter */
    const turnTo = (chapter) => {
      this.beat = this.views[CHAPTERS].starts[chapter];
      this.switch(this.view);
    };
    contents.onchange = () => this.act(turnTo.bind(null, contents.selectedIndex));
    this.synced(contents, () => ({ selectedIndex: Math.min(this.placeIn(CHAPTERS), headings.length - 1) }));
    const places = () => ({ max: String(this.places.length - 1), value: String(this.place) });
    const slider = this.slider("Step", (place) => this.go(Number(place)), places);
    const shows = Object.keys(this.views).map((view) =>
      this.button(view, () => this.switch(view), () => pressed(view === this.view)),
    );
    const opener = this.button("", () => this.unfold(), () => this.opener());
    const skips = () => ({ disabled: this.cases.length < 2, hidden: this.view === CHAPTERS });
    const chapter = element("label", { className: "pk-wide" }, "Chapter", contents);
    this.mount(
      output,
      [
        [this.button("Back", () => this.move(-1)), this.button("Next", () => this.move(1)), slider],
        [element("label", {}, "Show"), ...shows],
      ],
      [
        [opener, this.button("Skip cases", () => this.pass(1), skips)],
        [this.synced(chapter, () => ({ hidden: !this.inGuide }))],
      ],
    );
  }

  get inGuide() {
    return this.view === CHAPTERS || this.view === BEATS;
  }

  get places() {
    return this.views[this.view].places;
  }

  get place() {
    return this.inGuide ? this.placeIn(this.view) : this.step;
  }

  get cases() {
    return this.places[this.place][this.inside];
  }

  /** @param {string} view */
  placeIn(view) {
    return this.views[view].starts.filter((start) => start <= this.beat).length - 1;
  }

  /** @param {string} view */
  switch(view) {
    [this.view, this.traits.tips] = [view, JSON.stringify(this.views[view].tips)];
    [this.inside, this.case] = [0, 0];
  }

  /** @param {number} place */
  go(place, inside = 0) {
    const at = this.views[this.view].starts[Math.max(0, Math.min(place, this.places.length - 1))];
    this[this.inGuide ? "beat" : "step"] = at;
    [this.inside, this.case] = [inside, 0];
  }

  /** How the button that opens a chapter or a beat looks. */
  opener() {
    const atEnd = this.place === this.places.length - 1;
    if (this.view === CHAPTERS) return { textContent: "Open chapter", disabled: atEnd };
    return { textContent: this.inside ? "Close beat" : "Open beat", disabled: this.places[this.place].length < 2 };
  }

  unfold() {
    if (this.view !== CHAPTERS) return this.go(this.place, Number(!this.inside));
    this.go(this.place);
    this.switch(BEATS);
  }

  /** Through the cases, and then on, but past a chapter's small boards. Back undoes Next. @param {number} by */
  move(by) {
    if (this.view === CHAPTERS) return this.pass(by);
    const before = this.cases;
    if (before[this.case + by]) return void (this.case += by);
    this.pass(by);
    if (by < 0 && this.cases !== before) this.case = this.cases.length - 1;
  }

  /** In an open beat, that is to its next deduction. @param {number} by */
  pass(by) {
    if (this.inside && this.places[this.place][this.inside + by]) this.go(this.place, this.inside + by);
    else this.go(this.place + by);
  }

  /** @param {Hand} event */
  hand = ({ type, key, case: chosen }) => {
    if (type === "case") this.case = chosen;
    if (type === "key") this.move(key === "PageDown" ? 1 : -1);
    if (type === "click") throw new Error("Asking why not needs Python: run poolkit lab.");
  };

  state() {
    return { ...this.cases[this.case], keys: ["PageDown", "PageUp"] };
  }
}

/** @type {Record<string, new () => {open(output: Element, start: any): Promise<void>}>} */
const PLAYERS = { ShotLab, Quiz, Practice, Stepper };

for (const output of document.querySelectorAll("div")) {
  const { widget, start = "" } = output.dataset;
  if (!widget) continue;
  new PLAYERS[widget]()
    .open(output, JSON.parse(start))
    .catch(({ message }) => {
      output.prepend(element("p", { className: "still" }, `The board below is a still picture. ${message}`));
    });
}
