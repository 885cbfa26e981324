"""From a deduction to its sentence and its picture. Nothing here runs until someone asks."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from poolkit.engine.book import Book
from poolkit.engine.moves import Choice, Deduction, Move
from poolkit.engine.phrases import (
    MOST_DRAWN,
    cant,
    clash,
    drawn,
    examples,
    fitting,
    gathered,
    lacking,
    placements,
    rings,
)
from poolkit.pictures.scene import Inset, Jotting, Mark, Ring, Shade, Trail
from poolkit.support.grammar import a, capital, counted, listed
from poolkit.support.groups import ALL_DIGITS, Group, candidates, cells_in, cleared_by, pencil, singly, size, union

M = TypeVar("M", bound=Move)
C = TypeVar("C", bound=Choice)
Verdict = str | Callable[[Trail], str]  # what is wrong with the closed paths in a picture
STRAIGHT = ("pot", "arrow")  # trails that never tangle


class Reason(NamedTuple):
    """A sentence and its picture."""

    rule: str  # the kind of step
    text: str
    marks: tuple[Mark, ...] = ()
    clause: str = ""
    insets: tuple[Inset, ...] = ()
    jottings: tuple[Jotting, ...] = ()
    pencil: Group = 0  # the pencil marks to show, besides those that are ringed or struck
    supposed: Group = 0  # the digits that a what-if forces


class Wording(Generic[M]):
    """Tells one class of move, with a method for each `Deduction.how`. Enter a subclass in `book.wordings`."""

    def __init__(self, found: Deduction) -> None:
        move: Any = found.move
        self.move: M = move
        self.book, self.board, self.about, self.placed = found.board.book, found.board, found.about, found.placed
        self.gone = found.gone & found.board.alive
        self.brief = self.book.for_guide  # a guide leaves to the picture what a walk puts on record

    def reason(self, text: str, *marks: Mark, rule: str = "", verdict: Verdict = "ruled out") -> Reason:
        whole = Reason(rule or self.move.rule, capital(text), (*self.picture(), *marks), self.move.clause)
        whole = whole._replace(jottings=self.jottings(), pencil=self.pencilled())
        return untangled(whole, verdict, size(self.gone & ~ALL_DIGITS) * (self.gone != self.board.alive))

    def picture(self) -> tuple[Mark, ...]:
        """What any deduction by this move rests on."""
        return (Shade(cells_in(self.move.watch)),)

    def jottings(self) -> tuple[Jotting, ...]:
        """What a solver would pencil beside the grid for it."""
        return ()

    def pencilled(self) -> Group:
        """The pencil marks that it reads."""
        return self.move.watch if len(cells_in(self.move.watch)) <= 10 else 0

    def effect(self, source: Group, gone: Group) -> str:
        """What a link's one option does to the rest. A guide's reader sees what a written digit clears."""
        effect = takes(self.book, source, gone & ~cleared_by(self.placed) if self.brief else gone)
        return effect and f" That {effect}."

    def strikes(self) -> Reason:
        ends = cant(self.gone), closes(self.book, self.gone) and f"that rules out {closes(self.book, self.gone)}"
        return self.reason(f"{self.move.subject(self.board)}, so {listed(filter(None, ends))}.")

    def impossible(self) -> Reason:
        return self.reason(f"{self.move.subject(self.board)}, which can no longer hold.")


class ChoiceWording(Wording[C]):
    recaps = False  # whether its sentences say why its other options are gone, even outside a what-if

    @property
    def left(self) -> Group:
        return self.move.left(self.board)

    @staticmethod
    def some(choice: Choice, options: Group) -> str:
        """Several of the choice's options, as a noun."""
        return f"{counted(size(options), choice.noun)} for {choice.name}"

    def subject(self) -> str:
        return self.move.subject(self.board)

    def nothing_left(self) -> str:
        return f"{self.move.name} has no {self.move.noun} left"

    def picture(self) -> tuple[Mark, ...]:
        return drawn(self.book, self.left)

    @property
    def fallen(self) -> Group:
        """The options whose loss is news: inside a what-if, those lost since the supposition."""
        earlier = self.board.supposed_from or (self.move.options if self.recaps else 0)
        return earlier & self.move.options & ~self.board.alive & ~ALL_DIGITS

    def since(self) -> str:
        return self.because(self.fallen)

    def because(self, fallen: Group) -> str:
        facts = lacking(self.board, fallen & ~ALL_DIGITS)
        return f" (as {listed(facts)})" if facts and len(facts) <= 3 else ""

    def pencilled(self) -> Group:
        """The cells that `since` speaks of."""
        return pencil(cells_in(self.book.missing(self.fallen, self.board.alive))) if self.since() else 0

    def striking(self, text: str, *marks: Mark, rule: str = "", verdict: Verdict = "ruled out") -> Reason:
        return self.reason(text, *drawn(self.book, self.gone, closed=True), *marks, rule=rule, verdict=verdict)

    def forced(self) -> Reason:
        """A link of a what-if: the one option left, and what the chain needs from it."""
        placing = f", so {placements(self.placed)}" if self.placed & ~self.move.options else ""
        opening = f"{self.subject()}{self.since()}{placing}."
        text = fitting(opening + self.effect(self.left, self.about), opening)
        marks = *drawn(self.book, self.about, closed=True), *rings(self.placed, "focus")
        reason = self.reason(text, *marks)
        return reason._replace(pencil=reason.pencil | self.about)

    def sure(self) -> Reason:
        text = f"{self.subject()}{self.since()}, so {placements(self.placed)}."
        return self.striking(text, *rings(self.placed, "focus"))

    def digits(self) -> Reason:
        return self.striking(f"{self.subject()}{self.since()}, so {cant(self.gone)}.")

    def closed(self) -> Reason:
        book, opening = self.book, f"{self.subject()}{self.since()}."
        held = book.held(self.gone)
        if self.left & ALL_DIGITS and held and set(cells_in(self.left)) <= set(cells_in(held)):
            cells = {1: "that cell", 2: "both"}.get(len(cells_in(self.left)), "them all")
            putting = f"which would put {a(candidates(held)[0].digit)} in {cells}"
            return self.striking(f"{opening} That rules out {closes(book, self.gone)}, {putting}.")
        way = {1: "That", 2: "Either one"}.get(size(self.left), "Each of them")
        opening = f"{opening} {way} rules out {closes(book, self.gone)}"
        clashes = [clash(book, mine, other) for mine in singly(self.left) for other in singly(self.gone)]
        why = f", as there would be {gathered(clashes)}" if all(clashes) else ""
        held = union(map(book.held, examples([*singly(self.gone)])))
        verdict = self.verdicts(self.gone, lambda other: gathered(clash(book, o, other) for o in singly(self.left)))
        text = fitting(f"{opening}{why}.", f"{opening}.")
        return self.striking(text, *rings(held, "blocker"), verdict=verdict if why else "ruled out")

    def impossible(self) -> Reason:
        lost = (self.board.supposed_from or self.move.options) & self.move.options
        text = fitting(f"{self.nothing_left()}{self.because(lost)}.", f"{self.nothing_left()}.")
        return self.reason(text, *drawn(self.book, lost, closed=True), verdict=self.verdicts(lost, self.why_lost))

    def why_lost(self, option: Group) -> str:
        return listed(lacking(self.board, option) or ()) or "ruled out earlier"

    def verdicts(self, options: Group, why: Callable[[Group], str]) -> Verdict:
        """For each path of these options, what `why` says of it."""
        owners = {m: o for o in examples([*singly(options & ~ALL_DIGITS)]) for m in drawn(self.book, o, closed=True)}
        return lambda path: why(owners[path]) if path in owners else "ruled out"


def wording_of(move: Move) -> Any:
    own = (move.book.wordings[kind] for kind in type(move).__mro__ if kind in move.book.wordings)
    return next(own, ChoiceWording if isinstance(move, Choice) else Wording)


def told(found: Deduction) -> Reason:
    reason: Reason = getattr(wording_of(found.move)(found), found.how)()
    return reason._replace(marks=tuple(dict.fromkeys(reason.marks)))


def untangled(reason: Reason, verdict: Verdict = "ruled out", closed: int = 0) -> Reason:
    """With paths that would hide each other moved to panels of their own. `closed` counts all that are ruled out."""
    paths = [mark for mark in dict.fromkeys(reason.marks) if isinstance(mark, Trail) and mark.style not in STRAIGHT]
    live, dead = ([path for path in paths if path.closed == state] for state in (False, True))
    if not _tangled(paths):
        return reason
    moved, insets = [*live, *dead] if _tangled(live) else dead, []
    dead = dead[: max(2, MOST_DRAWN - len(moved) + len(dead))]
    closed = max(closed, sum(path.closed for path in paths))
    for path in (path for path in moved if not path.closed or path in dead):
        ends = path.cells[0], path.cells[-1]
        aim = f", {path.style} English" if path.style in ("left", "right") else ""
        title = f"{'Such as ' * (path.closed and len(dead) < closed)}{ends[0]} to {ends[1]}{aim}"
        shades = (mark for mark in reason.marks if isinstance(mark, Shade) and mark.tone != "evidence")
        marks: tuple[Mark, ...] = (
            *(shade._replace(cells=tuple(cell for cell in shade.cells if cell in path.cells)) for shade in shades),
            *(mark for mark in reason.marks if isinstance(mark, Ring) and mark.cell in ends),
        )
        wrong = "" if not path.closed else verdict if isinstance(verdict, str) else verdict(path)
        insets.append(Inset(title, (*marks, path), wrong))
    return reason._replace(marks=tuple(m for m in reason.marks if m not in moved), insets=(*reason.insets, *insets))


def _tangled(paths: list[Trail]) -> bool:
    """Whether they keep running over the same cells, or are more than three. The legs of one path count as one."""
    shared = Counter(cell for path in paths for cell in set(path.cells[1:-1]))
    starts, ends = ({path.cells[n] for path in paths if path.style == "route" and not path.closed} for n in (0, -1))
    return (len(paths) > 3 and not len(starts) == len(ends) == len(paths)) or sum(n - 1 for n in shared.values()) > 2


def closes(book: Book, gone: Group) -> str:
    """The options in a group: by name if few, else by choice, else by kind."""
    if size(gone & ~ALL_DIGITS) <= 2:
        return listed(option.phrase for option in book.options(gone))
    choices = {gone & choice.options: choice for choice in book.choices if gone & choice.options}
    if len(choices) <= 3:
        each = [wording_of(choice).some(choice, options) for options, choice in choices.items()]
        return "; and ".join(each) if any(" or " in some for some in each) else listed(each)
    kinds: Counter[str] = Counter()
    for options, choice in choices.items():
        kinds[choice.noun] += size(options)
    return listed(counted(number, noun) for noun, number in kinds.items())


def takes(book: Book, source: Group, gone: Group) -> str:
    """What one option does to the rest: 'takes 4 from R2C8 (row 2) and closes ...'."""
    held, losers = book.held(source) or source & ALL_DIGITS, defaultdict(list)
    for cell, digit in candidates(gone):
        sources = [other for other, same in candidates(held) if same == digit and other != cell]
        regions = filter(None, (book.region(digit, cell, other) for other in sources))
        if cell not in cells_in(held):
            region = next(regions, None)
            losers[digit].append(f"{cell} ({region.name})" if region and region.rule != "sudoku" else str(cell))
    taken = [f"{digit} from {listed(cells, most=6)}" for digit, cells in losers.items()]
    parts = [f"takes {listed(taken, most=4)}"] if taken else []
    if gone & ~ALL_DIGITS:
        parts.append(f"closes {closes(book, gone)}")
    return ", and ".join(parts)
