"""Why not this digit, on the board that a guide's reader has?"""

from dataclasses import replace

from poolkit.grid import Cell
from poolkit.ideas.argument import Argument
from poolkit.ideas.beat import Beat
from poolkit.ideas.phrases import twin
from poolkit.ideas.sheet import Sheet
from poolkit.ideas.stuck import Stuck
from poolkit.pictures.scene import Ring
from poolkit.solves.guide.playing import offers
from poolkit.solves.record import Beats
from poolkit.solves.why_not import Answer
from poolkit.support.grammar import capital
from poolkit.support.groups import Group, one


def ask_guide(guide: Beats, cell: Cell, digit: int, at: int, inside: int = 0) -> Answer:
    """On the board before beat `at`, once `inside` of its deductions are made."""
    ahead = guide[at].deductions[inside:] if at < len(guide) else ()
    sheet = ahead[0].before if ahead else guide.board(at)
    name = f"{digit} in {cell}"
    mark = one(cell, digit)
    here = sheet.scene().marked(Ring(cell, digit, "focus"))
    filled = f"{cell} is already {sheet.grid[cell]}." if cell in sheet.grid else ""
    if filled and (mark & sheet.placed or cell in guide.puzzle.fixed):
        return Answer("possible" if mark & sheet.placed else "removed", filled, here)
    # Of a filled cell, a reader wants to know how it lost the mark, and not what has been placed since.
    if seen := twin(guide.board(0) if filled else sheet, cell, digit):
        house, other = seen
        return Answer("removed", capital(f"{house} has its {digit}, on {other}."), here.marked(Ring(other, digit)))
    if placing := next((step for step in ahead if step.after.placed & mark), None):
        placing = replace(placing, heading="")
        return Answer("possible", f"{name} is right, and this beat places it. {placing.text}", placing.scene(), placing)
    beat = next((beat for beat in guide if not beat.after.alive & mark), None)
    if not beat:
        return Answer("possible", f"{name} is still possible: no beat rules it out.", here)
    if beat.index <= at:
        when = "goes in this beat" if sheet.alive & mark else f"went at beat {beat.number}"
        part = _part_that_takes(beat, mark)
        picture = part.scene().marked(Ring(cell, digit, "blocker"))
        text = f"{filled} {name} {when}. {part.text}{_clearing(part, cell, digit)}".lstrip()
        return Answer("refutable" if sheet.alive & mark else "removed", text, picture, part)
    if argument := _ruling_out(sheet, mark):
        text = f"{name} can be ruled out now. {argument.text}{_clearing(argument, cell, digit)}"
        return Answer("refutable", text, argument.scene().marked(Ring(cell, digit, "blocker")), argument)
    text = f"Ruling out {name} takes some work first. It goes at beat {beat.number}."
    later = tuple(step for between in guide[at : beat.index + 1] for step in between.deductions)
    return Answer("refutable", text, here, None, later)


def _part_that_takes(beat: Beat, mark: Group) -> Beat | Argument:
    """Of a run of singles or a claim, the one deduction."""
    if beat.kind not in ("routine", "claim"):
        return beat
    return replace(next(step for step in beat.deductions if not step.after.alive & mark), heading="")


def _clearing(part: Beat | Argument, cell: Cell, digit: int) -> str:
    """How a digit that it places reaches the mark."""
    for other, same in part.placed:
        if same == digit and other != cell and not part.struck & one(cell, digit):
            return f" That {digit} clears it from {cell}." if other.sees(cell) else f" No other ball is then {digit}."
    return ""


def _ruling_out(sheet: Sheet, mark: Group) -> Argument | None:
    """The plainest direct argument, or else a what-if."""
    direct = [step.finding for step in offers(sheet) if not sheet.taking(step.finding).alive & mark]
    found = min(direct, key=lambda finding: finding.cases, default=None) or Stuck(sheet, 0, int).refuting(mark)
    return Argument.of([found], sheet) if found else None
