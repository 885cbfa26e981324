"""A deduction is a record: it knows its facts, and its words come last."""

from dataclasses import replace

import pytest
from known import case, walk_of
from poolkit.engine import book as books
from poolkit.engine.book import Board
from poolkit.engine.moves import Deduction
from poolkit.engine.whatif import refute

import poolkit
from poolkit.grid import cells_of
from poolkit.reasoning.move import Move
from poolkit.reasoning.sheet import Book
from poolkit.reasoning.step import Step
from poolkit.solves.walker import Walker
from poolkit.support.deadline import Deadline
from poolkit.support.groups import fewest, pencil, size, within

NAMES = ["bumper-005-medium", "bumper-004-hard", "snooker-005-medium", "snooker-008-medium"]


@pytest.mark.parametrize("name", NAMES)
def test_z3_confirms_each_deduction_from_its_facts_alone(name):
    for step in walk_of(name)[1:]:
        assert within(step.deduction.facts, step.before.dead)
    assert poolkit.certify([bare(step) for step in walk_of(name)[1:] if not step.chain]) == []


def bare(step):
    """The step on a board that lacks nothing but its facts."""
    found, book = step.deduction, step.before.book
    before = Board(book, book.everything & ~found.facts, 0)
    return replace(step, before=before, after=Board(book, before.alive & ~step.struck, found.placed), index=0)


def test_a_deduction_uses_few_facts():
    step = next(step for step in walk_of("bumper-005-medium") if step.rule == "sudoku.pointing")
    assert size(step.deduction.facts) == 9 - size(step.deduction.move.left(step.before))


def kinds_of(parent):
    for kind in parent.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_no_sentence_is_written_until_it_is_asked_for(monkeypatch):
    walk_of("snooker-005-medium")  # loads every kind that it uses
    for kind in kinds_of(Deduction):
        monkeypatch.setattr(kind, "reason", None)
    walk = poolkit.explain(case("snooker-005-medium"))
    assert walk.outcome == "solved"
    with pytest.raises(TypeError):
        str(walk[1])


@pytest.mark.parametrize("name", NAMES)
def test_no_sentence_holds_a_step_number(name):
    assert [step.text for step in walk_of(name) if "step " in step.text] == []


def test_deductions_can_be_dropped_and_reordered():
    walk = walk_of("bumper-005-medium")
    start = walk.board(1)
    late = next(step.deduction for step in walk[10:] if within(step.deduction.facts, start.dead))
    moved = Step.of(replace(late, board=start))
    assert moved.removed
    assert poolkit.certify(moved) == []


def test_the_order_of_moves_is_a_parameter():
    puzzle = case("bumper-002-medium")

    def hardest_first(tried):
        return -min(tried.level if not hasattr(tried, "move") else tried.move.level, 3), 0

    steps = list(Walker(puzzle, Deadline(None), hardest_first).walk(Book(puzzle).start()))
    assert steps[-1].after.grid == walk_of("bumper-002-medium").board().grid
    assert [step.rule for step in steps] != [step.rule for step in walk_of("bumper-002-medium")]


def test_all_of_a_books_caches_share_one_limit(monkeypatch):
    monkeypatch.setattr(books, "MEMO", 500)
    walk = poolkit.explain(case("snooker-005-medium"))
    book = walk.board().book
    caches = {id(v): v for owner in (book, *book.moves) for v in vars(owner).values() if type(v) is dict}
    growing = [cache for cache in caches.values() if any(cache is memo for memo in book._memos)]
    assert sum(map(len, growing)) <= 500
    assert (
        max(len(cache) for cache in caches.values() if cache is not book._numbers and cache is not book.guesses) <= 500
    )
    assert walk.to_dict() == walk_of("snooker-005-medium").to_dict()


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


def test_a_what_if_on_options_that_no_guess_names_knows_its_facts():
    board = walk_of("bumper-005-medium").board(1)
    solution = walk_of("bumper-005-medium").board().grid
    wrong = ([digit for digit in board.digits(cell) if digit != solution[cell]] for cell in solution)
    pairs = (pencil([cell], digits[::2][:2]) for cell, digits in zip(solution, wrong, strict=True) if len(digits) > 2)
    found = next(filter(None, (refute(board, pair) for pair in pairs)))
    assert size(found.gone) == 2
    assert within(found.facts, board.dead)


def test_a_reason_that_is_too_long_for_a_sentence_is_kept_whole_in_a_table():
    subject = "This cell is " + "very " * 120 + "small"

    class Wordy(Move):
        def strike(self, alive):
            return pencil(cells_of("R1C1"), [9])

        def subject(self, board):
            return subject

    book = Book(poolkit.Puzzle())
    [found] = Wordy(book, pencil(cells_of("R1C1")), "wordy").deductions(book.start())
    step = Step.of(found)
    assert step.text == "As the table of working shows, R1C1 can't be 9."
    [table] = step.scene().jottings
    assert " ".join(line for (line,) in table.rows[1:]) == f"{subject}, so R1C1 can't be 9."
