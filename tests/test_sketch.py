from contextlib import suppress
from random import Random

import pytest
from known import CASES

import poolkit
from poolkit import PuzzleError
from poolkit.bumper import BumperPool
from poolkit.files import Draft, load_draft
from poolkit.grid import CELLS, Cell, Direction, cells_of, grid_of
from poolkit.snooker import Snooker
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.widgets.sketch import Sketch
from poolkit.widgets.verdict import verdict


def empty(kind):
    return Sketch.of(Draft()).with_table(kind)


def using(sketch, tool, cells, digit=1):
    sketch = sketch.taking(tool)
    for cell in cells_of(cells):
        sketch = sketch.clicked(cell, digit)
    return sketch


def with_givens(sketch, puzzle):
    for cell, digit in grid_of(puzzle.givens).items():
        sketch = using(sketch, "given", cell, digit)
    return sketch


def test_a_bumper_pool_case_can_be_entered_by_clicks():
    puzzle = poolkit.load(CASES / "bumper-003-easy.toml")
    pool = puzzle.rule(BumperPool)
    sketch = using(using(empty("bumper"), "bumper", pool.table.bumpers), "hole", pool.table.holes)
    for ball in pool.balls:
        sketch = using(sketch, f"{ball.colour} ball", ball.cell)
        for way in ball.arrows:
            sketch = sketch.with_arrow(way)
    entered = with_givens(using(sketch, "renban", "R1C5 R1C8"), puzzle).draft.puzzle()
    assert (entered.givens, entered.rules) == (puzzle.givens, puzzle.rules)


def test_a_snooker_case_can_be_entered_by_clicks():
    puzzle = poolkit.load(CASES / "snooker-003-easy.toml")
    game = puzzle.rule(Snooker)
    sketch = using(using(empty("snooker"), "corners", "R8C1 R2C9"), "pocket", game.pockets)
    assert set(sketch.editing.usual(sketch.game).pockets) == set(game.pockets)
    sketch = using(sketch, "pocket cage", [cell for cage in game.cages for cell in cage])
    sketch = using(sketch, "white line", [cell for line in game.white_lines for cell in (*line, line[-1])])
    for colour, cell in game.balls:
        sketch = using(sketch, colour, cell)
    entered = with_givens(sketch, puzzle).draft.puzzle()
    assert (entered.givens, entered.rules) == (puzzle.givens, puzzle.rules)


def test_lines_loop_and_a_line_of_one_cell_is_dropped():
    sketch = using(using(empty("none"), "renban", "R5C5"), "entropic", "R1C1 R1C2 R2C1 R1C1")
    assert sketch.draft.rules == (Entropic(cells_of("R1C1 R1C2 R2C1 R1C1")),)
    assert using(empty("none"), "renban", "R1C1 R3C3").draft.rules == (Renban(cells_of("R1C1 R2C2 R3C3")),)


def test_a_cage_keeps_its_sum_while_others_change():
    sketch = using(empty("none"), "killer cage", "R1C1 R1C2").with_sum("9")
    sketch = using(using(sketch, "killer cage", "R5C5 R5C6").with_sum("17"), "killer cage", "R1C2 R2C1")
    assert sketch.draft.rules == (Killer(cells_of("R1C1 R1C2 R2C1"), 9), Killer(cells_of("R5C5 R5C6"), 17))
    assert using(sketch, "erase", "R1C1").draft.rules == sketch.draft.rules[1:]
    assert "1 to 45" in sketch.with_sum("46").troubles[0]


def test_erasing_takes_one_layer_at_a_time_and_the_off_switch_with_it():
    puzzle = poolkit.load(CASES / "bumper-003-easy.toml").without("renban")
    sketch = using(Sketch.of(Draft.of(puzzle)), "erase", "R1C6")
    assert (Cell(1, 6) in grid_of(sketch.draft.givens), sketch.draft.rules) == (False, puzzle.rules)
    left = using(sketch, "erase", "R1C6 R1C6").draft.puzzle()
    assert (len(left.rules), left.off, Cell(1, 6) in left.rules[0].table.bumpers) == (1, frozenset(), False)


def test_a_ball_covers_a_given_of_its_value_and_leaves_it_behind():
    sketch = using(empty("snooker"), "given", "R4C4", 2)
    covered = using(sketch, "yellow", "R4C4")
    assert load_draft(covered.draft.to_toml()) == covered.draft
    for moved in (using(covered, "yellow", "R5C5"), using(covered, "erase", "R4C4")):
        assert (moved.draft.givens, moved.remark) == (sketch.draft.givens, "The given on R4C4 stays.")
    with pytest.raises(PuzzleError, match="holds a 2, but black is a 7"):
        using(sketch, "black", "R4C4")


@pytest.mark.parametrize(
    ("kind", "moves", "reason"),
    [
        ("bumper", [("red ball", "R1C1")], "off the table"),
        ("bumper", [("bumper", "R2C2")], "slant cell"),
        ("bumper", [("hole", "R5C5"), ("white ball", "R5C5")], "can't share R5C5"),
        ("bumper", [("white ball", "R5C5"), ("hole", "R5C5")], "can't share R5C5"),
        ("snooker", [("corners", "R2C2 R8C8"), ("pocket", "R1C1")], "off the table"),
        ("snooker", [("white line", "R2C2 R3C3")], "not in line"),
        ("snooker", [("blue", "R5C5"), ("given", "R5C5")], "holds a ball"),
        ("none", [("erase", "R5C5")], "nothing to erase"),
    ],
)
def test_a_click_that_cannot_be_right_is_refused(kind, moves, reason):
    sketch = empty(kind)
    for move in moves[:-1]:
        sketch = using(sketch, *move)
    with pytest.raises(PuzzleError, match=reason):
        using(sketch, *moves[-1])


@pytest.mark.parametrize("kind", ["bumper", "snooker", "none"])
def test_whatever_is_clicked_the_draft_saves_and_reopens(kind):
    rng, sketch = Random(kind), empty(kind)
    for _ in range(400):
        with suppress(PuzzleError):
            if rng.random() < 0.3:
                sketch = sketch.taking(rng.choice(list(sketch.tools)))
            sketch = sketch.clicked(rng.choice(CELLS[20:25] + CELLS[29:34] + CELLS[:2]), rng.randint(1, 9))
            if sketch.tool.endswith(" ball"):
                sketch = sketch.with_arrow(rng.choice(list(Direction)))
        assert load_draft(sketch.draft.to_toml()) == sketch.draft


def test_the_verdict_says_what_is_missing_or_what_clashes():
    assert "five of each" in verdict(empty("bumper").draft, 60).caption
    assert set(verdict(using(empty("none"), "given", "R1C1 R1C9").draft, 60).marks[0].cells) == {(1, 1), (1, 9)}


def dragging(sketch, tool, cells, way="E"):
    return list(sketch.taking(tool).dragged(cells_of(cells), Direction(way)))[-1]


@pytest.mark.parametrize("more", ["R1C3 R2C4", "R1C1 R2C1"])
@pytest.mark.parametrize("draw", [using, dragging])
def test_a_line_goes_on_from_either_end(draw, more):
    sketch = draw(dragging(empty("none"), "renban", "R1C1 R1C2 R1C3"), "renban", more)
    [line] = sketch.draft.rules
    assert set(line.cells) == set(cells_of(f"R1C1 R1C2 R1C3 {more}"))
    assert "goes on with the line" in sketch.remark
    assert "separate line" in draw(sketch.quiet(), "renban", "R1C2 R2C2").remark


def test_pocket_cages_may_be_clicked_outer_cell_first():
    sketch = using(using(empty("snooker"), "pocket", "R2C1 R2C5"), "pocket cage", "R1C1 R2C1 R1C5 R2C5")
    assert [set(cage) for cage in sketch.game.cages] == [{(1, 1), (2, 1)}, {(1, 5), (2, 5)}]


def test_a_pasted_grid_leaves_no_given_under_a_ball():
    sketch = using(empty("snooker"), "yellow", "R4C4")
    pasted = sketch.with_givens(grid_of({"R4C4": 2, "R1C1": 9}))
    assert "R4C4" in pasted.remark
    assert using(pasted, "yellow", "R5C5").draft.givens == "9" + "." * 80
    with pytest.raises(PuzzleError, match="a 3 on R4C4, where the ball is a 2"):
        sketch.with_givens(grid_of({"R4C4": 3}))
