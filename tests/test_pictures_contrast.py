"""Every line and letter has a contrast of 3 to 1 with what is under it. A fill may get there by its outline."""

from collections import defaultdict
from functools import cache
from itertools import pairwise

import pytest
from matplotlib.path import Path
from test_pictures_look import bumper_scene, lines_scene, snooker_scene

import poolkit
from poolkit.pictures.drawable import own_marks
from poolkit.pictures.figure import drawing_of
from poolkit.pictures.layout import layout
from poolkit.pictures.scene import Area, Scene, Shade, Trail
from poolkit.pictures.scenery import BROAD
from poolkit.pictures.theme import THEMES, contrast
from poolkit.reasoning.legend import key

GROUNDS = ("frame", "cloth", "casing", "shade", "band", "grid")  # with no outline, these only lie under other things


@cache
def scenes():
    """The first beat of each kind in both flagships, and boards that have every sort of mark."""
    kinds = {}
    for name in ("bumper-pool", "snooker"):
        for beat in poolkit.guide(poolkit.load(name)):
            for part in (beat, *beat.chain[:1]):
                finding = getattr(part, "deductions", [part])[0].findings[0]
                kinds.setdefault((name, type(finding), bool(part.telling.insets)), part)
    return [*(part.scene() for part in kinds.values()), bumper_scene(), snooker_scene(), lines_scene(), key()]


def segments(shape):
    return [(complex(*start), complex(*end)) for line in shape["lines"] for start, end in pairwise(line)]


def samples(shape):
    if shape["kind"] == "path":
        every = segments(shape)
        return [start + (end - start) * 0.43 for start, end in every[:: 1 + len(every) // 20]]
    return [complex(shape["x"] + shape.get("r", 0), shape["y"])]


def is_casing(shape):
    return shape["role"] == "casing" or "casing" in shape


def colour_at(shape, at, thinnest):
    """What this shape paints there. A thin line, an edge or an arrowhead is only crossed, and is no ground."""
    if shape["role"] in ("pointer", "head") or (shape["role"] == "edge" and thinnest <= BROAD):
        return None
    if shape["kind"] == "text":
        return shape.get("stroke") if abs(complex(shape["x"], shape["y"]) - at) < 0.01 else None
    if shape["kind"] == "disc":
        return shape.get("fill") if abs(complex(shape["x"], shape["y"]) - at) < shape["r"] else None
    if "fill" in shape:
        return shape["fill"] if Path(shape["lines"][0]).contains_point((at.real, at.imag)) else None
    if shape["width"] <= thinnest or "dash" in shape or (shape["width"] <= BROAD and not is_casing(shape)):
        return None
    gaps = (abs(a + (b - a) * min(max(((at - a) / (b - a or 1)).real, 0), 1) - at) for a, b in segments(shape))
    return shape["stroke"] if min(gaps) < (shape["width"] - thinnest) / 2 else None


def squares(shape):
    """The unit squares that it might touch."""
    points = [point for line in shape.get("lines", ()) for point in line] or [(shape["x"], shape["y"])]
    xs, ys = (range(int(min(axis) - 0.5), int(max(axis) + 0.5) + 1) for axis in zip(*points, strict=True))
    return [(x, y) for x in xs for y in ys]


def faint(drawing, paper):
    below = defaultdict(list)
    for shape in drawing["shapes"]:
        inks = [shape[part] for part in ("stroke", "fill") if part in shape]
        halo = shape["kind"] == "text" and "fill" not in shape
        ground = is_casing(shape) or (shape["role"] in GROUNDS and "lines" in shape and "stroke" not in shape)
        thinnest = 0.1 if shape["kind"] == "text" else shape.get("width", 0)
        for at in () if halo or ground else samples(shape):
            painted = (colour_at(other, at, thinnest) for other in reversed(below[int(at.real), int(at.imag)]))
            under = next(filter(None, painted), paper)
            if all(len(ink) > 7 or contrast(ink, under) < 3 for ink in inks):
                yield shape["role"], shape["kind"], *inks, under
        for square in squares(shape):
            below[square].append(shape)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_line_and_letter_shows_on_what_is_under_it(theme):
    assert {fault for scene in scenes() for fault in faint(drawing_of(scene, theme), theme["paper"])} == set()


def test_the_check_notices_a_faint_line():
    drawing = layout(Scene(own_marks([Trail("R2C2 R2C5", colour="lightyellow")])), "light")
    assert ("trail", "path", "#ffffe0", "#ffffff") in faint(drawing, "#ffffff")


@pytest.mark.parametrize("theme", ["felt", "light", "dark", "plain"])
def test_a_named_colour_stays_that_colour(theme):
    table = Area(((0.5, 0.5), (0.5, 9.5), (9.5, 9.5), (9.5, 0.5)), "felt")
    shapes = layout(Scene((table, *own_marks([Shade("R5C5", "pink")]))), theme)["shapes"]
    assert [shape["fill"] for shape in shapes if shape["role"] == "shade" and "fill" in shape] == ["#ffc0cb"]
