"""Deductions from the cages, in words and pictures."""

from poolkit.engine.phrases import cant, fitting, rings
from poolkit.engine.wording import Reason, Wording, closes
from poolkit.grid import Cell
from poolkit.pictures.scene import Jotting, Mark, Shade
from poolkit.snooker.pieces import TURNS, Pot
from poolkit.snooker.reasons.walk.cages import SMALL, AllCages, CageSum, ThreeCages, totals
from poolkit.snooker.reasons.walk.pot_wording import lines
from poolkit.support.grammar import capital, either, listed, spans
from poolkit.support.groups import Group, cells_in, pencil, union


class CageWording(Wording[CageSum]):
    def picture(self) -> tuple[Mark, ...]:
        here = union(pots for adding in self.move.adding for amount, pots in adding.items() if amount)
        pots = self.book.each(Pot, here & self.board.alive)
        return Shade(self.move.cells, "focus"), *rings(pencil((pot.cue for pot in pots), [8])), *lines(pots)

    def pencilled(self) -> Group:
        return pencil(self.move.cells)

    def jottings(self) -> tuple[Jotting, ...]:
        """What each pot can add to its pocket, beside what its digits can make."""
        cage, alive = self.move, self.board.alive
        amounts = cage.amounts(alive)
        rows = [(TURNS[n].removeprefix("the "), either(sorted(each))) for n, each in enumerate(amounts) if any(each)]
        rows += [("total potted", spans(totals(amounts))), ("digits add to", spans(cage.sums(alive)) or "nothing")]
        return (Jotting(capital(cage.name), (("pot", "adds"), *rows)),)

    def impossible(self) -> Reason:
        return self.strikes("must collect, and can't")

    def strikes(self, verdict: str = "can't collect") -> Reason:
        cage, alive, gone = self.move, self.board.alive, self.gone
        potted, sums = cage.potted(alive), cage.sums(alive)
        balls = f"it would get {spans(potted)}" if self.brief else f"{self.balls()}, for a total of {spans(potted)}"
        whose = "its cells' candidates, each taken by itself," if len(cage.cells) > SMALL and sums else "its digits"
        digits = f"{whose} add to {spans(sums)}" if sums else "its cells can't all be filled"
        if gone & cage.collects:
            why = f"{balls}, but {digits}" if potted else "no pot that is left goes into its pocket"
            return self.reason(f"{cage.name} {verdict}: {why}.")
        if gone & cage.misses:
            return self.reason(f"{cage.name} collects: {balls}, and {digits}.")
        gets = f"pocket {cage.pocket} gets {spans(potted)}"
        opening = gets if self.brief else f"{cage.name} must collect, and {balls}"
        cells, ends = " + ".join(map(str, cage.cells)), []
        if cells_in(gone):
            fillings = ["+".join(map(str, held)) for held in cage.fillings(alive) if sum(held) in potted]
            if self.brief and 0 < len(fillings) <= 4 and not self.book.options(gone):
                return self.reason(f"{opening}, so {cells} is {either(fillings)}.")
            ways = f"can only be {either(fillings)}" if 0 < len(fillings) <= 6 and not self.brief else "must make that"
            ends.append(f"{cells} {ways}, so {cant(gone)}.")
        if self.book.options(gone):
            ends.append(f"The cage can make {spans(sums)}, which rules out {closes(self.book, gone)}.")
        return self.reason(fitting(f"{opening}. {' '.join(ends)}", f"{opening}. What can't match goes."))

    def balls(self) -> str:
        """Which balls must, and which may, go into the pocket."""
        must: list[str] = []
        may: list[str] = []
        for turn, adding in enumerate(self.move.adding):
            pots = self.book.each(Pot, self.board.alive & union(pots for amount, pots in adding.items() if amount))
            if names := either(dict.fromkeys(f"{pot.colour} {pot.value}" for pot in pots)):
                elsewhere = adding.get(0, 0) & self.board.alive
                (may if elsewhere else must).append(names if turn else f"the opening pot ({names})")
        told = (f"{verb} {listed(names)}" for verb, names in (("takes", must), ("may take", may)) if names)
        return f"its pocket {' and '.join(told)}"


class ThreeCagesWording(Wording[ThreeCages]):
    def strikes(self) -> Reason:
        if len(cages := self.move.can(self.board.alive)) == 3:
            return self.of("Three cages must collect, and only those at {} still can, so all three do.", cages)
        text = "The cages at {} collect, and exactly three do, so no other can."
        return self.of(text, self.move.must(self.board.alive))

    def impossible(self) -> Reason:
        if len(cages := self.move.can(self.board.alive)) >= 3:
            return self.of("Exactly three cages may collect, and those at {} all do.", self.move.must(self.board.alive))
        return self.of("Three cages must collect, and " + ("only {} can." if cages else "none can."), cages)

    def of(self, text: str, cages: list[CageSum]) -> Reason:
        marks = (Shade(tuple(cell for cage in cages for cell in cage.cells), "focus"),)
        can, every = self.move.can(self.board.alive), self.move.cages
        rows = ((str(cage.pocket), "can" if cage in can else "can't") for cage in every)
        struck = tuple((y, 0) for y, cage in enumerate(every, 1) if cage not in can)
        table = Jotting("The cages", (("pocket", "collect?"), *rows), struck)
        return Reason(self.move.rule, text.format(listed(cage.pocket for cage in cages)), marks, "S7", (), (table,))


class AllCagesWording(Wording[AllCages]):
    @property
    def failing(self) -> list[CageSum]:
        return self.move.failing(self.board.alive)

    def picture(self) -> tuple[Mark, ...]:
        cells = tuple(cell for cage in self.failing for cell in cage.cells)
        rest = tuple(cell for cage in self.move.cages if cage not in self.failing for cell in cage.cells)
        pots = self.book.each(Pot, self.board.alive & self.move.watch)
        into = [pot for pot in pots if pot.pocket in cells]
        cues = rings(pencil((pot.cue for pot in into), [8]))
        return Shade(cells, "blocker"), Shade(rest, "focus"), *cues, *lines(into)

    def pencilled(self) -> Group:
        return pencil(cell for cage in self.failing for cell in cage.cells)

    def jottings(self) -> tuple[Jotting, ...]:
        """All six cages: one that can't match what is potted there is struck out."""
        cages, alive, failing = self.move.cages, self.board.alive, self.failing
        rows = ((str(cage.pocket), spans(cage.potted(alive)) or "nothing", spans(cage.sums(alive))) for cage in cages)
        struck = tuple((y, 0) for y, cage in enumerate(cages, 1) if cage in failing)
        return (Jotting("The cages", (("pocket", "gets", "cage can make"), *rows), struck),)

    def why(self) -> str:
        alive, empty, short, out = self.board.alive, list[Cell](), list[str](), list[Cell]()
        for cage in self.failing:
            if (potted := cage.potted(alive)) and potted.isdisjoint(cage.sums(alive)):
                short.append(f"{spans(potted)} at {cage.pocket}")
            else:
                (out if potted else empty).append(cage.pocket)
        told = [f"no ball goes into {either(empty)}"] * bool(empty)
        told += [f"the cages can't make {', nor '.join(short)}"] * bool(short)
        return ", and ".join([*told, *(f"the cage at {pocket} is out already" for pocket in out)])

    def strikes(self) -> Reason:
        rest = listed(cage.pocket for cage in self.move.cages if cage not in self.failing)
        return self.reason(f"{self.why()}. So the three that match their pots are {rest}.")

    def impossible(self) -> Reason:
        return self.reason(f"fewer than three cages match: {self.why()}.")


WORDINGS = {AllCages: AllCagesWording, CageSum: CageWording, ThreeCages: ThreeCagesWording}
