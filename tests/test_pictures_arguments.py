"""A step's picture draws its argument and little else, and nothing in it is hidden or cut off."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

import poolkit
from poolkit.files.shipped import names
from poolkit.grid import Cell
from poolkit.pictures.drawable import own_marks
from poolkit.pictures.layout import asides, layout, together
from poolkit.pictures.scene import Inset, Jotting, Label, Scene, Trail


@cache
def walk_of(name):
    return poolkit.explain(poolkit.load(name))


def having(drawing, role, kind="text"):
    found = (shape for shape in drawing["shapes"] if (shape["role"], shape["kind"]) == (role, kind))
    return [shape for shape in found if kind != "text" or "fill" in shape]  # not the halo under a digit


def faults(drawing):
    """Texts that overlap or leave the drawing."""
    boxes = [
        (text, text["x"] - text["span"] / 2, text["y"] - 0.365 * text["size"], text["span"], 0.73 * text["size"])
        for text in drawing["shapes"]
        if text["kind"] == "text" and "fill" in text
    ]
    left, top, wide, high = drawing["box"]
    for text, x, y, w, h in boxes:
        if x < left or y < top or x + w > left + wide or y + h > top + high:
            yield "clipped", text
    for (one, x, y, w, h), (other, x2, y2, w2, h2) in combinations(boxes, 2):
        if x2 < x + w - 0.01 and x < x2 + w2 - 0.01 and y2 < y + h - 0.01 and y < y2 + h2 - 0.01:
            yield "overlap", one, other


@pytest.mark.parametrize("name", names())
def test_no_label_overlaps_another_or_is_clipped(name):
    walk, guide = walk_of(name), poolkit.guide(poolkit.load(name))
    parts = [walk.puzzle, walk, *(part for step in (*walk[1:], *guide) for part in (step, *step.chain))]
    for scene in (part.scene() for part in parts):
        for drawing in (layout(scene), *asides(scene)):
            assert list(faults(drawing)) == [], scene.title


def test_the_check_notices_both_faults():
    crowd = layout(Scene(own_marks([Label("R5C5", f"label {n}") for n in range(30)])))
    assert "overlap" in {fault[0] for fault in faults(crowd)}
    assert "clipped" in {fault[0] for fault in faults(layout(Scene()) | {"box": [1, 1, 5, 5]})}


@pytest.mark.parametrize("name", ["bumper-pool", "snooker"])
def test_a_step_shows_few_pencil_marks_and_few_paths_on_a_board(name):
    counts = []
    for scene in (step.scene() for step in walk_of(name)[1:]):
        board = layout(scene)
        counts.append(len(having(board, "pencil") + having(board, "struck")))
        trails = [mark for mark in scene.marks if isinstance(mark, Trail) and mark.colour != "inked"]
        assert sum(trail.style not in ("pot", "arrow") and not trail.closed for trail in trails) <= 6
    assert sorted(counts)[len(counts) // 2] <= 60  # of some 500
    assert max(counts) <= 250


@pytest.mark.parametrize("name", names())
def test_no_sentence_is_long(name):
    assert max(len(part.text.split()) for step in walk_of(name) for part in (step, *step.chain)) <= 60


def test_a_shot_that_needs_english_says_so():
    step = next(step for step in walk_of("bumper-pool") if step.rule == "bumper.last-shot" and "R7C5" in step.text)
    assert "right English" in step.text
    assert "3.4" in step.clauses


def test_no_pot_that_stays_alive_is_crossed_out():
    for step in walk_of("snooker"):
        gone = {(pot.cue, pot.ball, pot.pocket) for pot in step.closed if hasattr(pot, "cue")}
        assert {m.cells for m in step.marks if isinstance(m, Trail) and m.closed and m.style == "pot"} <= gone


def test_only_a_what_ifs_own_digits_look_supposed():
    step = next(step for name in names() for step in walk_of(name) if step.kind == "what-if")
    last = step.chain[-1]
    supposed = {shape["cell"] for shape in having(layout(last.scene()), "supposed")}
    assert supposed == {str(cell) for cell in last.before.grid.keys() - step.before.grid.keys()} != set()


def test_pencil_chooses_the_marks():
    scene = next(step for step in walk_of("snooker") if step.rule == "sudoku.naked-single").scene()

    def shown(pencil):
        board = layout(scene, pencil=pencil)
        return [shape["digit"] for role in ("pencil", "struck") for shape in having(board, role)]

    assert len(shown(True)) == sum(map(len, scene.pencil.values()))
    assert shown([8]) == [8] * sum(8 in digits for digits in scene.pencil.values())
    assert shown(False) == []
    assert len(shown(None)) < len(shown(True)) / 4


def test_pencil_marks_step_aside_for_a_line():
    scene = Scene(own_marks([Trail("R5C4 R5C6", "centre")]), pencil={Cell(5, 5): tuple(range(1, 10))})
    marks = having(layout(scene), "pencil")
    assert len(marks) == 9
    assert all(abs(mark["y"] - 5) - 0.365 * mark["size"] > 0.05 for mark in marks)


@pytest.mark.parametrize("crop", [None, "R3C3"])
def test_a_label_never_vanishes(crop):
    scene = poolkit.load("bumper-pool").scene()  # R3C3 has a north arrow
    labelled = replace(scene, marks=scene.marks + own_marks([Label("R3C3", "N"), Label("R3C3", "a longer label")]))
    drawing = layout(labelled, crop=crop)
    assert [shape["text"] for shape in having(drawing, "label")] == ["N", "a longer label"]
    assert list(faults(drawing)) == []


def test_a_crop_cuts_what_lies_outside():
    drawing = layout(walk_of("snooker").scene(), crop="R3C3 R5C6")
    points = [point for shape in drawing["shapes"] for line in shape.get("lines", ()) for point in line]
    assert all(2 <= x <= 7 and 2 <= y <= 6 for x, y in points)
    assert len({shape["cell"] for shape in having(drawing, "digit") + having(drawing, "given")}) == 12


@pytest.mark.parametrize("beside", [True, False])
def test_odd_tables_and_many_cases_fit_together(beside):
    tables = Jotting("", ()), Jotting("W" * 60, (("a",), ("long words " * 9, "", "c")), ((1, 0),))
    scene = Scene(insets=tuple(Inset("A case " * n, (), "no " * n, n == 1) for n in range(11)), jottings=tables)
    assert list(faults(together(layout(scene), asides(scene), beside))) == []


def test_layout_is_json_and_needs_no_matplotlib():
    script = (
        "import json, sys; from poolkit.bumper import Table; from poolkit.pictures.layout import layout\n"
        "print(json.dumps(layout(Table().trace('R4C7', 'W', 'left', 3)[0].scene())))\n"
        "sys.exit('matplotlib' in sys.modules)"
    )
    drawing = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    [trail] = having(drawing, "trail", "path")
    assert (trail["trail"], trail["stops"]) == ("left R4C7 R4C6 R4C5 R5C6", [[7, 4], [6, 4], [5, 4], [6, 5]])
