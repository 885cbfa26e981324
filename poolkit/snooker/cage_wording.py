"""Deductions from the cages, in words and pictures."""

from poolkit.engine.book import Board
from poolkit.engine.groups import Group, cells_in, pencil, union
from poolkit.engine.phrases import cant, fitting, rings
from poolkit.engine.wording import Reason, Wording, closes
from poolkit.english import capital, either, listed
from poolkit.scene import Jotting, Mark, Shade
from poolkit.snooker.cages import SMALL, AllCages, CageSum, ThreeCages, totals
from poolkit.snooker.pieces import TURNS, Pot
from poolkit.snooker.pot_wording import lines


def spans(numbers: set[int]) -> str:
    """'3 to 6, 9 or 11'."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return either((part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run)), 12)


class CageWording(Wording[CageSum]):
    def picture(self) -> tuple[Mark, ...]:
        here = union(pots for adding in self.move.adding for amount, pots in adding.items() if amount)
        pots = self.book.each(Pot, here & self.board.alive)
        return Shade(self.move.cells, "focus"), *rings(pencil((pot.cue for pot in pots), [8])), *lines(pots)

    def pencilled(self) -> Group:
        return pencil(self.move.cells)

    def jottings(self) -> tuple[Jotting, ...]:
        cage, alive = self.move, self.board.alive
        amounts = cage.amounts(alive)
        rows = [(TURNS[n].removeprefix("the "), either(sorted(each))) for n, each in enumerate(amounts) if any(each)]
        rows += [("total potted", spans(totals(amounts))), ("digits add to", spans(cage.sums(alive)))]
        return (Jotting(capital(cage.name), (("pot", "adds"), *rows)),)

    def impossible(self) -> Reason:
        return self.strikes("must collect, and can't")

    def strikes(self, verdict: str = "can't collect") -> Reason:
        cage, board, gone = self.move, self.board, self.gone
        potted, sums = cage.potted(board.alive), cage.sums(board.alive)
        balls = (
            f"{self.balls()}, for a total of {spans(potted)}" if potted else "no pot that is left goes into its pocket"
        )
        digits = f"its digits add to {spans(sums)}"
        if len(cage.cells) > SMALL and sums:
            digits = f"its cells' candidates, each taken by itself, add to {spans(sums)}"
        if gone & cage.collects:
            return self.reason(f"{cage.name} {verdict}: {balls}{f', but {digits}' if potted else ''}.")
        if gone & cage.misses:
            return self.reason(f"{cage.name} collects: {balls}, and {digits}.")
        ends = []
        if cells_in(gone):
            fillings = ["+".join(map(str, held)) for held in cage.fillings(board.alive) if sum(held) in potted]
            ways = f"can only be {either(fillings)}" if 0 < len(fillings) <= 6 else "must make that"
            ends.append(f"{' + '.join(map(str, cage.cells))} {ways}, so {cant(gone)}.")
        if self.book.options(gone):
            ends.append(capital(f"{digits}, and the balls can't match that with {closes(self.book, gone)}."))
        opening = f"{cage.name} must collect, and {balls}."
        return self.reason(fitting(" ".join((opening, *ends)), f"{opening} What can't match goes."))

    def balls(self) -> str:
        """Which balls must, and which may, go into the pocket."""
        must: list[str] = []
        may: list[str] = []
        for turn, adding in enumerate(self.move.adding):
            pots = self.book.each(Pot, self.board.alive & union(pots for amount, pots in adding.items() if amount))
            if names := either(dict.fromkeys(f"{pot.colour} {pot.value}" for pot in pots)):
                (may if adding.get(0, 0) & self.board.alive else must).append(
                    names if turn else f"the opening pot ({names})"
                )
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


def cage_table(board: Board) -> tuple[Jotting, ...]:
    """All six cages: one that can't match what is potted there is struck out."""
    cages = board.book.moves_of(CageSum)
    potted = [cage.potted(board.alive) for cage in cages]
    rows = (
        (str(cage.pocket), spans(own) or "nothing", spans(cage.sums(board.alive)))
        for cage, own in zip(cages, potted, strict=True)
    )
    struck = tuple((y, 0) for y, cage in enumerate(cages, 1) if not cage.collects & board.alive)
    return (Jotting("The cages", (("pocket", "gets", "cage can make"), *rows), struck),)


class AllCagesWording(Wording[AllCages]):
    @property
    def failing(self) -> list[CageSum]:
        return self.move.failing(self.board.alive)

    def picture(self) -> tuple[Mark, ...]:
        cells = tuple(cell for cage in self.failing for cell in cage.cells)
        rest = tuple(cell for cage in self.move.cages if cage not in self.failing for cell in cage.cells)
        pots = self.book.each(Pot, self.board.alive & self.move.watch)
        into = [pot for pot in pots if pot.pocket in cells]
        return (
            Shade(cells, "blocker"),
            Shade(rest, "focus"),
            *rings(pencil((pot.cue for pot in into), [8])),
            *lines(into),
        )

    def pencilled(self) -> Group:
        return pencil(cell for cage in self.failing for cell in cage.cells)

    def jottings(self) -> tuple[Jotting, ...]:
        return cage_table(self.board.after(union(cage.collects for cage in self.failing)))

    def why(self) -> str:
        potted = {cage: cage.potted(self.board.alive) for cage in self.failing}
        empty = [cage.pocket for cage, own in potted.items() if not own]
        told = [f"no ball goes into {either(empty)}"] * bool(empty)
        for cage, own in potted.items():
            fault = f"can't make its {spans(own)}" if own.isdisjoint(cage.sums(self.board.alive)) else "is out already"
            told += [f"the cage at {cage.pocket} {fault}"] * bool(own)
        return "; ".join(told)

    def strikes(self) -> Reason:
        rest = listed(cage.pocket for cage in self.move.cages if cage not in self.failing)
        return self.reason(f"{self.why()}. So the three that match their pots are {rest}.")

    def impossible(self) -> Reason:
        return self.reason(f"fewer than three cages match: {self.why()}.")


WORDINGS = {AllCages: AllCagesWording, CageSum: CageWording, ThreeCages: ThreeCagesWording}
