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
from pathlib import Path
from types import SimpleNamespace

import pytest
from known import ANSWERS, CASES, case, citing, walk_of

import poolkit
from poolkit.grid import CELLS
from poolkit.reasoning.sheet import Book
from poolkit.reasoning.stuck import Stuck
from poolkit.reasoning.trial import Trial
from poolkit.solves.hindsight import Hindsight
from poolkit.solves.walker import walk_from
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
        assert max(step.length for step in walk) <= 12


@pytest.mark.parametrize("name", ANSWERS)
def test_every_sentence_is_fit_to_read(name):
    for step in walk_of(name):
        assert step.rule in step.before.book.names
        for part in (step, *step.chain, *(link for each in step.chain for link in each.chain)):
            assert re.fullmatch(r"[A-Z0-9][^{}_\[\]]{9,498}\.", part.text), part.text
            assert not re.search(r"  |\(\)| [,.;]|None|\ba 8|\bstep \d|earlier", part.text), part.text
        if step.kind == "what-if":
            assert "Suppose " in step.chain[0].text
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
        ("snooker-002-medium", "snooker.white-line", ("pots", "entropy")),
    ],
)
def test_certify_rejects_a_true_step_that_cites_the_wrong_clue(name, rule, wrong):
    step = next(step for step in walk_of(name) if step.rule == rule)
    assert poolkit.certify(step) == []
    assert poolkit.certify(citing(step, wrong)) == [step]


def test_certify_checks_each_link_of_a_what_if():
    step = next(step for name in ANSWERS for step in walk_of(name) if step.kind == "what-if")
    forged = replace(step, chain=(*step.chain[:-1], replace(step.chain[-1], before=step.before)))
    assert poolkit.certify([step, forged]) == [forged]


@pytest.mark.parametrize("name", ["bumper-005-medium", "snooker-005-medium"])
def test_the_walk_is_the_same_in_every_process(name):
    command = [sys.executable, "-m", "poolkit", "explain", str(CASES / f"{name}.toml"), "--json"]
    for seed in "12":
        printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed})
        assert json.loads(printed) == walk_of(name).to_dict()


def test_no_direct_step_asks_z3(monkeypatch):
    expected = walk_of("bumper-003-easy").to_dict()
    monkeypatch.setattr("poolkit.solves.hindsight.candidates_by", None)
    assert poolkit.explain(case("bumper-003-easy")).to_dict() == expected


def test_search_is_the_last_resort_and_says_so(monkeypatch):
    monkeypatch.setattr(Stuck, "best", lambda *_: [])  # as if every what-if were too long
    walk = poolkit.explain(case("snooker-001-hard"))
    searches = [step for step in walk if step.kind == "search"]
    assert (walk.outcome, walk.grade.name) == ("solved", "extreme")
    assert all("a search by Z3" in step.text for step in searches)
    assert poolkit.certify(walk) == []


def test_search_names_the_clash_when_nothing_else_can(monkeypatch):
    monkeypatch.setattr("poolkit.solves.hard.by_cases", lambda _: None)
    monkeypatch.setattr(Stuck, "best", lambda *_: [])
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
    ("name", "rule", "words"),
    [
        ("bumper-005-medium", "bumper.own-house", r"R\dC\d.* own (row|column|box)"),
        ("bumper-pool", "bumper.other-ball", r"R\dC\d.* ball"),
        ("bumper-005-medium", "bumper.last-shot", r"R\dC\d.* R\dC\d"),
        ("snooker-005-medium", "snooker.cue-cells", r"pocket.* R\dC\d"),
        ("snooker-005-medium", "snooker.cages", r"R\dC\d.* cage"),
    ],
)
def test_sentences_name_the_clue_and_the_blocker(name, rule, words):
    assert any(re.search(words, step.text) for step in walk_of(name) if step.rule == rule)


def test_a_walk_knows_the_rule_of_45():
    puzzle = poolkit.load(Path(__file__).parent / "inputs" / "rule-of-45.toml")
    book = Book(puzzle)
    steps = walk_from(book.start(), Hindsight(book, deadline.Deadline(None)), supposing=False)
    step = next(step for step in steps if step.placed)
    assert (step.name, list(map(str, step.placed))) == ("the rule of 45", ["R3C3=5"])
    assert poolkit.certify(step) == []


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


def test_the_time_limit_is_heeded_in_the_middle_of_a_hard_step(monkeypatch):
    """The clock gains a second whenever a supposition is tried, and one hard step tries dozens."""
    clock = SimpleNamespace(now=0)
    start = Trial.__init__

    def slowly(*arguments):
        clock.now += 1
        start(*arguments)

    monkeypatch.setattr(Trial, "__init__", slowly)
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: clock.now))
    walk = poolkit.explain(case("snooker-004-hard"), timeout=10, progress=False)
    assert (walk.outcome, walk.timed_out) == ("stalled", True)
    assert clock.now <= 12
    assert walk.why_not("R9C9", ANSWERS["snooker-004-hard"]["solution"][-1]).verdict == "possible"  # it has no limit


@pytest.mark.parametrize("name", ["bumper-005-medium", "snooker-005-medium"])
def test_taking_a_hint_never_returns_the_same_walk_in_silence(name):
    """Either the new walk makes that deduction, or there is an error."""
    walk, taken = walk_of(name), 0
    for at in range(1, len(walk), len(walk) // 4):
        step = walk.hint(walk.board(at).grid, strength=3).step
        try:
            other = walk.take(step)
        except poolkit.PuzzleError:
            continue
        taken += 1
        assert any(each.findings[0] is step.findings[0] for each in other)
        assert (other.outcome, poolkit.certify(other)) == ("solved", [])
    assert taken
