"""Choose the practice positions from the guides of generated puzzles: `python notebooks/choose_positions.py`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli_w

import poolkit
from poolkit.engine.book import Board
from poolkit.files import shipped
from poolkit.games import GAMES
from poolkit.grid import grid_text
from poolkit.pictures.painter import every
from poolkit.pictures.scene import Trail
from poolkit.solves.positions import Position, Topic
from poolkit.support.groups import ALL_DIGITS, union

SEEDS = range(1, 13)
SHARES = (0.0, 0.25, 0.5, 0.85)  # how far up a topic's positions, from the easiest, to take each one
MOST_WORDS = 60


def tidied(board: Board) -> Board:
    """A guide crosses out only the pots and routes that it needs to. A position may show any that is the last."""
    while (
        gone := union(move.strikes(board.alive) for move in board.book.moves if move.follows)
        & board.alive
        & ~ALL_DIGITS
    ):
        board = board.after(gone)
    return board


def met(guide: poolkit.Guide, topic: Topic) -> Iterator[tuple[int, dict[str, Any]]]:
    """The questions that the guide answers, where what is shown is enough to; each with its difficulty."""
    for step in (step for beat in guide if beat.kind == "direct" for step in beat.deductions):
        board = tidied(step.before)
        for question in (each for each in topic(board) if step.deduction.move in each.moves):
            open_cells = [cell for cell in question.pencilled if cell not in board.grid]
            saved = {
                "about": question.about,
                "digits": grid_text(board.grid),
                "pencil": {str(cell): "".join(map(str, board.digits(cell))) for cell in open_cells},
                "known": [str(option) for option in board.book.options(question.known)],
            }
            position = Position.of(guide.puzzle, topic, saved)
            if position.steps and (words := len((told := position.told()).caption.split())) <= MOST_WORDS:
                marks = (*told.marks, *(mark for inset in told.insets for mark in inset.marks))
                trails = set(every(Trail, marks)) - set(every(Trail, position.asked().marks))
                work = question.work + words + 2 * sum(len(trail.cells) for trail in trails)
                yield work, {key: value for key, value in saved.items() if value}


def choose(game: str) -> None:
    module = GAMES[game].part("positions")
    made = {str(seed): poolkit.generate(game, seed=seed, difficulty="medium") for seed in SEEDS}
    spoilers = {poolkit.load(name).givens for name in shipped.names()}
    guides = {seed: poolkit.guide(puzzle) for seed, puzzle in made.items() if puzzle.givens not in spoilers}
    chosen = {}
    for name, topic in module.TOPICS.items():
        found = {
            (seed, saved["about"]): (work, {"puzzle": seed, **saved})
            for seed, guide in guides.items()
            for work, saved in met(guide, topic)
        }
        ranked = [saved for _, saved in sorted(found.values(), key=lambda each: each[0])]
        chosen[name] = [ranked[at] for at in sorted({int(share * len(ranked)) for share in SHARES})]
        print(f"{name}: {len(chosen[name])} of {len(ranked)}")
    used = sorted({saved["puzzle"] for each in chosen.values() for saved in each})
    puzzles = {seed: guides[seed].puzzle.to_toml() for seed in used}
    text = tomli_w.dumps({"topics": chosen, "puzzles": puzzles}, multiline_strings=True)
    Path(str(module.__file__)).with_suffix(".toml").write_text(f"# Written by notebooks/choose_positions.py.\n{text}")


if __name__ == "__main__":
    for game in GAMES:
        choose(game)
