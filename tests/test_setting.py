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
    clues, why = str(report).split("\nWhy: ")
    assert len(clues.splitlines()[1:]) == len(report.clash)
    assert "Yellow needs an 8 in line with it and a pocket." in why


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


@pytest.mark.slow
def test_a_puzzle_is_set_with_no_givens():
    puzzle = poolkit.generate("bumper", 2, givens=0)
    guide = poolkit.guide(puzzle, timeout=None)
    assert not puzzle.fixed
    assert poolkit.solve(puzzle, prune=False).status == "unique"
    assert "search" not in {beat.kind for beat in guide}
    assert sum(bool(beat.chain) for beat in guide) <= 4


def test_the_search_for_few_givens_gives_up_clearly(monkeypatch):
    monkeypatch.setattr("poolkit.setting.bare.LAYOUTS", 0)
    with pytest.raises(poolkit.PuzzleError, match=r"No medium Snooker with at most 0 givens .* allow more givens"):
        poolkit.generate("snooker", 1, givens=0)


@pytest.mark.parametrize(("difficulty", "givens"), [("medium", -1), ("medium", "0"), ("medium", 82), ("gentle", 0)])
def test_a_number_of_givens_that_cannot_be_met_is_refused(difficulty, givens):
    with pytest.raises(poolkit.PuzzleError, match="givens: "):
        poolkit.generate("bumper", 1, difficulty, givens=givens)
