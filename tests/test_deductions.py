"""A finding is a record: it knows what it uses, and its words come last."""

import pytest
from known import case, walk_of

import poolkit
from poolkit.bumper.reasons.agreeing import ShotsAgree
from poolkit.grid import Candidate, Cell
from poolkit.reasoning.idea import Finding
from poolkit.reasoning.playing import contradictions, direct
from poolkit.reasoning.sheet import Book
from poolkit.reasoning.step import Step
from poolkit.snooker.reasons.by_route import AboutRoutes
from poolkit.snooker.reasons.legs import Leg, LegBands
from poolkit.solves.guide.claims import read_claims
from poolkit.support.groups import fewest, size, union, within
from poolkit.support.memo import Memo

NAMES = ["bumper-005-medium", "bumper-004-hard", "snooker-005-medium", "snooker-008-medium"]


@pytest.mark.parametrize("name", NAMES)
def test_a_finding_uses_only_what_has_gone(name):
    for step in walk_of(name)[1:]:
        assert within(step.findings[0].uses, step.before.dead)


def test_a_finding_uses_little():
    step = next(step for step in walk_of("bumper-005-medium") if step.rule == "sudoku.pointing")
    assert size(step.uses) in (6, 7)  # the rest of the box


def kinds_of(parent):
    for kind in parent.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_no_sentence_is_written_until_it_is_asked_for(monkeypatch):
    walk_of("snooker-003-easy")  # loads every kind that it uses
    for kind in kinds_of(Finding):
        monkeypatch.setattr(kind, "tell", None)
    walk = poolkit.explain(case("snooker-003-easy"))
    assert walk.outcome == "solved"
    with pytest.raises(TypeError):
        str(walk[1])


def test_deductions_can_be_dropped_and_reordered():
    walk = walk_of("bumper-005-medium")
    start = walk.board(1)
    moved = next(step for step in walk[10:] if step.holds_on(start)).on(start)
    assert moved.removed
    assert poolkit.certify(moved) == []


def test_a_memo_forgets_and_that_changes_no_walk(monkeypatch):
    squares = Memo(lambda n: n * n, most=3)
    assert [squares[n] for n in range(10)] == [n * n for n in range(10)]
    assert len(squares) <= 3
    expected = walk_of("snooker-002-medium").to_dict()
    monkeypatch.setattr(Memo.__init__, "__defaults__", (20,))
    assert poolkit.explain(case("snooker-002-medium")).to_dict() == expected


def test_fewest_keeps_only_what_is_needed_and_drops_early_pieces_first():
    assert fewest([1, 2, 4, 8], lambda kept: within(2, kept) and bool(kept & 9)) == 10


def test_any_step_made_on_one_of_a_walks_boards_can_be_taken():
    walk = poolkit.explain(poolkit.load("bumper-pool"))
    folded = [step for step in walk.highlights() if step.folded][1]
    asked = [walk.why_not("R3C7", 9, at=at).step for at in (0, 1)]
    for step in (folded, *asked, walk.break_in):
        other = walk.take(step)
        assert [each.index for each in other] == list(range(len(other)))
        assert step.after in [each.after for each in other]
        assert other.outcome == "solved"


def found_along(name, wanted):
    """The steps of some kind that could be taken anywhere on a walk."""
    boards = (step.before for step in walk_of(name)[1:])
    found = {finding: board for board in boards for finding in direct(board) if wanted(finding)}
    return [Step.of([finding], board) for finding, board in list(found.items())[:8]]


def test_an_arrows_shots_may_agree_before_the_ball_is_known():
    steps = found_along("bumper-pool", lambda finding: isinstance(finding, ShotsAgree))
    assert steps
    for step in steps:
        ball = step.findings[0].arrow.ball.cell
        assert len(step.before.digits(ball)) > 1
        assert step.removed
        assert ball not in {cell for cell, _ in step.removed}
    assert poolkit.certify(steps) == []


def shared_by_routes(finding):
    return type(finding) is Leg and len(finding.open) > 1


def shutting_in_a_leg(finding):
    return isinstance(finding, AboutRoutes) and any(each.fault.others for each in finding.failed)


def one_band_on_every_route(finding):
    return isinstance(finding, LegBands)


@pytest.mark.parametrize("wanted", [shared_by_routes, shutting_in_a_leg, one_band_on_every_route])
def test_a_leg_tells_something_before_its_route_is_known(wanted):
    steps = [step for name in ("snooker-005-medium", "snooker-001-hard") for step in found_along(name, wanted)]
    assert steps
    assert all(step.notes or step.removed for step in steps)
    assert all(step.text and step.scene().marks for step in steps)
    assert poolkit.certify(steps) == []


@pytest.mark.parametrize(
    ("drawn", "name"),
    [
        ("path=R3C3-R3C4-R4C4-R4C3-R3C3", "a loop in the path"),
        ("path=R3C3-R5C3 path=R4C3-R4C4", "a branch in the path"),
    ],
)
def test_the_path_neither_loops_nor_branches(drawn, name):
    book = Book(case("snooker"))
    board = book.start().after(union(claim.gone for claim in read_claims(book, drawn)))
    step = Step.of(contradictions(board)[:1], board)
    assert (step.name, step.contradiction) == (name, True)
    assert Cell.of("R4C3") in step.evidence
    assert poolkit.certify(step) == []


@pytest.mark.parametrize("name", ["bumper-005-medium", "snooker-002-medium"])
def test_each_option_is_closed_once_and_the_solutions_own_stay(name):
    walk = walk_of(name)
    closed = [option for step in walk for option in step.closed]
    assert len(closed) == len(set(closed)) > 0
    for step in walk:
        assert all(option in step.before and option not in step.after for option in step.closed)
    table = walk.options()
    assert list(table.alive) == [option in walk.board() for option in table.option]
    assert set(table.option[~table.alive]) >= set(closed)
    plays = poolkit.solve(walk.puzzle).plays
    played = plays if name.startswith("bumper") else plays[0].pots
    assert all(option in walk.board() for option in played)
    assert all(Candidate(*entry) in walk.board() for entry in walk.board().grid.items())
