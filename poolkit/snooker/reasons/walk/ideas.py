"""What a guide looks at in a Snooker puzzle, and what each look costs its reader."""

from typing import Any

from poolkit.engine.book import Book
from poolkit.engine.looks import Look
from poolkit.engine.moves import Move, Obvious
from poolkit.snooker.pieces import BANDS, Route
from poolkit.snooker.reasons.walk.cages import AllCages, CageSum, ThreeCages
from poolkit.snooker.reasons.walk.counting import AnyOrder, Count, FullBand, Misplaced, Paint
from poolkit.snooker.reasons.walk.entropy import Banding, Bands, Misfits
from poolkit.snooker.reasons.walk.legs import RouteChoice, WhiteLine
from poolkit.snooker.reasons.walk.pots import Cues, Eights, PotChoice, turns_of
from poolkit.snooker.reasons.walk.shapes import DeadEnd, Ends, Places, Reach, Shape
from poolkit.support.groups import ALL_DIGITS, BROKEN, union

EIGHTS, PATH, ORDER, CAGES = "The cue cells", "The path", "The bands", "The cages"
NAMES = {
    "snooker.dead-end": "a dead end",
    "snooker.count": "counting a band in a house",
    "snooker.any-order": "a digit that every band order forces",
}


def pencil_in(book: Book) -> None:
    def look(move: Move, cost: int, topic: str, theme: str, **rest: Any) -> None:
        book.looks.append(Look(move, cost, topic, theme, **rest))

    choices = book.moves_of(RouteChoice)
    bands, places = next(iter(book.moves_of(Bands)), None), None
    if bands:
        places = Places(book, bands.digits, book.each(Route, union(choice.options for choice in choices)))
    for move in list(book.moves):
        match move:
            case PotChoice():
                look(Cues(move), 12, "the cue cells", EIGHTS)
                look(move, 40, "the cue cells", PATH, scope=~ALL_DIGITS, several=True, most=4)
            case Eights():
                look(move, 20, "counting the 8s", EIGHTS, several=True)
            case RouteChoice():
                topic = move.name if isinstance(move, WhiteLine) else "a leg of the path"
                look(Reach(move, "snooker.no-leg"), 22, topic, PATH)
                look(Ends(move, "snooker.eights"), 26, topic, PATH, several=True)
                look(Shape(move, places), 16, topic, PATH, whole=~ALL_DIGITS)
                look(move, 44, topic, PATH, scope=~ALL_DIGITS, several=True, most=4)
                if isinstance(move, WhiteLine):
                    Obvious(book, move.missing, move.rule, *move.cites)
            case Misfits():
                look(move, 30, "routes that don't suit the bands", PATH, several=True)
            case Banding():
                look(move, 38, "the band order", ORDER, several=True)
            case CageSum():
                look(move, 14, "the cages", CAGES, scope=ALL_DIGITS)
                look(move, 32, "the cages", CAGES, scope=move.collects | move.misses)
                for turn in turns_of(book):
                    look(move, 30, "the cages", CAGES, scope=turn.options)
            case ThreeCages():
                look(move, 32, "the cages", CAGES)
            case AllCages():
                look(move, 28, "the cages", CAGES, whole=BROKEN)
    if choices:
        look(DeadEnd(book, choices[0].traffic.free), 10, "a dead end", EIGHTS)
    if bands and places:
        look(Misplaced(bands, places), 14, "the band order", ORDER, several=True)
        look(Count(bands, places), 20, "the band order", ORDER, several=True)
        look(Paint(bands, places), 14, "the bands along the path", ORDER, whole=BROKEN)
        look(AnyOrder(bands, places), 24, "whatever the order", ORDER, several=True)
        for band in BANDS:
            look(FullBand(book, band), 34, "counting a band", ORDER, several=True)
