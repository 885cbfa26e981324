"""Steps that need no supposing."""

from collections.abc import Iterator

from poolkit.engine.book import Board
from poolkit.engine.groups import ALL_DIGITS, BROKEN, candidates, cleared_by, singly
from poolkit.engine.moves import Finding, Level, Reason
from poolkit.engine.phrases import closes, rings
from poolkit.engine.step import Step


def opening(board: Board) -> Step | None:
    """The givens' own clean-up, unless it is done already."""
    givens, book = board.placed, board.book
    for given in singly(givens):
        if twins := cleared_by(given) & givens:
            (cell, digit), (other, _) = candidates(given | twins)[:2]
            house = next(book.between(given, twins))
            text = f"{cell} and {other} are both given as {digit}, in {house.name}."
            return Step.stuck(
                board, Reason("given", text, (house.clue,), rings(given | twins, "blocker")), Level.SINGLE
            )
    after = board.after(cleared_by(givens))
    if after == board:
        return None
    text = "Each given clears its digit from the rest of its row, column and box."
    if closed := board.alive & ~after.alive & ~ALL_DIGITS:
        text += f" Whatever needs a digit that has gone goes with it: here, {closes(book, closed)}."
    houses = (region for region in book.regions if region.rule == "sudoku" and set(region.cells) & set(board.grid))
    reason = Reason("given", text, tuple(house.clue for house in houses))
    return Step.taken(board, Finding(Level.SINGLE, cleared_by(givens), lambda: reason))


def contradiction(board: Board) -> Step | None:
    for move in board.book.moves:
        if move.follows and move.strikes(board.alive) == BROKEN:
            return Step.stuck(board, move.impossible(board))
    return None


def easiest(board: Board) -> Step | None:
    best: Finding | None = None
    for move in board.book.moves:
        if best and (move.level, 0) >= (best.level, best.effort):
            break
        found = next(move.findings(board), None)
        if found and (not best or (found.level, found.effort) < (best.level, best.effort)):
            best = found
    return Step.taken(board, best) if best else None


def every(board: Board) -> Iterator[Finding]:
    """All that can be found now, easiest first, each conclusion once."""
    found = (finding for move in board.book.moves for finding in move.findings(board))
    seen = set()
    for finding in sorted(found, key=lambda finding: (finding.level, finding.effort)):
        if (conclusion := (finding.gone & board.alive, finding.placed)) not in seen:
            seen.add(conclusion)
            yield finding
