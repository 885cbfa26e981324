"""The shipped puzzles, and what makes the two flagships good to teach from."""

from collections import defaultdict
from dataclasses import replace

import pytest
from known import guide_of, walk_of

import poolkit
from poolkit.files import shipped

FLAGSHIPS = ["bumper-pool", "snooker"]
GRADED = [name + level for name in FLAGSHIPS for level in ("", "-easy", "-hard")]
BARE = [name + level for name in FLAGSHIPS for level in ("-bare", "-pure")]
GENTLE = {
    "bumper-pool-bounce": ["colour sums", "English"],
    "bumper-pool-english": ["colour sums"],
    "snooker-pots": ["S4", "S6", "S7"],
    "snooker-bands": ["S7"],
}


def test_each_game_has_seven_puzzles():
    assert shipped.names() == sorted([*GRADED, *GENTLE, *BARE])


@pytest.mark.parametrize("name", [*GENTLE, *BARE])
def test_a_gentle_or_bare_puzzle_is_ours_and_unique(name):
    puzzle = poolkit.load(name)
    result = poolkit.solve(puzzle)
    assert "poolkit's own grid" in puzzle.source
    assert result.status == "unique"
    assert "bumper" in name or len(result.plays) == 1


@pytest.mark.parametrize(("name", "untaught"), GENTLE.items())
def test_a_gentle_puzzle_needs_nothing_that_its_lesson_has_not_reached(name, untaught):
    puzzle = poolkit.load(name)
    guide = poolkit.guide(puzzle)
    assert {beat.kind for beat in guide} == {"direct", "routine"}
    taught = puzzle.without(*untaught)
    solving = [beat for beat in guide if len(beat.before.grid) < 81]  # the rest only finish Snooker's path
    assert {name for beat in solving for name in beat.cites} <= taught.clues.keys()
    assert poolkit.solve(taught).status == "unique"


@pytest.mark.parametrize(("name", "givens"), [("bumper-pool-pure", 0), ("snooker-pure", 1)])
def test_a_pure_puzzle_has_hardly_a_given_and_is_within_reach(name, givens):
    guide = guide_of(name)
    assert 81 - guide.puzzle.givens.count(".") <= givens
    assert "search" not in {beat.kind for beat in guide}
    assert sum(bool(beat.chain) for beat in guide) <= 4


def test_the_puzzle_without_english_has_the_same_one_solution_with_it():
    puzzle = poolkit.load("bumper-pool-bounce")
    assert puzzle.off == {"English"}
    assert poolkit.solve(replace(puzzle, off=frozenset())).status == "unique"


@pytest.mark.parametrize("name", GRADED)
def test_a_shipped_puzzle_is_ours_unique_and_graded_as_named(name):
    puzzle = poolkit.load(name)
    result, walk = poolkit.solve(puzzle, prune=False), walk_of(name)
    assert "poolkit's own grid" in puzzle.source
    assert result.status == "unique"
    assert "bumper" in name or len(result.plays) == 1
    assert walk.grade.name == ("medium" if name in FLAGSHIPS else name.rpartition("-")[2])
    assert poolkit.certify(walk) == []


@pytest.mark.parametrize("name", FLAGSHIPS)
def test_a_flagship_is_short_and_needs_every_rule(name):
    puzzle = poolkit.load(name)
    walk = walk_of(name)
    chains = [step.length for step in walk if step.chain]
    assert 81 - puzzle.givens.count(".") <= 6
    assert len(chains) <= 3
    assert max(chains, default=0) <= 8
    assert len(walk.highlights()) <= 40
    assert walk.break_in
    for rule in {clue.rule for clue in puzzle.clues.values()} - {"sudoku"}:
        assert poolkit.solve(puzzle.without(rule)).status != "unique", rule


@pytest.mark.parametrize(
    "feature",
    [
        lambda shot: shot.aim == "left",
        lambda shot: shot.aim == "right",
        lambda shot: any(hit.obstacle == "slanted wall" for hit in shot.hits),
        lambda shot: shot.end in shot.table.holes,
    ],
)
def test_some_arrow_of_the_flagship_depends_on(feature):
    by_arrow = defaultdict(list)
    for shot in poolkit.solve(poolkit.load("bumper-pool")).plays:
        by_arrow[shot.start, shot.arrow].append(shot)
    assert any(all(map(feature, shots)) for shots in by_arrow.values())
