"""Building, comparing and switching puzzles."""

from dataclasses import replace

import pytest

from poolkit import Puzzle, PuzzleError, check, load, solve
from poolkit.bumper import Ball, BumperPool, Shot, Table
from poolkit.grid import Cell, Direction, cells_of, spelt
from poolkit.snooker import Pot, Route, Snooker
from poolkit.sudoku import Entropic, Killer, Renban

BUMPER, SNOOKER = load("bumper-pool"), load("snooker")
POOL, GAME = BUMPER.rule(BumperPool), SNOOKER.rule(Snooker)


def test_every_constructor_takes_cells_as_text():
    pair = cells_of("R1C1 R1C2")
    assert (Renban("R1C1 R1C2"), Entropic(["r1c1", "r1c2"])) == (Renban(pair), Entropic(pair))
    assert Killer(("R1C1", "R1C2"), "5") == Killer(pair, 5)
    assert BumperPool(Table(), [Ball(str(b.cell), b.colour, " ".join(b.arrows)) for b in POOL.balls]) == POOL
    balls, lines = {colour: str(cell) for colour, cell in GAME.balls}, [*map(spelt, GAME.white_lines)]
    assert Snooker(spelt(GAME.table), spelt(GAME.pockets), balls, lines, [*map(spelt, GAME.cages)]) == GAME


def test_so_do_shots_pots_and_routes():
    shot, frame = Table().shots("R4C7", "W")[0], solve(SNOOKER).plays[0]
    pot, route = frame.pots[0], frame.legs[0]
    assert Shot("r4c7", "west", "centre", shot.length, spelt(shot.path), (), None, Table()) == shot
    assert replace(shot, path=tuple(map(str, shot.path))) == shot
    assert Pot(0, pot.colour, str(pot.cue), str(pot.ball), str(pot.pocket)) == pot
    assert Route(0, spelt(route.cells)) == Route(0, [tuple(cell) for cell in route.cells]) == route


@pytest.mark.parametrize(
    "build",
    [
        lambda: Renban("R1C1 R0C1"),
        lambda: Renban(None),
        lambda: Killer("R1C1", "five"),
        lambda: Ball("R4C2", "red", "sideways"),
        lambda: Ball("R4C2", "red", "north east"),
        lambda: BumperPool(Table(), ["R4C2"]),
        lambda: Snooker("R1C2", "", ()),
        lambda: Puzzle(rules=["R1C1 R1C2"]),
    ],
)
def test_a_constructor_names_what_it_cannot_use(build):
    with pytest.raises(PuzzleError):
        build()


def test_a_ball_is_a_named_tuple():
    cell, colour, arrows = ball = Ball("R4C2", "red", "N NE")
    assert (cell, colour, arrows) == ball == (Cell(4, 2), "red", (Direction.N, Direction.NE))
    assert ball._replace(cell="R4C3") == Ball(Cell(4, 3), ball.colour, ball.arrows)
    assert ball._fields == ("cell", "colour", "arrows")


@pytest.mark.parametrize(
    ("rules", "reordered"),
    [
        ([Renban("R1C1 R1C2"), Renban("R2C1 R2C2")], [Renban("R2C2 R2C1"), Renban("R1C1 R1C2")]),
        ([Entropic("R1C1 R1C2 R2C2 R1C1")], [Entropic("R2C2 R1C2 R1C1 R2C2")]),
        ([Killer("R1C1 R1C2 R2C2", 9)], [Killer("R1C2 R2C2 R1C1", 9)]),
        ([POOL], [replace(POOL, balls=[ball._replace(arrows=ball.arrows[::-1]) for ball in POOL.balls[::-1]])]),
        ([GAME], [replace(GAME, pockets=GAME.pockets[::-1], cages=[cage[::-1] for cage in GAME.cages[::-1]])]),
        ([GAME], [replace(GAME, white_lines=[line[::-1] for line in GAME.white_lines[::-1]])]),
    ],
)
def test_order_and_direction_make_no_other_puzzle(rules, reordered):
    one, other = Puzzle(rules=rules), Puzzle(rules=reordered)
    assert len({one, other}) == 1
    for clue in rules[0].clues():
        assert one.without(clue.name) == other.without(clue.name) != one


def test_another_course_makes_another_line():
    assert Puzzle(rules=[Entropic("R1C1 R1C2 R2C2 R2C1")]) != Puzzle(rules=[Entropic("R1C1 R2C2 R1C2 R2C1")])


@pytest.mark.parametrize("name", ["given", "pots", "snooker.cages", next(iter(SNOOKER.clues))])
def test_a_name_is_taken_in_any_letter_case(name):
    assert SNOOKER.without(name.upper()) == SNOOKER.without(name.title()) == SNOOKER.without(name) != SNOOKER


def test_no_cache_is_handed_out():
    puzzle = load("bumper-pool")
    for handed in (*puzzle.rule(BumperPool).shots().values(), puzzle.fixed, puzzle.clues):
        handed.clear()
    assert all(puzzle.rule(BumperPool).shots().values())
    assert (puzzle.fixed, puzzle.clues) == (BUMPER.fixed, BUMPER.clues)


def test_a_report_says_when_it_ran_out_of_time():
    assert check(BUMPER, timeout=0).timed_out
