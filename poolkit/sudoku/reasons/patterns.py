"""Sudoku's named patterns: fish and the XY-wing. A player spots them by eye, so no what-if uses them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from poolkit.grid import CELLS, COLUMNS, PEERS, ROWS, Cell, House
from poolkit.pictures.scene import Shade
from poolkit.reasoning.idea import Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import EVERY, absence, cant, houses_between, rings, same
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.reasons.subsets import tight
from poolkit.support.grammar import capital, listed
from poolkit.support.groups import ALL_DIGITS, Group, cells_in, digits_in, one, pencil

FISH = {2: "X-wing", 3: "swordfish"}
EFFORT = 4  # of the plainest


def _along(lines: Iterable[House], digit: int) -> Group:
    return pencil((cell for line in lines for cell in line.cells), [digit])


def named(lines: tuple[House, ...]) -> str:
    return f"{lines[0].kind}s {listed(line.number for line in lines)}"


@dataclass(frozen=True, eq=False)
class Caught(Finding):
    """The `base` lines have the digit only where the `cover` lines cross them."""

    digit: int
    base: tuple[House, ...]
    cover: tuple[House, ...]

    level = Level.FISH

    @property
    def rule(self) -> str:  # type: ignore[override]
        return f"sudoku.{FISH[len(self.base)].lower()}"

    @property
    def title(self) -> str:
        return f"{'an' if len(self.base) == 2 else 'a'} {FISH[len(self.base)]} on {self.digit}"

    def cites(self) -> Iterable[str]:
        return map(str, (*self.base, *self.cover))

    def tell(self, sheet: Sheet) -> Telling:
        text = (
            f"{capital(named(self.base))} have room for {self.digit} only in {named(self.cover)}, and so take the "
            f"{self.digit}s of those {self.cover[0].kind}s. So {cant(self.gone & sheet.alive)}."
        )
        places = _along(self.base, self.digit)
        return Telling(text, (Shade(cells_in(places)), *absence(sheet, self.uses), *rings(sheet.alive & places)))


class Fish(Idea):
    follows = False
    level = Level.FISH
    least = EFFORT

    def __init__(self, digit: int) -> None:
        super().__init__(EVERY[digit])
        self.digit = digit

    def look(self, alive: Group) -> Iterator[Finding]:
        digit = self.digit
        for lines, across in ((ROWS, COLUMNS), (COLUMNS, ROWS)):
            spots = {line: [n for n, cell in enumerate(line.cells) if alive & one(cell, digit)] for line in lines}
            for count in FISH:
                for base, positions in tight(spots, count):
                    cover = tuple(across[n] for n in sorted(positions))
                    here = _along(base, digit)
                    there = _along(cover, digit)
                    if alive & there & ~here:
                        yield Caught(digit, base, cover, gone=there & ~here, uses=here & ~there, effort=2 * count)


@dataclass(frozen=True, eq=False)
class Wing(Finding):
    """Whichever of its two digits the pivot holds, one wing holds `digit`."""

    pivot: Cell
    wings: tuple[Cell, Cell]
    held: tuple[int, int]  # by the pivot, as each wing shares it
    digit: int

    rule = "sudoku.xy-wing"
    level = Level.FISH
    title = "an XY-wing"

    def cites(self) -> Iterable[str]:
        return houses_between(self.wings, (self.pivot, *cells_in(self.gone)))

    def outdated(self, alive: Group) -> bool:
        return any(len(digits_in(alive, cell)) < 2 for cell in (self.pivot, *self.wings))

    def tell(self, sheet: Sheet) -> Telling:
        cases = []
        for wing, held in zip(self.wings, self.held, strict=True):
            cases.append(f"If {self.pivot} is {held}, {wing} in {same(self.pivot, wing)} is {self.digit}.")
        ending = f"No cell that sees both can be {self.digit}, so {cant(self.gone & sheet.alive)}."
        marks = (Shade((self.pivot,), "focus"), Shade(self.wings), *rings(pencil(self.wings, [self.digit])))
        return Telling(" ".join([*cases, ending]), marks, (self.pivot, *self.wings))


class Wings(Idea):
    follows = False
    level = Level.FISH
    least = EFFORT

    def __init__(self) -> None:
        super().__init__(ALL_DIGITS)

    def look(self, alive: Group) -> Iterator[Finding]:
        pairs = {cell: set(digits_in(alive, cell)) for cell in CELLS if len(digits_in(alive, cell)) == 2}
        for pivot, held in pairs.items():
            wings = [cell for cell in pairs if cell in PEERS[pivot] and len(pairs[cell] & held) == 1]
            for left, right in combinations(wings, 2):
                if pairs[left] ^ pairs[right] != held:
                    continue
                [digit] = pairs[left] & pairs[right]
                if gone := alive & pencil(PEERS[left] & PEERS[right], [digit]):
                    shared = min(pairs[left] & held), min(pairs[right] & held)
                    uses = pencil((pivot, left, right)) & ~alive
                    yield Wing(pivot, (left, right), shared, digit, gone=gone, uses=uses, effort=EFFORT)
