"""Seeded random layouts and clue subsets: the walk, Z3 and the checker must agree."""

import os
from dataclasses import replace
from random import Random

import pytest
from known import slow_unless

import poolkit
from poolkit.bumper import Ball, BumperPool, Table
from poolkit.bumper.walls import CORNERS, ON_TABLE, SLANTS
from poolkit.games import GAMES
from poolkit.grid import CELLS, Direction, grid_of, grid_text
from poolkit.snooker import Snooker
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.sudoku.random_grids import random_grid, shuffled

QUICK = (1, 3)  # one sound puzzle, and one that is probably broken
SEEDS = [slow_unless(seed in QUICK, seed) for seed in range(int(os.environ.get("POOLKIT_SEEDS", "10")))]


def any_grid(rng):
    return random_grid(rng) or any_grid(rng)


def bumper(rng):
    """Any bumpers, holes and readings."""
    grid = any_grid(rng)
    spots = rng.sample(sorted(ON_TABLE - SLANTS.keys() - CORNERS.keys()), 14)
    table = Table(spots[2:], spots[:2], stop_on_start=rng.random() < 0.5, wall_bumper_english=rng.random() < 0.5)
    balls = []
    for colour, digits in (("red", (1, 3, 5, 7, 9)), ("white", (2, 4, 5, 6, 8))):
        for digit in digits:
            cells = [c for c in sorted(ON_TABLE - table.holes) if grid[c] == digit and c not in [b.cell for b in balls]]
            for cell in shuffled(rng, cells):
                if ways := [
                    w for w in Direction if any(s.length == digit == grid[s.end] for s in table.shots(cell, w))
                ]:
                    balls.append(Ball(cell, colour, tuple(ways)))
                    break
    return poolkit.Puzzle(grid_text(grid), (BumperPool(table, tuple(balls)),)) if len(balls) == 10 else None


def snooker(rng):
    if not (laid := GAMES["snooker"].part("generator").lay(rng)):
        return None
    return replace(laid[0], rules=(replace(laid[0].rule(Snooker), exactly_three=rng.random() < 0.5),))


def lines_and_cages(rng):
    grid, rules = any_grid(rng), []
    while len(rules) < 12:
        line = [rng.choice(CELLS)]
        for _ in range(rng.randint(1, 4)):
            line.append(line[-1].step(rng.choice(list(Direction))))
        if set(line) <= set(CELLS) and len(set(line)) == len(line) - (line[0] == line[-1]):
            cells = tuple(dict.fromkeys(line))
            cage = Killer(cells, rng.choice([sum(grid[cell] for cell in cells)] * 3 + [None]))
            rule = rng.choice([Renban(tuple(line))] * 4 + [Entropic(tuple(line))] * 3 + [cage])
            rules += [] if list(rule.breaches(poolkit.Puzzle(), grid)) else [rule]
    return poolkit.Puzzle(grid_text(grid), tuple(rules))


def random_puzzle(make, seed, fewest=17):
    rng = Random(seed)
    while not (puzzle := make(rng)):
        continue
    givens = dict(rng.sample(sorted(grid_of(puzzle.givens).items()), rng.randint(fewest, fewest + 7)))
    if seed % 4 == 3:
        givens[rng.choice(sorted(givens))] = rng.randint(1, 9)  # which probably breaks it
    clues = [name for name, clue in puzzle.clues.items() if clue.rule not in ("sudoku", "given")]
    return replace(puzzle, givens=grid_text(givens)).without(*rng.sample(clues, seed % 3))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [bumper, snooker, lines_and_cages])
def test_no_walk_removes_a_candidate_that_some_solution_uses(make, seed):
    puzzle = random_puzzle(make, seed)
    result, truth, walk = poolkit.solve(puzzle, prune=False), poolkit.true_candidates(puzzle), poolkit.explain(puzzle)
    assert poolkit.solve(puzzle).status == result.status
    assert not any(map(puzzle.breaches, result.solutions))
    assert walk.outcome == {"unique": "solved", "multiple": "stalled", "none": "contradiction"}[result.status]
    assert not [gone for step in walk for gone in step.removed if gone.digit in truth[gone.cell]]
    assert all(10 <= len(part.text) <= 500 for step in walk for part in (step, *step.chain))
    assert poolkit.certify(walk) == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [bumper, snooker, lines_and_cages])
def test_a_guide_places_just_what_all_solutions_share_and_is_certified(make, seed):
    puzzle = random_puzzle(make, seed, fewest=19)
    truth, guide = poolkit.true_candidates(puzzle), poolkit.guide(puzzle)
    assert (guide.outcome == "contradiction") == (not any(truth.values()))
    if guide.outcome != "contradiction":
        assert guide.board().grid == {cell: min(digits) for cell, digits in truth.items() if len(digits) == 1}
        assert not [gone for beat in guide for gone in beat.removed if gone.digit in truth[gone.cell]]
    assert all(3 <= len(part.text.split()) <= 70 for beat in guide for part in (beat, *beat.chain))
    assert poolkit.certify(guide) == []
