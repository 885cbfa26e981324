"""Choose the practice positions from the guides of generated puzzles: `python notebooks/choose_positions.py`.

Each comes from a different puzzle, so that none gives away another's answer. An answer is deduced from only what is
shown, and the tests certify it. Difficulty is estimated from the length of the reason and its shots.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli_w

import poolkit
from poolkit.files import shipped
from poolkit.games import GAMES
from poolkit.grid import grid_text
from poolkit.reasoning.sheet import Sheet
from poolkit.solves.guide.positions import Position, Topic

SEEDS = range(1, 31)
SHARES = (0.0, 0.25, 0.5, 0.85)  # how far up a topic's positions, from the easiest, to take each one
NOTE_KINDS = (".", "collects", "order", "opening=[a-z]|opening<>", r"(?!order|collects)\w+=.*,", "path")  # "." is all


def notes_on(sheet: Sheet) -> list[str]:
    """All that has been noted, as if by one beat."""
    start = sheet.book.start().alive
    return [note for notes in sheet.book.notes for note in notes.written(start, sheet.alive, start & ~sheet.alive)]


def met(guide: poolkit.Guide, topic: Topic) -> Iterator[tuple[float, dict[str, Any]]]:
    """The questions that the guide answers, where what is shown is enough to; each with its difficulty."""
    for beat in (beat for beat in guide if beat.kind == "direct"):
        sheet = beat.before
        for question in (each for each in topic(sheet) if not each.finding.lost & beat.after.alive):
            open_cells = [cell for cell in question.pencilled if sheet.blank(cell)]
            saved = {
                "about": question.about,
                "digits": grid_text(sheet.grid),
                "pencil": {str(cell): "".join(map(str, sheet.digits(cell))) for cell in open_cells},
                "notes": notes_on(sheet),
            }
            if position := Position.of(guide.puzzle, topic, saved):
                work = position.question.finding.effort + len(position.answer) / 2 + len(position.reason.text) / 100
                yield work, {key: value for key, value in saved.items() if value}


def spread_over(ranked: list[dict]) -> list[dict]:
    """From easy to hard, and each from its own puzzle: a later board would give away an earlier one's answer."""
    places: dict[str, int] = {}
    for share in SHARES:
        unused = [at for at, saved in enumerate(ranked) if saved["puzzle"] not in places]
        if unused:
            nearest = min(unused, key=lambda at: abs(at - int(share * len(ranked))))
            places[ranked[nearest]["puzzle"]] = nearest
    return [ranked[at] for at in sorted(places.values())]


def uncluttered(puzzle: poolkit.Puzzle, topic: Topic, saved: dict[str, Any]) -> dict[str, Any]:
    """Without each kind of note that the question can do without: a learner may not have met it yet."""

    def answer(notes: list[str]) -> object:
        position = Position.of(puzzle, topic, saved | {"notes": notes})
        return position and (position.question.text, position.answer)

    notes = saved.get("notes", [])
    for kind in NOTE_KINDS:
        fewer = [note for note in notes if not re.match(kind, note)]
        if answer(fewer) == answer(notes):
            notes = fewer
    return {key: value for key, value in (saved | {"notes": notes}).items() if value}


def choose(game: str) -> None:
    module = GAMES[game].part("positions")
    made = {str(seed): poolkit.generate(game, seed=seed, difficulty="medium") for seed in SEEDS}
    spoilers = {poolkit.load(name).givens for name in shipped.names()}
    guides = {seed: poolkit.guide(puzzle) for seed, puzzle in made.items() if puzzle.givens not in spoilers}
    chosen = {}
    used: list[str] = []
    for name, topic in module.TOPICS.items():
        found = {
            (seed, saved["about"]): (work, {"puzzle": seed, **saved})
            for seed, guide in guides.items()
            if seed not in used
            for work, saved in met(guide, topic)
        }
        ranked = [saved for _, saved in sorted(found.values(), key=lambda each: each[0])]
        chosen[name] = [uncluttered(made[saved["puzzle"]], topic, saved) for saved in spread_over(ranked)]
        used += [saved["puzzle"] for saved in chosen[name]]
        print(f"{name}: {len(chosen[name])} of {len(ranked)}")
    puzzles = {seed: guides[seed].puzzle.to_toml() for seed in sorted(used)}
    text = tomli_w.dumps({"topics": chosen, "puzzles": puzzles}, multiline_strings=True)
    Path(str(module.__file__)).with_suffix(".toml").write_text(f"# Written by notebooks/choose_positions.py.\n{text}")


if __name__ == "__main__":
    for game in GAMES:
        choose(game)
