"""Enter Snooker in the book."""

from collections.abc import Iterator

from poolkit.engine.book import Board, Book
from poolkit.pictures.scene import Mark
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import CAGES, ENTROPY, PATH, POTS
from poolkit.snooker.reasons.walk import eights, leg_bands, legs, pots, three_cages, white_lines
from poolkit.snooker.setup import Setup
from poolkit.support.groups import size

NAMES = {
    "snooker.cue-cells": "a ball's cue cells",
    "snooker.eights": "8s that can't coexist",
    "snooker.first-ball": "which ball goes first",
    "snooker.no-leg": "a cue cell that no leg reaches",
    "snooker.crossing": "cells that every route uses",
    "snooker.white-line": "a white line that needs a leg",
    "snooker.band-route": "routes that don't suit the bands",
    "snooker.band-order": "the band order",
    "snooker.cell-band": "a cell's band",
    "snooker.cages": "which cages can collect",
}


def pencil_in(game: Setup, book: Book) -> None:
    book.names |= NAMES
    in_force = game.in_force(book.puzzle.off)
    if POTS not in in_force:
        return
    table = Cloth(game, book.puzzle.fixed)
    turns = pots.pencil_in(book, table)
    eights.pencil_in(book, turns)
    if CAGES in in_force:
        three_cages.pencil_in(book, game, turns)
    if PATH in in_force:
        steps = [step for step in game.white_steps if step.name in in_force]
        route_map = legs.pencil_in(book, table, turns, steps)
        lines = [white_lines.WhiteLine(book, route_map, step) for step in route_map.taking]
        if ENTROPY in in_force:
            leg_bands.pencil_in(book, route_map, [*legs.legs_of(book), *lines])


def notes(board: Board) -> Iterator[Mark]:
    """A leg with one route left stays drawn."""
    for leg in legs.legs_of(board.book):
        if size(leg.left(board)) == 1:
            [route] = leg.routes(board)
            yield from route.marks()
