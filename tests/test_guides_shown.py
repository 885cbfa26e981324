"""The picture is the proof: every case is drawn, and what is written stays on the board."""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from known import ANSWERS, guide_of, walk_of
from test_guides import parts

from poolkit import Step
from poolkit.bumper import Aim, BumperPool
from poolkit.bumper.reasons.arrows import NoShot, Shooting
from poolkit.bumper.reasons.ball_set import BallWith
from poolkit.grid import Cell, cells_of
from poolkit.pictures.canvas import place
from poolkit.pictures.cards import rivals_window
from poolkit.pictures.drawable import pencilled
from poolkit.pictures.layout import abreast, asides, has_rivals, layout, rivals, together
from poolkit.pictures.scene import Band, Dot, Label, Ring, Shade, Stop, Stroke, Trail
from poolkit.pictures.theme import THEMES
from poolkit.reasoning.legend import legend
from poolkit.solves.why_not import ask
from poolkit.support.groups import pencil

BUMPERS = ["bumper-pool", "bumper-002-medium", "bumper-005-medium"]
SNOOKERS = ["snooker", "snooker-002-medium", "snooker-001-hard"]


def is_path(trail):
    return trail.style == "route" and not trail.closed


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
        if not isinstance(step.findings[0], NoShot):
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


def test_a_house_that_rolls_stop_in_is_shaded_and_named_once():
    beat = next(beat for beat in guide_of("bumper-pool") if beat.title == "the west arrow on R8C7")
    assert [label.text for label in marks_of(beat.scene(), Label)] == ["own row"]
    assert [len(shade.cells) for shade in marks_of(beat.scene(), Shade) if shade.tone == "blocker"] == [9]
    assert beat.scene().jottings == ()


@pytest.mark.parametrize("name", BUMPERS)
def test_rival_shots_get_boards_of_one_size_that_hold_every_bounce(name):
    scenes = [scene for scene in (part.scene() for part in pictured(name)) if has_rivals(scene)]
    assert scenes
    for scene in scenes:
        shapes = abreast(rivals(scene, THEMES["light"]))["shapes"]
        frames = [shape["lines"][0] for shape in shapes if shape["role"] == "frame"]
        assert len(frames) == 1 + len(scene.insets)
        assert len({tuple(np.ptp(frame, axis=0).round(2)) for frame in frames}) == 1
        window = rivals_window(scene)
        assert all(window.holds(place(cell)) for trail in marks_of(scene, Trail) for cell in trail.cells)


@pytest.mark.parametrize("name", BUMPERS)
def test_only_a_stop_is_ringed(name):
    for scene in (part.scene() for part in pictured(name)):
        discs = [shape for shape in layout(scene)["shapes"] if shape["kind"] == "disc"]
        assert not any(disc["role"] in ("struck", "supposed") for disc in discs)
        if stops := {(str(stop.cell), stop.length) for stop in scene.marks if isinstance(stop, Stop)}:
            assert {(disc["cell"], disc["count"]) for disc in discs if disc["role"] == "count"} <= stops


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
        lines = [trail.cells for trail in scene.marks if isinstance(trail, Trail) and is_path(trail)]
        strokes = (mark for mark in scene.marks if isinstance(mark, Stroke))
        lines += [stroke.points for stroke in strokes if stroke.ink not in ("rail", "ghost")]
        drawn = {frozenset(step) for line in lines for step in pairwise(line)}
        ringed = {(dot.cell, dot.tag) for dot in scene.marks if isinstance(dot, Dot) and dot.sure}
        assert steps <= drawn
        assert eights <= ringed
        steps, eights = drawn, ringed
    assert len(eights) == 7


def test_an_either_way_has_a_board_for_each_case():
    beat = next(beat for beat in guide_of("bumper-pool-hard") if beat.kind == "either-way")
    boards = [inset.board for inset in beat.scene().insets]
    assert len(boards) == len(beat.chain) > 1
    assert all(
        board.supposed == dict(case.placed) | board.supposed for board, case in zip(boards, beat.chain, strict=True)
    )


def test_a_leg_with_one_way_shows_its_rivals_as_far_as_what_stops_them():
    beat = next(beat for beat in guide_of("snooker") if beat.title == "from green to brown")
    stopped = {str(trail.cells[-1]) for trail in marks_of(beat.scene(), Trail) if trail.closed}
    assert {"R6C4", "R6C7", "R4C5"} <= stopped  # black, yellow and brown


def test_a_legs_cells_are_lettered_by_band_once_the_order_is_known():
    beat = next(beat for beat in guide_of("snooker") if beat.title == "the bands along the path")
    letters = {str(band.cell): band.letter for band in marks_of(beat.scene(), Band)}
    assert [letters[cell] for cell in ("R4C4", "R3C4", "R2C4")] == ["L", "M", "H"]


@pytest.mark.parametrize("name", [*BUMPERS, "bumper-004-hard"])
def test_a_shot_is_said_to_stop_just_where_it_is_drawn_as_working(name):
    landings = [part for part in pictured(name) if isinstance(part, Step) and part.rule == "bumper.last-shot"]
    landings += [step for beat in guide_of(name) for step in beat.deductions if step.rule == "bumper.last-shot"]
    assert landings
    for step in landings:
        said = re.search(r"(?:stops|stop only) on (.*?)\.", step.text)[1]
        drawn = {str(stop.cell) for stop in marks_of(step.scene(), Stop) if stop.works}
        assert set(re.findall(r"R\dC\d", said)) == drawn, step.text


def test_shorter_rolls_that_fail_on_the_drawn_paths_go_too():
    sheet = guide_of("bumper-pool").board(0)
    [arrow] = (idea for idea in sheet.book.ideas if isinstance(idea, Shooting) and idea.arrow.name == "arrow R3C3 N")
    [four] = (found for found in arrow.news(sheet) if found.rolls[0].digit == 4)
    assert [roll.digit for roll in four.widened(sheet).rolls] == [1, 2, 4]


def test_the_bands_are_pencilled_along_every_leg_that_can_be_counted():
    beat = next(beat for beat in guide_of("snooker") if beat.title == "the bands along the path")
    assert beat.after.digits("R7C7") == (4, 5, 6)
    assert beat.after.digits("R6C6") == (1, 3)


def test_a_cage_says_why_two_pots_that_are_drawn_do_not_both_count():
    steps = (step for name in ANSWERS if "snooker" in name for step in walk_of(name) if step.rule == "snooker.cages")
    rows = (row for step in steps for table in step.scene().jottings for row in table.rows)
    never = next(row[1] for row in rows if row[0] == "impossible")
    assert re.match(r"opening \w+ \d \+ \w+ \d: .*8s", never)


@pytest.mark.parametrize("name", BUMPERS)
def test_a_ball_that_loses_a_mark_shows_all_that_it_has_left(name):
    balls = guide_of(name).puzzle.rule(BumperPool).cells()
    for beat in guide_of(name):
        shown = beat.scene().used
        for cell in {cell for cell, _ in beat.removed}.intersection(balls).difference(beat.after.grid):
            assert {(cell, digit) for digit in beat.after.digits(cell)} <= shown, beat.heading


def test_a_single_on_a_ball_says_which_marks_other_balls_took():
    beat = guide_of("bumper-pool-bounce")[0]
    assert beat.text.startswith("Other balls have 4 and 7. R1C7 is 6")
    ringed = {ring.digit for ring in marks_of(beat.scene(), Ring) if ring.tone == "evidence"}
    assert ringed == set(range(1, 10)) - {6}


@pytest.mark.parametrize(
    "name", [Path(__file__).parent / "inputs/long-what-ifs.toml", "snooker-hard"], ids=["bumper", "snooker"]
)
def test_a_link_offers_nothing_that_its_own_board_rules_out(name):
    links = [part for part in pictured(name) if getattr(part, "certain", None)]
    assert len(links) > 20
    assert [link.text for link in links if link.findings[0].outdated(link.before.alive)] == []


def test_a_link_says_when_it_needs_a_single_that_its_board_has_not_written():
    links = [part for part in pictured("bumper-pool-hard") if getattr(part, "certain", None)]
    assert any(link.text.startswith("Then R3C6 has only 4 left. Rolled") for link in links)
    for link in links:
        leaning = [finding for finding in link.findings[1:] if finding.uses & link.before.alive]
        assert link.text.count("After that") == len(leaning)


def test_a_case_with_no_link_says_what_follows():
    beats = [beat for beat in guide_of("bumper-pool-hard") if beat.kind == "either-way"]
    bare = [case for beat in beats for case in beat.chain if not case.chain]
    assert bare
    for case in bare:
        assert "In this case," in case.text


def test_the_last_picture_of_a_case_draws_the_marks_that_all_agree_on():
    beats = [beat for beat in guide_of("bumper-pool-hard") if beat.kind == "either-way"]
    assert beats
    for beat in beats:
        for case in beat.chain:
            drawn = pencilled((case, *case.chain)[-1].scene(), None)
            assert all(cell in drawn.digits or digit in drawn.pencil[cell] for cell, digit in beat.removed)


def test_two_fives_that_see_each_other_are_a_contradiction_at_once():
    balls = cells_of("R8C3 R8C4")
    [finding] = BallWith(balls, 5).look(pencil(balls, [5]))
    assert finding.broken
    assert finding.tell(guide_of("bumper-pool").board(0)).text.endswith("But they share row 8.")


@pytest.mark.parametrize("name", BUMPERS)
def test_a_last_mark_shows_the_few_that_were_crossed_out_beside_it(name):
    tried = 0
    for beat in (beat for beat in guide_of(name) if beat.kind == "routine"):
        for cell, _ in (step.placed[0] for step in beat.deductions if step.rule == "sudoku.naked-single"):
            by_sudoku = set(range(1, 10)) - {digit for other, digit in beat.before.grid.items() if other.sees(cell)}
            if 1 < len(by_sudoku) <= 5:
                tried += 1
                assert {ring.digit for ring in marks_of(beat.scene(), Ring) if ring.cell == cell} == by_sudoku
    assert tried


@pytest.mark.parametrize("name", ["bumper-001-hard", "bumper-006-easy"])
def test_singles_that_need_reasons_are_split_and_not_squeezed(name):
    texts = [part.text for part in pictured(name)]
    assert any(re.search("Another ball has|Other balls have", text) for text in texts)
    assert max(len(text.split()) for text in texts) <= 70


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("bumper-pool", "R8C7 is at least 6, and the rest at least 1 + 4 + 5: that is 16 already."),
        ("bumper-pool", "8 lies on the cue. That can't be 5678, as the 5 and 7 would both need R6C2."),
        ("snooker", "8 on R7C9 is in mid-path and has only"),
        ("snooker-003-easy", "Only pink can reach R8C5, for 6, but as R8C5 is 3, that would need 3 + 3."),
    ],
)
def test_a_beat_argues_as_a_solver_does_with_no_table(name, words):
    [beat, *_] = (beat for beat in guide_of(name) if words in beat.text)
    assert beat.scene().jottings == ()


@pytest.mark.parametrize("name", BUMPERS)
def test_a_shots_failing_ways_are_never_a_string_of_ors(name):
    assert [part.text for part in pictured(name) if re.search(", or (stop|hit|drop)", part.text)] == []


def test_a_legend_explains_just_the_marks_that_are_shown():
    clash = next(beat for beat in guide_of("bumper-pool") if beat.title == "two arrows on R6C6")
    words, key = legend([clash.scene()])
    assert [label.text for label in marks_of(key, Label)] == ["marks", "crossed out", "stops"]
    assert not re.search("supposed|dot|path|fails", " ".join(words))
    assert legend([guide_of("bumper-pool").puzzle.scene()]) == ([], None)


@pytest.mark.parametrize("name", [*SNOOKERS, "snooker-hard"])
def test_no_way_that_is_counted_passes_an_8(name):
    for part in pictured(name):
        failing = [trail for trail in marks_of(part.scene(), Trail) if trail.closed and trail.style == "route"]
        assert [trail for trail in failing if 8 in map(part.before.grid.get, trail.cells[1:-1])] == []


def test_the_legend_reads_in_greyscale():
    assert not re.search(r"\b(red|green|gold|blue)\b", " ".join(guide_of("bumper-pool").legend))


def test_why_not_on_a_filled_cell_names_the_beat_that_took_the_mark():
    guide = guide_of("bumper-pool")
    answer = ask(guide, Cell.of("R3C7"), 9, len(guide))
    [beat] = (beat for beat in guide if (Cell.of("R3C7"), 9) in beat.removed)
    assert answer.text.startswith(f"9 in R3C7 went at beat {beat.number}.")
    assert ask(guide, Cell.of("R3C7"), 4, len(guide)).text == "Column 7 has its 4, on R1C7."
