from dataclasses import replace

import pytest
from known import CASES

import poolkit
from poolkit import PuzzleError
from poolkit.board.entries import Entries
from poolkit.board.history import DEPTH, History
from poolkit.grid import Cell, cells_of, grid_of
from poolkit.pictures.scene import Label
from poolkit.snooker import Snooker
from poolkit.snooker.pieces import Order
from poolkit.snooker.teaching.visit import Visit

SNOOKER = poolkit.load(CASES / "snooker-003-easy.toml")


def played(visit, frame):
    for pot in frame.pots:
        for corner in frame.legs[pot.turn - 1].corners[1:] if pot.turn else ():
            visit = visit.to(corner)
        visit = visit.potting(pot.colour, pot.cue)
    return visit


@pytest.mark.parametrize("name", sorted(p.stem for p in CASES.glob("snooker-*") if "broken" not in p.stem))
def test_a_true_frame_is_never_refused(name):
    puzzle = poolkit.load(CASES / f"{name}.toml")
    result = poolkit.solve(puzzle)
    frame = result.plays[0]
    assert played(Visit.start(puzzle, grid_of(result.solution)), frame).frame == frame
    blind = played(Visit.start(puzzle, {}), frame)
    assert set(frame.orders) <= set(blind.orders)
    assert blind.scene().title == "The frame is complete"
    totals = {mark.cell: int(mark.text) for mark in blind.scene().marks if isinstance(mark, Label) and "+" in mark.text}
    assert totals == {pot.pocket: frame.potted(pot.pocket) for pot in frame.pots}
    with pytest.raises(PuzzleError, match="frame is over"):
        blind.to(Cell(5, 5))


def test_on_a_full_grid_the_moves_allow_exactly_the_checkers_frames():
    result = poolkit.solve(SNOOKER)

    def finishes(visit):
        if len(visit.pots) == 7:
            yield visit.frame
            return
        for pot in visit.table.pots[len(visit.pots)]:
            for way in visit.table.ways(visit.leg[-1], pot.cue) if visit.pots else [()]:
                try:
                    moved = visit
                    for cell in way[1:]:
                        moved = moved.to(cell)
                    moved = moved.potting(pot.colour, pot.cue)
                except PuzzleError:
                    continue
                yield from finishes(moved)

    assert set(finishes(Visit.start(SNOOKER, grid_of(result.solution)))) == set(result.plays)


OPEN = poolkit.load("""
givens = { R3C4 = 1, R3C1 = 2, R3C9 = 3 }
[snooker]
table = "R1C2 R9C8"
pockets = "R1C2 R1C8 R5C2 R5C8 R9C2 R9C8"
balls = { yellow = "R2C3", green = "R8C6", brown = "R8C4", blue = "R5C5", pink = "R2C7", black = "R7C7" }
white_lines = ["R6C7 R6C8"]
cages = ["R1C2", "R1C8", "R5C2", "R5C8", "R9C2", "R9C8"]
""")


def moved(moves, digits=None, puzzle=OPEN):
    """Open with the setter's green from R6C2; after that, naming a cell twice pots from it."""
    visit = Visit.start(puzzle, grid_of(digits or {})).potting("green", Cell(6, 2))
    for cell in cells_of(moves):
        visit = visit.potting(visit.ball_on, cell) if cell == visit.leg[-1] else visit.to(cell)
    return visit


@pytest.mark.parametrize(
    ("moves", "digits", "reason"),
    [
        ("R7C3", None, "not in line"),
        ("R6C1", None, "R6C1, which is off the table"),
        ("R4C2", None, "R5C2, which is a pocket"),
        ("R6C5 R4C5", None, "R5C5, which is a given"),
        ("R6C4 R6C3", None, "on the path already"),
        ("R6C3 R4C3 R4C4 R5C4", None, "at most twice"),
        ("R6C2", None, "cue cells differ"),
        ("R6C4 R6C4", None, "meets no pocket"),
        ("R7C2 R7C4 R7C4", None, r"would pot green.* yellow is on \(S2\)"),
        ("R6C7 R4C7", None, r"\(S5\).*R6C7-R6C8"),
        ("R6C5", {"R6C3": 1, "R6C4": 2}, r"\(S6\)"),
        ("R6C3 R4C3 R4C5 R4C5", {"R4C5": 9}, "R4C5 holds a 9"),
        ("R6C3 R4C3 R4C5 R4C5", {"R4C9": 8}, "row 4 has its 8 on R4C9"),
    ],
)
def test_an_illegal_move_gets_its_reason(moves, digits, reason):
    with pytest.raises(PuzzleError, match=reason):
        moved(moves, digits)


def test_bands_follow_the_digits_and_the_chosen_order():
    visit = moved("R7C2 R7C3", {"R7C2": 2, "R7C3": 9})  # the setter's example
    assert visit.orders == (Order("low", "high", "middle"),)
    assert [mark.text for mark in visit.scene().marks if isinstance(mark, Label)][1:3] == ["L", "H"]
    with pytest.raises(PuzzleError, match=r"chosen band order fails.*R7C2 would be high, but it holds a 2.*would fit"):
        visit.ordered(Order("high", "low", "middle"))
    with pytest.raises(PuzzleError, match="R3C3 would be low, but it sees 1, 2 and 3"):
        moved("R6C3 R3C3").ordered(Order("low", "high", "middle"))
    assert moved("R6C5", {"R6C3": 1, "R6C4": 2}, OPEN.without("entropy")).leg[-1] == (6, 5)


def test_the_last_pot_is_refused_if_three_cages_cannot_match():
    result, game = poolkit.solve(SNOOKER), SNOOKER.rule(Snooker)
    puzzle = replace(SNOOKER, rules=(replace(game, cages=tuple((pocket,) for pocket in game.pockets)),))
    with pytest.raises(PuzzleError, match=r"\(S7\)"):
        played(Visit.start(puzzle, grid_of(result.solution)), result.plays[0])


def test_entries_are_never_givens():
    attempt = Entries(SNOOKER).written(Cell(3, 3), 5).written(Cell(5, 5), marks=[9, 1])
    scene = attempt.scene()
    assert (scene.givens, scene.digits, scene.pencil) == (SNOOKER.fixed, {(3, 3): 5}, {(5, 5): (1, 9)})
    assert "repeats" in scene.caption
    full = attempt.pencilled()
    assert full.pencil[5, 5] == (1, 9)
    assert full.pencil[5, 4] == attempt.may_hold(Cell(5, 4))
    assert full.written(Cell(5, 5), marks=[9, 1]).pencilled().pencil[5, 5] == (1, 9)
    with pytest.raises(PuzzleError, match="R4C7 is a given"):
        attempt.written(Cell(4, 7), 1)


@pytest.mark.parametrize(
    ("name", "pencil"), [("bumper-003-easy", False), ("bumper-004-hard", True), ("snooker-002-medium", False)]
)
def test_following_hints_mends_a_mistake_and_always_gets_on(name, pencil):
    walk = poolkit.explain(poolkit.load(CASES / f"{name}.toml"))
    solution = walk.board().grid
    cell = min(set(solution) - set(walk.puzzle.fixed))
    attempt = (Entries(walk.puzzle).pencilled() if pencil else Entries(walk.puzzle)).written(
        cell, solution[cell] % 9 + 1
    )
    while attempt.grid != solution:
        before, attempt = attempt, attempt.following(walk.hint(attempt.digits, attempt.pencil, 3))
        assert attempt != before
    assert attempt.scene().caption.startswith("Solved")


def test_a_full_sudoku_that_breaks_the_variant_is_not_solved():
    swapped = poolkit.solve(poolkit.Puzzle(poolkit.load(CASES / "bumper-003-easy.toml").givens)).solution
    puzzle = poolkit.load(CASES / "bumper-003-easy.toml")
    digits = {cell: digit for cell, digit in grid_of(swapped).items() if cell not in puzzle.fixed}
    assert "not right" in Entries(puzzle, digits).scene().caption


def test_history_is_bounded_and_a_new_move_drops_nothing_that_was_undone():
    history = History(0)
    for state in range(1, DEPTH + 50):
        history.do(state)
    for _ in range(DEPTH):
        history.undo()
    with pytest.raises(PuzzleError, match="nothing to undo"):
        history.undo()
    history.redo()
    assert history.now == 50
    history.do(-1)
    for _ in range(DEPTH - 1):
        history.redo()
    assert history.now == DEPTH + 49
    with pytest.raises(PuzzleError, match="nothing to redo"):
        history.redo()
