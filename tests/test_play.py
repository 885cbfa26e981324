"""Play reads all that the player writes: digits, pencil marks, path and cue cells."""

from itertools import pairwise

import pytest
from test_widgets import drag, keys, press, put, send, shown, state

import poolkit
from poolkit.grid import grid_of, neighbours
from poolkit.pictures.scene import Dot, Trail
from poolkit.snooker import Snooker
from poolkit.snooker.cloth import Cloth
from poolkit.widgets import Play

SNOOKER = poolkit.load("snooker-easy")
SOLVED = poolkit.solve(SNOOKER)
FREE = Cloth(SNOOKER.rule(Snooker), SNOOKER.fixed).free
STEPS = [{tuple(sorted(step)) for step in pairwise(frame.path)} for frame in SOLVED.plays]
RIGHT = set.intersection(*STEPS)
WRONG = sorted({(a, b) for a in FREE for b in neighbours(a) & FREE if a < b} - set.union(*STEPS))
CUES = {pot.cue for frame in SOLVED.plays for pot in frame.pots}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def draw(play, *steps):
    put(play, Write="path")
    for a, b in steps:
        drag(play, f"{a} {b}")


def drawing(play, pen=None):
    return {note.cells for note in play._now.notes if pen in (None, note.pen)}


def hints(play):
    """Apply each to the end."""
    told = []
    while not play._now.solved:
        before = play._now
        press(play, "Apply hint")
        assert play._now != before
        told.append(state(play)["notice"])
    return told


@pytest.mark.parametrize("name", ["bumper-pool-easy", "snooker-easy"])
def test_hints_alone_finish_a_puzzle_and_rest_on_nothing_that_the_board_lacks(name):
    play = Play(name)
    while not play._now.solved:
        hint = play._found(3)
        assert not hint.lead_up
        assert hint.step.kind == "direct"
        assert not hint.step.uses & hint.step.before.alive
        press(play, "Apply hint")
        assert play._now.solved or play._found(3).step.before == hint.step.after
    assert "Solved" in play.text


def test_a_wrong_piece_of_path_or_cue_cell_is_a_mistake_and_right_ones_stay():
    play, right = Play(SNOOKER), min(RIGHT)
    draw(play, right, WRONG[0], WRONG[-1])
    assert f"A mistake\nYou have drawn that the path runs {WRONG[0][0]}-{WRONG[0][1]}" in press(play, "Hint")
    press(play, "Apply hint")
    assert drawing(play) == {right}
    put(play, Write="cue cell")
    cell = min(FREE - CUES)
    assert f"{cell} is a cue cell, but that is wrong" in press(play, str(cell), "Hint")
    press(play, "Apply hint")
    assert (drawing(play), play.entries) == ({right}, {})


def test_a_full_grid_with_a_wrong_path_is_not_solved():
    play = Play(SNOOKER)
    draw(play, WRONG[0])
    put(play, Write="digit")
    for cell, digit in grid_of(SOLVED.solution).items():
        if cell not in SNOOKER.fixed:
            keys(play.click(cell), str(cell), str(digit))
    assert "your drawing is not" in play.text
    assert "Solved" in press(play, "Apply hint")


def dots(play):
    return [(mark.cell, mark.tag) for mark in play.scene().marks if isinstance(mark, Dot)]


def test_dots_are_kept_checked_and_covered_by_another_digit_than_8():
    play, cell = shown(Play(SNOOKER)), min(FREE - CUES)
    put(play, Write="dots")
    press(play, str(cell), "1", "6", "3", "3")
    assert dots(play) == dots(shown(Play(SNOOKER))) == [(cell, "1st"), (cell, "P")]
    assert play.entries == {}
    assert f"You have drawn that the opening pot is made from {cell}, but that is wrong" in press(play, "Hint")
    put(play, Write="digit")
    assert "mistake" not in press(play, str(cell), str(grid_of(SOLVED.solution)[cell]), "Hint")
    assert dots(play) == []
    press(play, "Undo", "Erase")
    assert dots(play) == []


def test_a_ball_lists_only_the_lengths_that_have_a_shot():
    play = Play("bumper-pool-english")
    put(play, Write="shots")
    assert "3 shots open, of length 5, 7 or 9." in press(play, "R7C4")


def test_a_right_path_and_cue_cells_are_used_and_hints_draw_the_rest():
    alone, helped = shown(Play(SNOOKER)), shown(Play(SNOOKER))
    told = hints(alone)
    assert set() < drawing(alone, "path") <= RIGHT
    draw(helped, *sorted(RIGHT))
    put(helped, Write="cue cell")
    press(helped, *(str(pot.cue) for pot in SOLVED.plays[0].pots))
    shorter = hints(helped)
    assert "You have marked" in shorter[0]
    assert len(shorter) < len(told)


def test_the_notes_that_hints_write_are_drawn_and_kept():
    play = shown(Play(SNOOKER))
    while not any(isinstance(mark, Dot) for mark in play.scene().marks):
        press(play, "Apply hint")
    assert shown(Play(SNOOKER)).scene() == play.scene()


def test_a_hint_that_is_pencilled_in_by_hand_is_not_given_again():
    play = Play("bumper-pool-easy")
    step = play._found(3).step
    [cell] = {cell for cell, _ in step.removed}
    keys(play.click(cell), str(cell), *(f"Shift+{digit}" for digit in step.after.digits(cell)))
    assert play._found(3).text != step.text


def test_a_hint_plays_its_cases():
    play = Play("bumper-pool-easy")
    while "click a case" not in press(play, "Hint", "Hint", "Hint"):
        press(play, "Apply hint")
    whole = play.text
    assert press(play, "Hint") != whole
    assert (state(play)["case"], len(state(play)["rolls"])) == (1, 1)
    assert send(play, type="case", case=0) == whole


def test_erase_rubs_out_what_the_pen_wrote_and_then_the_rest():
    play, step = Play(SNOOKER), min(RIGHT)
    draw(play, step)
    put(play, Write="digit")
    press(play, str(step[0]), "5", "Erase")
    assert (play.entries, drawing(play)) == ({}, {step})
    press(play, "Erase")
    assert not drawing(play)


def test_a_tried_length_that_fails_is_named_and_drawn():
    play = Play("bumper-pool-easy")
    [finding] = play._found(3).step.findings
    arrow, digit = finding.arrow, finding.rolls[-1].digit
    start = arrow.ball.cell
    put(play, Write="shots")
    drag(play, f"{start} {start.step(arrow.direction)}", arrow.direction)
    assert f"{digit} from {start} {arrow.direction.word} has no shot on your board. It would" in press(play, str(digit))
    assert any(isinstance(mark, Trail) and mark.cells[0] == start for mark in play.scene().marks)
    assert "on your board" not in press(play, "Fill in pencil marks")
