"""The picture is the proof: every case is drawn, and what is written stays on the board."""

from itertools import pairwise

import pytest
from known import guide_of
from test_guides import parts

from poolkit.bumper import Aim, BumperPool
from poolkit.grid import Cell
from poolkit.pictures.layout import asides, layout, together
from poolkit.pictures.scene import Dot, Stop, Strip, Stroke, Trail

BUMPERS = ["bumper-pool", "bumper-002-medium", "bumper-005-medium"]
SNOOKERS = ["snooker", "snooker-002-medium", "snooker-001-hard"]


def pictured(name):
    return [part for beat in guide_of(name) for part in parts(beat)]


def marks_of(scene, kind):
    boards = [scene.marks, *(inset.marks for inset in scene.insets)]
    return [mark for marks in boards for mark in marks if isinstance(mark, kind)]


@pytest.mark.parametrize("name", BUMPERS)
def test_a_digit_that_an_arrow_rules_out_has_every_aim_and_fork_drawn(name):
    table, tried = guide_of(name).puzzle.rule(BumperPool).table, 0
    for beat in guide_of(name):
        step = beat.deductions[0]
        if step.rule != "bumper.shot":
            continue
        _, ball, way = step.cites[0].split()
        drawn = {move for trail in marks_of(beat.scene(), Trail) for move in pairwise(trail.cells)}
        stops = {(stop.cell, stop.works) for stop in marks_of(beat.scene(), Stop)}
        for digit in set(step.before.digits(ball)) - set(step.after.digits(ball)):
            for shot in (shot for aim in Aim for shot in table.trace(ball, way, aim, digit)):
                tried += 1
                assert set(pairwise((shot.start, *shot.path))) <= drawn
                assert not shot.legal or (shot.end, False) in stops
    assert tried > 20


@pytest.mark.parametrize("name", BUMPERS)
def test_each_count_lies_wholly_inside_its_cell(name):
    shapes = [shape for part in pictured(name) for shape in layout(part.scene())["shapes"]]
    counts = [shape for shape in shapes if (shape["role"], shape["kind"]) == ("count", "disc")]
    assert counts
    for count in counts:
        row, column = Cell.of(count["cell"])
        assert max(abs(count["x"] - column), abs(count["y"] - row)) + count["r"] <= 0.5


def test_a_strip_has_each_of_the_balls_digits_and_the_reason_for_each_that_goes():
    beat = next(beat for beat in guide_of("bumper-pool") if beat.title == "the south-east arrow on R6C6")
    [strip] = beat.scene().jottings
    assert isinstance(strip, Strip)
    assert strip.rows == (("1 2 3 4", "5 6", "7 9"), ("", "own box", "another ball"))
    assert strip.struck == ((0, 1), (0, 2))


@pytest.mark.parametrize("name", BUMPERS + SNOOKERS)
def test_a_picture_has_at_most_four_boards_and_is_no_wider_than_one(name):
    for scene in (part.scene() for part in pictured(name)):
        assert len(scene.insets) <= 3
        assert all(inset.board for inset in scene.insets)
        if scene.insets or scene.jottings:
            assert together(layout(scene), asides(scene), beside=False)["box"][2] == pytest.approx(10, abs=0.01)


@pytest.mark.parametrize("name", SNOOKERS)
def test_what_is_noted_stays_in_every_later_picture(name):
    steps, eights = set(), set()
    for beat in guide_of(name):
        scene = beat.scene()
        lines = [trail.cells for trail in scene.marks if isinstance(trail, Trail) and trail.style == "route"]
        lines += [stroke.points for stroke in scene.marks if isinstance(stroke, Stroke) and stroke.ink != "rail"]
        drawn = {frozenset(step) for line in lines for step in pairwise(line)}
        ringed = {(dot.cell, dot.tag) for dot in scene.marks if isinstance(dot, Dot) and dot.sure}
        assert steps <= drawn
        assert eights <= ringed
        steps, eights = drawn, ringed
    assert len(eights) == 7


def test_an_either_way_has_a_board_for_each_case():
    beat = next(beat for beat in guide_of("bumper-pool") if beat.kind == "either-way")
    boards = [inset.board for inset in beat.scene().insets]
    assert len(boards) == len(beat.chain) > 1
    assert all(
        board.supposed == dict(case.placed) | board.supposed for board, case in zip(boards, beat.chain, strict=True)
    )
