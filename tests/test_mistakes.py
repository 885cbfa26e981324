"""Every mistake gets a reason: the rule that it breaks, a short argument, or the later step that shows it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from known import walk_of
from test_play_hints import toggle
from test_widgets import drag, press, put

import poolkit
from poolkit.board.entries import Note
from poolkit.grid import CELLS, Cell, cells_of
from poolkit.pictures.painter import every
from poolkit.pictures.scene import Ring, Shade
from poolkit.snooker.pieces import WhiteStep
from poolkit.snooker.teaching import playing
from poolkit.solves.standing import hindsight_of
from poolkit.widgets import Play, Switchboard


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def argued(hint):
    """It has steps that Z3 confirms, none of them a search."""
    steps = [*hint.lead_up, hint.step]
    return "search" not in {step.kind for step in steps} and "Z3" not in hint.text and poolkit.certify(steps) == []


def test_a_second_6_on_a_ball_names_the_first():
    hint = walk_of("bumper-pool").hint({"R8C7": 6, "R3C3": 6})
    assert hint.wrong == cells_of("R3C3")
    assert all(words in hint.text for words in ("R3C3 can't be 6", "Another ball has the 6, on R8C7"))
    assert Cell.of("R8C7") in {ring.cell for ring in every(Ring, hint.scene().marks)}


def test_a_slip_that_nothing_shows_yet_names_the_later_step_and_spoils_nothing():
    hint = walk_of("bumper-pool").hint({"R1C1": 1})
    assert "Nothing on your board shows that yet" in hint.text
    assert hint.step.name in hint.text
    assert hint.step.text not in hint.text
    assert ((1, 1), 1) in hint.step.removed
    assert hint.scene().digits == {(1, 1): 1}
    assert argued(hint)


def test_a_true_mark_that_is_rubbed_out_gets_a_reason():
    hint = walk_of("bumper-pool").hint(pencil={"R3C7": [1, 3, 5, 6, 8, 9]})
    assert hint.wrong == cells_of("R3C7")
    assert "  " not in hint.text.replace("\n   ", "")
    assert argued(hint)


def test_every_wrong_first_piece_of_path_gets_a_reason():
    play = Play("snooker-bands")
    path = poolkit.solve(play._now.puzzle).plays[0].path
    pieces = [note for note in playing._every_note(play._now.puzzle) if note.pen == "path"]
    wrong = [note for note in pieces if not WhiteStep(note.cells).on(path)]
    assert len(wrong) == 14
    for note in wrong:
        toggle(play, note)
        hint = play._found(3)
        assert [stray.notes for stray in hint.strays] == [(note,)]
        assert argued(hint), hint.text
        toggle(play, note)


@pytest.mark.parametrize("dotted", [False, True])
@pytest.mark.parametrize(
    ("drags", "word", "cell"),
    [(["R3C3 R3C4 R4C4 R4C3 R3C3"], "loop", "R4C4"), (["R3C3 R4C3 R5C3", "R4C3 R4C4"], "branch", "R4C3")],
)
def test_a_loop_or_a_branch_is_named_and_shaded(drags, word, cell, dotted):
    play = Play("snooker")
    press(play, *["Apply hint"] * 7 * dotted)
    put(play, Write="path")
    for cells in drags:
        drag(play, cells)
    hint = play._found(3)
    assert word in hint.text
    assert any(Cell.of(cell) in shade.cells for shade in every(Shade, hint.scene().marks))
    assert argued(hint)


@pytest.mark.parametrize("hints", [0, 12])
def test_a_dead_end_is_named_whoever_wrote_the_dots(hints):
    play = Play("snooker-bands")
    press(play, *["Apply hint"] * hints)
    toggle(play, Note("path", cells_of("R3C1 R4C1")))
    hint = play._found(3)
    assert "one free neighbour" in hint.text
    assert argued(hint)


def test_the_switchboard_says_how_a_later_step_takes_the_mark():
    said = press(Switchboard("bumper-pool"), "R1C1", "1")
    assert "Z3" not in said
    assert "R1C1" in said.partition("The last: ")[2]


def test_a_cell_that_the_path_is_drawn_through_is_read_off_the_board():
    mine = poolkit.Guide(poolkit.load("snooker-bands"))
    mine.claim("path=R5C4-R3C4")
    [step] = mine.claim("path=R4C4").deductions
    assert (step.kind, "drawn through R4C4" in step.text) == ("direct", True)


@pytest.mark.parametrize(
    ("name", "claim", "words"),
    [
        ("snooker-bands", "pink=R5C5", "not in line"),
        ("snooker-bands", "pink=R4C1", "cue cell on R4C1"),
        ("snooker-bands", "pink<>R6C3", "cue cell on R4C1 or R8C3"),
        ("snooker-bands", "path<>R4C4", "the path avoids R4C4"),
        ("snooker-bands", "path=R7C2-R7C3", "the path runs R7C2-R7C3"),
        ("snooker-bands", "order=HML", "order"),
        ("snooker", "collects=R2C1", "cage"),
    ],
)
def test_a_false_note_is_refused_with_a_reason_in_words(name, claim, words):
    with pytest.raises(poolkit.PuzzleError, match="is false") as refusal:
        poolkit.Guide(poolkit.load(name)).claim(claim)
    reason = str(refusal.value).partition("is false.")[2]
    assert words in reason
    assert claim not in reason
    assert "Z3" not in reason


@pytest.mark.parametrize("name", ["snooker-002-medium", "bumper-001-loose"])
def test_two_threads_get_the_hints_that_one_does(name):
    walk = walk_of(name)
    start = walk.board(1)
    open_cells = [cell for cell in CELLS if cell not in start.grid]
    boards = [{cell: start.digits(cell)[0]} for cell in open_cells[::12]]
    hindsight_of.cache_clear()
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda entries: walk.hint(entries, strength=3).text, boards))
    hindsight_of.cache_clear()
    assert together == [walk.hint(entries, strength=3).text for entries in boards]
