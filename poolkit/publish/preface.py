"""What a reader needs before the solve: the credit, the rules, our readings of them, and a key to the marks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from poolkit.games import Game
from poolkit.grid import Cell
from poolkit.pictures.painter import every
from poolkit.pictures.scene import Scene, Trail
from poolkit.puzzle import Puzzle
from poolkit.reasoning.legend import SENTENCES, legend
from poolkit.sudoku.lines import Entropic, Renban

# The key's picture names these well enough.
_PLAIN = ("marks", "crossed out", "went earlier", "found", "a reason", "supposed", "in the way")


def cover(puzzle: Puzzle, game: Game | None) -> Scene:
    about = []
    if puzzle.author:
        about.append(f"Set by {puzzle.author}")
    if puzzle.source:
        about.append(f"Source: {puzzle.source}")
    if game and game.inventor not in puzzle.author + puzzle.source:
        about.append(credit(game))
    if puzzle.off:
        about.append(puzzle.switched_off)
    caption = " ".join(part.rstrip(".") + "." for part in about)
    return replace(puzzle.scene(), title=puzzle.title or "Untitled puzzle", caption=caption)


def credit(game: Game) -> str:
    return f"{game.name}'s rules are by {game.inventor}."


def in_force(puzzle: Puzzle, game: Game | None) -> set[str]:
    return set(game.part("exercises").in_force(puzzle)) if game else set()


def rules(puzzle: Puzzle, game: Game | None, cited: set[str]) -> list[str]:
    """The game's basic rules, and those others that are cited."""
    rules = ["Each row, column and box holds 1 to 9."]
    if game:
        rules += game.part("exercises").rules(puzzle, cited)
    for rule in puzzle.rules:
        if isinstance(rule, Renban | Entropic):  # by its pattern, since a page may have no colour
            words = rule.in_words("plain" if isinstance(rule, Renban) else "banded")
            nickname = game and isinstance(rule, Renban) and game.rule.nicknames.get("renban")
            rules.append(f"{words} It is called the {nickname}." if nickname else words)
        elif not (game and isinstance(rule, game.rule)):
            rules.append(rule.in_words())
    return [rule for rule in dict.fromkeys(rules) if rule]


def unnumbered(rule: str, words: str) -> str:
    """Without the numbers of those clauses that the words never name."""
    return re.sub(r" \((S\d|\d\.\d)\)", lambda found: found[0] if found[1] in words else "", rule)


def readings(puzzle: Puzzle, game: Game | None, cited: set[str], scenes: Iterable[Scene]) -> list[str]:
    """Those that a solve with these clauses and pictures uses."""
    drawn: set[tuple[Cell, ...]] = set()
    for scene in scenes:
        for marks in (scene.marks, *(inset.marks for inset in scene.insets)):
            drawn.update(trail.cells for trail in every(Trail, marks))
    return list(game.part("readings").readings(puzzle, cited, drawn)) if game else []


def key(scenes: Sequence[Scene]) -> Scene | None:
    """A picture of the marks in these scenes, with words for those that need them."""
    sentences, picture = legend(scenes)
    if not picture:
        return None
    pictured = {SENTENCES[name] for name in _PLAIN}
    caption = " ".join(sentence for sentence in sentences if sentence not in pictured)
    return replace(picture, title="How to read the pictures", caption=caption)


def further_marks(shown: Sequence[Scene], folded: Iterable[Scene]) -> str:
    """Words for the marks that only the folded pictures have."""
    known = legend(shown).sentences
    return " ".join(sentence for sentence in legend(folded).sentences if sentence not in known)
