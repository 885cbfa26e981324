"""The setter's report and the generator."""

from dataclasses import replace

import pytest
from known import case

import poolkit
from poolkit.grid import grid_of, grid_text
from poolkit.setting import each_rule


def test_the_report_on_a_broken_puzzle_names_the_clash():
    report = poolkit.check(case("snooker-001-broken"))
    assert "R9C8 is given as 8." in str(report)
    _verdict, *clues, why = str(report).splitlines()
    assert len(clues) == len(report.result.clash)
    assert why.startswith("Why: Yellow needs an 8 in line with it and a pocket.")


@pytest.mark.parametrize("name", ["bumper-001-loose", "snooker-001-loose"])
def test_the_report_on_a_loose_puzzle_offers_a_given_that_works(name):
    puzzle = case(name)
    report = poolkit.check(puzzle)
    mended = replace(puzzle, givens=grid_text(grid_of(puzzle.givens) | dict([report.helpful])))
    assert poolkit.solve(mended).status == ("unique" if report.settles else "multiple")
    assert "True candidates:" in str(report)


@pytest.mark.parametrize(("name", "line"), [("bumper-003-easy", "shot"), ("snooker-003-easy", "frame")])
def test_the_report_on_a_unique_puzzle(name, line):
    puzzle = case(name)
    report = poolkit.check(puzzle)
    spare = {clue.name for clue in report.redundant}
    for clue in puzzle.clues.values():
        if clue.rule != "sudoku" and (clue.rule != "given" or clue.cells[0] in grid_of(puzzle.givens)):
            assert (poolkit.solve(puzzle.without(clue.name)).solutions == report.result.solutions) == (
                clue.name in spare
            )
    assert line in str(report)
    assert f"Grade: {report.grade}." in str(report)


def test_each_rule():
    table = each_rule(case("bumper-004-hard"))
    assert table.loc["bumper.english", "verdict"] == "none"
    assert table.loc["bumper.shot", "verdict"] == "multiple"


@pytest.mark.parametrize(
    ("game", "seed", "difficulty"),
    [pytest.param("bumper", 1, "hard", marks=pytest.mark.slow), ("bumper", 1, "easy"), ("snooker", 0, "medium")],
)
def test_a_generated_puzzle_is_unique_graded_and_repeatable(game, seed, difficulty):
    said = []
    puzzle = poolkit.generate(game, seed, difficulty, progress=said.append)
    result = poolkit.solve(puzzle, prune=False)
    assert result.status == "unique"
    assert game == "bumper" or len(result.plays) == 1
    assert poolkit.explain(puzzle).grade.name == difficulty
    assert said[-1].endswith(difficulty)
    assert poolkit.load(puzzle.to_toml()) == poolkit.generate(game, seed, difficulty)


def test_an_unknown_game_is_refused():
    with pytest.raises(poolkit.PuzzleError, match="Did you mean 'snooker'"):
        poolkit.generate("snoker", 1)
