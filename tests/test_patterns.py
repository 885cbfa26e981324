"""Named patterns, each on a board that holds just that pattern."""

import pytest

import poolkit
from poolkit.grid import COLUMNS, DIGITS, ROWS, cells_of
from poolkit.reasoning.playing import direct, offers
from poolkit.reasoning.sheet import Book
from poolkit.reasoning.step import Step
from poolkit.sudoku import Killer
from poolkit.support.groups import pencil


def only(cells, digits):
    return pencil(cells_of(cells), set(DIGITS) - set(digits))


def confined(house, digits, *positions):
    return pencil((cell for n, cell in enumerate(house.cells, 1) if n not in positions), digits)


@pytest.mark.parametrize(
    ("rule", "gone", "removes", "count"),
    [
        ("claiming", confined(ROWS[0], [4], 1, 2), "R2C3=4", 6),
        ("pointing", pencil(cells_of("R2C1 R2C2 R2C3 R3C1 R3C2 R3C3"), [4]), "R1C9=4", 6),
        ("naked-pair", only("R1C1 R1C5", (1, 2)), "R1C9=2", 14),
        ("naked-triple", only("R1C1", (1, 2)) | only("R1C5", (2, 3)) | only("R1C9", (1, 3)), "R1C2=3", 18),
        ("naked-quad", only("R1C1 R1C2 R1C5 R1C9", (1, 2, 3, 4)), "R1C3=4", 20),
        ("hidden-pair", confined(ROWS[0], (1, 2), 1, 5), "R1C5=9", 14),
        ("hidden-triple", confined(COLUMNS[0], (1, 2, 3), 1, 5, 9), "R5C1=4", 18),
        ("x-wing", confined(ROWS[0], [7], 1, 5) | confined(ROWS[4], [7], 1, 5), "R9C5=7", 14),
        (
            "swordfish",
            confined(ROWS[0], [7], 1, 5) | confined(ROWS[4], [7], 5, 9) | confined(ROWS[8], [7], 1, 9),
            "R2C9=7",
            18,
        ),
        ("xy-wing", only("R1C1", (1, 2)) | only("R1C5", (1, 3)) | only("R5C1", (2, 3)), "R5C5=3", 1),
    ],
)
def test_a_pattern_is_found_named_and_certified(rule, gone, removes, count):
    board = Book(poolkit.Puzzle()).start().after(gone)
    steps = [Step.of([found], board) for found in direct(board)]
    [step] = [step for step in steps if step.rule == f"sudoku.{rule}"]
    assert removes in map(str, step.removed)
    assert len(step.removed) == count
    assert poolkit.certify(steps) == []
    assert step.scene().struck == tuple(step.removed)


def test_a_cage_that_needs_a_digit_cites_the_house_that_it_points_along():
    board = Book(poolkit.Puzzle(rules=(Killer(cells_of("R1C8 R1C9"), 4),))).start()
    steps = [Step.of([offer.finding], board) for offer in offers(board)]
    board = steps[0].after
    steps += [Step.of([offer.finding], board) for offer in offers(board)]
    assert any("row 1" in step.cites and "R1C1=3" in map(str, step.removed) for step in steps)
    assert poolkit.certify(steps) == []
