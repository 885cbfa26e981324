"""A player's board has no hidden state: hints write with the player's pens, and read and check all that those write."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from test_widgets import drag, keys, press, put, state

import poolkit
from poolkit import PuzzleError
from poolkit.board.entries import Entries, Note
from poolkit.grid import CELLS, DIGITS, grid_of
from poolkit.snooker.teaching import playing
from poolkit.snooker.teaching.hinting import CROSS
from poolkit.solves.proofs import Proofs
from poolkit.solves.standing import book_of
from poolkit.support.deadline import Deadline
from poolkit.terms import TRUE
from poolkit.widgets import Play
from poolkit.widgets.play import _standing

TWO_WAYS = Path(__file__).parent / "inputs" / "two-ways.toml"
SEEDS = range(int(os.environ.get("POOLKIT_SEEDS", "1")))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def toggle(play, note):
    """Draw it by hand, or rub it out."""
    put(play, Write=note.pen)
    if note.pen == "path":
        drag(play, " ".join(map(str, note.cells)))
    elif note.pen == "yes or no":
        wanted = note not in play._now.notes
        while (note in play._now.notes) != wanted:
            press(play, str(note.cells[0]))
    else:
        press(play, *map(str, note.cells), *([str(note.digit)] if note.digit else []))


def erase_everything(play):
    put(play, Write="digit")
    for cell in CELLS:
        play._cell = cell
        with suppress(PuzzleError):  # a given stays
            play._erase()
            play._erase()
    for pen in ("band order", "opening ball"):
        put(play, Write=pen)
        press(play, "Erase")


def follow_hints(play, most=600):
    """Until they end. None may come round again, and what each leaves must fit a solution."""
    puzzle, seen = play._now.puzzle, []
    proofs = Proofs(book_of(puzzle), Deadline(None))
    written = None
    while len(seen) < most:
        hint = play._found(3)
        if hint.wrong or hint.strays:
            assert not written, hint.text
        elif hint.step:
            written = True
        else:
            assert not proofs.impossible(_standing(play._now).sheet.dead, list(puzzle.clues), TRUE)
            return hint.text
        seen.append(play._now)
        play._apply()
        assert play._now not in seen, hint.text
    return ""


def scribble(rng, play):
    """A digit, a mark, a note or an erasure, right or wrong."""
    now = play._now
    cell = str(rng.choice(sorted(set(CELLS) - set(now.puzzle.fixed))))
    kind = rng.choice(["digit", "mark", "erase", "erase", "note", "note", "rub out"])
    if kind == "note" and "dots" in play._pens:
        pen = rng.choice(list(playing.PENS))
        toggle(play, rng.choice(sorted(note for note in playing._every_note(now.puzzle) if note.pen == pen)))
    elif kind == "rub out" and now.notes:
        toggle(play, rng.choice(now.notes))
    else:
        put(play, Write="digit")
        key = {"digit": str(rng.choice(DIGITS)), "mark": f"Shift+{rng.choice(DIGITS)}"}.get(kind, "Delete")
        keys(play, cell, "Arrow", key)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "source", ["snooker-bands", "bumper-pool-easy", pytest.param(TWO_WAYS, marks=pytest.mark.slow, id="two-ways")]
)
def test_after_any_play_hints_end_and_write_only_what_a_solution_has(source, seed):
    rng, play = Random(seed), Play(source)
    for _ in range(3):
        follow_hints(play, most=rng.randrange(20))
        for _ in range(6):
            scribble(rng, play)
    assert follow_hints(play).startswith("No deduction" if source == TWO_WAYS else "Solved")
    assert source == TWO_WAYS or play._now.grid == grid_of(poolkit.solve(play._now.puzzle).solution)


@pytest.mark.slow
def test_erase_leaves_nothing_of_old_hints_and_the_other_way_can_be_taken():
    play = Play(TWO_WAYS)
    press(play, "R1C3", "8")
    follow_hints(play, most=30)
    assert play._now.notes
    erase_everything(play)
    assert play._now == Entries(play._now.puzzle)
    put(play, Write="digit")
    press(play, "R1C3", "1")
    assert follow_hints(play)
    assert play.entries[1, 3] == 1


@pytest.mark.parametrize("name", ["snooker-easy", pytest.param("snooker", marks=pytest.mark.slow)])
def test_every_note_of_a_hint_shows_can_be_drawn_by_hand_and_then_counts(name):
    play, pens = Play(name), set()
    while (hint := play._found(3)).step:
        before = play._now
        play._apply()
        after = play._now
        changed = sorted(set(before.notes) ^ set(after.notes))
        if not changed or after.digits != before.digits or after.pencil != before.pencil:
            continue
        assert playing.shown(after) != playing.shown(before)
        play._work.undo()
        for note in changed:
            toggle(play, note)
            pens.add(note.pen)
        assert set(play._now.notes) == set(after.notes)
        assert play._found(3).step.before == hint.step.after
    assert pens >= {"dots", "path", "band order"}
    erase_everything(play)
    assert play._now == Entries(play._now.puzzle)


def test_a_wrong_note_beside_the_grid_or_on_a_pocket_is_a_mistake():
    play = Play("snooker-easy")
    frame = poolkit.solve(play._now.puzzle).plays[0]
    pocket = frame.pots[-1].pocket
    toggle(play, Note("yes or no", (frame.path[1],), CROSS))
    assert f"the path avoids {frame.path[1]}, but that is wrong" in press(play, "Hint")
    press(play, "Apply hint")
    put(play, Write="band order")
    assert "A mistake\nYou have drawn that the order is not" in press(play, *"123456", "Hint")
    press(play, "Apply hint")
    assert len(play._now.notes) == 5
    put(play, Write="digit")
    press(play, str(pocket), "Erase")
    assert "choose band order" in state(play)["notice"]


def test_a_puzzle_with_no_solution_gets_no_hint_to_write():
    play = Play(poolkit.Puzzle("11" + "." * 79))
    assert "no solution" in press(play, "Apply hint")
    assert play._now == Entries(play._now.puzzle)
