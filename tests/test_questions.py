"""What a learner asks of a walk."""

import re
from dataclasses import replace

import pytest
from known import ANSWERS, case, walk_of

import poolkit
from poolkit.bumper import BumperPool, Shot
from poolkit.grid import CELLS, PEERS, Cell, grid_of
from poolkit.snooker import Pot, Snooker

BUMPER, SNOOKER = "bumper-005-medium", "snooker-005-medium"


def solution(name):
    return grid_of(ANSWERS[name]["solution"])


@pytest.mark.parametrize("name", [BUMPER, SNOOKER])
def test_why_not_a_digit(name):
    walk = walk_of(name)
    for step in [step for step in walk if step.removed][::9]:
        cell, digit = step.removed[-1]
        gone = walk.why_not(cell, digit)
        assert (gone.verdict, gone.step) == ("removed", step)
        assert f"went at step {step.index}." in gone.text or (step.index == 0 and f"has its {digit}" in gone.text)
        for at in (0, step.index // 2, step.index):
            answer = walk.why_not(cell, digit, at=at)
            assert answer.verdict == "refutable"
            assert (cell, digit) in answer.step.removed
            assert answer.later in ((), walk[at : step.index])
            assert poolkit.certify([answer.step]) == []
        assert walk.why_not(cell, solution(name)[cell], at=step.index).verdict == "possible"


def test_why_not_names_the_given_in_the_way():
    walk = walk_of("bumper-002-medium")
    assert walk.why_not("R1C9", 5).text == "Row 1 has its 5, on R1C1."
    assert walk.why_not("R1C1", 4).text == "R1C1 is given as 5."


@pytest.mark.parametrize(("name", "kind"), [(BUMPER, Shot), (SNOOKER, Pot)])
def test_why_not_a_shot_or_a_pot(name, kind):
    walk = walk_of(name)
    for step in [step for step in walk if any(isinstance(option, kind) for option in step.closed)][::5]:
        option = next(option for option in step.closed if isinstance(option, kind))
        assert walk.why_not(option).step == step
        assert walk.why_not(option, at=step.index).verdict == "refutable"
    play = poolkit.solve(walk.puzzle).plays[0]
    assert walk.why_not(play if kind is Shot else play.pots[0]).verdict == "possible"


def test_why_not_an_illegal_shot():
    [shot] = case(BUMPER).rule(BumperPool).table.trace("R6C9", "W", "centre", 9)
    assert "hits the bumper on R6C6 twice" in walk_of(BUMPER).why_not(shot).text


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda walk: walk.why_not("R0C1", 1), "R0C1"),
        (lambda walk: walk.why_not("R1C1", 10), "10"),
        (lambda walk: walk.why_not("R1C1"), "which digit"),
        (lambda walk: poolkit.certify(walk.puzzle), "a walk"),
        (lambda walk: walk.take(3), "not from this puzzle"),
        (lambda walk: walk.hint([1, 2]), "not a grid"),
        (lambda walk: walk.hint({}, ["R1C1"]), "Pencil marks"),
        (lambda walk: walk.hint({}, {"R1C1": 5}), "Pencil marks"),
        (lambda walk: walk.puzzle.breaches(None), "not a grid"),
        (lambda walk: walk.why_not("R1C1", 1, at=-1), "0 to"),
        (lambda walk: walk.why_not([1]), "not a shot"),
        (lambda walk: walk.hint(strength=4), "strength"),
        (lambda walk: walk.tally("colour"), "colour"),
        (lambda walk: walk.take(walk_of(SNOOKER)[3]), "not from this puzzle"),
        (lambda walk: walk.puzzle.without("bumper.sum"), "Did you mean 'bumper.sums'"),
        (lambda walk: walk.puzzle.without("row 1"), "cannot be switched off"),
    ],
)
def test_a_bad_question_is_refused(ask, cause):
    with pytest.raises(poolkit.PuzzleError, match=cause):
        ask(walk_of(BUMPER))


def test_a_hint_has_three_strengths():
    where, rule, step = (walk_of("bumper-003-easy").hint(strength=n) for n in (1, 2, 3))
    assert where.text.startswith("Look at ")
    assert rule.text.startswith(f"{where.text} Think about ")
    assert step.text == step.step.text
    assert not where.scene().struck


@pytest.mark.parametrize("name", [BUMPER, SNOOKER])
def test_following_the_hints_solves_the_puzzle(name):
    walk, entries = walk_of(name), {}
    pencil = {cell: set(walk[0].after.digits(cell)) for cell in CELLS}
    while step := walk.hint(entries, pencil).step:
        assert any(digit in pencil[cell] for cell, digit in step.removed) or set(step.placed) - set(entries.items())
        entries |= dict(step.placed)
        for cell, digit in step.removed:
            pencil[cell].discard(digit)
    assert entries | walk.puzzle.fixed == solution(name)
    assert walk.hint(entries).text.startswith("Solved")


def test_a_wrong_entry_or_pencil_mark_is_pointed_out():
    walk = walk_of("bumper-002-medium")
    assert walk.hint({"R1C2": 5}).text == "R1C2 can't be 5. Row 1 has its 5, on R1C1."
    assert walk.hint({"R1C1": 4}).wrong == (Cell(1, 1),)
    subtle = walk.hint({"R1C3": 6, "R1C2": 4})
    assert subtle.wrong == (Cell(1, 2),)
    assert (Cell(1, 2), 4) in subtle.step.removed
    assert walk.hint(pencil={"R1C2": [4, 6]}).wrong == (Cell(1, 2),)


def test_entries_that_only_clash_together_are_pointed_out():
    assert walk_of("bumper-001-loose").hint({"R1C1": 1, "R2C1": 1}).wrong == (Cell(2, 1),)


def test_an_entry_on_the_path_does_not_block_it():
    cell = case(SNOOKER).rule(Snooker).white_lines[0][0]
    hint = walk_of(SNOOKER).hint({cell: solution(SNOOKER)[cell]}, strength=3)
    assert not hint.wrong
    assert not hint.step.contradiction
    assert cell not in hint.scene().givens


@pytest.mark.parametrize("name", [BUMPER, SNOOKER])
def test_another_way_through(name):
    walk = walk_of(name)
    for at in (1, 12, 40):
        steps = walk.available(at)
        assert walk[at].after in [step.after for step in steps]
        assert poolkit.certify(steps) == []
    other = walk.take(steps[-1])
    assert (other[:40], other[40], other.outcome) == (walk[:40], steps[-1], "solved")
    assert [step.index for step in other] == list(range(len(other)))


@pytest.mark.parametrize("name", [BUMPER, SNOOKER])
def test_highlights_fold_the_routine_and_lose_nothing(name):
    walk = walk_of(name)
    shown = walk.highlights()
    assert len(shown) < len(walk) / 3
    assert [step.index for one in shown for step in one.folded or [one]] == list(range(len(walk)))
    assert [one.index for one in shown if "break-in" in one.heading] == [walk.break_in.index]
    assert all(step.kind == "direct" for one in shown for step in one.folded)


def test_the_tables_add_up():
    walk = walk_of(BUMPER)
    removed = 8 * (81 - len(walk.puzzle.fixed))
    assert walk.tally("rule").removed.sum() == walk.tally("clue").removed.sum() == removed
    left = walk.to_frame()["candidates left"]
    assert (left.is_monotonic_decreasing, left.iloc[-1]) == (True, 0)
    shots = walk.options().query("kind == 'shot'")
    assert set(shots[shots.alive].option) == set(poolkit.solve(walk.puzzle).plays)
    closed = shots.dropna(subset="closed at")
    assert all(shot in walk[at].closed for shot, at in closed[["option", "closed at"]].itertuples(False))
    never = shots[~shots.alive].drop(closed.index)
    assert all("fits no grid" in walk.why_not(shot).text for shot in never.option)
    assert set(walk.options(at=0).query("kind == 'shot' and not alive").option) == set(never.option)


def test_grades():
    names = ("bumper-003-easy", "snooker-007-hard", "bumper-001-loose")
    assert [walk_of(name).grade.name for name in names] == ["easy", "hard", "ungraded"]
    assert "medium" in (walk_of(name).grade.name for name in ANSWERS if name.endswith("medium"))


def test_switching_off_stalls_or_breaks_the_solve():
    puzzle = case(BUMPER)
    assert poolkit.explain(puzzle.without("English")).outcome == "contradiction"
    assert poolkit.explain(puzzle.without("bumper.shot")).outcome == "stalled"
    assert "arrow R2C3 N" not in {
        clue for step in poolkit.explain(puzzle.without("arrow R2C3 N")) for clue in step.cites
    }
    assert puzzle.without("given") == replace(puzzle, givens="." * 81)


@pytest.mark.parametrize("name", [BUMPER, SNOOKER, "bumper-004-hard"])
@pytest.mark.parametrize("placed", [0, 12, 32])
def test_a_hint_or_a_mistake_starts_from_the_players_digits_and_spoils_nothing(name, placed):
    walk, answer = walk_of(name), solution(name)
    empty = [cell for cell in CELLS if cell not in walk.puzzle.fixed]
    right = {cell: answer[cell] for cell in empty[::2][:placed]}
    seen = {**walk.puzzle.fixed, **right}
    wrong = (
        {cell: digit}
        for cell in empty[1::2]
        for digit in range(1, 10)
        if digit != answer[cell] and all(seen.get(peer) != digit for peer in PEERS[cell])
    )
    for slip in ({}, *list(wrong)[::17][:4]):
        hint = walk.hint(right | slip, strength=3)
        assert (hint.wrong, hint.scene().digits) == (tuple(slip), right | slip)
        assert not re.search(r"[Ss]teps? \d", hint.text)
        assert "search" not in hint.text
        if hint.step:
            assert right.items() <= hint.step.before.grid.items()
            assert poolkit.certify([*hint.lead_up, hint.step]) == []
        if slip and hint.step and hint.plays:
            assert all(link.text in hint.text for link in hint.step.chain)


def test_a_hints_step_is_a_step_that_a_walk_can_take():
    walk = poolkit.explain(poolkit.load("bumper-pool"))
    step = walk.hint(strength=3).step
    assert isinstance(step, poolkit.Step)
    taken = walk.take(step)
    assert (taken[1].removed, taken.outcome) == (step.removed, "solved")
    with pytest.raises(poolkit.PuzzleError, match="not from this puzzle"):
        poolkit.explain(poolkit.load("bumper-pool-easy")).take(step)
