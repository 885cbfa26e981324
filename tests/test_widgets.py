"""The widgets' wiring, worked from Python. test_browser.py clicks them in JupyterLab."""

import gc
import tracemalloc
from base64 import b64decode
from dataclasses import dataclass
from pathlib import Path

import ipywidgets
import pytest
from known import CASES

import poolkit
from poolkit import PuzzleError
from poolkit.board import lab
from poolkit.board.lab import parts
from poolkit.bumper import Table
from poolkit.files import load_draft
from poolkit.grid import Cell
from poolkit.scene import Disc
from poolkit.sharing import lzstring
from poolkit.sudoku import Renban
from poolkit.widgets import Editor, Play, Quiz, ShotLab, SnookerLab, Stepper

BUMPER, SNOOKER = (poolkit.load(CASES / f"{kind}-003-easy.toml") for kind in ("bumper", "snooker"))
MAKERS = [ShotLab, Quiz, Editor, lambda: SnookerLab(SNOOKER), lambda: Stepper(BUMPER), lambda: Play(SNOOKER)]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "PIXELS", 90)


@pytest.fixture(scope="module")
def walk():
    return poolkit.explain(poolkit.load(CASES / "snooker-002-medium.toml"))


def control(widget, label):
    return next(part for part in parts(widget.widget) if getattr(part, "description", "") == label)


def press(widget, *labels):
    for label in labels:
        control(widget, label).click()
    assert "Something went wrong" not in widget.text, widget.text
    return widget.text


def put(widget, **values):
    for label, value in values.items():
        control(widget, label.replace("_", " ")).value = value
    return press(widget)


@pytest.mark.parametrize("make", MAKERS)
def test_a_widget_shows_itself_with_a_small_still_and_closes_without_trace(make):
    before = len(ipywidgets.widgets.widget._instances)
    widget = make()
    data, metadata = widget._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.widget.model_id
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert len(data["image/png"]) < 80_000
    assert widget.scene().title in metadata["image/png"]["alt"]
    widget.close()
    assert len(ipywidgets.widgets.widget._instances) == before


@pytest.mark.parametrize("make", MAKERS)
def test_no_button_breaks_a_widget(make):
    widget = make()
    for part in list(parts(widget.widget)):
        if isinstance(part, ipywidgets.Button) and not part.description.startswith(("R2", "R3", "R6", "R7", "R8")):
            press(widget, part.description)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: ShotLab(start="R1C1"), "off the table"),
        (lambda: ShotLab(length=0), "1 to 9"),
        (lambda: ShotLab(aim="top"), "not an aim"),
        (lambda: ShotLab(at=3), "bare table"),
        (lambda: ShotLab(SNOOKER), "no BumperPool"),
        (lambda: SnookerLab(BUMPER), "no Snooker"),
        (lambda: SnookerLab(SNOOKER, ball="red"), "not a Snooker ball"),
        (lambda: SnookerLab(SNOOKER, digits={"R4C7": 9}), "gives a 2"),
        (lambda: Stepper(BUMPER, at=9999), "not a position"),
        (lambda: Stepper(Table()), "Cannot load"),
        (lambda: Quiz(table=BUMPER), "not a Table"),
        (lambda: Play(BUMPER, theme="neon"), "not a theme"),
        (lambda: Editor("missing.toml"), "no file"),
    ],
)
def test_bad_arguments_are_refused(make, reason):
    with pytest.raises(PuzzleError, match=reason):
        make()


def test_an_error_in_a_callback_is_shown_and_the_widget_lives_on(monkeypatch):
    stepper = Stepper(BUMPER).click("R1C1")
    monkeypatch.setattr(stepper.walk, "why_not", lambda *_: 1 / 0)
    control(stepper, "5").click()
    assert "ZeroDivisionError" in stepper._words.value
    press(stepper, "Next")
    assert stepper.at == 1


def test_a_users_text_stays_text():
    editor = Editor()
    put(editor, Title="<img src=x> $a$ & b")
    assert "&lt;img src=x&gt; $a$ &amp; b" in editor._words.value


def test_the_stepper_keeps_its_place_between_highlights_and_every_step(walk):
    folded = next(step for step in walk.highlights() if len(step.folded) > 2)
    stepper = Stepper(walk, at=folded.index + 1, highlights=True)
    assert stepper.step.text == folded.text
    press(stepper, "Next")
    put(stepper, Highlights_only=False)
    assert stepper.step is walk[folded.index + len(folded.folded)]
    assert walk.ending in press(stepper, "Last", "Next")
    assert (stepper.at, control(stepper, "Step").value) == (len(walk), len(walk))


def test_the_stepper_visits_each_use_of_a_rule_even_a_folded_one(walk):
    stepper, uses = Stepper(walk, highlights=True), [step for step in walk if step.rule == "sudoku.naked-single"]
    put(stepper, Find="sudoku.naked-single")
    for step in [*uses, uses[0]]:
        press(stepper, "Next use")
        assert (stepper.at, stepper.step.text) == (step.index, step.text)


def test_the_stepper_opens_a_what_if_link_by_link(walk):
    step = next(step for step in walk if step.chain)
    stepper = Stepper(walk, at=step.index)
    for link in (*step.chain, step):
        assert link.text in press(stepper, "Next link")
        assert stepper.scene().marks == link.scene().marks


def test_a_figure_overwrites_only_the_file_that_was_confirmed():
    stepper = Stepper(BUMPER, at=3)
    for name in ("step-3.png", "other.png"):
        Path(name).write_text("mine")
    assert "already exists" in press(stepper, "Save figure")
    put(stepper, File="other")
    assert "other.png already exists" in press(stepper, "Replace")
    assert {path.read_text() for path in Path().iterdir()} == {"mine"}
    press(stepper, "Replace")
    assert Path("other.png").read_bytes() == poolkit.pictures.save(stepper.walk[3], "same.png").read_bytes()
    assert Path("step-3.png").read_text() == "mine"
    put(stepper, File="nowhere/a.svg")
    assert "Cannot write" in press(stepper, "Save figure")


@dataclass(frozen=True)
class Chalk(Renban):
    """A rule that poolkit has never heard of."""

    key = "chalk"

    def scenery(self, off=frozenset()):
        return [Disc(cell, "teal") for cell in self.cells]


def test_a_rule_of_your_own_works_in_the_stepper_and_in_play():
    puzzle = poolkit.Puzzle(BUMPER.givens, (BUMPER.rules[0], Chalk(BUMPER.rule(Renban).line)))
    stepper, play = Stepper(puzzle), Play(puzzle)
    put(stepper, Find="chalk")
    assert "chalk" in press(stepper, "Next use")
    assert Disc(Cell(1, 7), "teal") in stepper.scene().marks
    press(play, *["Apply hint"] * 5)
    assert play.entries
    assert play.entries.items() <= stepper.walk.board().grid.items()


def test_hints_grow_stronger_and_end_with_the_next_move():
    play = Play(BUMPER)
    assert [f"Hint {n} of 3" in press(play, "Hint") for n in (1, 2, 3, 3)] == [True] * 4
    press(play, "R1C1", "9")
    assert "A mistake" in press(play, "Hint")
    press(play, "Apply hint")
    assert play.entries == {}
    press(play, "Undo")
    assert play.entries == {(1, 1): 9}


def test_the_quiz_scores_each_question_once():
    quiz = Quiz(3)
    slip, cells = next(iter(quiz.question.traps.items()))
    assert slip in quiz.click(min(cells)).text
    assert "answered" in press(quiz, str(min(quiz.question.answers)))
    press(quiz, "Next question")
    assert quiz.click(min(quiz.question.answers)).score == (1, 2)


def test_a_refused_choice_springs_back():
    solution = poolkit.solve(SNOOKER)
    frame = solution.plays[0]
    snooker = SnookerLab(SNOOKER, ball=frame.pots[0].colour, digits=solution.solution)
    snooker.click([frame.path[0], *(cell for leg in frame.legs for cell in (*leg.corners[1:], leg.cells[-1]))])
    assert snooker.frame == frame
    assert "(S6)" in put(snooker, Bands=type(frame.orders[0])(*frame.orders[0][::-1]))
    assert control(snooker, "Bands").value == ""


def test_the_editor_saves_its_own_file_freely_and_asks_about_any_other():
    path = Path("mine.toml")
    editor = Editor("snooker", path=path).click("R2C1 R8C9")
    assert "Saved" in press(editor, "Save", "Usual layout", "Save")
    reopened = Editor(path)
    assert reopened.draft == editor.draft
    assert "Unfinished" in reopened.text
    assert "Saved" in press(reopened, "R1C1", "R9C9", "Save")
    assert "already exists" in press(editor, "Save")  # changed behind its back
    path.write_text(f"# my notes\n{path.read_text()}")
    assert "already exists" in press(Editor(path), "Save")
    assert "already exists" in press(Editor("bumper", path=path), "Save")
    assert path.read_text().startswith("# my notes")
    put(editor, File="notes.txt")
    assert ".toml" in press(editor, "Save")
    assert list(Path().iterdir()) == [path]


def test_the_editor_switches_readings_and_undoes_a_change_of_table():
    editor = Editor(BUMPER)
    put(editor, A_ball_may_stop_on_its_start=False, **{"Head-on English at a wall's bumper": False})
    assert "stop_on_start = false\nwall_bumper_english = false" in editor.draft.to_toml()
    put(editor, Table="snooker", Exactly_three_cages_match=True)
    assert load_draft(editor.draft.to_toml()).rules[-1].exactly_three
    press(editor, *["Undo"] * 4)
    assert (editor.puzzle, control(editor, "Table").value) == (BUMPER, "bumper")


def test_a_partial_import_shows_what_was_left_out():
    grid = '[{"value":5,"given":true}' + ",{}" * 8 + "]" + ("," + "[{}" + ",{}" * 8 + "]") * 8
    packed = lzstring.compress(f'{{"size":9,"grid":[{grid}],"thermometer":[{{"lines":[["R1C2","R1C3"]]}}]}}')
    editor = Editor(f"https://f-puzzles.com/?load={packed}")
    put(editor, Table="bumper")
    assert "thermometer" in editor.text
    assert editor.draft.givens == "5" + "." * 80


def test_clicks_leave_nothing_behind():
    shots = ShotLab(compare=True)
    cells = ["R4C7", "R6C1", "R5C5", "R2C4"]
    press(shots, *cells * 3)
    models = len(ipywidgets.widgets.widget._instances)
    tracemalloc.start()
    press(shots, *cells * 3)
    gc.collect()
    before = tracemalloc.get_traced_memory()[0]
    press(shots, *cells * 10)
    gc.collect()
    grown = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    assert grown < 40 * len(shots._picture.value) / 2  # Python's own caches take up to 60 kB, and then level off
    assert len(ipywidgets.widgets.widget._instances) == models
