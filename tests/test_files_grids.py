"""Grids as people type and paste them."""

import pytest

from poolkit import PuzzleError, load

# The first and last rows are empty, and so is the last column: these are what a spreadsheet loses.
ROWS = [".........", "6..195...", ".98....6.", "8...6....", "4..8.3...", ".........", ".6....28.", "...419...", "." * 9]
GRID = "".join(ROWS)


def block(delimiter, blank="", rows=ROWS, frame="{}"):
    return "".join(frame.format(delimiter.join(c.replace(".", blank) for c in row)) + "\n" for row in rows)


def ruled(rule, wall="|"):
    rows = [f" {wall} ".join(" ".join(row[n : n + 3]) for n in (0, 3, 6)) for row in ROWS]
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule])


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        GRID.replace(".", "0") + "\n",
        GRID.replace(".", "-"),
        GRID.replace(".", "x"),
        ",".join(ROWS),
        ",".join(GRID).replace(".", ""),
        block("", "-"),
        block(" ", "_"),
        block("\t", "0"),
        ruled("------+-------+------"),
        ruled("------+-------+------").replace(".", "-"),
        ruled(".------.------.------."),
        ruled("──────┼───────┼──────", "│"),
        block(","),
        block(";"),
        block("\t"),
        block("\t").rstrip("\n"),
        block(", ", "0"),
        block('","', frame='"{}"'),
        block(",", frame="{},,"),
        block(" | ", frame="| {} |"),
        "sep=;\n" + block(";"),
        "A,B,C,D,E,F,G,H,I\n" + block(","),
        "1,2,3,4,5,6,7,8,9\n" + block(",", "0"),
        ",0,1,2,3,4,5,6,7,8\n" + "".join(f"{n}," + block(",", rows=[row]) for n, row in enumerate(ROWS)),
        block(",").replace("6", "6.0"),
        str([[int(char.replace(".", "0")) for char in row] for row in ROWS]),
        f'givens = "{GRID}"',
        f"givens = {ROWS}",
        f"givens = {[[int(char.replace('.', '0')) for char in row] for row in ROWS]}",
        f"givens = {[int(char.replace('.', '0')) for char in GRID]}",
    ],
    ids=lambda text: repr(text[:25]),
)
def test_one_grid_in_many_forms(text):
    puzzle = load(text)
    assert (puzzle.givens, puzzle.title) == (GRID, "")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Monday 12\n\n" + block("", "."), "Monday 12"),
        ("Monday 12,,,,,,,,\n" + block(","), "Monday 12"),
        ('"Monday, 12";;;;;;;;\nby me\n' + block(";"), "Monday, 12 by me"),
        ("Monday 12\n2024-05-01\n\n" + block("\t"), "Monday 12 2024-05-01"),
    ],
)
def test_words_above_a_grid_are_its_title(text, title):
    puzzle = load(text)
    assert (puzzle.givens, puzzle.title) == (GRID, title)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRID[1:], "has 80"),
        (GRID + "\n" + GRID, "has 162"),
        (block(",", rows=ROWS[1:]), "has 72"),
        (block(",").replace("6,,,1", "6,,1"), "8 in row 2"),
        (block(",").replace("6,,,1", "66,,,1"), "Row 2.*'66'"),
        (block("", ".").replace("98", "9B"), "Row 3.*'B'"),
        (block(",", rows=["." * 9, *ROWS, "." * 9]), "unclear which nine"),
        ("Dear diary,\nno puzzle today", "not a puzzle"),
    ],
)
def test_a_doubtful_grid_is_refused(text, message):
    with pytest.raises(PuzzleError, match=message):
        load(text)
