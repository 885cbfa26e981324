"""Whole walks: sound, complete, readable, repeatable and certified."""

import json
import os
import pickle
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest
from known import ANSWERS, CASES, case, walk_of
from poolkit.engine.choices import Choice

import poolkit
from poolkit.grid import CELLS, ROWS
from poolkit.solves.search import Oracle
from poolkit.sudoku import Killer
from poolkit.support import deadline
from poolkit.support.groups import one

OUTCOMES = {"unique": "solved", "multiple": "stalled", "none": "contradiction"}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_walk_ends_on_the_true_candidates_with_short_reasons(name):
    walk, answer = walk_of(name), ANSWERS[name]
    assert (walk.outcome, walk.timed_out) == (OUTCOMES[answer["status"]], False)
    assert all(this.after == that.before for this, that in pairwise(walk))
    if walk.outcome == "contradiction":
        assert walk[-1].contradiction
        assert any(str(cell) in walk.ending for cell in walk[-1].evidence)
        assert walk[-1].clause in walk.ending
        return
    truth = list(answer.get("candidates") or answer["solution"])
    assert ["".join(map(str, walk.board().digits(cell))) for cell in CELLS] == truth
    if walk.outcome == "solved":
        assert Counter(cell for step in walk for cell, _ in step.removed) == {
            c: 8 for c in CELLS if c not in walk.puzzle.fixed
        }
        assert all(step.kind != "search" for step in walk)
        assert max(len(step.chain) for step in walk) <= (25 if re.match("snooker.*hard", name) else 8)


@pytest.mark.parametrize("name", ANSWERS)
def test_every_sentence_is_fit_to_read(name):
    for step in walk_of(name):
        for part in (step, *step.chain):
            assert re.fullmatch(r"[A-Z0-9][^{}_\[\]]{9,498}\.", part.text), part.text
            assert not re.search(r"  |\(\)| [,.;]|None|\ba 8", part.text), part.text
            assert part.rule in part.before.book.names
        if step.chain:
            assert step.chain[0].text.startswith("Suppose ")
            assert step.chain[-1].text.startswith("But then ")


@pytest.mark.parametrize("name", ANSWERS)
def test_z3_confirms_every_step(name):
    assert poolkit.certify(walk_of(name)) == []


def test_certify_rejects_a_wrong_removal():
    walk, solution = walk_of("bumper-002-medium"), ANSWERS["bumper-002-medium"]["solution"]
    step = next(step for step in walk if step.rule == "bumper.shot")
    cell = step.removed[0].cell
    forged = replace(step, after=step.after.after(one(cell, int(solution[CELLS.index(cell)]))))
    assert poolkit.certify([step, forged]) == [forged]


@pytest.mark.parametrize(
    ("name", "rule", "wrong"),
    [
        ("bumper-002-medium", "bumper.shot", ("ball set", "colour sums")),
        ("bumper-005-medium", "renban", ("arrow R2C3 N", "row 1")),
        ("snooker-002-medium", "snooker.cell-band", ("pots", "path", "cages")),
        ("snooker-002-medium", "snooker.white-line", ("pots", "path", "entropy")),
    ],
)
def test_certify_rejects_a_true_step_that_cites_the_wrong_clue(name, rule, wrong):
    step = next(step for step in walk_of(name) if step.rule == rule)
    forged = replace(step, cites=wrong)
    assert poolkit.certify([step, forged]) == [forged]


def test_certify_checks_each_link_of_a_what_if():
    step = next(step for step in walk_of("bumper-005-medium") if step.chain)
    forged = replace(step, chain=(*step.chain[:-1], replace(step.chain[-1], before=step.before)))
    assert poolkit.certify([step, forged]) == [forged]


@pytest.mark.parametrize("name", ["bumper-005-medium", "snooker-005-medium"])
def test_the_walk_is_the_same_in_every_process(name):
    command = [sys.executable, "-m", "poolkit", "explain", str(CASES / f"{name}.toml"), "--json"]
    for seed in "12":
        printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed})
        assert json.loads(printed) == walk_of(name).to_dict()


def test_reasons_do_not_depend_on_knowing_the_solution(monkeypatch):
    expected = walk_of("snooker-005-medium").to_dict()
    monkeypatch.setattr(Oracle, "possible", 0)
    assert poolkit.explain(case("snooker-005-medium")).to_dict() == expected


def test_search_is_the_last_resort_and_says_so(monkeypatch):
    monkeypatch.setattr("poolkit.engine.whatif.MOST_LINKS", 0)  # as if every what-if were too long
    walk = poolkit.explain(case("bumper-005-medium"))
    searches = [step for step in walk if step.kind == "search"]
    assert (walk.outcome, walk.grade.name) == ("solved", "extreme")
    assert all(step.text.startswith("No short reason was found; a search by Z3") for step in searches)
    assert poolkit.certify(walk) == []


def test_search_names_the_clash_when_nothing_else_can(monkeypatch):
    monkeypatch.setattr("poolkit.engine.whatif.MOST_LINKS", 0)
    walk = poolkit.explain(case("snooker-007-broken"))
    assert (walk.outcome, walk[-1].kind) == ("contradiction", "search")
    assert "cannot all hold" in walk.ending
    assert poolkit.certify(walk[-1]) == []


def test_a_time_limit_ends_the_walk_and_says_so():
    seen = []
    walk = poolkit.explain(case("snooker-004-hard"), timeout=0, progress=seen.append)
    assert (walk.outcome, walk.timed_out, list(walk)) == ("stalled", True, seen)
    assert "time limit" in walk.ending


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (
            "bumper-005-medium",
            "The red ball on R6C6 can't be 3. Rolling 3 cells south, it stops on R9C6, in the ball's own column.",
        ),
        ("bumper-005-medium", "Rolling 2 cells south-east, it stops on R8C8, which is another ball (only 5 repeats)."),
        ("bumper-005-medium", "Rolling 9 cells west, whatever the aim, it hits the bumper on R6C6 twice (4.2)."),
        ("bumper-005-medium", "in its own column (R8C6) or where no 4 can go (R8C5)."),
        ("snooker-001-hard", "Blue can be potted only from R5C3, R5C4, R5C6 or R5C7. That puts the 8 of row 5 there"),
        ("snooker-001-hard", "The cage at R1C8 can't collect: no pot that is left goes into its pocket."),
        ("snooker-002-medium", "and take those 8s. So every other cell there loses 8, and no other pot is made"),
        ("snooker-001-hard", "That leaves yellow no way to go first."),
    ],
)
def test_sentences_name_the_clue_and_the_blocker(name, sentence):
    assert any(sentence in step.text for step in walk_of(name))


def test_the_cases_show_every_named_reason_of_both_games():
    used = {step.rule for name in ANSWERS for step in walk_of(name)}
    named = {rule for name in ANSWERS for rule in walk_of(name).board().book.names}
    assert {rule for rule in named if rule.startswith(("bumper", "snooker"))} <= used


@pytest.mark.parametrize("name", ["bumper-005-medium", "snooker-005-medium"])
def test_a_walk_can_be_pickled(name):
    assert pickle.loads(pickle.dumps(walk_of(name))).to_dict() == walk_of(name).to_dict()


def test_why_not_admits_that_a_walk_was_cut_short():
    walk = poolkit.explain(case("snooker-004-hard"), timeout=0, progress=True)
    assert "time limit" in walk.why_not("R9C9", ANSWERS["snooker-004-hard"]["solution"][-1]).text


def test_the_time_limit_is_heeded_in_the_middle_of_a_look_at_the_board(monkeypatch):
    """The clock gains a second whenever a choice is worked out, and one look works out hundreds."""
    clock = SimpleNamespace(now=0)
    strike = Choice.strike

    def slowly(choice, alive):
        clock.now += 1
        return strike(choice, alive)

    monkeypatch.setattr(Choice, "strike", slowly)
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: clock.now))
    cages = tuple(Killer(row.cells[:3], 15) for row in ROWS[::3])
    walk = poolkit.explain(poolkit.Puzzle(rules=cages), timeout=10, progress=False)
    assert (walk.outcome, walk.timed_out, clock.now) == ("stalled", True, 10)
    assert walk.why_not("R1C1", 5).verdict == "possible"  # the limit does not outlive the walk


def test_a_what_if_knows_its_conclusion():
    walk = walk_of("snooker-001-hard")
    what_ifs = [step for step in walk if step.chain]
    assert what_ifs
    for step in what_ifs:
        assert step.conclusion.startswith("So ")
        assert step.text.endswith(step.conclusion)
    assert walk[0].conclusion == ""
