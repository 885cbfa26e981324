"""A certificate covers the argument: each way of tampering with one is caught."""

from copy import copy
from dataclasses import replace

import pytest
from known import ANSWERS, citing, guide_of, walk_of

from poolkit import PuzzleError, certify
from poolkit.grid import grid_of
from poolkit.support.groups import entered, first, singly

NAME = "bumper-004-hard"
SUPPOSING = "snooker-007-hard"


def keeping(solve, parts):
    """The same walk or guide, with the same ending, but only these parts."""
    forged = copy(solve)
    forged._parts = tuple(parts)
    return forged


def what_ifs():
    return [step for step in walk_of(SUPPOSING) if step.kind == "what-if" and len(step.chain) > 2]


@pytest.mark.parametrize(
    "tamper",
    [
        lambda links, other: (),
        lambda links, other: links[:-1],
        lambda links, other: links[1:],
        lambda links, other: (links[0], links[-1]),
        lambda links, other: links[::-1],
        lambda links, other: other,
        lambda links, other: (other[0], *links[1:]),
    ],
)
def test_a_what_if_needs_its_own_links_whole_and_in_order(tamper):
    step, other, *_ = what_ifs()
    forged = replace(step, chain=tamper(step.chain, other.chain))
    assert certify([step]) == []
    assert certify([forged]) == [forged]


def test_a_what_if_rules_out_only_what_it_supposed():
    step = what_ifs()[0]
    truth = entered(grid_of(ANSWERS[SUPPOSING]["solution"]))
    other = first(step.before.alive & ~truth & ~step.struck)
    forged = replace(step, findings=(replace(step.findings[0], gone=other),), after=step.before.after(other))
    assert certify(forged) == [forged]


def test_a_walk_may_not_skip_a_step():
    walk = walk_of(NAME)
    assert certify(keeping(walk, [*walk[:5], *walk[6:]])) == [walk[6]]
    assert certify([walk[3], walk[9]]) == []  # a choice of steps is no walk


def test_no_true_digit_may_be_lost_between_two_steps():
    walk = walk_of(NAME)
    step = walk[5]
    lost = next(singly(entered(grid_of(ANSWERS[NAME]["solution"])) & ~step.after.placed))
    forged = replace(step, before=step.before.after(lost), after=step.after.after(lost))
    assert forged in certify([walk[4], forged])


def test_a_folded_step_removes_just_what_its_steps_do():
    highlights = walk_of(NAME).highlights()
    folded = next(step for step in highlights if step.folded)
    lost = first(entered(grid_of(ANSWERS[NAME]["solution"])) & ~folded.after.placed)
    forgeries = [replace(folded, after=folded.after.after(lost)), replace(folded, folded=folded.folded[1:])]
    assert certify(highlights) == []
    assert all(certify(forged) == [forged] for forged in forgeries)


def test_a_cited_clue_must_exist():
    for part in (walk_of(NAME)[3], guide_of("snooker")[1], next(s for s in walk_of(NAME).highlights() if s.folded)):
        clues = (*part.cites, "arrow R1C1 N")
        forged = citing(part, clues)
        assert certify(forged) == [forged]


@pytest.mark.parametrize(
    ("has", "tamper"),
    [
        (lambda beat: beat.needs, lambda beat: {"reads": 0}),
        (lambda beat: beat.knows, lambda beat: {"knows": {}}),
        (lambda beat: "entropy" in beat.cites, lambda beat: {"cites": tuple(set(beat.cites) - {"entropy", "pots"})}),
        (lambda beat: beat.knows, lambda beat: {"knows": {**beat.knows, (9, 9): ()}}),
        (lambda beat: beat.needs, lambda beat: {"reads": beat.before.book.everything}),
        (lambda beat: len(beat.deductions) > 1, lambda beat: {"deductions": beat.deductions[1:]}),
        (lambda beat: beat.notes, lambda beat: {"deductions": ()}),
    ],
)
def test_a_beat_needs_its_grounds(has, tamper):
    beat = next(beat for beat in guide_of("snooker") if beat.kind == "direct" and has(beat))
    forged = replace(beat, **tamper(beat))
    assert certify(forged) == [forged]


def test_a_finding_is_proved_from_what_it_says_that_it_uses():
    for beat in (beat for beat in guide_of("snooker") if beat.title in ("the band order", "three cages collect")):
        step = beat.deductions[0]
        forged = replace(step, findings=(replace(step.findings[0], uses=0),))
        assert (certify(step), certify(forged)) == ([], [forged])


@pytest.mark.parametrize("kept", [slice(1, None), slice(None, -1), slice(0)])
def test_an_either_way_needs_all_its_cases(kept):
    step = next(step for name in ANSWERS for step in walk_of(name) if step.kind == "either-way")
    forged = replace(step, chain=step.chain[kept])
    assert (certify(step), certify(forged)) == ([], [forged])


def test_a_guide_may_not_skip_a_beat():
    guide = guide_of("snooker")
    assert guide[3] in certify(keeping(guide, [*guide[:2], *guide[3:]]))


@pytest.mark.parametrize("solve_of", [walk_of, guide_of])
def test_a_solve_may_not_lose_its_first_or_last_part(solve_of):
    solve = solve_of(NAME)
    assert certify(keeping(solve, solve[1:])) == [solve[1]]
    assert certify(keeping(solve, solve[:-1])) == [solve[-2]]
    with pytest.raises(PuzzleError, match="says that it is solved"):
        certify(keeping(solve, []))


def test_a_plain_list_is_a_selection_even_with_both_ends():
    direct = [step for step in walk_of(SUPPOSING) if step.kind == "direct"]
    assert (direct[0].index, len(direct[-1].after.grid), certify(direct)) == (0, 81, [])


@pytest.mark.parametrize("name", ["bumper-005-medium", "snooker-005-medium"])
def test_step_0_clears_only_what_the_givens_do(name):
    step = walk_of(name)[0]
    lost = first(entered(grid_of(ANSWERS[name]["solution"])) & ~step.after.placed)
    [givens] = step.findings
    forged = replace(step, findings=(replace(givens, gone=givens.gone | lost),), after=step.after.after(lost))
    assert (step.rule, certify(step), certify(forged)) == ("given", [], [forged])


def test_snookers_folded_steps_are_certified():
    assert certify(walk_of("snooker-005-medium").highlights()) == []
