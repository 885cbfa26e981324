"""Choose the best what-if, and tell it link by link."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from poolkit.logic.book import Board
from poolkit.logic.follow import Follower, Refutation, Round
from poolkit.logic.groups import ALL_DIGITS, BROKEN, Group, candidates, cleared_by, singly, size
from poolkit.logic.moves import Finding, Level, Move, Reason, placements
from poolkit.logic.phrases import cant, closes, drawn, rings, takes
from poolkit.logic.step import Step
from poolkit.words import capital, counted, first_to_fit, running_on

SHORT = 8  # links that a reader can hold in mind
MOST_LINKS = 40  # beyond this a chain explains no more than search does
FURTHER = 4  # rounds to look beyond the nearest short contradiction, for one that frees more
MEMO = 100_000  # remembered strikes, which bounds the memory


def best(board: Board, tick: Callable[[], object]) -> Step | None:
    """The what-if that frees most for its length. `tick` is called often, and may raise to stop the work."""
    book, follower = board.book, Follower(board)
    if sum(len(move.memo) for move in book.moves) > MEMO:
        for move in book.moves:
            move.memo.clear()
    guesses = (guess & board.alive for guess in book.guesses if size(guess & board.alive) > 1)
    running = {option: follower.suppose(option) for option in (*guesses, *singly(board.alive & ~board.placed))}
    found: list[Refutation] = []
    further = FURTHER
    while running and further >= 0:
        for option, rounds in list(running.items()):
            tick()
            story: list[Round] | None = next(rounds, [])
            if story is not None:
                del running[option]
            if story:
                found.append(follower.trimmed(option, story))
        further -= any(len(refutation.links) < SHORT for refutation in found)
    if not found:
        return None
    allowed = max(SHORT, min(len(refutation.links) + 1 for refutation in found))
    worth = {r.option: _worth(follower.freed(r.option)) for r in found if len(r.links) + 1 <= allowed}
    found.sort(key=lambda r: (-worth.get(r.option, 0) / (len(r.links) + 1) ** 2, len(r.links)))
    # Telling can split a link or spare one, so compare the best few and the shortest few as told.
    finalists = dict.fromkeys((*found[:4], *sorted(found, key=lambda r: len(r.links))[: 1 if allowed == SHORT else 8]))
    chains = {r.option: chain for r in finalists if 0 < len(chain := _chain(board, r)) <= MOST_LINKS}
    if not chains:
        return None
    option = min(chains, key=lambda o: (max(len(chains[o]), allowed), -worth.get(o, 0) / len(chains[o]) ** 2))
    return _step(board, option, chains[option])


def refute(board: Board, option: Group) -> Step | None:
    """The what-if that rules out this option now, if there is one."""
    follower = Follower(board)
    for story in follower.suppose(option):
        if story and 0 < len(chain := _chain(board, follower.trimmed(option, story))) <= MOST_LINKS:
            return _step(board, option, chain)
    return None


def _worth(freed: Group) -> float:
    """Routes are many and cheap, so a digit counts for more."""
    return size(freed & ALL_DIGITS) + size(freed & ~ALL_DIGITS) / 2


Told = tuple[Board, Finding | Move]  # a link, or last the move that breaks


def _chain(board: Board, refutation: Refutation) -> list[Told]:
    """Replay the links as a player would, and drop any that turn out spare. Empty if the replay finds no fault."""
    links, chain = refutation.links, _replay(board, refutation)
    for link in reversed(links[:-1]):
        fewer = tuple(other for other in links if other is not link)
        if 0 < len(shorter := _replay(board, refutation._replace(links=fewer))) <= len(chain):
            links, chain = fewer, shorter
    return chain


def _replay(board: Board, refutation: Refutation) -> list[Told]:
    option, used, links = refutation
    book, board = board.book, replace(board, supposed_from=board.alive)
    sure = book.held(option) & ~board.placed
    supposing = Finding(Level.CLUE, used | cleared_by(sure), partial(_suppose, board, option, used, sure), sure)
    chain: list[Told] = [(board, supposing)]
    board = board.after(supposing.gone, sure)
    for move, wanted in links:
        while wanted & board.alive:
            if (struck := move.strikes(board.alive)) == BROKEN:
                return [*chain, (board, move)]
            # A written digit clears more than the trace counted on, so a move may now strike a need instead.
            struck &= board.alive
            if wanted == BROKEN or not (gone := struck & wanted or struck & book.needed(wanted & board.alive)):
                break
            finding = next(move.parts(board, gone))
            chain.append((board, finding))
            board = board.after(finding.gone, finding.placed)
    # For the same reason, the fault may show in another place first.
    lost = board.supposed_from & ~board.alive
    broken = (move for move in book.moves if move.follows and move.watch & lost and move.strikes(board.alive) == BROKEN)
    return next(([*chain, (board, move)] for move in broken), [])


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


def _step(board: Board, option: Group, chain: list[Told]) -> Step:
    links = []
    for n, (at, told) in enumerate(chain):
        link = Step.stuck(at, told.impossible(at)) if isinstance(told, Move) else Step.taken(at, told)
        text = f"{'But then' if link.contradiction else 'Then'} {running_on(link.text)}" if n else link.text
        links.append(replace(link, text=text, index=n, heading=f"Link {n + 1} of {len(chain)}"))
    verdict = f"So {cant(option)}." if option & ALL_DIGITS else f"That rules out {closes(board.book, option)}."
    opening, end = f"Suppose {_claim(board, option)}.", running_on(links[-1].text.removeprefix("But then "))
    text = first_to_fit(
        " ".join((*(link.text for link in links), verdict)),
        f"{opening} Then, {counted(len(links) - 1, 'link')} later, {end} {verdict}",
        f"{opening} That breaks the rules {counted(len(links) - 1, 'link')} later. {verdict}",
    )
    supposed = (*rings(candidates(option), "focus"), *drawn(board.book, option & ~ALL_DIGITS, closed=True))
    forced = rings(links[-1].before.placed & ~board.placed & ~option)
    cites = tuple(clue for link in (links[-1], *links) for clue in link.cites)
    reason = Reason("what-if", capital(text), cites, (*supposed, *forced, *links[-1].marks), links[-1].clause)
    return replace(Step.taken(board, Finding(Level.WHAT_IF, option, lambda: reason)), chain=tuple(links))
