"""The seam: a variant that the library has never heard of, built from public names alone."""

from dataclasses import dataclass

import pytest

import poolkit
from poolkit.extend import DIGITS, Breach, Cage, Cell, Clue, Disc, Move, Rule, Stroke, cells_of, digits_in, pencil
from poolkit.widgets import Stepper


class Doubling(Move):
    def __init__(self, book, rule):
        super().__init__(book, pencil([rule.small, rule.large]), "double", rule.name)
        self.small, self.large = rule.small, rule.large

    def strike(self, alive):
        halves = [n for n in digits_in(alive, self.small) if 2 * n in digits_in(alive, self.large)]
        return self.watch & ~pencil([self.small], halves) & ~pencil([self.large], [2 * n for n in halves])


@dataclass(frozen=True)
class Double(Rule):
    """The second cell holds twice the first."""

    small: Cell
    large: Cell

    @property
    def name(self):
        return f"the double {self.small}-{self.large}"

    def clues(self):
        yield Clue(self.name, "double", f"{self.large} is twice {self.small}", (self.small, self.large))

    def pencil_in(self, book):
        Doubling(book, self)

    def constraints(self, z):
        yield self.name, z.any(z.all([z.digit(self.small, n), z.digit(self.large, 2 * n)]) for n in DIGITS[:4])

    def breaches(self, puzzle, grid):
        if grid[self.large] != 2 * grid[self.small]:
            yield Breach("double", self.name, f"{self.large} is not twice {self.small}.")

    def scenery(self, off=frozenset()):
        yield Stroke((self.small, self.large), "orange")


GRID = "536982174872341956914567382795128643421736598683495217158273469347619825269854731"
DOUBLES = ("R1C2 R1C3", "R4C4 R4C5", "R5C2 R5C1", "R5C5 R5C6", "R6C8 R6C7")
GIVENS = "....8..7..72..19....45.73..7.5..8.4....7......83..5....58.......47....2526......."
PUZZLE = poolkit.Puzzle(GIVENS, tuple(Double(*cells_of(cells)) for cells in DOUBLES))


@pytest.fixture(scope="module")
def walk():
    return poolkit.explain(PUZZLE)


def test_it_solves_and_needs_its_rule():
    assert poolkit.solve(PUZZLE).to_dict() == {"status": "unique", "solution": GRID}
    assert poolkit.solve(PUZZLE.without("double")).status == "multiple"


def test_it_is_explained_and_certified(walk):
    assert walk.outcome == "solved"
    assert walk.tally().loc["double", "removed"] > 0
    assert poolkit.certify(walk) == []


def test_it_gets_a_certified_guide():
    guide = poolkit.guide(PUZZLE)
    assert guide.outcome == "solved"
    assert any(cite.startswith("the double") for beat in guide for cite in beat.cites)
    assert poolkit.certify(guide) == []


def test_why_not(walk):
    step = next(step for step in walk if step.rule == "double")
    answer = walk.why_not(*step.removed[0])
    assert (answer.verdict, answer.step) == ("removed", step)
    assert "is twice" in answer.text


def test_it_can_be_switched_off():
    assert all(step.rule != "double" for step in poolkit.explain(PUZZLE.without("double")))


def test_it_is_drawn_and_stepped_through(walk):
    step = next(step for step in walk if step.rule == "double")
    assert Stroke(cells_of(DOUBLES[0]), "orange") in step.scene().marks
    assert poolkit.draw(step).axes
    assert step.text in Stepper(walk, at=step.index, highlights=False).text


def test_its_clues_and_scenery_take_cells_as_text():
    class Typed(Double):
        def clues(self):
            yield Clue(self.name, "double", "R1C3 is twice R1C2", "R1C2 R1C3")
            yield Clue("the same", "double", "R1C3 is twice R1C2", iter(pair))

        def scenery(self, off=frozenset()):
            return Stroke("R1C2 R1C3", "orange"), Disc("R1C3", "white"), Cage(["R1C2"]), Disc(Cell(0, 3), "white")

    pair = cells_of("R1C2 R1C3")
    puzzle = poolkit.Puzzle(GIVENS, (Typed(*pair),))
    assert puzzle.clues["the double R1C2-R1C3"].cells == puzzle.clues["the same"].cells == pair
    assert puzzle.scenery == (Stroke(pair, "orange"), Disc(pair[1], "white"), Cage(pair[:1]), Disc(Cell(0, 3), "white"))
