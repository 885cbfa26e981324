"""All of Snooker's ideas."""

from collections.abc import Iterator
from functools import partial

from poolkit.grid import BOXES, COLUMNS, ROWS
from poolkit.reasoning.idea import Idea
from poolkit.reasoning.sheet import Book
from poolkit.snooker.pieces import BANDS, CAGES, ENTROPY, PATH, POTS, TURNS
from poolkit.snooker.reasons.bands import Counting, Ordering, Painting
from poolkit.snooker.reasons.cages import PocketCage, ThreeCages
from poolkit.snooker.reasons.cues import Cues, Dotting, Eights
from poolkit.snooker.reasons.exits import Exits, PathEights
from poolkit.snooker.reasons.legs import Legs
from poolkit.snooker.reasons.lookups import Collected, PathUse
from poolkit.snooker.reasons.network import Network
from poolkit.snooker.reasons.notes import FrameNotes
from poolkit.snooker.reasons.options import Options
from poolkit.snooker.reasons.routes import Routes
from poolkit.snooker.reasons.story.teller import SnookerTeller
from poolkit.snooker.reasons.white_lines import WhiteLine
from poolkit.snooker.setup import Setup
from poolkit.support.memo import Memo

NAMES = {
    "snooker.cue-cells": "a ball's cue cells",
    "snooker.eights": "counting the 8s",
    "snooker.dead-end": "a cell's free neighbours",
    "snooker.no-leg": "a leg's routes",
    "snooker.white-line": "a white line that needs a leg",
    "snooker.band-order": "the band order",
    "snooker.cell-band": "a cell's band",
    "snooker.count": "a house's digits of one band",
    "snooker.cages": "which cages can collect",
}


def ideas(game: Setup, book: Book) -> Iterator[Idea]:
    in_force = game.in_force(book.puzzle.off)
    if POTS not in in_force:
        return
    options = Options(game, book)
    book.notes.append(FrameNotes(options))
    book.tellers.append(SnookerTeller(options))
    for turn in range(len(TURNS)):
        yield Dotting(options, turn)
        yield Cues(options, turn)
    yield from (Eights(options, houses) for houses in (ROWS, COLUMNS, BOXES))
    if PATH in in_force:
        yield Exits(options)
        yield PathUse(options)
        network = Network(options)
        routes = Memo(partial(Routes, network), most=50)
        yield Legs(network, routes)
        yield from (WhiteLine(network, routes, step) for step in game.white_steps if step.name in in_force)
    if ENTROPY in in_force:
        yield PathEights(options)
        yield Ordering(options)
        yield Painting(options)
        yield from (Counting(options, band) for band in BANDS)
    if CAGES in in_force:
        cages = [PocketCage(options, pocket) for pocket in game.pockets]
        yield from cages
        yield from map(Collected, cages)
        yield ThreeCages(options)
