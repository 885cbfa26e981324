"""A certificate covers the argument: each way of tampering with one is caught."""

from dataclasses import replace

import pytest
from known import ANSWERS, guide_of, walk_of

from poolkit import certify
from poolkit.grid import grid_of
from poolkit.support.groups import entered, first, singly

NAME = "bumper-004-hard"
SUPPOSING = "snooker-007-hard"


def what_ifs():
    return [step for step in walk_of(SUPPOSING) if len(step.chain) > 2]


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
    forged = replace(step, deduction=replace(step.deduction, gone=other), after=step.before.after(other))
    assert certify(forged) == [forged]


def test_a_walk_may_not_skip_a_step():
    walk = walk_of(NAME)
    assert certify([*walk[:5], *walk[6:]]) == [walk[6]]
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
        forged = replace(part, cites=(*part.cites, "arrow R1C1 N"))
        assert certify(forged) == [forged]


@pytest.mark.parametrize(
    ("has", "tamper"),
    [
        (lambda beat: beat.needs, lambda beat: {"rests_on": ()}),
        (lambda beat: len(beat.knows) > 3, lambda beat: {"knows": {}}),
        (lambda beat: "entropy" in beat.cites, lambda beat: {"cites": tuple(set(beat.cites) - {"entropy", "pots"})}),
        (lambda beat: beat.knows, lambda beat: {"knows": {**beat.knows, (9, 9): ()}}),
        (lambda beat: beat.closes, lambda beat: {"closes": beat.before.book.everything}),
        (lambda beat: len(beat.deductions) > 1, lambda beat: {"deductions": beat.deductions[1:]}),
    ],
)
def test_a_beat_needs_its_grounds(has, tamper):
    beat = next(beat for beat in guide_of("snooker") if beat.kind == "direct" and has(beat))
    forged = replace(beat, **tamper(beat))
    assert certify(forged) == [forged]


def test_a_guide_may_not_skip_a_beat():
    guide = guide_of("snooker")
    assert guide[3] in certify([*guide[:2], *guide[3:]])
