"""Share links. The foreign ones are built here, from the formats' descriptions."""

import base64
import json
import re
import zlib
from dataclasses import replace
from itertools import pairwise
from urllib.parse import quote, unquote

import pytest
from known import CASES
from test_files import BUMPER, LINES, SNOOKER, SWITCHED

from poolkit import Puzzle, PuzzleError, load
from poolkit.files import load_draft
from poolkit.files.scl import as_json
from poolkit.grid import BOXES, Cell, cells_of
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.writers import lzstring

pytestmark = pytest.mark.filterwarnings("error")

CLUES = {
    "renban": [{"lines": [["R2C1", "R2C2"]]}],
    "entropicline": [{"lines": [["R3C1", "R3C2", "R3C3"]]}],
    "line": [{"lines": [["R2C2", "R2C1"]]}, {"lines": [["R3C1", "R3C2", "R3C3"]], "fromConstraint": "Entropic Line"}],
    "killercage": [{"cells": ["R4C1", "R4C2"], "value": "15"}, {"cells": ["R5C1", "R5C2"]}],
}
SCL = (
    r"""{cs:50,ca:[{v:'title: Tom\'s "tea"'},{v:'author: me'},{ce:[[3,0],[3,1]],v:15,unique:t,c1:#0}],"""
    f"ce:[[{{v:5}},,,,,,,,]{',[,,,,,,,,]' * 8}],re:{[[[r - 1, c - 1] for r, c in box.cells] for box in BOXES]}}}"
)


def fpuzzles_data(square=None, **keys):
    grid = [[{} for _ in range(9)] for _ in range(9)]
    grid[0][:3] = [{"value": 5, "given": True}, {"value": 6}, square or {}]
    return {"size": 9, "title": "Tea ☕", "grid": grid, **keys}


def packed(data):
    return "https://f-puzzles.com/?load=" + lzstring.compress(json.dumps(data))


def scl(text):
    return "https://sudokupad.app/scl" + lzstring.compress(text)


def unpacked(link):
    return json.loads(lzstring.decompress(unquote(link.removeprefix("https://sudokupad.app/fpuzzles"))))


def penpa_text(layer="", margin=0, rules="", kind="sudoku"):
    width = 13 + margin

    def index(row, column):
        return (row + 1 + margin) * width + column + 1 + margin

    ends = [[index(line, n) for n in range(10)] for line in (3, 6)]
    ends += [[index(n, line) for n in range(10)] for line in (3, 6)]
    edges = ",".join(f'"{width**2 + a},{width**2 + b}":2' for line in ends for a, b in pairwise(line))
    cells = [0] + [index(row, column) for row in range(1, 10) for column in range(1, 10)]
    return "\n".join(
        [
            f"{kind},{9 + margin},{9 + margin},38,0,1,1,380,380,84,84,0,0,0,0,Title: A%2C zZoo,Author: me,,{rules},OFF",
            f"[{margin},0,{margin},0]",
            "{}",
            f'{{zR:{{z_:[]}},zN:{{"{index(1, 1)}":["5",1,"1","U"]}},zE:{{{edges}}},z6:[[{index(4, 1)},{index(4, 2)}]],'
            f'z1:{{"{4 * (width**2 + index(4, 1))}":[" 15",1]}},zT:[]{layer}}}',
            f'{{zN:{{"{index(1, 2)}":["6",2,"1"]}}}}',
            str([b - a for a, b in pairwise(cells)]),
        ]
    )


def deflated(text):
    data = base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()
    return f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={data.rstrip('=')}&a=answer"


def test_the_packing_is_lz_strings():
    assert lzstring.compress("Hello, world") == "BIUwNmD2A0AEDukBOYAmQ==="
    assert lzstring.decompress("BIUwNmD2A0AEDukBOYAmQ===") == "Hello, world"


@pytest.mark.parametrize(
    "dress",
    [
        lambda data: f"https://www.f-puzzles.com/?load={data}",
        lambda data: f"f-puzzles.com/?load={data.replace('+', ' ')}",
        lambda data: f"<https://sudokupad.app/fpuzzles{quote(data, safe='')}?setting-nogrid=1>\n",
        lambda data: f"https://sudokupad.app/sudoku/fpuz{data[:70]}\n{data[70:]}",
        lambda data: f"https://example.org/play/?puzzleid=fpuzzles{quote(data)}",
        lambda data: f"https://sudokupad.app/fpuzzles{data}".encode("utf-16"),
        lambda data: f"play.example.org/?puzzleid=fpuzzles{data}",
        lambda data: data,
        lambda data: json.dumps(json.loads(lzstring.decompress(data)), indent=1),
    ],
)
def test_fpuzzles(dress):
    puzzle = load(dress(packed(fpuzzles_data(**CLUES, solution=[1] * 81, arrow=[])).partition("=")[2]))
    assert (puzzle.title, puzzle.fixed) == ("Tea ☕", {Cell(1, 1): 5})
    assert puzzle.rules == (
        Entropic(cells_of("R3C1 R3C2 R3C3")),
        Killer(cells_of("R4C1 R4C2"), 15),
        Killer(cells_of("R5C1 R5C2")),
        Renban(cells_of("R2C1 R2C2")),
    )


@pytest.mark.parametrize("margin", [0, 1])
def test_penpa(margin):
    puzzle = load(deflated(penpa_text(margin=margin)).removeprefix("https://"))
    assert (puzzle.title, puzzle.author, puzzle.fixed) == ("A, zoo", "me", {Cell(1, 1): 5})
    assert puzzle.rules == (Killer(cells_of("R4C1 R4C2"), 15),)


@pytest.mark.parametrize(
    ("link", "named"),
    [
        (packed(fpuzzles_data(antiknight=True)), "antiknight"),
        (packed(fpuzzles_data(thermometer=[{"lines": [["R1C1", "R1C2"]]}])), "thermometer"),
        (packed(fpuzzles_data(line=CLUES["line"])), "line drawings"),
        (packed(fpuzzles_data(killercage=[{"cells": ["R1C1"], "value": "<7"}])), "<7"),
        (packed(fpuzzles_data(renban=[{"lines": [["R0C1", "R1C1"]]}])), "R0C1"),
        (packed(fpuzzles_data({"region": 4})), "regions"),
        (packed(fpuzzles_data({"region": None})), "regions"),
        (packed(fpuzzles_data({"value": "A", "given": True})), "'A' in R1C3"),
        (scl(SCL.replace("cs:50", "l:[{wp:[[0.5,0.5],[1.5,.5]],c:F067F0}]")), "drawn lines"),
        (scl(SCL.replace("unique:t", "unique:f")), "cage drawings"),
        (scl(SCL.replace("[[0, 0], ", "[")), "regions"),
        (scl(SCL.replace("cs:50", "metadata:{antiking:t}")), "antiking"),
        (packed(fpuzzles_data({"c": "#FF0000"})), "cell colours"),
        (packed(fpuzzles_data({"givenPencilMarks": [1, 2]})), "pencil marks"),
        (deflated(penpa_text(",z3:[[28,29]]")), "arrows"),
        (deflated(penpa_text(',zL:{"28,29":3}')), "lines"),
        (deflated(penpa_text(',zC:{"788,789":10}')), "cage outlines"),
        (deflated(penpa_text().replace("zN:{", 'zN:{"15":["9",1,"1"],', 1)), "outside the grid"),
        (deflated(penpa_text().replace("z1:{", 'z1:{"789":["9",1],')), "corner numbers"),
        (deflated(penpa_text().replace("zE:{", 'zE:{"183,197":12,')), "diagonals"),
        (deflated(penpa_text().replace('"222,223":2,', "")), "box borders"),
        (deflated(penpa_text(rules="Normal rules apply.%2DAnti-king.")), "Anti-king"),
    ],
    ids=range(22),
)
def test_what_is_not_understood_is_refused_or_warned_of(link, named):
    with pytest.raises(PuzzleError, match=named):
        load(link)
    with pytest.warns(UserWarning, match=named) as caught:
        assert load(link, partial=True).fixed == {Cell(1, 1): 5}
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "text",
    [
        "Standard sudoku rules apply.",
        "Digits in a cage cannot repeat and must add up to the small clue in its top-left corner.",
        Renban("R1C1 R1C2").in_words(),
    ],
)
def test_a_stock_sentence_needs_no_warning(text):
    assert len(load(packed(fpuzzles_data(**CLUES, ruleset=text))).rules) == 4


@pytest.mark.parametrize(
    "text",
    [
        "Each marked line holds consecutive digits in any order, with no repeats, and may step diagonally.",
        "Normal sudoku rules don't apply.",
        "Digits may repeat in a cage.",
        "Each cage has a different total.",
        "Happy birthday!",
    ],
)
def test_any_other_sentence_is_quoted_whole(text):
    with pytest.warns(UserWarning, match=f"add no rule: {re.escape(repr(text))}.$"):
        assert len(load(packed(fpuzzles_data(**CLUES, ruleset=f"Normal sudoku rules apply. {text}"))).rules) == 4


@pytest.mark.parametrize(
    "text",
    ["Cells a knight's move apart differ.", "Thermos rise.", "Ziffern im Springerabstand sind verschieden."],
)
def test_a_variant_that_lives_only_in_the_text(text):
    with pytest.raises(PuzzleError, match=text[:12]):
        load(packed(fpuzzles_data(**CLUES, ruleset=f"Normal sudoku rules apply. {text}")))


@pytest.mark.parametrize(
    "link",
    [
        scl(SCL),
        scl(json.dumps(json.loads(as_json(SCL)))).replace("/scl", "/ctc"),
        json.dumps(json.loads(as_json(SCL))),
    ],
    ids=["short", "ctc", "raw"],
)
def test_scl(link):
    assert load(link) == Puzzle("5" + "." * 80, [Killer("R4C1 R4C2", 15)], 'Tom\'s "tea"', "me")


@pytest.mark.parametrize("key", ["cage", "killercage"])
@pytest.mark.parametrize("hidden", [{}, {"cells": []}, {"cells": ["R1C1"], "outlineC": "#00000000"}])
def test_a_cage_of_metadata(key, hidden):
    puzzle = load(packed(fpuzzles_data(**{key: [hidden | {"value": text} for text in ("author: me", "solution: 1")]})))
    assert (puzzle.author, puzzle.rules) == ("me", ())
    with pytest.raises(PuzzleError, match="antiknight"):
        load(packed(fpuzzles_data(**{key: [hidden | {"value": "antiknight: true"}]})))


def test_a_drawn_table_leads_to_the_editor(tmp_path):
    puzzle, file = load(BUMPER), tmp_path / "link.txt"
    data = unpacked(puzzle.to_link())
    del data["poolkit"]
    file.write_text(packed(data))
    with pytest.raises(PuzzleError, match="circle drawings") as refused:
        load(file)
    names = {}
    exec(str(refused.value).rpartition("notebook: ")[2].replace("; ", "; editor = "), names)
    assert (names["editor"].draft.givens, names["editor"].draft.rules) == (puzzle.givens, (puzzle.rule(Renban),))
    assert "Left out: " in names["editor"].text


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("https://f-puzzles.com/?id=abcd1234", "short link"),
        ("https://tinyurl.com/abcd1234", "short link"),
        ("https://sudokupad.app/scl4xq9zk1", "short link"),
        ("https://sudokupad.app/sclN4SwJgXA5Azg", "cut short"),
        ("https://sudokupad.app/scfN4SwJgXA5Azg", "scf link.*ask the setter"),
        ("sudokumaker.app/?puzzle=N4IgZg9g", "SudokuMaker.*export"),
        (scl("{ce:[[,,,],[,,,],[,,,],[,,,]]}"), "size 4"),
        (packed(fpuzzles_data(size=6)), "size 6"),
        (packed(fpuzzles_data(grid=[])), "damaged"),
        (packed(fpuzzles_data())[:-20], "cut short"),
        (deflated(penpa_text())[:-30], "cut short"),
        (deflated(penpa_text(kind="hex")), "'hex'"),
        (deflated("a" * 1_000_001), "1 MB"),
        (packed("a" * 1_000_001), "1 MB"),
        ("https://f-puzzles.com/?load=" + lzstring.compress("[" * 5000), "nested"),
    ],
    ids=range(15),
)
def test_a_link_that_cannot_be_read(link, message):
    with pytest.raises(PuzzleError, match=message):
        load(link, partial=True)


KILLER_CODE = (CASES / "killer-code.txt").read_text().strip()
MAKER = {"formatVersion": "1.5.0", "puzzle": {"name": "Own", "cells": [{"given": True, "value": 1}, *[{}] * 80]}}
MAKER_DATA = lzstring.compress(json.dumps(MAKER, separators=(",", ":"))).replace("/", "-").rstrip("=")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (KILLER_CODE, "killer code"),
        (KILLER_CODE.replace("::", ":d:"), "killer code"),
        (f"Assassin 12\n{KILLER_CODE[:90]}\n{KILLER_CODE[90:]}\n", "killer code"),
        (f"Code: {KILLER_CODE}", "killer code"),
        (MAKER_DATA, "SudokuMaker.*export"),
        (MAKER_DATA[:40], "SudokuMaker.*export"),
        (f"puzzle={MAKER_DATA}", "SudokuMaker.*export"),
        (f"?puzzle={MAKER_DATA}", "SudokuMaker.*export"),
        (json.dumps(MAKER, indent=2), "SudokuMaker.*export"),
    ],
    ids=range(9),
)
def test_a_format_that_is_not_read_is_named_whether_pasted_or_saved(text, name, tmp_path):
    file = tmp_path / "puzzle.txt"
    file.write_text(text)
    for source in (text, file):
        with pytest.raises(PuzzleError, match=name):
            load(source, partial=True)


@pytest.mark.parametrize("source", [KILLER_CODE, f"https://sudokumaker.app/?puzzle={MAKER_DATA}"], ids=range(2))
def test_a_file_may_give_such_a_format_as_its_source(source):
    assert load(f'source = "{source}"').source == source


@pytest.mark.parametrize("text", [BUMPER, SNOOKER, LINES, *SWITCHED], ids=range(7))
def test_our_links_come_back_whole(text):
    puzzle = replace(load(text), title=' "Tea"\r\n🎱 ', source="a\\b")
    assert load(puzzle.to_link()) == puzzle
    assert load_draft(puzzle.to_link()) == load_draft(puzzle)


def test_our_links_draw_the_table_and_state_the_rules():
    data = unpacked(load(BUMPER).to_link())
    assert sum("c" in square for row in data["grid"] for square in row) == 69
    assert (len(data["circle"]), len(data["text"])) == (10 + 12 + 2, 24)
    assert [["R1C7", "R2C8", "R3C9"]] in [line["lines"] for line in data["line"]]
    assert (data["grid"][4][4]["c"], data["line"][-1]["fromConstraint"]) == ("#B0FFB0", "Renban")
    assert "Zombie Hunter" in data["ruleset"]
    assert "may not stop" in unpacked(load(SWITCHED[0]).to_link())["ruleset"]
    data = unpacked(load(SWITCHED[2]).to_link())
    assert data["grid"][4][4]["value"] == 5
    assert len(data["cage"]) == 6
    assert "Tobias Brixner" in data["ruleset"]
    assert "exactly three" in data["ruleset"]


def test_an_edit_that_we_understand_is_taken():
    data = unpacked(load(SNOOKER).to_link()) | {"title": "Mine", "killercage": CLUES["killercage"][:1]}
    data["grid"][0][0] = {"value": 9, "given": True}
    before = load(SNOOKER)
    rules = (*before.rules, Killer(cells_of("R4C1 R4C2"), 15))
    assert load(packed(data)) == replace(before, title="Mine", givens="9" + "." * 80, rules=rules)


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (lambda data: data.update(thermometer=[{"lines": [["R1C1", "R1C2"]]}]), "thermometer"),
        (lambda data: data["circle"].pop(), "changes to the table"),
        (lambda data: data["circle"].append({"cells": ["R2C2"]}), "circle drawings"),
        (lambda data: data["grid"][4][4].update(value=1), "changes to the table"),
        (lambda data: data.update(ruleset=data["ruleset"].replace("twice", "once")), "changes to the table"),
        (lambda data: data.update(ruleset=data["ruleset"] + "\nAnti-king."), "Anti-king"),
        (lambda data: data.pop("poolkit"), "circle drawings"),
    ],
)
def test_any_other_edit_is_refused(edit, named):
    data = unpacked(load(SNOOKER).to_link())
    edit(data)
    with pytest.raises(PuzzleError, match=named):
        load(packed(data))
