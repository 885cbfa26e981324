"""Grids as people type and paste them."""

import warnings
from random import Random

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
    with pytest.warns(UserWarning, match="add no rule: 'Monday"):
        puzzle = load(text)
    assert (puzzle.givens, puzzle.title) == (GRID, title)


def test_a_row_is_no_date():
    assert load(block("", ".", ["12.3.4567", *ROWS[1:]])).givens == "12.3.4567" + GRID[9:]


def test_a_rule_beside_a_grid_is_never_dropped_in_silence():
    for text in ("{}\n" + GRID, block("", ".") + "{}", GRID + " # {}"):
        with pytest.warns(UserWarning, match="Grey cells are odd"):
            assert load(text.format("Grey cells are odd.")).title == ""
        with pytest.raises(PuzzleError, match="Anti-knight"):
            load(text.format("Anti-knight"))


def nines(cells, between=""):
    return "\n".join(between.join(cells[n : n + 9]) for n in range(0, 81, 9))


# Each form is written from the 81 characters, and from the candidates of each cell.
FORMS = {
    "pencil marks": lambda _, marks: f".{'-' * 79}.\n{nines([f'{each:9}' for each in marks], ' | ')}\n'{'-' * 79}'",
    "marks on one line": lambda _, marks: " ".join(marks),
    "729 places": lambda _, marks: "".join(d if d in each else "." for each in marks for d in "123456789"),
    "729 in rows": lambda _, marks: nines(["".join(d if d in each else "0" for d in "123456789") for each in marks]),
    "sdx": lambda _, marks: nines([f"u{each}" if each in "13579" and len(each) == 1 else each for each in marks], " "),
    "sdk": lambda grid, _: f"#AMe\n[Options]\nLevel=Hard\n[Puzzle]\n{nines(grid)}\n[State]\n{nines('1' * 81)}",
    "HoDoKu": lambda grid, _: f":0100:3:{grid.replace('5', '+5')}:112 913:345::",
    "id and rating": lambda grid, _: f"0a1b2 {grid.replace('.', '0')}\t7.2 ED=7.2/1.2",
    "with its solution": lambda grid, _: f"puzzle,solution\n{grid},{grid.replace('.', '1')}",
    "forum post": lambda grid, _: f"Try no. 12\nSE = 7.2\n\n{nines(grid, ' ')}\n\nBy me, 2024\nexample.org/12",
    "address": lambda grid, _: f"https://example.org/v2/play.htm?bd={grid}&level=3",
    "address above": lambda grid, _: f"https://example.org/p/1234\n{nines(grid)}",
    "path": lambda grid, _: f"example.org/play/{grid.replace('.', '0')}",
    "spreadsheet": lambda grid, _: f"Monday;;\n{nines(grid, ';').replace('.', '')}\n;;;;;;;;\nMade by me;;",
}


@pytest.mark.parametrize("form", FORMS)
def test_random_grids_come_back_from_every_form(form):
    rng = Random(form)
    for _ in range(25):
        marks = ["".join(sorted(rng.sample("123456789", rng.choice([1, 1, 2, 3, 9])))) for _ in range(81)]
        grid = "".join(each if len(each) == 1 else "." for each in marks)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert load(FORMS[form](grid, marks)).givens == grid
        had_marks = FORMS[form](grid, marks) != FORMS[form](grid, grid)
        assert any("marks were dropped" in str(warning.message) for warning in caught) == had_marks


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRID[1:], "has 80"),
        (GRID + "\n" + GRID, "holds 2 puzzles"),
        (f"{GRID} 1.2\n" * 9, "holds 9 puzzles"),
        (("Grid 01\n" + block("", "0")) * 3, "holds 3 puzzles"),
        (GRID + "\n" + GRID[1:], "80 in row 2"),
        (block(",", rows=ROWS[1:]), "has 72"),
        (block(",").replace("6,,,1", "6,,1"), "8 in row 2"),
        (block(",").replace("6,,,1", "66,,,1"), "Row 2.*'66'"),
        (block(",").replace("6,,,1", "#DIV/0!,,,1"), "Row 2.*'#DIV/0!'"),
        (block(",").replace(",6,,,,,2,8,", ",6,,,,,NaN,,"), "Row 7.*'NaN'"),
        (block("", ".").replace("98", "9B"), "Row 3.*'B'"),
        (block(",", rows=["." * 9, *ROWS, "." * 9]), "unclear which nine"),
        ("Dear diary,\nno puzzle today", "not a puzzle"),
    ],
)
def test_a_doubtful_grid_is_refused(text, message):
    with pytest.raises(PuzzleError, match=message):
        load(text)
