"""A puzzle on one A4 page, with its rules, for a reader who has no Python."""

from dataclasses import replace

from poolkit.pictures.export import to_pdf
from poolkit.pictures.figure import Panel, drawing_of
from poolkit.pictures.theme import theme_of
from poolkit.publish.paper import ROOM, page
from poolkit.puzzle import Puzzle


def printable(puzzle: Puzzle) -> bytes:
    """In colour, since the rules name the colours."""
    rules = ["Normal sudoku rules apply.", *dict.fromkeys(rule.in_words() for rule in puzzle.rules)]
    words = "\n".join(filter(None, [*rules, puzzle.switched_off, puzzle.source]))
    scene = replace(puzzle.scene(), caption=words)
    theme = theme_of("light")
    panel = Panel(scene, drawing_of(scene, theme), ROOM, em=9.5)
    return to_pdf([page([[panel]], theme)], puzzle.title)
