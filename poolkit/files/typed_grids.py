"""A grid as people type or paste it: 81 characters, nine ruled rows, or a block from a spreadsheet."""

import re
import unicodedata

from poolkit.errors import PuzzleError, quoted
from poolkit.limits import MOST_ROWS, check_count
from poolkit.puzzle import Draft

_BLANKS = "0._*?xX\u00b7-"
_WALLS = re.compile(r"""[\s|!:+/,;\[\]"'\u2500-\u257f\u200b]""")
_RULED = re.compile(r"--|==|[\u2500\u2501\u2550]")
_WORDY = re.compile(r"[^\W\d_xX]")
_SIZE = "A grid has 81 cells, nine rows of nine, but this one has"


def read_grid(text: str) -> Draft:
    """A grid on its own. Lines of words above it are its title."""
    lines = _lines(re.sub(r'(?i)\A"?sep=.*\n', "", text))
    if not re.search(r"[\d.]", text):
        raise PuzzleError(
            f"{quoted(text.strip())} is not a puzzle. Give a grid of 81 cells, TOML such as 'givens = ...', or a link."
        )
    # The title ends with the last line of words before the digits of the grid begin.
    top = 0
    for n, line in enumerate(lines):
        if _is_title(line):
            top = n + 1
        elif re.search(r"[\d.]", line):
            break
    titles = (line.strip(' \t,;"#').replace('""', '"') for line in lines[:top] if not _is_heading(line))
    return Draft(givens_of("\n".join(lines[top:])), title=" ".join(filter(None, titles)))


def givens_of(text: str) -> str:
    """The 81 characters that a typed grid means."""
    lines = _lines(unicodedata.normalize("NFKC", text).replace("\u2013", "-").replace("\u2014", "--"))
    lines = [line for line in lines if not line.lstrip().startswith("#")]
    rows = _spreadsheet(lines) or _typed(lines)
    for number, row in enumerate(rows, 1):
        for cell in row:
            if len(cell) != 1 or cell not in "123456789" + _BLANKS:
                raise PuzzleError(
                    f"Row {number} of the grid, {quoted(''.join(row))}, has {quoted(cell)}, which is not a digit. "
                    "Write 1 to 9, or '.' for an empty cell."
                )
    count = sum(map(len, rows))
    # A long row and a short one also make 81, and would shift the digits between them.
    uneven = [(number, len(row)) for number, row in enumerate(rows, 1) if len(row) % 9]
    if uneven and len(rows) > 1 and (count != 81 or len(rows) == 9):
        raise PuzzleError(f"{_SIZE} {count}, with {uneven[0][1]} in row {uneven[0][0]}. Write '.' for an empty cell.")
    if count != 81:
        raise PuzzleError(f"{_SIZE} {count}. Write '.' for an empty cell.")
    return "".join("." if cell in _BLANKS else cell for row in rows for cell in row)


def _lines(text: str) -> list[str]:
    lines = [line for line in text.split("\n") if line]
    check_count(len(lines), "lines in the grid", MOST_ROWS)
    return lines


def _is_title(line: str) -> bool:
    """Words or a date, but not a row with a slip or two in it."""
    letters, date = len(_WORDY.findall(line)), re.fullmatch(r"(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})[,;\s]*", line)
    return bool(date) or letters > 2 or (letters > 0 and len(_WALLS.sub("", line)) < 9)


def _is_heading(line: str) -> bool:
    """Column names, as a spreadsheet has them."""
    return bool(re.fullmatch(r"ABCDEFGHI|(C|COL|COLUMN)1(\1[2-9]){8}", _WALLS.sub("", line).upper()))


def _typed(lines: list[str]) -> list[list[str]]:
    """Each character is a cell, apart from spaces and the lines between boxes."""
    dashes_are_blanks = any("-" in line and re.search("[1-9]", line) for line in lines)
    rows = []
    for line in lines:
        cells = _WALLS.sub("", line)
        ruled = not re.search(r"\d", line) and (_RULED.search(line) or set(cells) == {"-"})
        if cells and (not ruled or (dashes_are_blanks and cells == "-" * 9 and "+" not in line)):
            rows.append(list(cells))
    return rows


def _spreadsheet(lines: list[str]) -> list[list[str]] | None:
    """Rows of fields, where an empty field is an empty cell. None if the grid is not written so."""
    delimiter = max("\t;,|", key=lambda mark: sum(line.count(mark) for line in lines))
    width = 1 + max(line.count(delimiter) for line in ["", *lines])
    check_count(width, "columns in the grid")
    if width < 9:
        return None
    lines = [line for line in lines if (line.strip() or delimiter in line) and not _RULED.search(line)]
    rows = [[_field(field) for field in line.split(delimiter)] for line in lines]
    if len(rows) == 1:
        return [[field or "." for field in rows[0]]] if len(rows[0]) == 81 else None
    if delimiter == "|":  # a Markdown table
        rows = [row[1:-1] if len(row) == 11 and not row[0] and not row[-1] else row for row in rows]
    width = max(map(len, rows), default=0)
    if delimiter == "\t":
        # Editors trim the tabs from the end of the text, or of every line.
        trimmed = rows if all(row[-1] for row in rows) and not all(map(all, rows)) else rows[-1:]
        for row in trimmed:
            row += [""] * (width - len(row))
    rows = _nine(rows, "rows")
    if all(len(row) == width for row in rows):
        columns = _nine([list(column) for column in zip(*rows, strict=True)], "columns")
        rows = [list(row) for row in zip(*columns, strict=True)]
    return [[field or "." for field in row] for row in rows]


def _field(field: str) -> str:
    """Without its quotes, or the '.0' that a column with gaps is given."""
    return re.sub(r"^(\d)([.,]0+)?([eE]\+0+)?$", r"\1", field.strip().strip("\"'[] "))


def _nine(strips: list[list[str]], name: str) -> list[list[str]]:
    """Rows or columns, less their numbering and the empty ones round the grid and between its boxes."""
    filled = [n for n, strip in enumerate(strips) if any(strip)]
    if len(strips) <= 9 or not filled:
        return strips
    if "".join(strips[0]) in ("123456789", "012345678"):  # the numbers of the columns or rows, perhaps
        lone_zero = sum(strip.count("0") for strip in strips) == strips[0].count("0") == 1
        if len(strips) == 10 and (filled[-1] == 9 or lone_zero):
            return strips[1:]
    elif len(filled) == 9:
        return [strips[n] for n in filled]
    elif filled[-1] - filled[0] >= 8:
        return strips[filled[0] : filled[-1] + 1]
    elif filled[0] == 0 or filled[-1] == len(strips) - 1:
        return strips[:9] if filled[0] == 0 else strips[-9:]
    raise PuzzleError(
        f"The grid has {len(strips)} {name}, and it is unclear which nine are meant. "
        f"Remove the extra {name}, or write '.' in the empty cells."
    )
