"""Every widget, clicked in a real JupyterLab."""

import re
from itertools import islice

import nbformat
import pytest
from jupyter_lab import JupyterLab
from known import CASES
from playwright.sync_api import expect

import poolkit
from poolkit.bumper import Table
from poolkit.bumper.questions import questions
from poolkit.grid import grid_of
from poolkit.snooker import Snooker
from poolkit.widgets import Quiz

BUMPER, SNOOKER, HARDER = (
    CASES / f"{name}.toml" for name in ("bumper-003-easy", "snooker-003-easy", "snooker-002-medium")
)
WIDGET = "application/vnd.jupyter.widget-view+json"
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
    expect(notebook.page.locator(".jp-OutputArea-output:visible")).to_have_count(len(CELLS))


def test_the_stepper_steps_and_leaves_its_twin_alone(widget, lab):
    stepper, twin, walk = widget("stepper"), widget("twin"), poolkit.explain(poolkit.load(HARDER))
    untouched = twin.picture.get_attribute("src"), twin.words.inner_text()
    for button, words in (
        ("Last", walk.ending),
        ("Back", walk[-1].text),
        ("First", walk[0].text),
        ("Next", walk[1].text),
    ):
        with stepper.redraws():
            stepper.press(button)
        stepper.says(words)

    what_if = next(step for step in walk if step.chain)
    stepper.field("Find").select_option(label=stepper.field("Find").get_by_text("A what-if").inner_text())
    stepper.press("Next use")
    stepper.says(what_if.text)
    for link in what_if.chain[:2]:
        with stepper.redraws():
            stepper.press("Next link")
        stepper.says(f"{link.heading}")
    cell, digit = walk[0].removed[0]
    stepper.press(str(cell), str(digit))
    stepper.says(walk.why_not(cell, digit, what_if.index).text)

    stepper.field("File").fill("why.svg")
    stepper.press("Save figure")
    stepper.says("Saved why.svg")
    assert f"Why not {digit} in {cell}?" in (lab.work / "why.svg").read_text()
    stepper.press("Save figure")
    stepper.says("already exists")

    stepper.press("First")
    stepper.field("Highlights only").check()
    stepper.says(walk.highlights()[0].text)
    play = stepper.root.locator(".widget-play button").first
    play.click()
    expect(stepper.words).not_to_contain_text(walk.highlights()[0].text)
    play.click()
    assert (twin.picture.get_attribute("src"), twin.words.inner_text()) == untouched


def test_the_keyboard_is_enough(widget):
    stepper = widget("twin")
    keys = stepper.page.keyboard
    stepper.button("First").focus()
    for key in ("Enter", "Tab", "Tab", "Enter", "Space"):
        keys.press(key)
    stepper.says("Step 2:")
    stepper.root.get_by_role("slider").focus()
    keys.press("ArrowRight")
    stepper.says("Step 3:")
    stepper.field("Cell").focus()
    keys.type("r3c3\n")
    stepper.says("R3C3 can be")
    expect(stepper.field("Cell")).to_have_value("")
    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    stepper.says("R1C2 can be")


def test_the_shot_lab(widget):
    shots = widget("shots")
    with shots.redraws():
        shots.press("R6C1", "NE", "left", "6")
    shots.says("drops into the hole on R1C5")  # the setter's example B
    shots.press("7")
    shots.says("at count 6 (4.4)")
    shots.press("bumper", "R5C2")
    shots.says("bumper on R5C2")
    shots.press("R2C2")
    shots.says("R2C2 is a slant cell")
    shots.press("compare")
    shots.says("Right English")
    shots.press("Head-on English")
    shots.says("3.4.4")
    expect(shots.button("left")).to_have_class(re.compile("mod-active"))

    living = widget("living shots")
    living.press("R4C7")
    living.says("R4C7 north,")
    living.root.get_by_role("slider").press("End")
    living.says(") closed the ")


def test_the_snooker_lab(widget):
    snooker, frame = widget("snooker"), poolkit.solve(poolkit.load(SNOOKER)).plays[0]
    with snooker.redraws():
        snooker.press("R4C3")
    snooker.says("Pink goes into")
    snooker.press("R2C1")
    snooker.says("R2C1 is a pocket")
    snooker.press(frame.pots[0].colour, str(frame.path[0]))
    for leg in frame.legs:
        snooker.press(*map(str, leg.corners[1:]), "Pot")
    snooker.says("The frame is complete")
    snooker.says(f"{frame.pots[-1].pocket} has taken {frame.potted(frame.pots[-1].pocket)}")
    snooker.press("Undo")
    snooker.says("Pot 7 of 7")


def test_play(widget, notebook):
    play = widget("play")
    play.press("R1C1")
    expect(play.root.locator(".pk-keys input")).to_be_focused()
    play.page.keyboard.press("9")
    play.says("A digit repeats")
    play.page.keyboard.press("Backspace")
    play.says("to go")
    play.press("9", "Hint")
    play.says("R1C1 can't be 9")
    play.press("Undo", "pencil mark", "R9C1")
    play.says("R9C1 is selected")
    with play.redraws():
        play.press("2")
    assert notebook.evaluate("play.entries, play.scene().pencil") == "({}, {R9C1: (2,)})"
    play.press("Erase", "Fill in pencil marks", "Hint", "Hint", "Hint")
    play.says("Hint 3 of 3")
    with play.redraws():
        play.press("Apply hint")


def test_the_quiz(widget):
    quiz, (first, second) = widget("quiz"), islice(questions(Table(), 3, True), 2)
    slip, cells = next(iter(first.traps.items()))
    with quiz.redraws():
        quiz.press(str(min(cells)))
    quiz.says(f"you may have {slip}")
    quiz.press("Next question", str(min(second.answers)))
    quiz.says("Score: 1 of 2")


def test_the_editor_enters_a_puzzle_that_solves_from_the_saved_file(widget, lab):
    editor, puzzle = widget("editor"), poolkit.load(SNOOKER)
    game, (first, digit) = puzzle.rule(Snooker), min(grid_of(puzzle.givens).items())
    editor.press("R2C1", "R8C9", "Usual layout", "Save")
    editor.says("Saved mine.toml")
    editor.says("Unfinished (balls)")
    editor.press("pocket cage", *(str(cell) for cage in game.cages for cell in cage), "white line")
    for line in game.white_lines:
        editor.press(*map(str, line), "Finish")
    for colour, cell in game.balls:
        editor.press(colour, str(cell))
    editor.type("Givens", puzzle.givens.replace(str(digit), ".", 1))
    editor.press("given", str(digit), str(first), "R1C1", "Check longer")
    editor.says("No solution")
    editor.press("Undo", "Check longer")
    editor.says("One solution")
    editor.field("Title").fill("<b>Mine</b> $x$")
    editor.press("Save")
    editor.says("Saved mine.toml")
    editor.says("<b>Mine</b> $x$")
    saved = poolkit.load(lab.work / "mine.toml")
    assert (saved.title, saved.givens) == ("<b>Mine</b> $x$", puzzle.givens)
    assert poolkit.solve(saved).to_dict() == poolkit.solve(puzzle).to_dict()


@pytest.mark.parametrize("width", [1280, 520])
def test_everything_fits_its_pane_and_nothing_jumps(widget, notebook, width):
    notebook.page.set_viewport_size({"width": width, "height": 900})
    page = notebook.page.locator(".jp-NotebookPanel")
    notebook.page.wait_for_function(
        "([panel, wide]) => Math.abs(wide - panel.offsetWidth) < 150", arg=[page.element_handle(), width]
    )
    places = """root => [...root.querySelectorAll("button, input, img")].filter(e => e.offsetWidth).map(e => {
        const box = e.getBoundingClientRect(), whole = root.getBoundingClientRect();
        return [box.left - whole.left, whole.right - box.right, box.top - whole.top].map(Math.round);
    })"""
    for name in CELLS:
        assert min(min(place) for place in widget(name).root.evaluate(places)) >= 0, name
    stepper = widget("twin")
    stepper.press("Last")
    stepper.says("The end")
    before = stepper.root.evaluate(places)
    assert len(stepper.latencies("Back", clicks=3)) == 3
    stepper.press("R5C5", "1")
    stepper.says("Why not")
    assert stepper.root.evaluate(places) == before
    board, cell = stepper.picture.bounding_box(), stepper.button("R9C9").bounding_box()
    assert cell["x"] - board["x"] == pytest.approx(0.85 * board["width"], abs=1.5)
    assert cell["y"] - board["y"] == pytest.approx(0.85 * board["width"], abs=1.5)
    notebook.page.set_viewport_size({"width": 1280, "height": 900})


def test_a_saved_notebook_shows_the_still_picture(lab, browser):
    """JupyterLab prefers a dead widget to the picture once a notebook is trusted, so ours are saved without it."""
    data, metadata = Quiz()._repr_mimebundle_()
    del data[WIDGET]
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    name = lab.write([nbformat.v4.new_code_cell("Quiz()", outputs=[output])])
    lab.trust(name)
    with lab.open(browser, name) as notebook:
        expect(notebook.page.locator(".jp-OutputArea-output img")).to_be_visible()
