"""Reading f-puzzles data, which SudokuPad's `fpuzzles` links also hold."""

import json
import re
from collections.abc import Iterator
from typing import Any

from poolkit.errors import PuzzleError, quoted
from poolkit.files import scl
from poolkit.files.prose import Reading
from poolkit.files.reader import read_toml
from poolkit.grid import CELLS, DIGITS, Cell, grid_text
from poolkit.puzzle import Draft
from poolkit.rule import Rule
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.support import fields
from poolkit.support.limits import check_count, check_nesting
from poolkit.writers.link import LINE_KEYS, OWN_KEY, fingerprint, typed

_READ = ("size", "grid", "title", "author", "ruleset", "killercage", OWN_KEY, *LINE_KEYS)
_NO_CLUES = ("solution", "truecandidatesoptions", "disabledlogic", "highlightConflicts")
_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_CELL_NO_CLUES = ("value", "given", "region", "centerPencilMarks", "cornerPencilMarks", "highlight", "candidates")
_CELL_NAMES = {"c": "cell colours", "cArray": "cell colours", "givenPencilMarks": "given pencil marks"}


def read(text: str) -> Reading:
    check_nesting(text)
    data = json.loads(text)
    if "grid" not in data:
        data = scl.as_fpuzzles(data)
    if (size := data.get("size", len(data["grid"]))) not in (9, "9"):
        raise PuzzleError(f"The link's grid has size {quoted(size)}, and poolkit takes only 9x9.")
    squares = dict(zip(CELLS, (square for row in data["grid"] for square in row), strict=True))
    given = {cell: square["value"] for cell, square in squares.items() if square.get("given") and square.get("value")}
    givens = {cell: int(value) for cell, value in given.items() if str(value) in map(str, DIGITS)}
    unread = [f"the text {quoted(given[cell])} in {cell}" for cell in given if cell not in givens]
    regions = {(cell.box, square.get("region", cell.box - 1)) for cell, square in squares.items()}
    if not len(regions) == len({region for _, region in regions} - {None}) == 9:
        unread.append("irregular or missing regions")
    _take_metadata(data)
    found = list(_rules(data, unread))

    own = data.get(OWN_KEY) or {"file": "", "drawn": []}
    stored = read_toml(own["file"])
    drawn = set(own["drawn"])
    seen = set()

    def foreign(*item: object) -> bool:
        """Whether someone other than poolkit put this in the link."""
        mark = fingerprint(*item)
        seen.add(mark)
        return mark not in drawn

    typed_lines = {frozenset(map(str, rule.line)) for rule in found if isinstance(rule, Renban | Entropic)}
    for key, value in data.items():
        if key in _DRAWINGS:
            for entry in value or []:
                if foreign(key, entry) and not _is_twin(key, entry, typed_lines):
                    unread.append(f"{key} drawings")
        elif value and key not in _READ + _NO_CLUES:
            unread.append(quoted(key))
    for cell, square in squares.items():
        for key, value in square.items():
            if value and key not in _CELL_NO_CLUES and foreign(cell, key, value):
                unread.append(_CELL_NAMES.get(key, f"{quoted(key)} in cells"))
    words = "\n".join(filter(foreign, str(data.get("ruleset") or "").split("\n")))

    balls = {cell: digit for rule in stored.rules for cell, digit in rule.fixed().items()}
    if drawn - seen or any(givens.get(cell) != digit for cell, digit in balls.items()):
        unread.append("changes to the table or the rules that poolkit wrote")
    kept = [rule for rule in stored.rules if not typed(rule, stored.off) or rule in found]
    rules = tuple(dict.fromkeys([*kept, *found]))
    off = stored.off - {clue.name for rule in found for clue in rule.clues()}
    # JSON can spell half an emoji, which no file can hold.
    title, author = (str(data.get(key) or "").encode(errors="replace").decode() for key in ("title", "author"))
    givens = {cell: digit for cell, digit in givens.items() if cell not in balls}
    return Reading(Draft(grid_text(givens), rules, title, author, stored.source, off), unread, words)


def _take_metadata(data: dict[str, Any]) -> None:
    """A cage with no cells, or an invisible one, may hold `name: value`. An unknown name may be a rule's."""
    for key in ("cage", "killercage"):
        cages = data.get(key) or []
        data[key] = []
        check_count(len(cages), "cages")
        for cage in cages:
            text = str(cage.get("value") or "")
            name, _, value = text.partition(":")
            invisible = re.fullmatch(r"#\w{6}00|transparent", str(cage.get("outlineC")))
            if cage.get("cells") and not (value and invisible):
                data[key].append(cage)
            elif name in ("title", "author"):
                data[name] = value.strip()
            elif not re.fullmatch(r"solution|source|msg\w*", name):
                data["ruleset"] = f"{data.get('ruleset') or ''}\n{text.removeprefix('rules:')}"


def _rules(data: dict[str, Any], unread: list[str]) -> Iterator[Rule]:
    for key, kind in LINE_KEYS.items():
        lines = [line for entry in data.get(key) or [] for line in entry["lines"]]
        check_count(len(lines), "lines")
        for line in lines:
            try:
                yield checked(kind(fields.cells(key, line)))
            except PuzzleError:
                unread.append(f"the {kind.key} line {quoted(' '.join(line))}")
    for cage in data["killercage"]:
        try:
            yield killer(fields.cells("killercage", cage["cells"]), cage.get("value"))
        except PuzzleError:
            unread.append(f"the cage {quoted(' '.join(cage['cells']))} marked {quoted(cage.get('value'))}")


def checked(rule: Rule) -> Rule:
    rule.validate()
    return rule


def killer(cells: tuple[Cell, ...], label: object) -> Rule:
    """Raises PuzzleError if the cage is no killer cage, as with a label such as '<10'."""
    blank = label is None or not str(label).strip()
    return checked(Killer(cells, None if blank else fields.number("sum", label)))


def _is_twin(key: str, entry: Any, typed_lines: set[frozenset[str]]) -> bool:
    """Each typed line is repeated as a drawing, or as two, and perhaps reversed."""
    return key == "line" and all(frozenset(map(str.upper, line)) in typed_lines for line in entry["lines"])
