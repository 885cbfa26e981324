"""Snooker's practice questions. positions.toml holds the boards that they are asked on."""

from collections.abc import Iterator

from poolkit.grid import Cell
from poolkit.pictures.scene import Shade
from poolkit.reasoning.sheet import Sheet
from poolkit.snooker.pieces import BANDS, TURNS
from poolkit.snooker.reasons.bands import Misplaced, Ordering, Painted, Painting, TooMany
from poolkit.snooker.reasons.cages import MustCollect, PocketCage
from poolkit.snooker.reasons.cues import Dotting, InLine
from poolkit.snooker.reasons.legs import Leg, Legs
from poolkit.solves.guide.positions import Question, Topic, found_by
from poolkit.support.grammar import capital
from poolkit.support.groups import cells_in, digits_in


def pots(sheet: Sheet) -> Iterator[Question]:
    for _, finding in found_by(sheet, Dotting):
        if isinstance(finding, InLine) and finding.turn:
            colour, options = TURNS[finding.turn], finding.options
            text = f"Going by the pockets and the digits alone, where can {colour} be potted from?"
            ball = dict(options.game.balls)[colour]
            yield Question(colour, text, finding, options.cues(finding.turn, sheet.alive), (), (_focus(ball),))


def legs(sheet: Sheet) -> Iterator[Question]:
    for _, finding in found_by(sheet, Legs):
        if type(finding) is Leg and _by_the_path_alone(finding, sheet):
            start, *inside, end = finding.open[0].way
            text = f"The path runs from the 8 on {start} to the 8 on {end}. Which cells does it cross between them?"
            yield Question(TURNS[finding.leg], text, finding, inside, (), (_focus(start, end),))


def _by_the_path_alone(leg: Leg, sheet: Sheet) -> bool:
    """Legs are taught before bands. And another leg's line at an end would look like the start of this one."""
    if len(leg.open) != 1 or any(each.fault and (each.fault.lettered or each.fault.others) for each in leg.tried):
        return False
    options, way = leg.options, leg.open[0].way
    return not (options.round[way[0]] | options.round[way[-1]]) & ~options.along(way) & ~sheet.alive


def order(sheet: Sheet) -> Iterator[Question]:
    for _, finding in found_by(sheet, Ordering):
        if not isinstance(finding, Misplaced | TooMany):
            continue
        before = finding.options.live_orders(sheet.alive)
        after = finding.options.live_orders(sheet.alive & ~finding.gone)
        path = tuple(finding.options.drawn(sheet.alive).places)
        for place, word in enumerate(("first", "second", "third")):
            bands = {each[place] for each in after}
            if len(bands) == 1 and any(each[place] not in bands for each in before):
                text = f"Which band comes {word} after each 8?"
                yield Question(word, text, finding, bands, tuple(BANDS), pencilled=path)


def bands(sheet: Sheet) -> Iterator[Question]:
    for _, finding in found_by(sheet, Painting):
        if not isinstance(finding, Painted) or len(orders := finding.options.live_orders(sheet.alive)) > 1:
            continue
        if way := finding.options.drawn(sheet.alive).legs.get(finding.legs[0]):
            opening = f"This leg starts on {way[0]}, and the order is {orders[0]}."
            for cell in cells_in(finding.gone & sheet.alive):
                text = f"{opening} Which of its pencil marks can {cell} hold?"
                left = digits_in(sheet.alive & ~finding.gone, cell)
                yield Question(str(cell), text, finding, left, marks=(_focus(cell),), pencilled=(cell,), near=way)


def cages(sheet: Sheet) -> Iterator[Question]:
    for _, finding in found_by(sheet, PocketCage):
        if isinstance(finding, MustCollect) and len(finding.hauls) == 1:
            cells = finding.cage.cells
            opening = f"{capital(finding.title)} adds up to what its pocket takes: {finding.made_of}."
            for cell in cells_in(finding.gone & sheet.alive):
                text = f"{opening} Which digits can {cell} hold?"
                left = digits_in(sheet.alive & ~finding.gone, cell)
                yield Question(str(cell), text, finding, left, marks=(_focus(cell),), pencilled=cells, near=cells)


def _focus(*cells: Cell) -> Shade:
    return Shade(cells, "focus")


TOPICS: dict[str, Topic] = {"pots": pots, "legs": legs, "order": order, "bands": bands, "cages": cages}
