"""A grid as people type or paste it: set the words aside, split the rest into cells, and count them."""

import re
import unicodedata

from poolkit.errors import PuzzleError, quoted
from poolkit.files.prose import VARIANT, Reading
from poolkit.puzzle import Draft
from poolkit.support.limits import MOST_ROWS, check_count

_BLANKS = "0._*?xX\u00b7-"
_WALLS = re.compile(r"""[\s|!:+/,;\[\]"'\u2500-\u257f\u200b]""")
_RULED = re.compile(r"--|==|[\u2500\u2501\u2550]")
_WORDY = re.compile(r"[^\W\d_xX]")
_ON_ONE_LINE = re.compile(r"(?<![\w.+*-])(?=[._*xX+-]*+\d)(?:(?:\+?[\d._*xX-]){81})++(?![\w.+*-])")
_SIZE = "A grid has 81 cells, nine rows of nine, but this one has"


def read_grid(text: str) -> Reading:
    """A grid with any words round it. Those above it are its title."""
    if saved := re.search(r"(?ims)^\[puzzle\]\s*?$(.*?)(?=^\[|\Z)", text):  # .sdk: later sections are a solver's
        text = text[: saved.start()] + saved[1]
    text = re.sub(r'(?i)\A"?sep=.*\n', "", text)  # a spreadsheet's note of its delimiter
    text, entered = re.subn(r"(?<![^\s|])u(?=[1-9]\b)", "", text)  # .sdx marks a solver's digits with u
    lines, words, above = _sorted_out(text)
    marks = _pencil_marks(lines)
    notes = []
    if marks:
        givens = "".join(mark if len(mark) == 1 else "." for mark in marks)
        notes.append("A lone digit is taken as a given, and the other pencil marks were dropped.")
    else:
        givens = givens_of("\n".join(lines))
    if entered or any("+" in line and _ON_ONE_LINE.fullmatch(line) for line in lines):  # HoDoKu marks them with +
        notes.append("The digits that a solver entered are taken as givens.")
    # A sentence, or the name of a variant, is no title.
    title = " ".join(said for said in above if said and not said.endswith(".") and not VARIANT.search(said))
    return Reading(Draft(givens, title=title), (), "\n".join(words), notes)


def _sorted_out(text: str) -> tuple[list[str], list[str], list[str]]:
    """The lines of the grid, all the lines of words, and those words that stand above the grid."""
    typed = [line for line in text.split("\n") if line]
    check_count(len(typed), "lines in the grid", MOST_ROWS)
    lines: list[str] = []
    words: list[str] = []
    above: list[str] = []
    begun = False
    for line in typed:
        if not line.lstrip().startswith("#") and (whole := _ON_ONE_LINE.findall(line)):
            lines += whole
            words.append(_ON_ONE_LINE.sub(" ", line).strip())
            begun = True
        elif not _is_words(line):
            lines.append(line)
            begun = begun or bool(re.search(r"[\d.]", line))
        else:
            if not _is_heading(line):
                words.append(line.strip(' \t,;"#').replace('""', '"'))
            if not begun:  # any lines so far were blank, or rules round a title
                lines = []
                above = words.copy()
    if not begun:
        raise PuzzleError(
            f"{quoted(text.strip())} is not a puzzle. Give a grid of 81 cells, TOML such as 'givens = ...', or a link."
        )
    return lines, words, above


def _pencil_marks(lines: list[str]) -> list[str]:
    """Each cell's candidates, if that is what these are: nine places a cell, or 81 groups of rising digits."""
    places = "".join(cell for row in _typed(lines) for cell in row)
    if len(places) == 729 and all(mark in f"{n % 9 + 1}{_BLANKS}" for n, mark in enumerate(places)):
        return [re.sub("[^1-9]", "", places[n : n + 9]) for n in range(0, 729, 9)]
    rows = [re.findall(r"\d+", line) for line in lines]
    groups = [group for row in rows for group in row]
    widths = {len(row) for row in rows if row}
    if len(groups) != 81 or widths not in ({9}, {81}):
        return []
    rising = all(re.fullmatch("1?2?3?4?5?6?7?8?9?", group) for group in groups)
    some_open = any(len(group) > 1 for group in groups)
    return groups if rising and some_open else []


def givens_of(text: str) -> str:
    """The 81 characters that a typed grid means."""
    lines = unicodedata.normalize("NFKC", text).replace("\u2013", "-").replace("\u2014", "--").split("\n")
    lines = [line for line in lines if line and not (line.lstrip().startswith("#") and _is_words(line))]
    check_count(len(lines), "lines in the grid", MOST_ROWS)
    rows = _spreadsheet(lines) or _typed(lines)
    for number, row in enumerate(rows, 1):
        for cell in row:
            if len(cell) != 1 or cell not in "123456789" + _BLANKS:
                raise PuzzleError(
                    f"Row {number} of the grid, {quoted(''.join(row))}, has {quoted(cell)}, which is not a digit. "
                    "Write 1 to 9, or '.' for an empty cell."
                )
    cells = "".join("." if cell in _BLANKS else cell for row in rows for cell in row)
    count = len(cells)
    uneven = [(number, len(row)) for number, row in enumerate(rows, 1) if len(row) % 9]
    # A long row and a short one also make 81, and would shift the digits between them.
    if uneven and len(rows) > 1 and (count != 81 or len(rows) == 9):
        number, width = uneven[0]
        raise PuzzleError(f"{_SIZE} {count}, with {width} in row {number}. Write '.' for an empty cell.")
    if count % 81 or not count:
        raise PuzzleError(f"{_SIZE} {count}. Write '.' for an empty cell.")
    # A puzzle may be followed by its solution.
    if count > 81 and not ("." in cells[:81] and re.fullmatch(cells[:81].replace(".", "[1-9]"), cells[81:])):
        raise PuzzleError(f"The text has {count} cells, so it holds {count // 81} puzzles. Keep one.")
    return cells[:81]


def _is_words(line: str) -> bool:
    """Words, a comment or a date, but not a row with a slip or two in it."""
    fields = re.split("[\t;,]", line)
    if len(fields) >= 9:
        digits = [field for field in fields if re.fullmatch("[0-9]", _field(field))]
        # A title row may hold one number, but it starts with its words.
        if len(digits) > 1 or (digits and not _WORDY.search(fields[0])):
            return False
    date = re.fullmatch(r"(\d{4}-\d\d-\d\d|(?![\d.]{9}\s*$)\d\d?[./]\d\d?[./]\d{4})[,;\s]*", line)
    if date or line.lstrip().startswith("#"):
        return True
    slips = 0 if len(_WALLS.sub("", line)) < 9 else 2  # the letters that a row may hold by mistake
    return len(_WORDY.findall(line)) > slips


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
