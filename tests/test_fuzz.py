"""Whatever the readers are given, nothing but a one-line PuzzleError escapes."""

import re
import string
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_files import BUMPER, LINES, SNOOKER, SWITCHED
from test_files_grids import FORMS, GRID, block, ruled
from test_links import CLUES, SCL, deflated, fpuzzles_data, packed, penpa_text, scl, unpacked

from poolkit import Puzzle, PuzzleError, load
from poolkit.files import load_draft
from poolkit.writers import lzstring

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=200)

FILES = [BUMPER, SNOOKER, LINES, *SWITCHED]
TOKENS = [
    '""',
    "[]",
    "{}",
    "[[]]",
    "[1]",
    "[{}]",
    "{ a = 1 }",
    "-1",
    "nan",
    "true",
    "1979-05-27",
    '"R1C1"',
    '"R1C1 R1C1"',
]
SCRAPS = st.sampled_from([*TOKENS, *'\n\t,;|"[]{}=#.-0', "R5C5", "zO"]) | st.text(max_size=3)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "R1C1", "\ud800", "a\nb"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["cells", "lines", "value"]), inner),
    max_leaves=4,
)


def survives(source):
    try:
        draft = load_draft(source, partial=True)
        draft.scene()
        assert load_draft(draft.to_toml().encode()) == draft
        draft.puzzle()
    except PuzzleError as error:
        message = str(error)
    else:
        message = "loaded"
    assert len(message.splitlines()) == 1


@st.composite
def mangled(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(SCRAPS) + text[start + draw(st.integers(0, 6)) :]
    return text


@fuzz
@given(st.binary() | st.text().map(lambda text: text + "\n."))
def test_anything(source):
    survives(source)


@fuzz
@given(mangled([*FILES, block(","), block("\t"), ruled("--+--")]))
def test_mangled_files(text):
    survives(text)


@pytest.mark.parametrize("text", [SWITCHED[0], *SWITCHED[2:]], ids=range(3))
def test_any_value_of_any_key(text):
    for value in re.finditer(r'(?s)= (?=(""".*?"""|"[^"]*"|\[.*?\]|\{.*?\}|\w+))', text):
        for token in TOKENS:
            survives(text[: value.start(1)] + token + text[value.end(1) :])


@fuzz
@given(st.booleans(), st.data())
def test_mangled_fpuzzles(ours, data):
    root = node = unpacked(load(SWITCHED[3]).to_link()) if ours else deepcopy(fpuzzles_data(**CLUES))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and data.draw(st.booleans())):
            break
        node = node[key]
    node[key] = data.draw(JSON)
    survives(packed(root))


@fuzz
@given(mangled([penpa_text(), penpa_text(',zC:{"788,789":10}', 1)]))
def test_mangled_penpa(text):
    survives(deflated(text))


@fuzz
@given(mangled([SCL]))
def test_mangled_scl(text):
    survives(scl(text))


@fuzz
@given(mangled([form(GRID, [cell.replace(".", "238") for cell in GRID]) for form in FORMS.values()]))
def test_mangled_grids(text):
    survives(text.encode())


@fuzz
@given(mangled([packed(fpuzzles_data(**CLUES)), deflated(penpa_text())]))
def test_mangled_links(link):
    survives(link.encode())


@fuzz
@given(st.text(string.printable) | st.text("ab"))
def test_packing_loses_nothing(text):
    assert lzstring.decompress(lzstring.compress(text)) == text


@settings(fuzz, max_examples=60)
@given(st.text(), st.text())
def test_any_title_comes_back(title, source):
    puzzle = Puzzle(title=title, author=title[::-1], source=source)
    assert load(puzzle.to_toml().encode()) == load(puzzle.to_link()) == puzzle
