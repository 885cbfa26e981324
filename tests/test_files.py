"""The puzzle file: what loads, what is refused, and what is written."""

import os
import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from poolkit import Puzzle, PuzzleError, load
from poolkit.bumper import Ball, BumperPool, Table
from poolkit.files import Draft, load_draft, shipped
from poolkit.grid import Cell, Direction, cells_of
from poolkit.pictures.scene import Disc
from poolkit.rule import Rule
from poolkit.snooker import Snooker
from poolkit.sudoku import Killer, Renban
from poolkit.support.atomic import write_atomically

BUMPER = '''format = 1
title = "Table one"
givens = """
.7.......
.........
....1....
.........
.........
.........
.........
.8..4...1
......49.
"""
renban = ["R9C1 R8C1 R7C1 R6C1"]

[bumper_pool]
bumpers = "R1C4 R1C6 R3C5 R4C5 R5C3 R5C4 R5C6 R5C7 R6C5 R7C5 R9C4 R9C6"
holes = "R1C5 R9C5"
balls = [
  { cell = "R4C2", colour = "red", arrows = "N E" },
  { cell = "R4C4", colour = "white", arrows = "NE E" },
  { cell = "R4C8", colour = "red", arrows = "N W" },
  { cell = "R4C9", colour = "red", arrows = "NW" },
  { cell = "R5C4", colour = "red", arrows = "N S SW W" },
  { cell = "R5C5", colour = "white", arrows = "E S W" },
  { cell = "R6C2", colour = "white", arrows = "S NW" },
  { cell = "R6C4", colour = "white", arrows = "NW" },
  { cell = "R7C5", colour = "white", arrows = "E SE NW" },
  { cell = "R8C7", colour = "red", arrows = "NE E SW NW" },
]
'''
SNOOKER = """format = 1
title = "Table two"

[snooker]
table = "R1C2 R9C8"
pockets = "R1C2 R1C8 R5C2 R5C8 R9C2 R9C8"
balls = { yellow = "R9C3", green = "R8C8", brown = "R7C4", blue = "R5C5", pink = "R4C3", black = "R1C3" }
white_lines = ["R8C6 R7C6", "R3C5 R3C6", "R3C6 R2C6"]
cages = ["R1C2 R1C1", "R1C8 R1C9", "R5C2 R5C1", "R5C8 R5C9", "R9C2 R9C1", "R9C8 R9C9"]
"""
LINES = """format = 1
title = "Lines and cages"
author = "poolkit"
source = "a test"
renban = [
  "R1C1 R1C2 R2C2 R1C1",
  "R9C1 R9C2",
]
entropic = ["R5C5 R5C6 R6C7"]
killer = [
  { cells = "R3C1 R3C2", sum = 9 },
  { cells = "R4C1 R4C2" },
]
"""
SWITCHED = [
    BUMPER.replace("balls =", "stop_on_start = false\nwall_bumper_english = false\nballs ="),
    BUMPER.replace("\n\n[", '\noff = [\n  "English",\n  "arrow R4C2 N",\n]\n\n['),
    SNOOKER + "exactly_three = true\n",
    LINES + 'off = ["renban R1C1 R1C2 R2C2 R1C1"]\n',
]
WORDS = {way: way.word for way in Direction}


def respelt_arrows(spell, between=" "):
    return re.sub(r'(?<=arrows = ")[^"]*', lambda m: between.join(map(spell, m[0].split())), BUMPER)


def test_a_file_is_read_into_its_rules():
    puzzle = load(BUMPER)
    game = puzzle.rule(BumperPool)
    assert puzzle.fixed[Cell(8, 5)] == 4
    assert game.table == Table()
    assert game.balls[1] == Ball(Cell(4, 4), "white", (Direction.NE, Direction.E))
    assert load(SNOOKER).fixed[Cell(4, 3)] == 6
    assert Killer(cells_of("R4C1 R4C2"), None) in load(LINES).rules


def test_readings_are_read():
    assert load(SWITCHED[0]).rule(BumperPool).table == Table(stop_on_start=False, wall_bumper_english=False)
    assert load(SWITCHED[1]) == load(BUMPER).without("English", "arrow R4C2 N")
    assert load(SWITCHED[2]).rule(Snooker).exactly_three


@pytest.mark.parametrize("text", [BUMPER, SNOOKER, LINES, *SWITCHED])
def test_a_file_is_written_as_it_was_spelt(text):
    assert tomllib.loads(load(text).to_toml()) == tomllib.loads(text)


def test_every_case_is_written_as_it_was_spelt():
    cases = sorted(Path(__file__).parent.glob("cases/*.toml"))
    assert cases
    for case in cases:
        assert tomllib.loads(load(case).to_toml()) == tomllib.loads(case.read_text(encoding="utf-8"))


def test_missing_keys_have_their_defaults():
    assert load(re.sub("(bumpers|holes) = .*\n", "", BUMPER)).rule(BumperPool).table == Table("", "")
    assert load(SNOOKER.replace('table = "R1C2 R9C8"\n', "")) == load(SNOOKER)
    assert load("format = 1") == Puzzle()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings(tmp_path, encoding, newline):
    file = tmp_path / "Übung 1.toml"
    file.write_bytes(BUMPER.replace("Table one", "Rätsel €").replace("\n", newline).encode(encoding))
    assert load(file) == load(str(file)) == load(file.read_bytes()) == replace(load(BUMPER), title="Rätsel €")


@pytest.mark.parametrize(
    ("title", "code_page"),
    [
        ("Señor", "cp1252"),
        ("Größe", "cp1252"),
        ("Rätsel für Anfänger", "cp1252"),
        ("Снукер", "cp1251"),
        ("Моя игра", "cp1251"),
    ],
)
@pytest.mark.parametrize(
    "text",
    [BUMPER.replace("Table one", "@"), 'title = "@"', f'title = "@"\ngivens = "1{"." * 80}"\n', "No. @\n" + "." * 81],
)
@pytest.mark.filterwarnings("ignore:Only the data")
def test_a_title_is_not_garbled(text, title, code_page):
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16"):
        assert load(text.replace("@", title).encode(encoding)).title.removeprefix("No. ") == title


@pytest.mark.parametrize("title", ["Łódź", "Ωmega", "Rätsel €", "½ ° ×", "→ ↗", "数独"])  # noqa: RUF001
@pytest.mark.parametrize("name", ["snooker", "1" + "." * 80])
def test_a_saved_title_comes_back(name, title):
    assert load(replace(load(name), title=title).to_toml().encode()).title == title


@pytest.mark.parametrize(("title", "code_page"), [("£5", "cp1252"), ("Café à l'été", "cp1252"), ("Моя №1", "cp1251")])
@pytest.mark.parametrize("text", [BUMPER.replace("Table one", "@"), "No. @\n1" + "." * 80])
@pytest.mark.filterwarnings("ignore:Only the data")
def test_a_title_too_short_to_tell_its_code_page_is_safe_in_utf_8_and_never_harms_the_puzzle(text, title, code_page):
    text = text.replace("@", title)
    assert load(text.encode()).title.removeprefix("No. ") == title
    assert replace(load(text.encode(code_page)), title="") == replace(load(text), title="")


@pytest.mark.parametrize("text", [BUMPER, SNOOKER, LINES, *SWITCHED[:3]])
@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        str.upper,
        lambda text: text.replace("colour", "Color").replace("white_lines", "white-lines"),
        lambda text: re.sub(r"(C\d) R", r"\1, R", text),
        lambda text: re.sub(r'"(R\dC\d [R\dC ]*)"', lambda group: str(group[1].split()), text),
        lambda text: re.sub(r'(?<!")"([^"\n]+)"', "\u201c\\1\u201d", text).replace(" = ", "\xa0= "),
        lambda text: f"```toml\n{text}```\n",
    ],
)
def test_ways_of_typing(text, retype):
    puzzle, typed = load(text), load(retype(text))
    assert (typed.givens, typed.rules, typed.off) == (puzzle.givens, puzzle.rules, puzzle.off)


@pytest.mark.parametrize(
    "text",
    [
        respelt_arrows(WORDS.get),
        respelt_arrows(lambda way: WORDS[way].replace("-", ""), ", "),
        respelt_arrows(dict(zip(Direction, "↑↗→↘↓↙←↖", strict=True)).get, ""),
        BUMPER.replace('"NE E"', '["north east", "right"]'),
        BUMPER.replace('["R9C1 R8C1 R7C1 R6C1"]', '"R9C1 R8C1 R7C1 R6C1"'),
        BUMPER.replace('["R9C1 R8C1 R7C1 R6C1"]', '["R9C1", "R8C1", "R7C1", "R6C1"]'),
    ],
)
def test_arrows_and_lines(text):
    assert load(text) == load(BUMPER)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (BUMPER, "renban", "renbann", "'renbann' is unknown. Did you mean 'renban'"),
        (BUMPER, 'arrows = "NW"', 'arows = "NW"', "Did you mean 'arrows'"),
        (BUMPER, "format = 1", "format = 2\nlasers = 1", "format 2.*Upgrade"),
        (BUMPER, "format = 1", 'TITLE = "x"', "'TITLE' and 'title' are the same key"),
        (BUMPER, 'colour = "red"', 'colour = "red", color = "white"', "same key"),
        (BUMPER, "format = 1", 'title = "x"', "line 2.*each key once"),
        (BUMPER, 'R9C5"', "R9C5", "line 18"),
        (BUMPER, "holes =", 'entropic = ["R1C1 R1C2"]\nholes =', "'entropic' is under.*Move it above"),
        (BUMPER, "[bumper_pool]", "", r"'bumpers'.*under \[bumper_pool\]"),
        (BUMPER, "[bumper_pool]", "[snooker]\n[bumper_pool]", "both"),
        (BUMPER, ".7.......\n", "", "givens: .* has 72"),
        (BUMPER, ".7.......\n.", ".7........\n", "10 in row 1"),
        (BUMPER, '"R4C2"', '"R4C10"', "balls: 'R4C10' is not a cell"),
        (BUMPER, '"R4C2"', '"R1C1"', "R1C1 is off the table"),
        (BUMPER, '"R4C2"', '"R9C5"', "R9C5 is a hole"),
        (BUMPER, '"R4C2"', '"R4C4"', "two balls are on R4C4"),
        (BUMPER, '"red"', '"white"', "4 red and 6 white"),
        (BUMPER, '"red"', '"redd"', "Did you mean 'red'"),
        (BUMPER, 'colour = "red", ', "", "has no colour"),
        (BUMPER, '"NW"', '"E"', "E on R4C9 leaves the table"),
        (BUMPER, '"NW"', '"NNW"', "R4C9: 'NNW' is not an arrow"),
        (BUMPER, '"NW"', '"NW nw"', "NW is there twice"),
        (BUMPER, '"N E"', '"north east"', "one arrow or two"),
        (BUMPER, "R1C4 R1C6", "R1C4 R1C4", "bumpers: R1C4 is there twice"),
        (BUMPER, "holes =", "stop_on_start = 3\nholes =", "stop_on_start: 3"),
        (BUMPER, "R8C1 R7C1", "R7C1", "breaks from R9C1 to R7C1"),
        (SNOOKER, '"R5C5"', '"R5C2"', "blue is on the pocket"),
        (SNOOKER, 'pink = "R4C3", ', "", "pink is missing"),
        (SNOOKER, "pink", "pinc", "Did you mean 'pink'"),
        (SNOOKER, "R1C2 R9C8", "R1C2", "two opposite corners"),
        (SNOOKER, "format = 1", "givens = { R5C5 = 4 }", "R5C5 is 4, but the ball there is 5"),
        (LINES, "sum = 9", "sum = 9.5", "9.5 is not a whole number"),
        (LINES, "format = 1", 'off = ["renbam"]', "Did you mean 'renban'"),
        (LINES, '"poolkit"', "[1]", "author: .* is not text"),
    ],
)
def test_a_mistake_is_named(text, old, new, message):
    with pytest.raises(PuzzleError, match=message) as refusal:
        load(text.replace(old, new, 1))
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "empty"),
        (b" \n# nothing yet\n", "empty"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
        (None, "NoneType"),
        (BUMPER + "#" * 1_000_000, "1 MB"),
        (b"#" * 1_000_001, "1 MB"),
        ("renban = " + "[" * 5000, "nested"),
        ("a." * 5000 + "a = 1", "nested"),
        ("format = 0x" + "f" * 5000, "too long"),
        ("renban = [" + '"R1C1 R1C2",' * 501 + "]", "501.*500"),
        ('entropic = "' + "R1C1 R1C2 " * 101 + '"', "202.*200"),
    ],
    ids=range(11),
)
def test_what_is_no_puzzle_or_beyond_a_limit(source, message):
    with pytest.raises(PuzzleError, match=message):
        load(source)


def test_clashing_givens_load():
    assert load("55" + "." * 79).fixed == {Cell(1, 1): 5, Cell(1, 2): 5}


def test_shipped_names():
    assert {"bumper-pool", "snooker"} <= set(shipped.names())
    for name in shipped.names():
        puzzle = load(name)
        assert load(puzzle) is puzzle
        assert puzzle == load(name.upper().replace("-", "_")) == load(shipped.folder("data") / f"{name}.toml")


def test_a_wrong_name_gets_the_near_miss(tmp_path):
    (tmp_path / "monday.toml").write_text(LINES)
    with pytest.raises(PuzzleError, match="Did you mean 'snooker'"):
        load("snoker")
    with pytest.raises(PuzzleError, match=r"Did you mean 'monday\.toml'"):
        load(str(tmp_path / "mondy.toml"))
    with pytest.raises(PuzzleError, match="folder"):
        load(tmp_path)


def test_an_unknown_rule_is_not_written():
    @dataclass(frozen=True)
    class Thermometer(Rule):
        def clues(self):
            return ()

    class Whisper(Renban):
        pass

    for rule in (Thermometer(), Whisper(cells_of("R1C1 R1C2"))):
        for write in (Puzzle.to_toml, Puzzle.to_link):
            with pytest.raises(PuzzleError, match=type(rule).__name__):
                write(Puzzle(rules=(rule,)))


@pytest.mark.parametrize(
    ("rules", "missing"),
    [
        ((BumperPool(Table(), (Ball(Cell(4, 4), "red", ()),)),), "no arrows"),
        ((BumperPool(Table("", ""), ()),), "0 red and 0 white"),
        ((Snooker(cells_of("R1C2 R9C8"), cells_of("R1C2 R1C8"), (), ((Cell(3, 3),),)),), "there are 2"),
        ((Renban(cells_of("R1C1")), Renban(cells_of("R1C2")), Renban(())), "too short"),
    ],
)
def test_a_draft_is_saved_and_reopened(rules, missing):
    draft = Draft("5" + "0" * 80, rules, "Half done")
    assert load_draft(draft.to_toml()) == draft
    assert draft.scene().givens == {Cell(1, 1): 5}
    with pytest.raises(PuzzleError, match=missing):
        draft.puzzle()


def test_a_finished_draft_looks_like_its_puzzle():
    draft = load_draft(SNOOKER)
    assert draft.scene() == draft.puzzle().scene()
    assert any(isinstance(mark, Disc) for mark in draft.scene().marks)
    assert load_draft(load(SNOOKER)) == draft


def test_a_saved_file_has_ordinary_permissions_and_keeps_its_own(tmp_path):
    plain, saved = tmp_path / "plain", tmp_path / "saved"
    plain.write_bytes(b"")
    write_atomically(saved, b"one")
    assert saved.stat().st_mode == plain.stat().st_mode
    saved.chmod(0o640)
    mode = saved.stat().st_mode
    write_atomically(saved, b"two")
    assert (saved.read_bytes(), saved.stat().st_mode) == (b"two", mode)


def test_an_interrupted_save_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    file = tmp_path / "mine.toml"
    file.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(file, b"new")
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == b"old"
