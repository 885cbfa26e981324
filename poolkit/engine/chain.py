"""Turn a refutation into a what-if: the links that a player reads."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from poolkit.engine.book import Board, Book
from poolkit.engine.follow import Link, Refutation
from poolkit.engine.moves import ByEye, Deduction, Level
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, cleared_by, size, union

Links = list[Deduction]  # from the supposition to the contradiction


class Suppose(ByEye):
    """Move 3. It is never tried of itself: `whatif` chooses what to suppose."""

    level = Level.WHAT_IF

    @staticmethod
    def of(book: Book) -> Suppose:
        return next(move for move in book.moves if isinstance(move, Suppose))

    def citing(self, found: Deduction) -> Iterable[str]:
        if links := found.links:
            return (clue for link in (links[-1], *links) for clue in link.cites)
        book, (option, used) = self.book, found.about
        regions = (*book.between(option, used), *book.between(option, cleared_by(found.placed) & found.board.alive))
        return (*book.chosen_by(option | used), *(region.clue for region in regions))

    def facts(self, found: Deduction) -> Group:
        """What the links use of the board before the supposition."""
        used = union(link.facts for link in found.links[1:])
        fallen = used & found.board.alive & ~union(link.gone for link in found.links[:-1])
        while fallen:
            needs = self.book.missing(fallen, found.links[-1].board.alive)
            fallen = needs & found.board.alive & ~used & ~ALL_DIGITS
            used |= needs
        # A guess, such as a cell's band, covers only these options while its others are gone.
        guesses = (guess for guess in self.book.guesses if guess & found.board.alive == found.gone)
        return (used | (next(guesses, 0) if size(found.gone) > 1 else 0)) & found.board.dead


def what_if(board: Board, refutation: Refutation) -> Deduction | None:
    """Replay the links as a player would, and drop any that turn out spare."""
    if not (chain := _replay(board, refutation)):
        return None
    links = refutation.links
    for link in reversed(links[:-1]):
        fewer = tuple(other for other in links if other is not link)
        if (shorter := _replay(board, refutation._replace(links=fewer))) and len(shorter) <= len(chain):
            links, chain = fewer, shorter
    retold = _replay(board, _used(board, refutation.option, chain))
    chain = retold if retold and len(retold) <= len(chain) else chain
    return Suppose.of(board.book).found(board, "refuted", refutation.option, about=tuple(chain))


def _used(board: Board, option: Group, chain: Links) -> Refutation:
    """The chain again, with each link claiming just what the later ones lean on."""
    links, wanted = list[Link](), 0
    for link in reversed(chain[1:]):
        at, move = link.board, link.move
        lost = board.alive & ~at.alive
        if gone := BROKEN if link.gone == BROKEN else link.gone & wanted & at.alive & move.strikes(at.alive):
            # Two links in a row by one move may well be one.
            again = links and links[-1].move is move and links[-1].gone != BROKEN
            links.append(Link(move, gone | links.pop().gone if again else gone))
            leaned_on = move.premise(at.alive, lost, gone)
            fell = leaned_on & ~at.book.standing(at.alive | leaned_on & ~ALL_DIGITS)
            wanted |= leaned_on | at.book.needed(fell) & lost
    return Refutation(option, chain[0].gone & wanted, tuple(reversed(links)))


def _replay(board: Board, refutation: Refutation) -> Links | None:
    option, used, links = refutation
    book, board = board.book, replace(board, supposed_from=board.alive)
    sure = book.held(option) & ~board.placed
    supposing = Suppose.of(book).found
    chain = [supposing(board, "supposed", used | cleared_by(sure), Level.CLUE, placed=sure, about=(option, used))]
    board = chain[0].after
    for move, wanted in links:
        while wanted & board.alive:
            if (struck := move.strikes(board.alive)) == BROKEN:
                return [*chain, move.broken(board)]
            # A written digit clears more than the trace counted on, so a move may now strike a need instead.
            struck &= board.alive
            if wanted == BROKEN or not (gone := struck & wanted or struck & book.needed(wanted & board.alive)):
                break
            chain.append(next(move.parts(board, gone)))
            board = chain[-1].after
    # For the same reason, the fault may show in another place first.
    lost = board.supposed_from & ~board.alive
    broken = (m for m in book.moves if m.follows and m.watch & lost and m.strikes(board.alive) == BROKEN)
    easiest = min(broken, key=lambda move: move.level, default=None)
    return [*chain, easiest.broken(board)] if easiest else None
