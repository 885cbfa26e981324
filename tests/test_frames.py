"""Snooker's geometry and frames."""

from dataclasses import replace
from itertools import pairwise

import pytest
from known import ANSWERS, case

import poolkit
from poolkit.grid import Cell, cells_of, grid_of, spelt
from poolkit.snooker import Frame, Pot, Snooker, fragment
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BAND_OF

GAME = case("snooker-002-medium").rule(Snooker)  # the table is R1C2 to R9C8


def test_the_setters_example():
    green, pocket, first, second = cells_of("R8C6 R9C8 R6C2 R7C4")
    table = Cloth(GAME, [green])
    assert {(first, pocket), (second, pocket)} <= set(table.lines(green))
    assert cells_of("R6C2 R7C2 R7C3 R7C4") in table.ways(first, second)
    assert (BAND_OF[2], BAND_OF[9]) == ("low", "high")
    pots = (Pot(0, "green", first, green, pocket), Pot(2, "green", second, green, pocket))
    assert Frame(pots, (), (), poolkit.Puzzle(), {}).potted(pocket) == 4 + 2


def test_of_two_pockets_in_line_the_nearer_takes_the_ball():
    lines = dict(Cloth(GAME, []).lines(Cell(7, 2)))
    assert lines[Cell(8, 2)] == Cell(5, 2)


def test_a_cue_cell_is_never_a_given_or_a_pocket():
    cues = dict(Cloth(GAME, cells_of("R5C5 R5C4")).lines(Cell(5, 5)))
    assert spelt(cues) == "R5C3 R5C6 R5C7"


def test_legs_are_all_the_paths_with_at_most_two_turns():
    table, start = Cloth(GAME, cells_of("R4C4 R6C6 R3C7")), Cell(5, 4)

    def grown(path, turns):
        yield path
        for cell in table.free.difference(path):
            if abs(cell.row - path[-1].row) + abs(cell.column - path[-1].column) == 1:
                turn = len(path) > 1 and cell.row != path[-2].row and cell.column != path[-2].column
                if turns + turn <= 2:
                    yield from grown((*path, cell), turns + turn)

    found = [way for end in table.free for way in table.ways(start, end)]
    assert sorted(found) == sorted(path for path in grown((start,), 0) if len(path) > 1)


def test_a_frame_obeys_the_rules():
    result = poolkit.solve(case("snooker-002-medium"))
    frame, grid = result.plays[0], grid_of(result.solution)
    assert [pot.value for pot in frame.pots[1:]] == [2, 3, 4, 5, 6, 7]
    assert {grid[pot.cue] for pot in frame.pots} == {8}
    assert len(set(frame.path)) == len(frame.path)
    assert all(abs(a.row - b.row) + abs(a.column - b.column) == 1 for a, b in pairwise(frame.path))
    assert all(BAND_OF[grid[cell]] == frame.orders[0][n % 3] for leg in frame.legs for n, cell in enumerate(leg.inside))


def test_a_given_on_the_path_blocks_it_even_with_the_right_digit():
    puzzle, solution = case("snooker-003-easy"), ANSWERS["snooker-003-easy"]["solution"]
    at = 9 * 2 + 5  # R3C6, on a white line
    blocked = replace(puzzle, givens=puzzle.givens[:at] + solution[at] + puzzle.givens[at + 1 :])
    assert poolkit.solve(blocked).status == "none"
    assert poolkit.explain(blocked).outcome == "contradiction"
    assert blocked.breaches(solution)


SPOTS = {"yellow": "R2C4", "green": "R8C6", "brown": "R2C6", "blue": "R5C6", "pink": "R3C6", "black": "R3C3"}
EXAMPLE = poolkit.Puzzle(rules=[replace(GAME, balls=SPOTS, white_lines=())])
GREENS = {"R6C2": "green", "R7C4": "green"}


def test_a_fragment_pots_in_any_order():
    frame = fragment(EXAMPLE, GREENS | {"R4C5": "pink"}, path="R6C2 R7C2 R7C4 R4C4 R4C5", digits={"R7C2": 2, "R7C3": 9})
    assert frame.text == (
        "Green from R6C2 into R9C8; green from R7C4 into R9C8; pink from R4C5 into R1C8. Bands: low-high-middle."
    )
    assert frame.potted(Cell(9, 8)) == 6
    assert frame.scene().digits[Cell(6, 2)] == 8


def test_a_frame_draws_digits_that_are_given_by_name():
    assert Frame((), (), (), EXAMPLE, {"R6C2": 8}).scene().digits == {Cell(6, 2): 8}


@pytest.mark.parametrize(
    ("pots", "more", "message"),
    [
        (["R6C2"], {}, "does not give each cue cell a colour"),
        ({"R6C2": "gren"}, {}, "Did you mean 'green'"),
        ({"R6C3": "green"}, {}, "can't be potted from R6C3"),
        (GREENS, {"path": "R6C2 R7C4"}, "Name the corner"),
        (GREENS, {"path": "R7C4 R7C2 R6C2"}, "start on the first cue cell"),
        (GREENS, {"path": "R6C2 R6C3 R5C3 R5C4 R7C4"}, "turn at most twice"),
        (GREENS, {"digits": {"R6C2": 1}}, "R6C2 holds 8"),
    ],
)
def test_a_fragment_that_cannot_be_played_is_refused(pots, more, message):
    with pytest.raises(poolkit.PuzzleError, match=message):
        fragment(EXAMPLE, pots, **more)
