"""The picture is the proof: every case is drawn, and what is written stays on the board."""

import re
from itertools import pairwise
from pathlib import Path

import pytest
from known import ANSWERS, guide_of, walk_of
from test_guides import parts

from poolkit import Step
from poolkit.bumper import Aim, BumperPool
from poolkit.bumper.reasons.arrows import NoShot
from poolkit.bumper.reasons.ball_set import BallWith
from poolkit.grid import Cell, cells_of
from poolkit.pictures.drawable import pencilled
from poolkit.pictures.layout import asides, layout, together
from poolkit.pictures.scene import Dot, Ring, Shade, Stop, Strip, Stroke, Trail
from poolkit.solves.why_not import ask
from poolkit.support.groups import pencil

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
        strokes = (mark for mark in scene.marks if isinstance(mark, Stroke))
        lines += [stroke.points for stroke in strokes if stroke.ink not in ("rail", "ghost")]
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


@pytest.mark.parametrize("name", SNOOKERS)
def test_no_route_that_is_drawn_runs_through_a_hatched_cell_of_the_main_board(name):
    for part in pictured(name):
        scene = part.scene()
        shades = (mark for mark in scene.marks if isinstance(mark, Shade) and mark.tone == "blocker")
        hatched = {cell for shade in shades for cell in shade.cells}
        routes = [trail for trail in marks_of(scene, Trail) if trail.style == "route"]
        if "clear of the hatched cells" in part.text:
            assert hatched
            assert not any(hatched.intersection(trail.cells) for trail in routes if trail.colour != "inked"), part.text


@pytest.mark.parametrize("name", [*BUMPERS, "bumper-004-hard"])
def test_a_shot_is_said_to_stop_just_where_it_is_drawn_as_working(name):
    landings = [part for part in pictured(name) if isinstance(part, Step) and part.rule == "bumper.last-shot"]
    landings += [step for beat in guide_of(name) for step in beat.deductions if step.rule == "bumper.last-shot"]
    assert landings
    for step in landings:
        said = re.search(r"(?:it|It|They|rest) stops? on (.*?)\.", step.text)[1]
        drawn = {str(stop.cell) for stop in marks_of(step.scene(), Stop) if stop.works}
        assert set(re.findall(r"R\dC\d", said)) == drawn, step.text


def test_shorter_rolls_that_fail_on_the_drawn_paths_go_too():
    beat = next(beat for beat in guide_of("bumper-pool") if beat.title == "the north arrow on R3C3")
    assert [digit for _, digit in beat.removed] == [1, 2, 4]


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
    assert beat.text.startswith("R1C7 can't be 4 or 7: no digit but 5 is on two balls.")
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
    assert any(link.text.startswith("Then R3C6 has only 4 left. The 4 on R3C6 rolls") for link in links)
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
def test_a_last_mark_on_a_ball_accounts_for_all_eight_others(name):
    beats = [beat for beat in guide_of(name) if beat.kind == "routine" and "The rest are ringed" in beat.text]
    assert beats
    for beat in beats:
        assert len({ring.digit for ring in marks_of(beat.scene(), Ring)}) == 9


def test_a_last_mark_shows_the_few_that_were_crossed_out_beside_it():
    beat = guide_of("bumper-pool")[31]
    cell, _ = beat.placed[0]
    by_sudoku = set(range(1, 10)) - {digit for other, digit in beat.before.grid.items() if other.sees(cell)}
    assert len(by_sudoku) > 1
    assert {ring.digit for ring in marks_of(beat.scene(), Ring) if ring.cell == cell} == by_sudoku


@pytest.mark.parametrize("name", ["bumper-001-hard", "bumper-006-easy"])
def test_singles_that_need_reasons_are_split_and_not_squeezed(name):
    texts = [part.text for part in pictured(name)]
    assert any("no digit but 5 is on two balls" in text for text in texts)
    assert max(len(text.split()) for text in texts) <= 70


def test_a_sum_lists_no_set_with_a_digit_that_its_cells_lack():
    beat = next(beat for beat in guide_of("bumper-pool") if beat.title == "the white balls")
    assert "The open cells can't be 2 or 3. They must be (1,4,5,6)." in beat.text
    assert beat.scene().jottings == ()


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
    assert answer.text.startswith("9 in R3C7 went at beat 1.")
    assert ask(guide, Cell.of("R3C7"), 4, len(guide)).text == "Column 7 has its 4, on R1C7."
