"""Why a digit has no shot, in a clause. Of many ways, only those that come near to working are named."""

from collections.abc import Iterable, Sequence

from poolkit.bumper.reasons.arrows import AboutArrow
from poolkit.bumper.reasons.endings import Ending, Roll
from poolkit.bumper.shot import Fault
from poolkit.reasoning.phrases import twin
from poolkit.reasoning.sheet import Sheet
from poolkit.reasoning.step import Step
from poolkit.support.grammar import a, either, in_words

MOST_FATES = 3  # in a sentence about one arrow
MOST_STOPS = 3  # that are named


def any_of(digits: Sequence[int]) -> str:
    """'a 1, 2 or 3'."""
    return either([a(digits[0]), *digits[1:]])


def rolls_of(found: AboutArrow, step: Step) -> list[Roll]:
    """Those of the digits that the ball still has."""
    return [roll for roll in found.rolls if roll.digit in step.before.digits(found.arrow.ball.cell)]


def fates(told: Iterable[tuple[AboutArrow, Step]]) -> str:
    """For the digits that one arrow rules out. Those that fail alike share a clause."""
    alike: dict[str, list[int]] = {}
    rolls = [(roll, step.before) for found, step in told for roll in rolls_of(found, step)]
    for roll, sheet in sorted(rolls, key=lambda each: each[0].digit):
        alike.setdefault(_fate(roll, sheet), []).append(roll.digit)
    if len(alike) > MOST_FATES:
        return f"{any_of(sorted(roll.digit for roll, _ in rolls))} has nowhere to stop"
    *rest, last = (f"{any_of(digits)} {fate}" for fate, digits in alike.items())
    joint = ";" if any("," in fate for fate in alike) else ","
    return f"{f'{joint} '.join(rest)}{joint} and {last}" if rest else last


def _fate(roll: Roll, sheet: Sheet) -> str:
    stops = sorted({ending.shot.end for ending in roll.endings if ending.need})
    if not stops:
        return _illegal(roll.endings)
    if len(stops) > MOST_STOPS:
        return f"has {in_words(len(stops))} legal stops, and none can take {a(roll.digit)}"
    if stops[1:]:
        return f"could legally stop only on {either(stops)}, where no {roll.digit} can go"
    [stop] = stops
    verb = "would stop" if len(roll.endings) == 1 else "could legally stop only"
    if not sheet.blank(stop):
        return f"{verb} on the {sheet.grid[stop]} in {stop}"
    if seen := twin(sheet, stop, roll.digit):
        return f"{verb} on {stop}, but {seen[0]} has its {roll.digit}"
    return f"{verb} on {stop}, which has lost its {roll.digit}"


def _illegal(endings: Sequence[Ending]) -> str:
    kinds = [ending.own_house.kind for ending in endings if ending.own_house]
    faults = [f"stop in its own {either(dict.fromkeys(kinds))}"] if kinds else []
    twice = [ending.shot.end for ending in endings if ending.shot.fault is Fault.SECOND_HIT]
    balls = [ending.shot.end for ending in endings if ending.on_ball and not ending.own_house]
    if balls:
        faults.append(f"land on the ball at {balls[0]}" if len(set(balls)) == 1 else "land on another ball")
    if twice:
        faults.append(f"hit {twice[0]} twice" if len(set(twice)) == 1 else "hit something twice")
    others = (each for each in endings if not (each.own_house or each.on_ball or each.shot.fault is Fault.SECOND_HIT))
    *rest, last = (*faults, *dict.fromkeys(map(_fault, others)))
    return f"would {', '.join(rest)}, or {last}" if rest else f"would {last}"


def _fault(ending: Ending) -> str:
    if ending.shot.fault is Fault.SUNK:
        return f"drop into the hole on {ending.shot.end} too early"
    return ending.objection().would
