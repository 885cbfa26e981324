"""Puzzles that are set round one clause, for a beginner."""

import pytest

import poolkit
from poolkit.cli import main
from poolkit.setting import gentle


@pytest.mark.slow
@pytest.mark.parametrize(("game", "needs"), [("bumper", "2.1"), ("snooker", "S6")])
def test_it_is_short_and_direct_and_needs_its_clause(game, needs):
    puzzle = poolkit.generate(game, 0, "gentle", needs=needs)
    kinds = [beat.kind for beat in poolkit.guide(puzzle) if beat.kind != "routine"]
    assert set(kinds) == {"direct"}
    assert gentle.FEWEST_IDEAS <= len(kinds) <= gentle.MOST_IDEAS
    assert poolkit.solve(puzzle).status == "unique"
    assert poolkit.solve(puzzle.without(needs)).status == "multiple"


@pytest.mark.slow
def test_the_command_gives_the_same_puzzle_and_its_english_is_needed(capsys):
    said = []
    puzzle = poolkit.generate("bumper", 0, "gentle", needs="3.4", progress=said.append)
    main(["generate", "bumper", "--seed", "0", "--needs", "3.4"])
    assert poolkit.load(capsys.readouterr().out) == puzzle
    assert said[0].startswith("Layout 1 of")
    centred = {f"arrow {shot.start} {shot.arrow}" for shot in poolkit.solve(puzzle).plays if shot.aim == "centre"}
    english = {name for name in puzzle.clues if name.startswith("arrow")} - centred
    assert poolkit.solve(puzzle.without(*english)).status == "multiple"


def test_it_says_when_it_gives_up(monkeypatch):
    monkeypatch.setattr(gentle, "TRIES", 0)
    with pytest.raises(poolkit.PuzzleError, match=r"No gentle puzzle that needs 4\.4 .* Try another seed"):
        poolkit.generate("bumper", 0, "gentle", needs="4.4")


@pytest.mark.parametrize(
    ("difficulty", "needs", "message"),
    [("gentle", "S6", "Bumper Pool has no clause"), ("easy", "3.4", "Only a gentle")],
)
def test_a_clause_that_cannot_be_needed_is_refused(difficulty, needs, message):
    with pytest.raises(poolkit.PuzzleError, match=message):
        poolkit.generate("bumper", 0, difficulty, needs=needs)
