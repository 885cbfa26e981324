"""An entropic line repeats three bands, so cells that are three apart share one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from poolkit.clues import Case
from poolkit.grid import Cell
from poolkit.pictures.scene import Label, Shade
from poolkit.reasoning.catalogue import Entry
from poolkit.reasoning.idea import Finding, Idea, Level, Telling
from poolkit.reasoning.phrases import cant
from poolkit.reasoning.sheet import Sheet
from poolkit.sudoku.constraints import BANDS
from poolkit.support.grammar import listed
from poolkit.support.groups import BROKEN, IN_CELL, Group, pencil


@dataclass(frozen=True, eq=False)
class Banded(Finding):
    line: "Bands"
    because: str
    read: tuple[Cell, ...]

    rule = "entropic"
    level = Level.LOCKED
    title = "an entropic line's bands"

    def cites(self) -> Iterable[str]:
        return [self.line.clue]

    def tell(self, sheet: Sheet) -> Telling:
        ending = "That breaks the line." if self.broken else f"So {cant(self.gone & sheet.alive)}."
        text = f"Along {self.line.name}, each letter has a band of its own. {self.because}. {ending}"
        letters = [Label(cell, letter) for letter, cells in self.line.lettered.items() for cell in cells]
        return Telling(text, (Shade(self.read, "focus"), *letters), self.read)


class Bands(Idea):
    def __init__(
        self, name: str, clue: str, cells: tuple[Cell, ...], patterns: Mapping[Case, Mapping[Cell, str]]
    ) -> None:
        super().__init__(pencil(cells))
        self.name, self.clue, self.patterns = name, clue, patterns
        self.lettered = {letter: cells[n::3] for n, letter in enumerate("abc"[: len(cells)])}

    def entries(self) -> Iterator[Entry]:
        for case, banded in self.patterns.items():
            needs = tuple(pencil([cell], BANDS[band]) for cell, band in banded.items())
            yield Entry(case, case.noun, self.name, (needs,))

    def look(self, alive: Group) -> Iterator[Finding]:
        for band, digits in BANDS.items():
            lacking: dict[str, Cell] = {}
            for letter, cells in self.lettered.items():
                for cell in cells:
                    if not alive & pencil([cell], digits):
                        lacking.setdefault(letter, cell)
                    elif not alive & IN_CELL[cell] & ~pencil([cell], digits):
                        yield self._settled(letter, band, f"{cell} is {band}", (cell,), IN_CELL[cell] & ~alive)
            yield from self._lacking(band, lacking)

    def _lacking(self, band: str, lacking: dict[str, Cell]) -> Iterator[Finding]:
        """`lacking` has a cell for each letter that can't be this band."""
        for letter, cell in lacking.items():
            gone = pencil(self.lettered[letter], BANDS[band])
            because = f"{cell} can't be {band}, so no {letter} is"
            yield Banded(self, because, (cell,), gone=gone, uses=pencil([cell], BANDS[band]), effort=1.5)
        cells = tuple(lacking.values())
        uses = pencil(cells, BANDS[band])
        because = f"{listed(cells)} can't be {band}"
        if len(lacking) == 3:
            yield Banded(self, because, cells, gone=BROKEN, uses=uses, effort=2)
        elif len(lacking) == 2 and len(self.lettered) == 3:
            [letter] = self.lettered.keys() - lacking.keys()
            yield self._settled(letter, band, because, cells, uses)

    def _settled(self, letter: str, band: str, because: str, read: tuple[Cell, ...], uses: Group) -> Banded:
        own = self.lettered[letter]
        others = [cell for other, cells in self.lettered.items() if other != letter for cell in cells]
        gone = pencil(own) & ~pencil(own, BANDS[band]) | pencil(others, BANDS[band])
        return Banded(self, f"{because}, so {letter} is {band}", read, gone=gone, uses=uses, effort=0.5 + len(read) / 2)
