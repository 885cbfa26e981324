"""Enter Snooker in a guide's notebook."""

from collections.abc import Iterator

from poolkit.grid import BOXES, COLUMNS, ROWS
from poolkit.ideas.idea import Idea
from poolkit.ideas.sheet import Notebook
from poolkit.snooker.pieces import BANDS, CAGES, ENTROPY, PATH, POTS, TURNS
from poolkit.snooker.reasons.guide.bands import Counting, Ordering, Painting
from poolkit.snooker.reasons.guide.cages import Cage, ThreeCages
from poolkit.snooker.reasons.guide.cues import Cues, Dotting, Eights
from poolkit.snooker.reasons.guide.exits import Exits, PathEights
from poolkit.snooker.reasons.guide.legs import Legs
from poolkit.snooker.reasons.guide.notes import FrameNotes
from poolkit.snooker.reasons.guide.options import Options
from poolkit.snooker.reasons.guide.white_lines import WhiteLine
from poolkit.snooker.setup import Setup


def ideas(game: Setup, notebook: Notebook) -> Iterator[Idea]:
    in_force = game.in_force(notebook.puzzle.off)
    if POTS not in in_force:
        return
    options = Options(game, notebook)
    notebook.notes.append(FrameNotes(options))
    for turn in range(len(TURNS)):
        yield Dotting(options, turn)
        yield Cues(options, turn)
    yield from (Eights(options, houses) for houses in (ROWS, COLUMNS, BOXES))
    if PATH in in_force:
        yield Exits(options)
        yield Legs(options, far=False)
        yield Legs(options, far=True)
        yield from (WhiteLine(options, step) for step in game.white_steps if step.name in in_force)
    if ENTROPY in in_force:
        yield PathEights(options)
        yield Ordering(options)
        yield Painting(options)
        yield from (Counting(options, band) for band in BANDS)
    if CAGES in in_force:
        yield from (Cage(options, pocket) for pocket in game.pockets)
        yield ThreeCages(options)
