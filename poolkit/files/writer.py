"""Writing the TOML puzzle file, in one fixed layout."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from poolkit.errors import PuzzleError
from poolkit.fields import spelt_lines
from poolkit.files.draft import Draft
from poolkit.files.reader import CREDITS, FORMAT, LINES
from poolkit.games import GAMES
from poolkit.grid import spelt
from poolkit.puzzle import Puzzle
from poolkit.sudoku import Killer

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def to_toml(puzzle: Puzzle | Draft) -> str:
    known = (*LINES, Killer, *(variant.rule for variant in GAMES.values()))
    for rule in puzzle.rules:
        if type(rule) not in known:
            raise PuzzleError(
                f"The rule {type(rule).__name__} has no place in a puzzle file or link. "
                "Leave it out, or add it to the list in poolkit.games."
            )
    tables = [(variant, rule) for rule in puzzle.rules for variant in GAMES.values() if type(rule) is variant.rule]
    if len(tables) > 1:
        raise PuzzleError(f"The puzzle has {len(tables)} tables, but a file or link holds one. Leave the others out.")

    lines = list(_pairs({"format": FORMAT} | {key: text for key in CREDITS if (text := getattr(puzzle, key))}))
    if puzzle.givens.strip("."):
        lines += ['givens = """', *re.findall(".{9}", puzzle.givens), '"""']
    clues = {kind.key: spelt_lines(rule.line for rule in puzzle.rules if isinstance(rule, kind)) for kind in LINES}
    clues["killer"] = [_cage(rule) for rule in puzzle.rules if isinstance(rule, Killer)]
    clues["off"] = [*sorted(puzzle.off)]
    lines += _pairs({key: entries for key, entries in clues.items() if entries}, one_a_line=True)
    for variant, rule in tables:
        lines += ["", f"[{variant.section.NAME}]", *_pairs(variant.section.write(rule))]
    return "\n".join(lines) + "\n"


def _cage(cage: Killer) -> dict[str, object]:
    return {"cells": spelt(cage.cells)} | ({} if cage.total is None else {"sum": cage.total})


def _pairs(table: Mapping[str, object], one_a_line: bool = False) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, list) and value and (isinstance(value[0], dict) or (one_a_line and len(value) > 1)):
            yield from (f"{key} = [", *(f"  {_value(entry)}," for entry in value), "]")
        else:
            yield f"{key} = {_value(value)}"


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, str):
        unsafe = r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]'
        return '"' + re.sub(unsafe, lambda char: _ESCAPES.get(char[0], f"\\u{ord(char[0]):04X}"), value) + '"'
    return str(value).lower()
