"""The look of the board. To accept a new look, delete tests/baseline/*.png, run these tests, and view the new files."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter

import poolkit
from poolkit.bumper import Table
from poolkit.grid import CELLS, DIGITS, Candidate, Cell, cells_of
from poolkit.pictures.display import drawing_image, small_png
from poolkit.pictures.drawable import own_marks
from poolkit.pictures.lanes import in_lanes
from poolkit.pictures.layout import layout
from poolkit.pictures.scene import Area, Cage, Disc, Label, Ring, Scene, Shade, Stroke, Trail
from poolkit.pictures.theme import THEMES

HERE = Path(__file__).parent
C = Cell.of


def pencilled(case, marks, **changes):
    puzzle = poolkit.load(HERE / "cases" / case)
    pencil = {cell: tuple(d for d in DIGITS if (d + cell.row * cell.column) % 4) for cell in CELLS}
    return Scene(puzzle.scenery + own_marks(marks), puzzle.fixed, pencil=pencil, **changes)


def bumper_scene():
    shots = [Table().trace("R4C3", "E", aim, length)[0] for aim, length in (("centre", 5), ("left", 6), ("right", 4))]
    shades = [Shade("R4C3", "focus"), Shade("R8C2 R8C3 R7C3"), Shade("R3C8", "blocker"), Label("R4C5", "3.4.1")]
    rings = [Ring("R3C8", 8, "blocker"), Ring("R7C7", 4, "focus"), Ring("R2C7", 1, "focus"), Ring("R2C7", 5)]
    struck = (Candidate(C("R4C3"), 7), Candidate(C("R2C7"), 9))
    return pencilled("bumper-002-medium.toml", shots + shades + rings, digits={C("R7C7"): 4}, struck=struck)


def snooker_scene():
    trails = [
        Trail("R7C2 R4C5 R1C8", "pot"),
        Trail("R7C2 R8C2 R8C3 R8C4 R8C5", "route"),
        Trail("R3C3 R3C6", closed=True),
    ]
    return pencilled("snooker-002-medium.toml", [*trails, Label("R7C2", "1st"), Label("R7C2", "H")])


def lines_scene():
    lines = Stroke(cells_of("R1C1 R2C2 R2C5"), "renban", 0.26), Stroke(cells_of("R4C1 R4C4 R6C6"), "entropic", 0.26)
    return Scene((*lines, Cage(cells_of("R7C7 R7C8 R8C8"), "17")), {C("R2C2"): 3}, {C("R4C4"): 3}, {C("R7C7"): DIGITS})


def board_image(scene, theme, pixels):
    return drawing_image(layout(scene, theme), theme, pixels / 10)


def differ(one, other, blur=2):
    """Blurring forgives a pixel's shift, as between versions of matplotlib, but not a mark that has come or gone."""
    blurred = (image.convert("RGB").filter(ImageFilter.GaussianBlur(blur)) for image in (one, other))
    return np.asarray(ImageChops.difference(*blurred)).max() > 45


def grey(*marks, **scene):
    return board_image(Scene(own_marks(marks), **scene), "greyscale", 900)


@pytest.mark.parametrize(
    ("scene", "theme"), [*((bumper_scene, theme) for theme in THEMES), (snooker_scene, "felt"), (lines_scene, "light")]
)
def test_the_look_is_unchanged(scene, theme):
    image, baseline = board_image(scene(), theme, 540), HERE / "baseline" / f"{scene.__name__[:-6]}-{theme}.png"
    if not baseline.exists():
        baseline.write_bytes(small_png(image))
        pytest.fail(f"{baseline.name} was missing and has been made: look at it, then run again")
    assert not differ(image, Image.open(baseline))


def test_the_comparison_notices_one_lost_mark():
    scene = bumper_scene()
    for changed in (replace(scene, struck=scene.struck[:1]), replace(scene, marks=scene.marks[:-1])):
        assert differ(board_image(scene, "felt", 540), board_image(changed, "felt", 540))


@pytest.mark.parametrize(
    "kinds",
    [
        [Shade("R5C5", tone) for tone in ("focus", "evidence", "blocker")],
        [Ring("R5C5", 5, tone) for tone in ("focus", "evidence", "blocker")],
        [Disc("R5C5", ink) for ink in ("red", "white", "bumper", "hole", "yellow", "green", "brown", "blue", "pink")],
        [Trail("R2C2 R2C8", style) for style in ("centre", "left", "right", "route", "pot")],
        [Trail("R2C2 R2C8", closed=closed) for closed in (False, True)],
        [Stroke(cells_of("R2C2 R2C8"), ink, 0.26) for ink in ("renban", "entropic", "white line")],
    ],
    ids=["shades", "rings", "discs", "trails", "closed", "lines"],
)
def test_nothing_is_told_by_colour_alone(kinds):
    images = {mark: grey(mark, givens={C("R5C5"): 5}).crop((0, 0, 900, 850)) for mark in kinds}  # less the key
    assert [pair for pair in combinations(kinds, 2) if not differ(*map(images.get, pair), blur=0.7)] == []


def test_a_given_looks_unlike_a_placed_digit():
    assert differ(grey(givens={C("R5C5"): 5}), grey(digits={C("R5C5"): 5}))


def test_greyscale_has_no_colour_even_in_a_users_inks():
    own = Area(((1, 1), (1, 3), (3, 3)), "tab:orange"), Disc(C("R9C9"), "no such ink")
    scene = bumper_scene()
    pixels = np.asarray(board_image(replace(scene, marks=scene.marks + own), "greyscale", 300))
    assert (pixels.min(axis=2) == pixels.max(axis=2)).all()


def test_a_ring_on_an_absent_digit_draws_nothing():
    assert grey(Ring("R5C5", 4), pencil={C("R5C5"): (1, 2)}) == grey(pencil={C("R5C5"): (1, 2)})


def test_the_cells_lie_half_a_cell_inside_the_box():
    lit, plain = (board_image(Scene(m), "felt", 400) for m in ((Shade(cells_of("R1C1 R9C9")),), ()))
    edges = ImageChops.difference(lit, plain).getbbox()
    assert edges == pytest.approx([20, 20, 380, 380], abs=1)


def test_a_path_that_doubles_back_takes_two_lanes():
    ((out, back),) = in_lanes(own_marks([Trail("R4C6 R4C5 R4C6")]))
    assert abs(out.end - back.start) > 0.2


def test_routes_that_overlap_share_a_line_unless_one_is_closed():
    routes = [Trail("R4C2 R4C5", "route"), Trail("R4C3 R4C6", "route"), Trail("R4C1 R4C7", "route", closed=True)]
    one, other, closed = (moves[0].start.imag for moves in in_lanes(own_marks(routes)))
    assert one == other != closed


def test_shots_share_a_line_until_the_first_hit_parts_their_aims():
    path = "R4C7 R4C6 R4C5 R5C5"
    trails = [Trail("R4C7 R4C6", "centre"), Trail(path, "centre"), Trail(path, "left")]
    short, long, left = in_lanes(own_marks(trails))
    assert short[0] == long[0] == left[0]
    assert left[-1].start.real > long[-1].start.real  # heading south, the shooter's left is east


def test_the_steps_of_a_white_line_show_no_joint():
    steps = (Stroke(cells_of(step), "white line", 0.14) for step in ("R3C3 R3C4", "R3C4 R3C5"))
    roles = [shape["role"] for shape in layout(Scene(tuple(steps)))["shapes"] if shape["role"] in ("casing", "line")]
    assert roles == ["casing", "casing", "line", "line"]  # both edges lie under both lines
