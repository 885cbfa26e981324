"""No press may destroy the only copy of something."""

import json
import os
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from test_widgets import BUMPER, SNOOKER, control, drag, keys, press, put, send

import poolkit
from poolkit import PuzzleError
from poolkit.board.work import LONG_WAY_BACK
from poolkit.files import Draft, load_draft
from poolkit.grid import CELLS, PEERS, grid_of
from poolkit.pictures.scene import Scene
from poolkit.widgets import Editor, Play
from poolkit.widgets.sketch import Sketch

EMPTY_CELLS = [str(cell) for cell in CELLS if cell not in BUMPER.fixed]


@pytest.fixture(autouse=True)
def _in_an_empty_folder_with_no_verdicts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("poolkit.widgets.verdict.verdict", lambda *_: Scene())


def shown(widget):
    assert widget.widget
    return widget


def opening(widget, name):
    put(widget, File=name)
    return press(widget, "Open")


def write_two_puzzles():
    Path("a.toml").write_text(BUMPER.to_toml())
    Path("b.toml").write_text(SNOOKER.to_toml())


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_play_keeps_work_from_the_first_move_on_the_page_and_picks_it_up_when_shown():
    play = shown(Play(SNOOKER)).click("R1C1")
    press(play, "R3C3", "Hint")
    assert not files()
    press(play, "5", "Fill in pencil marks")
    put(play, Write="path")
    drag(play, "R3C3 R3C4")
    assert [json.loads(data)["format"] for data in files().values()] == [1]
    assert Play(SNOOKER).entries == shown(Play(BUMPER)).entries == {}
    again = shown(Play(replace(SNOOKER, title="Renamed")))
    assert (again._now.digits, again.scene().marks, again._now.complete) == (
        {(3, 3): 5},
        play.scene().marks,
        play._now.complete,
    )
    assert "Picked up your work" in again.text


def test_starting_afresh_and_a_second_widget_overwrite_nothing():
    first = shown(Play(BUMPER))
    press(first, "R1C1", "9")
    second = shown(Play(BUMPER))
    press(first, "8")
    [(name, data)] = files().items()
    press(second, "R1C1", "7")
    assert f"Your earlier work stays in {name}" in press(first, "Start afresh")
    assert (len(files()), files()[name], shown(Play(BUMPER)).entries) == (3, data, {})
    send(first, type="submit", text=name)
    assert first.entries == {(1, 1): 8}
    assert "work on another puzzle" in send(Play(SNOOKER), type="submit", text=name)


@pytest.mark.parametrize("make", [lambda: Play(BUMPER), Editor], ids=["play", "editor"])
@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: data[:40], "It is damaged"),
        (lambda data: b"\xff\xfe\xfd", "It is damaged"),
        (
            lambda data: data.replace(b'"digits": "', b'"digits": 1, "x": "').replace(b'"drafts"', b'"x"'),
            "left as it is",
        ),
        (lambda data: b'{"mine": 1}', "It is not a poolkit"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2'), "Its format is 2"),
        (lambda data: b"[" * 9999, "nested too deeply"),
        (lambda data: data + b" " * 2_000_000, "too large"),
    ],
)
def test_a_damaged_or_foreign_file_is_named_and_left_alone(make, spoil, why):
    press(shown(make()), "9", "R1C1", "9")
    [path] = Path().iterdir()
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    widget = shown(make())
    assert (path.name in widget.text, why in widget.text) == (True, True)
    press(widget, "8", "R1C1", "7")
    assert (path.read_bytes(), len(files())) == (spoilt, 2)


def test_work_that_cannot_be_kept_says_so(tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    play = Play(BUMPER)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gone").rmdir()
    assert "Your work is not being kept" in press(play, "R1C1", "9")
    assert play.entries == {(1, 1): 9}


def test_running_a_lesson_again_shows_the_work_and_not_the_starter():
    def lesson():
        return shown(Editor("bumper", path="mine.toml").click("R4C5 R6C5"))

    editor = lesson()
    assert not files()
    press(editor, "R3C3", "Save", "R4C4")
    assert lesson().draft == editor.draft
    assert "Saved" in press(lesson(), "Save")
    Path("mine.toml").write_text(SNOOKER.to_toml())  # edited by hand, when nothing was unsaved
    assert lesson().puzzle == SNOOKER
    for path in Path().glob("*.json"):
        path.unlink()
    editor = lesson()
    assert editor.puzzle == SNOOKER
    assert "already exists" in press(editor, "Start afresh", "Save")
    assert "R4C5" not in lesson().draft.to_toml()
    press(editor, "Open")
    assert editor.puzzle == SNOOKER


@pytest.mark.parametrize("make", [lambda: Play(BUMPER), lambda: Editor(path="mine.toml")], ids=["play", "editor"])
def test_undo_stops_at_the_work_that_was_picked_up(make):
    press(shown(make()), "9", "R1C1", "9")
    before, widget = files(), shown(make())
    scene = widget.scene()
    assert "nothing to undo" in press(widget, "8", "R1C1", "8", "Undo", "Undo")
    assert (files(), widget.scene().givens, widget.scene().digits) == (before, scene.givens, scene.digits)


def test_undo_after_open_goes_back_to_the_earlier_puzzle_and_its_own_file():
    write_two_puzzles()
    editor = shown(Editor("a.toml"))
    opening(editor, "b.toml")
    assert "Saved a.toml" in press(editor, "Undo", "Save")
    assert "Saved b.toml" in press(editor, "Redo", "Save")
    assert (poolkit.load("a.toml"), poolkit.load("b.toml")) == (BUMPER, SNOOKER)


def test_undo_in_play_goes_back_to_the_earlier_puzzle_and_its_pens():
    write_two_puzzles()
    play = shown(Play(BUMPER))
    press(play, "R1C1", "9")
    put(play, Write="shots")
    opening(play, "b.toml")
    put(play, Write="path")
    press(play, "Undo")
    assert (play.entries, control(play, "Write").options[-1]) == ({(1, 1): 9}, "shots")


def test_a_long_run_of_undos_and_a_stray_move_leave_a_copy():
    play = shown(Play(BUMPER))
    for cell in EMPTY_CELLS[: LONG_WAY_BACK + 2]:
        press(play, cell, "5")
    done = play.entries
    press(play, *["Undo"] * LONG_WAY_BACK)
    [spare] = files()
    assert f"stays in {spare}" in press(play, "Undo", "Undo")
    press(play, "6")
    again = shown(Play(BUMPER))
    assert (again.entries, spare in again.text) == (play.entries, True)
    opening(again, spare)
    assert again.entries == done


def test_work_that_was_said_to_stay_in_a_file_outlives_undoing_everything():
    editor = shown(Editor())
    press(editor, "R4C5", "R5C5")
    draft, [(name, data)] = editor.draft, files().items()
    assert f"stays in {name}" in press(editor, "Start afresh", "Start afresh")
    press(editor, *["Undo"] * 5, "R3C3")
    assert files()[name] == data
    opening(editor, name)
    assert editor.draft == draft


def test_the_last_work_written_is_picked_up_whatever_the_disks_clock_says():
    play = shown(Play(BUMPER))
    press(play, "R1C1", "9", "Start afresh")
    for path in Path().iterdir():
        os.utime(path, (2**31 - 99,) * 2)
    press(play, "8")
    assert shown(Play(BUMPER)).entries == {(1, 1): 8}


def test_each_table_keeps_its_whole_draft_even_over_a_restart():
    editor = shown(Editor(BUMPER, path="mine.toml"))
    press(editor, "Save")
    put(editor, Table="snooker", Givens=SNOOKER.givens, Title="Another", Tool="erase")
    press(editor, "R1C7")
    snooker = editor.draft
    put(editor, Table="bumper")
    assert "Saved" in press(editor, "Save")
    assert poolkit.load("mine.toml") == BUMPER
    editor = shown(Editor(BUMPER, path="mine.toml"))
    put(editor, Table="snooker")
    assert editor.draft == snooker


def test_the_question_says_what_would_be_lost_and_holds_only_for_that():
    path = Path("mine.toml")
    path.write_text(f"# my notes\n{BUMPER.to_toml()}")
    editor = shown(Editor("snooker"))
    put(editor, File="mine.toml")
    givens = len(grid_of(BUMPER.givens))
    assert f"its Bumper Pool table, {givens} givens, 1 renban line and its comments" in press(editor, "Save")
    assert control(editor, "Replace").layout.display is None
    press(editor, "5", "R5C5")
    assert control(editor, "Replace").layout.display == "none"
    press(editor, "Save")
    path.write_text("a letter")
    assert "the 8 bytes that it holds" in press(editor, "Replace")
    assert "Saved" in press(editor, "Replace")


def test_save_asks_once_undo_cannot_bring_the_file_back():
    editor = shown(Editor(path="mine.toml"))
    press(editor, "R4C5", "R5C5", "Save")
    assert "Saved" in press(editor, "R5C5", "Save", "R5C5", "Save")
    assert "would lose 1 bumper" in press(editor, *["Undo"] * 4, "R4C5", "R3C3", "Save")


def test_open_leaves_a_file_only_for_unsaved_work():
    write_two_puzzles()
    editor = shown(Editor("a.toml"))
    for name in ("b.toml", "a.toml", "a.toml", "b.toml"):
        assert "earlier work" not in opening(editor, name)
    [kept] = Path().glob("*.json")
    press(editor, "5", "R1C1")
    unsaved = editor.draft
    assert f"Your earlier work stays in {kept}" in opening(editor, "a.toml")
    for name in (kept.name, "b.toml", kept.name, kept.name):
        opening(editor, name)
    assert (editor.draft, list(Path().glob("*.json"))) == (unsaved, [kept])


def test_filling_in_leaves_the_players_own_marks():
    play, cell = shown(Play(BUMPER)).click("R1C1"), "R1C1"
    keys(play, cell, "Shift+1", "Shift+2")
    assert "Your own marks in R1C1 stay" in press(play, "Fill in pencil marks")
    assert (play.scene().pencil[1, 1], len(play.scene().pencil)) == ((1, 2), len(EMPTY_CELLS))


def test_applying_hints_only_takes_from_the_players_own_marks():
    play, solution = shown(Play(BUMPER)), grid_of(poolkit.solve(BUMPER).solution)
    jotted = {cell: {digit, digit % 9 + 1} for cell, digit in solution.items() if cell not in BUMPER.fixed}
    for cell, digits in jotted.items():
        keys(play.click(cell), str(cell), *(f"Shift+{digit}" for digit in digits))
    for _ in range(8):
        before = play._now
        press(play, "Apply hint")
        assert play._now != before
        assert all(jotted[cell].issuperset(marks) for cell, marks in play.scene().pencil.items())


@pytest.mark.parametrize("restart", ["no", "yes", "with a file that lists no waiting marks"])
def test_marks_that_went_for_a_wrong_digit_come_back_with_its_rubbing_out(restart):
    solution, play = grid_of(poolkit.solve(BUMPER).solution), shown(Play(BUMPER))
    press(play, "Fill in pencil marks")
    full = play.scene().pencil
    cell = next(cell for cell in sorted(full) if len(full[cell]) > 2)
    wrong = next(digit for digit in full[cell] if digit != solution[cell])
    far = next(other for other in sorted(full) if other not in {cell, *PEERS[cell]} and len(full[other]) > 1)
    out = next(digit for digit in full[far] if digit != solution[far])
    keys(play.click(far), str(far), f"Shift+{out}")
    marks = play.scene().pencil
    press(play, str(cell), str(wrong), "Fill in pencil marks")
    if "file" in restart:
        [path] = Path().iterdir()
        fields = json.loads(path.read_text())
        del fields["waiting"]
        path.write_text(json.dumps(fields))
    play = play if restart == "no" else shown(Play(BUMPER))
    assert "mistake" not in press(play, str(cell), "Erase", "Hint")
    press(play, "Fill in pencil marks")
    assert play.scene().pencil == marks


# The rule itself


def held_by(state):
    """A player's entries, or the draft of each table."""
    return [state.draft, *state.shelved] if isinstance(state, Sketch) else [state]


def on_disk(widget, read):
    """All the work that each file holds. `read` remembers it by the file's bytes."""
    for name, data in files().items():
        if data not in read:
            path = Path(name)
            read[data] = held_by(load_draft(path) if path.suffix == ".toml" else widget._work.kept.another().open(path))
    return {name: read[data] for name, data in files().items()}


def a_step_away(widget, key):
    """What Undo brings back, pressed again and again. After an Undo, it is what Redo brings back."""
    history = copy(widget._work._history)
    history.past, history.future = copy(history.past), copy(history.future)
    found = held_by(history.now.state)
    with suppress(PuzzleError):
        while True:
            history.redo() if key == "Undo" else history.undo()
            found += held_by(history.now.state)
    return found


def is_within(old, new):
    """Whether the new draft has every given and every bumper of the old."""
    if not isinstance(old, Draft) or not isinstance(new, Draft):
        return old == new
    return old.fixed.items() <= new.fixed.items() and set(old.scenery) <= set(new.scenery)


def random_press(rng, widget):
    """Make one press, and return its label."""
    common = ["cell"] * 5 + ["Undo"] * 4 + ["Redo", "Start afresh", "Open", "Open"]
    own = ["Save", "Save", "Save", "Replace", "Table"] if isinstance(widget, Editor) else ["Fill in pencil marks"]
    label = rng.choice(common + own)
    names = sorted(path.name for path in Path().iterdir())
    if label == "cell":
        cell = rng.choice(EMPTY_CELLS[:4])
        keys(widget, cell, "Arrow", rng.choice(["1", "2", "Delete"]))
    elif label == "Table":
        put(widget, Table=rng.choice(["bumper", "snooker", "none"]))
    elif label == "Open":
        opening(widget, rng.choice(names or ["missing.toml"]))
    elif label != "Replace" or control(widget, label).layout.display != "none":
        if label == "Save" and rng.random() < 0.3:
            put(widget, File=rng.choice(["a.toml", "b.toml", "c.toml"]))
        press(widget, label)
    return label


@pytest.mark.parametrize("seed", range(int(os.environ.get("POOLKIT_SEEDS", "2"))))
@pytest.mark.parametrize("make", [lambda: Play(BUMPER), lambda: Editor(path="a.toml")], ids=["play", "editor"])
def test_what_was_on_disk_is_still_there_or_an_undo_away_or_went_after_a_question(make, seed):
    rng, widget = Random(seed), shown(make())
    if isinstance(widget, Editor):
        write_two_puzzles()
    blank = held_by(widget._now)
    read = {}
    for _ in range(100):
        before, asked, state = on_disk(widget, read), widget.text, widget._now
        if rng.random() < 0.1:
            written = files()
            widget.close()
            widget = shown(make())
            assert files() == written
            assert held_by(widget._now) == held_by(state) or held_by(state) == blank or "Opened" in widget.text
            assert "nothing to undo" in press(widget, "Undo")
            continue
        label = random_press(rng, widget)
        left = blank + a_step_away(widget, label)
        for works in on_disk(widget, read).values():
            left += works
        for name, works in before.items():
            if not (label == "Replace" and f"{name} already exists" in asked):
                for work in works:
                    assert any(is_within(work, other) for other in left), (label, name)
