"""Enter Snooker in the book."""

from collections.abc import Iterator

from poolkit.engine.book import Board, Book
from poolkit.pictures.scene import Mark
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import CAGES, ENTROPY, PATH, POTS, Route
from poolkit.snooker.reasons.walk import (
    band_wording,
    cage_wording,
    cages,
    count_wording,
    entropy,
    ideas,
    leg_wording,
    legs,
    pot_wording,
    pots,
    shape_wording,
)
from poolkit.snooker.reasons.walk.shapes import OUTSIDE, comes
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
    in_force, table = game.in_force(book.puzzle.off), Cloth(game, book.puzzle.fixed)
    book.names |= NAMES
    for module in (pot_wording, leg_wording, shape_wording, band_wording, count_wording, cage_wording):
        book.wordings |= module.WORDINGS
    if POTS in in_force:
        turns = pots.pencil_in(book, table)
        if CAGES in in_force:
            cages.pencil_in(book, game, turns)
        if PATH in in_force:
            choices = legs.pencil_in(book, table, turns, [step for step in game.white_steps if step.name in in_force])
            if ENTROPY in in_force:
                entropy.pencil_in(book, choices)
    if book.for_guide:
        ideas.pencil_in(book)
        book.names |= ideas.NAMES


def notes(board: Board) -> Iterator[Mark]:
    """A leg with one route left stays drawn. A guide waits until a beat has given its cells their places."""
    for leg in legs.legs_of(board.book):
        if size(left := leg.left(board)) == 1:
            [route] = board.book.each(Route, left)
            if not any(comes(cell, OUTSIDE) in board for cell in route.inside):
                yield from route.marks()
