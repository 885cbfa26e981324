"""Enter Snooker in the book."""

from __future__ import annotations

from collections.abc import Iterator

from poolkit.engine.book import Board, Book
from poolkit.engine.groups import size
from poolkit.scene import Mark
from poolkit.snooker import cages, entropy, legs, pots
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import CAGES, ENTROPY, PATH, POTS
from poolkit.snooker.setup import Setup


def pencil_in(game: Setup, book: Book) -> None:
    rules, table = game.in_force(book.puzzle.off), Cloth(game, book.puzzle.fixed)
    if POTS in rules:
        turns = pots.pencil_in(book, table)
        if CAGES in rules:
            cages.pencil_in(book, game, turns)
        if PATH in rules:
            choices = legs.pencil_in(book, table, turns, [step for step in game.white_steps if step.name in rules])
            if ENTROPY in rules:
                entropy.pencil_in(book, choices)


def notes(board: Board) -> Iterator[Mark]:
    """A leg with one route left stays drawn."""
    for home in board.book.homes:
        if isinstance(home, legs.RouteChoice) and size(left := home.left(board)) == 1:
            yield from board.book.options(left)[0].marks()
