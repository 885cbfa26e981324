"""Every widget, worked with a mouse, a finger and keys in a real JupyterLab."""

import json
import re
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import get_args

import nbformat
import pytest
from jupyter_lab import PRELUDE, JupyterLab, Widget
from known import CASES, walk_of
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect
from test_widgets import put, send

import poolkit
from poolkit.board.state import state_of
from poolkit.bumper import Table
from poolkit.bumper.teaching.questions import questions
from poolkit.grid import Candidate, Cell, Direction, cells_of, grid_of
from poolkit.pictures.display import drawing_image
from poolkit.pictures.scene import (
    Band,
    Cage,
    Disc,
    Dot,
    Heading,
    Label,
    Mark,
    Pointer,
    Ring,
    Scene,
    Shade,
    Stop,
    Stroke,
    Trail,
)
from poolkit.pictures.trails import STYLES
from poolkit.snooker import Snooker
from poolkit.snooker.teaching.editing import TOOLS
from poolkit.widgets import Editor

BUMPER, SNOOKER, HARDER = (
    CASES / f"{name}.toml" for name in ("bumper-003-easy", "snooker-003-easy", "snooker-002-medium")
)
USERS_HOOK = "c.ContentsManager.pre_save_hook = lambda model, **_: model['content']['metadata'].update(hooked=True)"
CELLS = {
    "stepper": f"stepper = Stepper({str(HARDER)!r})\nstepper",
    "twin": "Stepper(stepper.walk)",
    "shots": "ShotLab()",
    "living shots": f"ShotLab({str(BUMPER)!r})",
    "snooker": f"SnookerLab({str(SNOOKER)!r})",
    "play": f"play = Play({str(BUMPER)!r})\nplay",
    "quiz": "Quiz(seed=3)",
    "editor": "Editor('snooker', path='mine.toml')",
}
PLACES = """root => [...root.querySelectorAll("button, input, .pk-board")].filter(e => e.offsetWidth).map(e => {
    const box = e.getBoundingClientRect(), whole = root.getBoundingClientRect();
    return [box.left - whole.left, whole.right - box.right, box.top - whole.top].map(Math.round);
})"""
STAND_IN = """async ([code, state]) => {
    const board = await import(URL.createObjectURL(new Blob([code], {type: "text/javascript"})));
    window.sent = [];
    const traits = {state, tips: '{"texts": [], "marks": {}}'};
    board.default.render({el, model: {get: name => traits[name], on() {}, off() {}, send: event => sent.push(event)}});
}"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with JupyterLab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="module")
def notebook(lab, browser):
    with lab.notebook(browser, list(CELLS.values())) as notebook:
        yield notebook


@pytest.fixture
def widget(notebook):
    yield lambda name: notebook.widget(list(CELLS).index(name))
    # Nothing that a test did may have doubled an output or printed an error.
    expect(notebook.page.locator(".jp-OutputArea-output", has_text=re.compile(r"\S"))).to_have_count(len(CELLS))


def test_the_stepper_steps_and_leaves_its_twin_alone(widget, lab):
    stepper, twin, walk = widget("stepper"), widget("twin"), walk_of(HARDER.stem)
    untouched = twin.board.inner_html(), twin.words.inner_text()
    for button, step in (("Last", None), ("Back", walk[-1]), ("First", walk[0]), ("Next", walk[1])):
        stepper.press(button)
        stepper.says(step.text if step else walk.ending)

    what_if = next(step for step in walk if step.chain)
    stepper.field("Find").select_option(label=stepper.field("Find").get_by_text("A what-if").inner_text())
    stepper.press("Next use")
    stepper.says(what_if.text)
    stepper.press("Next")
    stepper.says(what_if.chain[0].heading)
    stepper.root.get_by_role("group", name="Cases").get_by_text("2", exact=True).click()
    stepper.says(what_if.chain[1].heading)
    cell, digit = walk[0].removed[0]
    stepper.press(str(cell))
    stepper.keys(str(digit))
    stepper.says(walk.why_not(cell, digit, what_if.index).text)

    stepper.type("File", "why.svg")
    stepper.says("Saved why.svg")
    assert f"Why not {digit} in {cell}?" in (lab.work / "why.svg").read_text()
    stepper.press("Save figure")
    stepper.says("already exists")

    stepper.press("First", "highlights")
    stepper.says(walk.highlights()[0].text)
    stepper.press("Play")
    expect(stepper.words).not_to_contain_text(walk.highlights()[0].text)
    stepper.press("Pause", "First", "chapters")
    stepper.says("Chapter 1 of")
    stepper.press("Open chapter")
    stepper.says("beat 1 of")
    stepper.press("Open beat")
    stepper.says("deduction 1 of")
    assert (twin.board.inner_html(), twin.words.inner_text()) == untouched


def test_the_keyboard_is_enough(widget):
    stepper = widget("twin")
    stepper.button("First").focus()
    stepper.keys("Enter", "Tab", "Tab", "Enter", "Space", "PageDown")
    stepper.says("Step 3:")
    stepper.root.get_by_role("slider").focus()
    stepper.keys("ArrowRight")
    stepper.says("Step 4:")
    stepper.root.get_by_role("grid").focus()
    stepper.keys("ArrowUp", "ArrowLeft", "d", "d", "5")
    stepper.says("Why not 5 in R4C4?")
    stepper.keys("Tab")
    expect(stepper.root.get_by_role("grid")).not_to_be_focused()


def test_the_shot_lab(widget):
    shots = widget("shots")
    shots.drag("R6C1 R4C3")
    shots.press("left")
    shots.says("at count 6 (4.4)")  # the setter's example B
    shots.press("Roll again")
    shots.page.wait_for_function("Number(document.querySelector('.pk-ball')?.textContent) > 1")
    expect(shots.root.locator(".pk-ball")).to_have_count(0)
    expect(shots.shapes("label").first).to_be_visible()
    shots.root.get_by_role("slider").press("ArrowLeft")
    shots.says("drops into the hole on R1C5")
    shots.drag("R5C3 R5C2")
    shots.says("bumper on R5C2")
    shots.press("bumper", "R2C2")
    shots.says("R2C2 is a slant cell")
    shots.field("Compare aims").check()
    shots.says("Right English")
    shots.press("Head-on English")
    shots.says("3.4.4")
    expect(shots.button("left")).to_have_attribute("aria-pressed", "true")
    shots.press("Reset")
    shots.holds("R5C3", "bumper")

    living = widget("living shots")
    living.press("R4C7")
    living.says("R4C7 north,")
    living.root.get_by_role("slider").last.press("End")
    living.says(") closed the ")


def test_the_snooker_lab(widget):
    snooker, frame = widget("snooker"), poolkit.solve(poolkit.load(SNOOKER)).plays[0]
    snooker.press("R4C3")
    snooker.says("Pink goes into")
    snooker.press("R2C1")
    snooker.says("R2C1 is a pocket")
    snooker.press(frame.pots[0].colour, str(frame.path[0]))
    for leg in frame.legs:
        expect(snooker.root.locator(".pk-dots circle").first).to_be_visible()
        snooker.drag(leg.corners)
    snooker.says("The frame is complete")
    snooker.says(f"{frame.pots[-1].pocket} has taken {frame.potted(frame.pots[-1].pocket)}")
    snooker.keys("Control+z")
    snooker.says("Pot 7 of 7")


def test_play_takes_keys_whichever_control_was_last_pressed(widget, notebook):
    play = widget("play")
    play.press("R1C1")
    play.keys("9")
    play.says("A digit repeats")
    play.keys("Delete")
    play.says("to go")
    play.keys("Control+z")
    play.press("Hint")
    play.says("R1C1 can't be 9")
    play.keys("8", *["ArrowDown"] * 8, "Shift+Digit2")
    play.holds("R9C1", "pencil marks 2")
    assert notebook.evaluate("play.entries, play.scene().pencil") == "({R1C1: 8}, {R9C1: (2,)})"
    play.press("Start afresh", "Fill in pencil marks", "Hint", "Hint", "Hint")
    play.says("Hint 3 of 3")
    play.press("Apply hint", "shots")
    play.drag("R4C7 R3C7")
    play.says("R4C7 north:")


def test_the_quiz(widget):
    quiz, (first, second) = widget("quiz"), islice(questions(Table(), 3, True), 2)
    slip, cells = next(iter(first.traps.items()))
    quiz.press(str(min(cells)))
    quiz.says(f"you may have {slip}")
    quiz.button("Next question").dblclick()
    quiz.press(str(min(second.answers)))
    quiz.says("Score: 1 of 2")


def test_the_editor_enters_a_puzzle_that_solves_from_the_saved_file(widget, lab):
    editor, puzzle = widget("editor"), poolkit.load(SNOOKER)
    game, (first, digit) = puzzle.rule(Snooker), min(grid_of(puzzle.givens).items())
    editor.drag("R2C1 R8C9")
    editor.press("Usual layout", "Save")
    editor.says("Saved mine.toml")
    editor.says("Unfinished (balls)")
    for tool, groups in (("pocket cage", game.cages), ("white line", game.white_lines)):
        editor.press(tool)
        editor.says(TOOLS[tool])  # ipywidgets may hold a choice back while the kernel is busy, but not a click
        for group in groups:
            editor.drag(group)
    expect(editor.words).not_to_contain_text("Saved")
    for colour, cell in game.balls:
        editor.press(colour)
        editor.says(TOOLS[colour])
        editor.press(str(cell))
        editor.holds(str(cell), colour)
    editor.type("Givens", puzzle.givens.replace(str(digit), ".", 1))
    expect(editor.field("Givens")).to_have_value("")
    editor.press(str(digit), str(first), "R1C1")
    editor.says(f"R1C1 is given as {digit}")
    editor.keys("Control+z")
    editor.says("One solution")
    editor.field("Title").fill("<b>Mine</b> $x$")
    editor.field("File").press("Enter")
    editor.says("Saved mine.toml")
    editor.says("<b>Mine</b> $x$")
    saved = poolkit.load(lab.work / "mine.toml")
    assert (saved.title, saved.givens) == ("<b>Mine</b> $x$", puzzle.givens)
    assert poolkit.solve(saved).to_dict() == poolkit.solve(puzzle).to_dict()


def test_a_screenshot_lies_under_the_cells_once_its_corners_are_chosen(widget):
    editor, picture, file = widget("editor"), Image.new("RGB", (1000, 500), "white"), BytesIO()
    picture.paste("magenta", (380, 130, 420, 170))  # R3C3 of a grid from (300, 50) to (660, 410)
    picture.save(file, "png")
    chooser = editor.root.locator("input[type=file]")
    chooser.set_input_files({"name": "notes.png", "mimeType": "image/png", "buffer": b"no picture"})
    expect(editor.root.get_by_role("status")).to_contain_text("notes.png is not a picture")
    chooser.set_input_files({"name": "grid.png", "mimeType": "image/png", "buffer": file.getvalue()})
    scale = editor.board.bounding_box()["width"] / 1000
    for x, y in ((300, 50), (660, 410)):
        editor.root.locator(".pk-screenshot").click(position={"x": x * scale, "y": (y + 250) * scale})
    editor.field("Screenshot strength").fill("1")
    editor.press("renban")
    editor.drag("R7C7 R8C8 R9C7")
    editor.holds("R8C8", "renban")
    expect(editor.button("R7C8")).not_to_have_attribute("aria-label", re.compile("renban"))
    seen = Image.open(BytesIO(editor.board.screenshot())).convert("RGB").resize((100, 100))
    assert [seen.getpixel((x, 33)) == (255, 0, 255) for x in (23, 27, 33, 37)] == [False, True, True, False]


def test_the_board_and_its_words_fit_a_small_screen(widget, notebook):
    room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    for name in CELLS:
        assert widget(name).root.bounding_box()["height"] <= room, name
    for width, height in ((1024, 700), (1280, 720)):
        notebook.page.set_viewport_size({"width": width, "height": height})
        for name in CELLS:
            assert widget(name).words.evaluate("words => words.scrollHeight <= words.clientHeight + 1"), name
    stepper = widget("twin")
    stepper.press("Last")
    stepper.says("The end")
    stepper.press("R4C4")
    stepper.says("R4C4 can be")
    expect(stepper.button("Skip cases")).to_be_hidden()  # the controls follow the board
    before = stepper.root.evaluate(PLACES)
    assert len(stepper.latencies("Back", clicks=3)) == 3
    stepper.press("R5C5", "1")
    stepper.says("Why not")
    assert stepper.root.evaluate(PLACES) == before


@pytest.mark.slow
def test_a_phone_with_a_dark_theme_and_reduced_motion(lab, browser):
    device = {"width": 390, "height": 800, "has_touch": True, "reduced_motion": "reduce"}
    with lab.notebook(browser, ["ShotLab()", "Play('snooker-easy')", "Editor()"], **device) as notebook:
        fetched = []
        notebook.page.on("request", lambda request: fetched.append(request.url))
        notebook.dark()
        shots, play = notebook.widget(0), notebook.widget(1)
        for number in range(3):
            assert min(min(place) for place in notebook.widget(number).root.evaluate(PLACES)) >= 0
        shots.swipe("R7C4 R6C4 R5C4")  # not from the ball, so it scrolls
        shots.says("R4C7 west")
        shots.root.locator("[data-name=R6C1]").tap()
        shots.says("R6C1 west")
        shots.swipe("R6C1 R5C2 R4C3")
        shots.says("R6C1 north-east")
        shots.button("left").tap()
        shots.says("at count 6 (4.4)")
        assert shots.root.locator(".pk-ball").count() == 0
        expect(shots.words).to_have_css("color", re.compile(r"rgba?\(255, 255, 255"))
        for label in ("R3C3", "5"):
            play.button(label).tap()
        play.holds("R3C3", "^R3C3, 5")
        assert all(url.removeprefix("blob:").startswith((lab.url, "data:")) for url in fetched)


def test_hovering_links_a_phrase_to_its_cell_and_tells_a_pencil_marks_fate(widget):
    stepper = widget("twin")
    stepper.field("All pencil marks").check()
    stepper.press("First", "Next", "Next")
    stepper.says("Step 2:")
    phrase = stepper.root.locator(".pk-phrase", has_text=re.compile(r"^R.C.$")).first
    phrase.hover()
    expect(stepper.root.locator(".pk-lit rect")).to_have_count(1)
    stepper.words.get_by_text("Step 2:").hover()
    stepper.button(phrase.inner_text()).hover()
    expect(phrase).to_have_class(re.compile("pk-named"))
    mark, unit = stepper.shapes("pencil").last, stepper.board.bounding_box()["width"] / 10
    stepper.board.hover(position={axis: unit * float(mark.get_attribute(axis)) for axis in "xy"})
    expect(stepper.root.get_by_role("tooltip")).to_contain_text(re.compile(r"R.C. at step \d"))


@pytest.mark.slow
def test_an_offered_edit_is_applied_once_and_can_be_undone_after_a_restart(lab, browser):
    slip = "poolkit.load('bumper-pool').to_toml().replace('R5C3 R5C4', 'R5C3')"
    with lab.notebook(browser, [f"editor = Editor(poolkit.load({slip}))\neditor"]) as notebook:
        editor = notebook.widget(0)
        editor.button("Suggest a change").dblclick()
        editor.says("Did you mean")
        editor.button("1. Add a bumper on R5C4: one solution.").dblclick(delay=150)
        editor.says("One solution")
        assert notebook.evaluate("editor.puzzle == poolkit.load('bumper-pool')") == "True"
        notebook.restart()
        notebook.run_all()
        editor.says("Start afresh brings back")
        editor.holds("R5C4", "bumper")
        editor.press("Undo")
        editor.says("No solution")


@pytest.mark.slow
def test_work_outlives_a_restart_and_a_double_click_is_one_press(lab, browser):
    cells = ["Play('bumper-pool-easy')", "Editor('bumper', path='kept.toml').click('R4C5')"]
    with lab.notebook(browser, cells) as notebook:
        play, editor = map(notebook.widget, range(2))
        play.press("R1C1", "5")
        editor.press("R3C3", "Save", "R4C4")
        editor.holds("R4C4", "bumper")
        editor.field("Givens").press_sequentially("7" + "." * 80)
        editor.says("not on the board")
        assert notebook.evaluate("1") == "1"  # the last letter has arrived
        notebook.restart()
        play.press("R1C2")
        play.says("Run All Cells")
        assert play.button("Hint").evaluate("button => getComputedStyle(button, '::before').display") == "none"
        notebook.run_all()
        play.says("Picked up your work")
        play.holds("R1C1", "^R1C1, 5")
        play.press("Undo")
        play.holds("R1C1", "^R1C1(?!, 5)")
        play.button("Apply hint").dblclick()
        play.press("Undo", "Undo")
        play.says("nothing to undo")
        editor.holds("R4C4", "bumper")
        expect(editor.field("Givens")).to_have_value("7" + "." * 80)
        editor.field("Givens").click()
        editor.press("Save")
        editor.says("Saved kept.toml")
        editor.holds("R1C1", "7")
        assert 'bumpers = "R3C3 R4C4 R4C5"' in (lab.work / "kept.toml").read_text()

        (lab.work / "kept.toml").write_text("a letter")
        place = editor.button("Save").bounding_box()
        editor.press("Save")
        expect(editor.button("Replace")).to_be_visible()
        assert editor.button("Save").bounding_box() == place
        editor.button("Replace").hover()  # wherever a narrow page may put it, a second click is no answer
        notebook.page.mouse.down(click_count=2)
        notebook.page.mouse.up(click_count=2)
        editor.press("R5C5")
        editor.holds("R5C5", "bumper")
        assert (lab.work / "kept.toml").read_text() == "a letter"


@pytest.mark.slow
def test_what_is_done_while_the_kernel_is_busy_arrives_in_order(lab, browser):
    with lab.notebook(browser, ["play = Play('bumper-pool')\nplay", "Editor(path='busy.toml')"]) as notebook:
        play, editor = map(notebook.widget, range(2))
        with notebook.busy(lab.work / "done"):
            play.press("pencil mark", "R1C1", "5", "digit", "R1C2", "6", "pencil mark")
            editor.field("Title").press_sequentially("Late")
            editor.field("File").clear()
            editor.field("File").press_sequentially("later")
            editor.press("Save")
        editor.says("Saved later.toml")
        assert 'title = "Late"' in (lab.work / "later.toml").read_text()
        assert notebook.evaluate("play.entries == {(1, 2): 6}") == "True"
        assert notebook.evaluate("play.scene().pencil == {(1, 1): (5,)}") == "True"


@pytest.mark.slow
def test_five_restored_tabs_show_pictures_and_no_error(browser, tmp_path):
    """The server has a hook of the user's own, and JupyterLab is set to save the state of widgets."""
    cell = "display(Quiz(), ShotLab())"
    (tmp_path / "config").mkdir()
    (tmp_path / "config/jupyter_server_config.py").write_text(USERS_HOOK)
    lab = JupyterLab(tmp_path, {"@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True}})
    with lab:
        names = [lab.write([nbformat.v4.new_code_cell(PRELUDE + cell)]) for _ in range(5)]
        with lab.open(browser, names[0], workspace="tabs") as notebook:
            notebook.run_all()
            expect(notebook.page.locator(".pk-board")).to_have_count(2)
            notebook.save()
            for name in names[1:]:
                notebook.save_a_copy(name)
            for name in names[1:]:
                notebook.command("docmanager:open", path=name)
            lab.wait_for_tabs("tabs", names)
    for name in names:
        saved = (lab.work / name).read_text()
        assert ("hooked" in saved, "jupyter.widget" in saved) == (True, False)
    with lab, lab.open(browser, names[-1], workspace="tabs") as notebook:
        for name in names:
            notebook.page.get_by_role("tab", name=name).click()
            expect(notebook.page.locator(".jp-OutputArea-output img:visible")).to_have_count(2)
        assert notebook.page.get_by_text("Error displaying widget").count() == 0


def plain_page(browser, state):
    """The board with no Jupyter, and a stand-in for its model."""
    page, folder = browser.new_page(), Path(poolkit.__file__).with_name("board")
    page.set_content('<div class="poolkit"><div id="el" style="display: block; width: 600px"></div></div>')
    page.add_style_tag(path=folder / "board.css")
    page.evaluate(STAND_IN, [(folder / "board.js").read_text(encoding="utf-8"), json.dumps(state)])
    return page


def test_a_cropped_board_takes_clicks_and_keys_only_on_its_cells(browser):
    page = plain_page(browser, state_of(Table().scene(), "felt", {"crop": ["R2C6", "R5C9"]}))
    expect(page.get_by_role("gridcell")).to_have_count(16)
    page.locator(".pk-board").click(position={"x": 30, "y": 300})  # in the margin
    page.locator("[data-name=R3C6]").click()
    for key in ("ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert [event["cell"] for event in page.evaluate("sent") if "cell" in event] == ["R3C6", "R4C6"]
    page.close()


def test_both_back_ends_draw_every_kind_of_shape_alike(browser):
    cells = cells_of("R2C2 R2C3 R3C4 R4C4")
    marks = [
        *Table().scene().marks,
        *(Shade(cells[n : n + 1], tone) for n, tone in enumerate(("focus", "evidence", "blocker"))),
        *(Trail(cells_of(f"R{n}C6 R{n}C7 R{n}C8"), style, n % 2, True) for n, style in enumerate(STYLES, 2)),
        *(Ring(Cell(6, 2), 5), Label(Cell(8, 4), "<b>&"), Stroke(cells_of("R7C2 R7C4"), "entropic")),
        *(Disc(Cell(6, 3), "red"), Pointer(Cell(6, 3), Direction.NE), Cage(cells_of("R9C1 R9C2"), "17")),
        *(Stop(Cell(2, 8), 2, True), Dot(Cell(8, 2), "pink", "P"), Band(Cell(8, 8), 1, "M")),
        Heading(Cell(6, 3), "North-east"),
    ]
    assert {type(mark) for mark in marks} == set(get_args(Mark))
    scene = Scene(tuple(marks), {Cell(1, 1): 1}, {Cell(1, 2): 2}, {Cell(6, 2): (4, 5)}, (Candidate(Cell(6, 2), 4),))
    state = state_of(scene, "felt", {})
    page = plain_page(browser, state)
    shapes = state["drawing"]["shapes"]
    assert {shape["kind"] for shape in shapes} == {"path", "disc", "text"}
    expect(page.locator(".pk-picture [data-role]")).to_have_count(len(shapes))
    live = Image.open(BytesIO(page.locator(".pk-board").screenshot(animations="disabled"))).convert("RGB")
    page.close()
    figure = drawing_image(state["drawing"], "felt", 60)
    blurred = (image.filter(ImageFilter.GaussianBlur(2)).crop((12, 12, 588, 588)) for image in (live, figure))
    assert ImageChops.difference(*blurred).convert("L").getextrema()[1] < 48


@pytest.mark.parametrize(
    ("key", "shift", "meant"),
    [("ArrowRight", False, "Shift+6"), ("ArrowRight", True, "Shift+6"), ("6", True, "Shift+6"), ("6", False, "6")],
    ids=["windows", "linux", "mac", "no shift"],
)
def test_shift_with_the_number_pad_is_a_pencil_mark(browser, key, shift, meant):
    page = plain_page(browser, state_of(Table().scene(), "felt", {"keys": ["6", "Shift+6", "Arrow"]}))
    page.get_by_role("grid").dispatch_event("keydown", {"code": "Numpad6", "key": key, "shiftKey": shift})
    assert page.evaluate("sent[0]") == {"type": "key", "key": meant, "cell": "R5C5"}
    page.close()


@pytest.mark.parametrize(("key", "times"), [("5", 1), ("Enter", 1), ("ArrowLeft", 3)])
def test_a_held_key_writes_once_and_moves_on(browser, key, times):
    page = plain_page(browser, state_of(Table().scene(), "felt", {"keys": ["5", "Arrow"]}))
    page.get_by_role("grid").focus()
    for _ in range(3):
        page.keyboard.down(key)
    assert page.evaluate("sent.filter(event => event.type != 'ping').length") == times
    page.close()


@pytest.mark.parametrize(
    ("pressed", "meant"),
    [
        ({"code": "KeyH", "key": "H"}, "h"),
        ({"code": "KeyH", "key": "\u0440"}, "h"),
        ({"code": "KeyJ", "key": "h"}, "h"),
        ({"code": "KeyZ", "key": "\u044f", "ctrlKey": True}, "Undo"),
        ({"code": "KeyZ", "key": "\u042f", "ctrlKey": True, "shiftKey": True}, "Redo"),
        ({"code": "KeyZ", "key": "y", "ctrlKey": True}, "Redo"),
        ({"code": "Digit5", "key": "\u06f5"}, "5"),
        ({"code": "Numpad5", "key": "\u06f5"}, "5"),
        ({"code": "Digit5", "key": "\u066a", "shiftKey": True}, "Shift+5"),
        ({"code": "Digit5", "key": "5", "shiftKey": True}, "5"),
    ],
    ids=str.split("caps-lock russian dvorak russian-undo russian-redo german persian persian-pad persian-mark french"),
)
def test_keys_work_on_any_layout(browser, pressed, meant):
    page = plain_page(browser, state_of(Scene(), "felt", {"keys": ["5", "Shift+5", "h", "Undo", "Redo"]}))
    page.get_by_role("grid").dispatch_event("keydown", pressed)
    assert page.evaluate("sent[0]") == {"type": "key", "key": meant, "cell": "R5C5"}
    page.close()


def test_an_arrow_traced_only_to_its_tip_is_drawn(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = Editor()
    put(editor, Tool="red ball")
    page = plain_page(browser, json.loads(editor._board.state))
    x, y = Widget(page.locator(".poolkit")).places("R5C5")[0]
    for across, down in ((27, 0), (-24, -24), (5, 5)):  # a cell is 60 pixels, so the last is only a shaky click
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + across, y + down, steps=4)
        page.mouse.up()
    for event in page.evaluate("sent.filter(event => event.type != 'ping')"):
        send(editor, **event)
    page.close()
    [ball] = editor.draft.rules[0].balls
    assert set(ball.arrows) == {Direction.E, Direction.NW}


def test_a_screenshots_givens_show_through_bumpers_holes_and_walls(browser):
    page = plain_page(browser, state_of(Table().scene(), "felt", {"tracing": True}))
    seen = []
    for ink in ("black", "white"):
        Image.new("RGB", (90, 90), ink).save(file := BytesIO(), "png")
        picture = {"name": "grid.png", "mimeType": "image/png", "buffer": file.getvalue()}
        page.locator("input[type=file]").set_input_files(picture)
        page.get_by_text("It is just the grid").click()
        seen.append(Image.open(BytesIO(page.locator(".pk-board").screenshot())).convert("L"))
    page.close()
    contrast = ImageChops.difference(*seen)
    for row, column in (min(Table().bumpers), min(Table().holes), (2, 2)):
        assert contrast.getpixel((60 * column, 60 * row)) > 80
