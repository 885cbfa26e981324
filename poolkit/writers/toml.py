"""Writing the TOML puzzle file."""

from collections.abc import Iterable
from typing import Any

import tomli_w

from poolkit.errors import PuzzleError
from poolkit.rule import Rule

FORMAT = 1


def to_toml(givens: str, rules: Iterable[Rule], off: frozenset[str], **credits: str) -> str:
    rows = "".join(f"{givens[n : n + 9]}\n" for n in range(0, 81, 9))
    body: dict[str, Any] = {"givens": rows} if givens.strip(".") else {}
    for rule in rules:
        # A subclass would be read back as its parent, so it needs a key of its own.
        section = rule.section() if "key" in vars(type(rule)) else Rule.section(rule)
        if not isinstance(section, dict):
            body.setdefault(rule.key, []).extend(section)
        elif any(isinstance(other, dict) for other in body.values()):
            raise PuzzleError("The puzzle has several tables, but a file or link holds one. Leave the others out.")
        else:
            body[rule.key] = section
    if off:
        body["off"] = sorted(off)
    # Only the grid is written on several lines: that would change a title's line breaks.
    head = tomli_w.dumps({"format": FORMAT} | {key: text for key, text in credits.items() if text})
    return head + tomli_w.dumps(body, multiline_strings=True, indent=2)
