"""Practice positions: each answer is proved from what is shown, and the widget marks it."""

import json
import re
from functools import cache

import pytest
from test_widgets import control, drag, keys, press, state

import poolkit
from poolkit import PuzzleError
from poolkit.board.state import state_of
from poolkit.bumper import BumperPool
from poolkit.files import shipped
from poolkit.grid import CELLS, Cell, cells_of, grid_of
from poolkit.pictures.scene import Trail
from poolkit.snooker import Snooker
from poolkit.snooker.cloth import Cloth
from poolkit.support.groups import pencil
from poolkit.widgets import Practice, practice

positions = cache(practice.positions)
every_topic = pytest.mark.parametrize("topic", practice.TOPICS)


@every_topic
def test_a_topic_has_three_certified_positions_that_spoil_no_lesson(topic):
    assert len({(position.board, position.question.text) for position in positions(topic)}) >= 3
    for position in positions(topic):
        assert position.steps[0].before == position.board
        assert poolkit.certify(position.steps) == []
        assert position.answer
        assert position.answer <= set(position.question.choices or map(str, map(Cell.of, position.answer)))
        assert position.board.book.puzzle.givens not in {poolkit.load(name).givens for name in shipped.names()}


@every_topic
def test_a_position_is_true_and_hides_no_pencil_mark_that_it_uses(topic):
    for position in positions(topic):
        board, asked = position.board, position.asked()
        solution = grid_of(poolkit.solve(board.book.puzzle).solution)
        assert all(digit in position.reason.after.digits(cell) for cell, digit in solution.items())
        assert not board.crossed & ~pencil(asked.pencil) & pencil(set(CELLS) - set(board.grid))
        assert (asked.insets, asked.struck) == ((), ())
        top, bottom = position.crop
        assert bottom.row - top.row == bottom.column - top.column
        assert all(top.row <= row <= bottom.row and top.column <= col <= bottom.column for row, col in asked.pencil)
        assert json.dumps(state_of(position.told(), "felt", {}))


def test_a_ball_keeps_just_the_digits_that_have_a_shot():
    for position in positions("arrows"):
        board, game = position.board, position.board.book.puzzle.rule(BumperPool)
        ball, way = position.question.about.split()
        fitting = {
            str(shot.length)
            for shot in game.table.shots(ball, way)
            if shot.length in board.digits(ball)
            and shot.length in board.digits(shot.end)
            and not shot.end.sees(shot.start)
            and (shot.end not in game.cells() or shot.end == shot.start or shot.length == 5)
        }
        assert position.answer == fitting


def test_digits_are_picked_marked_and_explained():
    widget = Practice("arrows")
    right, reason = sorted(widget.position.answer), widget.position.told().caption
    wrong = min(set("123456789") - set(right))
    assert "Have a go first" in press(widget, "Check")
    assert "with the buttons" in press(widget, "R1C1")
    keys(widget, "R1C1", *right[1:], wrong)
    assert control(widget, wrong).value
    assert reason not in widget.text
    assert f"You missed {right[0]}. It is not {wrong}.\n{reason}" in press(widget, "Check")
    assert "is answered" in keys(widget, "R1C1", wrong)
    press(widget, "Next position")
    for digit in widget.position.answer:
        control(widget, digit).value = True
    assert "Right." in press(widget, "Check")
    assert widget.score == (1, 2)


def test_cells_are_clicked_and_a_second_try_does_not_score():
    widget = Practice("pots")
    right = sorted(widget.position.answer)
    widget.click(cells_of([*right, "R1C1", "R1C1"]))
    assert state(widget)["dots"] == right
    assert "Right." in press(widget, "Check")
    assert "the first again" in press(widget, *["Next position"] * len(widget.positions))
    assert "It is not R1C1." in press(widget, "R1C1", "Check")
    assert widget.score == (1, 1)


@every_topic
def test_a_reason_ends_with_its_answer_and_tells_nobody_what_to_write(topic):
    widget = Practice(topic)
    for place, position in enumerate(widget.positions):
        for picked in ((), [min(position.answer)]):
            widget.pose(place, True, picked)
            *reason, last = widget.scene().caption.splitlines()
            assert set(re.split(", | and ", last.removeprefix("The answer is ").rstrip("."))) == position.answer
            assert not re.search("Pencil in|Dot |Draw |Cross out", " ".join(reason))


def test_a_cell_in_line_is_never_answered_as_if_it_were_out_of_line():
    widget = Practice("pots")
    givens = 0
    for place, position in enumerate(widget.positions):
        puzzle = position.board.book.puzzle
        game = puzzle.rule(Snooker)
        for cue, _ in Cloth(game, ()).lines(dict(game.balls)[position.question.about]):
            widget.pose(place, True, [str(cue)])
            _, reason = widget.scene().caption.split("\n", 1)
            assert str(cue) in reason
            assert (f"{cue} is a given" in reason) == (cue in puzzle.fixed)
            givens += cue in puzzle.fixed
    assert givens


def test_an_unknown_topic_lists_the_known():
    with pytest.raises(PuzzleError, match=r"'arrows'.*'cages'"):
        Practice("arows")


def test_no_board_gives_away_another():
    puzzles = [position.board.book.puzzle for topic in practice.TOPICS for position in positions(topic)]
    assert len(set(puzzles)) == len(puzzles) == 4 * len(practice.TOPICS)


def test_a_missed_digit_is_shown_its_shot():
    widget = Practice("arrows")
    for place, position in enumerate(widget.positions):
        first, *missed = sorted(position.answer)
        widget.pose(place, True, [first])
        trails = [mark for mark in widget.scene().marks if isinstance(mark, Trail) and not mark.closed]
        assert {str(len(trail.cells) - 1) for trail in trails} >= set(missed)
        assert widget.text.count("can stop on") == len(missed)


@pytest.mark.parametrize(
    ("route", "reason"),
    [
        ("R8C2 R7C2 R6C2 R6C3", "Right."),
        ("R8C2 R7C2 R7C3 R6C3", "can't enter R7C3, which is a given"),
        ("R8C2 R7C2 R6C2 R5C2 R5C3 R6C3", "can't enter R5C2, which is a pocket"),
        ("R8C2 R7C2", "don't make one route"),
    ],
)
def test_a_dragged_route_is_told_its_own_fault(route, reason):
    widget = Practice("legs")
    drag(widget, route)
    assert reason in press(widget, "Check")


def test_a_third_turn_is_named():
    widget = Practice("legs")
    widget.pose(2, False)
    assert ["R6C4", "R6C5", "R5C5"] in widget.likely_slips()
    widget.pose(2, True, ["R6C4", "R6C5", "R5C5"])
    assert "yours turns on R6C4, R6C5 and R5C5" in widget.scene().caption


def test_every_wrong_route_has_a_reason():
    widget = Practice("legs")
    for place in range(len(widget.positions)):
        widget.pose(place, False)
        for picked in widget.likely_slips():
            widget.pose(place, True, picked)
            assert widget.scene().caption.startswith(("Right.", "Your route", "A leg turns at most twice"))
