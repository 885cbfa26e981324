"""Turn a refutation into a what-if: the links that a player reads."""

from dataclasses import replace

from poolkit.engine.book import Board
from poolkit.engine.consequences import Link, Refutation
from poolkit.engine.moves import Deduction
from poolkit.engine.supposition import Suppose, Supposed, WhatIf
from poolkit.support.groups import ALL_DIGITS, BROKEN, Group, cleared_by

Links = list[Deduction]  # from the supposition to the contradiction


def what_if(board: Board, refutation: Refutation) -> WhatIf | None:
    """Replay the links as a player would, and drop any that turn out spare."""
    [suppose] = board.book.moves_of(Suppose)
    option, used, links = refutation
    chain = _replay(suppose, board, refutation)
    if not chain:
        return None
    for link in reversed(links[:-1]):
        fewer = tuple(other for other in links if other is not link)
        shorter = _replay(suppose, board, Refutation(option, used, fewer))
        if shorter and len(shorter) <= len(chain):
            links, chain = fewer, shorter
    retold = _replay(suppose, board, _used(board, option, chain))
    if retold and len(retold) <= len(chain):
        chain = retold
    return WhatIf(suppose, board, option, tuple(chain))


def _used(board: Board, option: Group, chain: Links) -> Refutation:
    """The chain again, with each link claiming just what the later ones lean on."""
    book = board.book
    links: list[Link] = []
    wanted = 0
    for link in reversed(chain[1:]):
        alive, move = link.board.alive, link.move
        gone = BROKEN if link.gone == BROKEN else link.struck & wanted & move.strikes(alive)
        if not gone:
            continue
        # Two links in a row by one move may well be one.
        if links and links[-1].move is move and links[-1].gone != BROKEN:
            links[-1] = Link(move, gone | links[-1].gone)
        else:
            links.append(Link(move, gone))
        lost = board.alive & ~alive
        leaned_on = move.premise(alive, lost, gone)
        fell = leaned_on & ~book.standing(alive | leaned_on & ~ALL_DIGITS)
        wanted |= leaned_on | book.needed(fell) & lost
    return Refutation(option, chain[0].gone & wanted, tuple(reversed(links)))


def _replay(suppose: Suppose, board: Board, refutation: Refutation) -> Links | None:
    option, used, links = refutation
    book = board.book
    board = replace(board, supposed_from=board.alive)
    sure = book.held(option) & ~board.placed
    chain: Links = [Supposed(suppose, board, used | cleared_by(sure), option, used, placed=sure)]
    board = chain[0].after
    for move, wanted in links:
        while wanted & board.alive:
            struck = move.strikes(board.alive)
            if struck == BROKEN:
                return [*chain, move.broken(board)]
            if wanted == BROKEN:
                break
            # A written digit clears more than the trace counted on, so a move may now strike a need instead.
            struck &= board.alive
            gone = struck & wanted or struck & book.needed(wanted & board.alive)
            if not gone:
                break
            chain.append(next(move.parts(board, gone)))
            board = chain[-1].after
    # For the same reason, the fault may show in another place first.
    lost = board.supposed_from & ~board.alive
    touched = (move for move in book.moves if move.follows and move.watch & lost)
    broken = (move for move in touched if move.strikes(board.alive) == BROKEN)
    easiest = min(broken, key=lambda move: move.level, default=None)
    return [*chain, easiest.broken(board)] if easiest else None
