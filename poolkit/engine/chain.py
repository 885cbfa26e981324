"""Turn a refutation into the links that a player reads."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from poolkit.engine.book import Board
from poolkit.engine.follow import Link, Refutation
from poolkit.engine.groups import ALL_DIGITS, BROKEN, Group, cleared_by, size
from poolkit.engine.moves import Finding, Level, Move, Reason, placements
from poolkit.engine.phrases import cant, closes, drawn, rings, takes
from poolkit.engine.step import Step
from poolkit.english import first_to_fit, running_on


class Played(NamedTuple):
    board: Board
    move: Move
    finding: Finding | None  # None for the contradiction


class Chain(NamedTuple):
    supposing: Finding
    played: list[Played]

    @property
    def links(self) -> int:
        return 1 + len(self.played)


def shortest(board: Board, refutation: Refutation) -> Chain | None:
    """Replay the links as a player would, and drop any that turn out spare."""
    if not (chain := _replay(board, refutation)):
        return None
    links = refutation.links
    for link in reversed(links[:-1]):
        fewer = tuple(other for other in links if other is not link)
        if (shorter := _replay(board, refutation._replace(links=fewer))) and shorter.links <= chain.links:
            links, chain = fewer, shorter
    retold = _replay(board, _used(board, refutation.option, chain))
    return retold if retold and retold.links <= chain.links else chain


def _used(board: Board, option: Group, chain: Chain) -> Refutation:
    """The chain again, with each link claiming just what the later ones lean on."""
    links, wanted = [], 0
    for at, move, finding in reversed(chain.played):
        lost = board.alive & ~at.alive
        gone = finding.gone & wanted & at.alive & move.strikes(at.alive) if finding else BROKEN
        if gone:
            links.append(Link(move, gone))
            leaned_on = move.premise(at.alive, lost, gone)
            fell = leaned_on & ~at.book.standing(at.alive | leaned_on & ~ALL_DIGITS)
            wanted |= leaned_on | at.book.needed(fell) & lost
    return Refutation(option, chain.supposing.gone & wanted, tuple(reversed(links)))


def _replay(board: Board, refutation: Refutation) -> Chain | None:
    option, used, links = refutation
    book, board = board.book, replace(board, supposed_from=board.alive)
    sure = book.held(option) & ~board.placed
    supposing = Finding(Level.CLUE, used | cleared_by(sure), partial(_suppose, board, option, used, sure), sure)
    board = board.after(supposing.gone, sure)
    played: list[Played] = []
    for move, wanted in links:
        while wanted & board.alive:
            if (struck := move.strikes(board.alive)) == BROKEN:
                return Chain(supposing, [*played, Played(board, move, None)])
            # A written digit clears more than the trace counted on, so a move may now strike a need instead.
            struck &= board.alive
            if wanted == BROKEN or not (gone := struck & wanted or struck & book.needed(wanted & board.alive)):
                break
            finding = next(move.parts(board, gone))
            played.append(Played(board, move, finding))
            board = board.after(finding.gone, finding.placed)
    # For the same reason, the fault may show in another place first.
    lost = board.supposed_from & ~board.alive
    for move in book.moves:
        if move.follows and move.watch & lost and move.strikes(board.alive) == BROKEN:
            return Chain(supposing, [*played, Played(board, move, None)])
    return None


def _suppose(board: Board, option: Group, used: Group, sure: Group) -> Reason:
    book = board.book
    homes = [home for home in book.homes if home.options & (option | used)]
    own = next((home.options for home in homes if home.options & option), 0)
    text = f"Suppose {_claim(board, option)}{f', so that {placements(sure)}' if sure & ~option else ''}."
    if effect := takes(book, option, used & ~own):
        text = first_to_fit(f"{text} That {effect}.", text)
    cites = (*(clue for home in homes for clue in home.cites), *(r.clue for r in book.between(option, used)))
    cites += tuple(region.clue for region in book.between(option, cleared_by(sure) & board.alive))
    marks = (*drawn(book, option & ~sure), *drawn(book, used & ~own, closed=True), *rings(sure, "focus"))
    return Reason("suppose", text, cites, marks)


def _claim(board: Board, option: Group) -> str:
    if size(option) > 1:
        return next(claim for guess, claim in board.book.guesses.items() if guess & board.alive == option)
    return placements(option) if option & ALL_DIGITS else board.book.options(option)[0].claim


def told(board: Board, option: Group, chain: Chain) -> Step:
    """The what-if as a step, whose text ends with its conclusion."""
    links = [Step.taken(replace(board, supposed_from=board.alive), chain.supposing)]
    for at, move, finding in chain.played:
        link = Step.taken(at, finding) if finding else Step.stuck(at, move.impossible(at))
        links.append(replace(link, text=f"{'Then' if finding else 'But then'} {running_on(link.text)}"))
    links = [replace(link, index=n, heading=f"Link {n + 1} of {len(links)}") for n, link in enumerate(links)]
    last = links[-1]
    verdict = f"So {cant(option)}." if option & ALL_DIGITS else f"So that rules out {closes(board.book, option)}."
    opening = f"Suppose {_claim(board, option)}. A chain of {len(links)} links ends in a contradiction"
    text = first_to_fit(
        " ".join((*(link.text for link in links), verdict)),
        f"{opening}: {last.text.removeprefix('But then ')} {verdict}",
        f"{opening}. {verdict}",
    )
    supposed = (*rings(option, "focus"), *drawn(board.book, option & ~ALL_DIGITS, closed=True))
    forced = rings(last.before.placed & ~board.placed & ~option)
    cites = tuple(clue for link in (last, *links) for clue in link.cites)
    reason = Reason("what-if", text, cites, (*supposed, *forced, *last.marks), last.clause)
    return replace(Step.taken(board, Finding(Level.WHAT_IF, option, lambda: reason)), chain=tuple(links))
