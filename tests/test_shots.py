"""The tracer, against the setter's worked examples and a separate list of every legal shot."""

from collections import defaultdict

import pytest
from known import CASES

from poolkit import PuzzleError
from poolkit.bumper import Fault, Shot, Table
from poolkit.grid import Cell, spelt
from poolkit.pictures.scene import Stop

TABLE = Table()


def paths(start, arrow, aim, length, table=TABLE):
    return {spelt(shot.path) for shot in table.trace(start, arrow, aim, length) if shot.legal}


def test_every_legal_shot_on_the_usual_table():
    expected = defaultdict(set)
    for row in (CASES / "shots.tsv").read_text().splitlines()[3:]:
        start, arrow, aim, path = row.split("\t")
        expected[start, arrow].add((aim, path))
    assert len(expected) == 438
    for (start, arrow), shots in expected.items():
        assert sorted((str(shot.aim), spelt(shot.path)) for shot in TABLE.shots(start, arrow)) == sorted(shots)


def test_example_a_has_three_sevens():
    assert paths("R4C7", "W", "centre", 7) == {"R4C6 R4C5 R4C6 R4C7 R4C8 R4C9 R4C8"}
    assert paths("R4C7", "W", "left", 7) == {"R4C6 R4C5 R5C6 R6C5 R5C4 R6C3 R7C2", "R4C6 R4C5 R5C6 R6C5 R7C6 R8C7 R7C6"}
    assert sum(shot.length == 7 for shot in TABLE.shots("R4C7", "W")) == 3


def test_example_b_sinks_at_count_six():
    assert "R5C2 R4C3 R3C4 R2C5 R1C6 R1C5" in paths("R6C1", "NE", "left", 6)
    [shot] = TABLE.trace("R6C1", "NE", "left", 7)
    assert (shot.fault, shot.ending) == (Fault.SUNK, "sinks in the hole on R1C5 at count 6 (4.4)")


def test_example_b_ends_in_its_own_box():
    assert paths("R6C1", "SE", "right", 9) == {"R7C2 R8C3 R9C4 R9C3 R8C3 R7C3 R6C3 R5C3 R6C3"}
    assert {shot.end.box for n in (7, 8, 9) for shot in TABLE.trace("R6C1", "SE", "right", n)} == {Cell(6, 1).box}


def test_example_c_has_no_nine():
    assert paths("R6C9", "S", "centre", 8) == {"R7C9 R7C8 R7C7 R7C6 R7C5 R7C6 R7C7 R7C8"}
    [shot] = TABLE.trace("R6C9", "S", "centre", 9)
    assert (shot.fault, shot.end) == (Fault.SECOND_HIT, Cell(7, 9))


def test_example_c_halves_the_angle_then_forks():
    assert paths("R6C9", "S", "right", 4) == {"R7C9 R6C8 R5C7 R4C8", "R7C9 R6C8 R5C7 R6C6"}


def test_the_two_short_examples():
    assert paths("R6C1", "NE", "centre", 1) == {"R5C2"}
    assert paths("R8C7", "NE", "centre", 2) == {"R7C8 R6C9"}


@pytest.mark.parametrize(
    ("start", "arrow", "aim", "clause", "leaves"),
    [
        ("R4C7", "W", "centre", "3.3.1", {"E"}),
        ("R6C8", "NW", "centre", "3.3.2", {"NE", "SW"}),
        ("R4C8", "E", "centre", "3.3.1", {"W"}),
        ("R5C8", "NE", "centre", "3.3.2", {"NW"}),
        ("R3C2", "N", "centre", "3.3.3", {"E"}),
        ("R3C4", "NW", "centre", "3.3.3", {"SE"}),
        ("R8C5", "N", "left", "3.4.1", {"SW"}),
        ("R8C5", "N", "right", "3.4.2", {"SE"}),
        ("R3C2", "N", "right", "3.4.3", {"SE"}),
        ("R2C4", "N", "left", "3.4.1", {"SW"}),  # head on, but at a bumper in a wall cell
    ],
)
def test_the_first_hit_records_its_clause(start, arrow, aim, clause, leaves):
    hits = [shot.hits[0] for shot in TABLE.trace(start, arrow, aim, 3)]
    assert ({hit.clause for hit in hits}, {hit.leaves for hit in hits}) == ({clause}, leaves)


@pytest.mark.parametrize(
    ("start", "arrow", "aim", "fault"),
    [
        ("R4C8", "E", "left", Fault.HEAD_ON_ENGLISH),
        ("R3C4", "NW", "right", Fault.HEAD_ON_ENGLISH),
        ("R3C2", "N", "left", Fault.ALONG_THE_SLANT),
        ("R1C3", "E", "left", Fault.OFF_THE_TABLE),
        ("R2C5", "N", "centre", Fault.SUNK),
    ],
)
def test_an_illegal_shot_says_why(start, arrow, aim, fault):
    [shot] = TABLE.trace(start, arrow, aim, 2)
    assert shot.fault is fault
    assert "No shot" in shot.text


def test_the_readings_can_be_switched():
    assert paths("R4C7", "W", "centre", 4) == {"R4C6 R4C5 R4C6 R4C7"}
    strict = Table(stop_on_start=False, wall_bumper_english=False)
    assert not paths("R4C7", "W", "centre", 4, strict)
    assert paths("R4C7", "W", "centre", 5, strict) == {"R4C6 R4C5 R4C6 R4C7 R4C8"}
    assert [shot.fault for shot in strict.trace("R2C4", "N", "left", 2)] == [Fault.HEAD_ON_ENGLISH]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Table(bumpers="R2C3"), "R2C3 is a corner cell"),
        (lambda: Table(holes="R1C1"), "R1C1 is off the table"),
        (lambda: TABLE.shots("R1C5", "S"), "R1C5 is a hole"),
        (lambda: TABLE.trace("R4C7", "W", "top", 3), "'top' is not an aim"),
        (lambda: TABLE.trace("R4C7", "W", "left", 10), "1 to 9 cells"),
    ],
)
def test_bad_geometry_is_refused(call, cause):
    with pytest.raises(PuzzleError, match=cause):
        call()


def test_the_table_as_a_frame_has_every_legal_shot():
    rows = [line.split("\t") for line in (CASES / "shots.tsv").read_text().splitlines()[3:]]
    expected = [(start, arrow, aim, len(path.split()), path[-4:]) for start, arrow, aim, path in rows]
    frame = TABLE.to_frame().set_index(["start", "arrow", "aim", "length", "stop"]).sort_index()
    assert list(frame.index) == sorted(expected)
    assert frame.own_house["R4C7", "W", "centre", 7, "R4C8"].all()
    assert not frame.own_house["R4C7", "W", "centre", 4, "R4C7"].any()  # its own start repeats nothing


def stops_of(scene):
    return {(str(cell), count): works for cell, count, works, *_ in (m for m in scene.marks if isinstance(m, Stop))}


def test_a_fan_marks_the_stops_in_the_balls_own_house():
    example_a = Shot.fan(TABLE.trace("R4C7", "W", length=7))
    assert stops_of(example_a) == {("R4C8", 7): False, ("R7C2", 7): True, ("R7C6", 7): True}
    example_b = Shot.fan(TABLE.trace("R6C1", "SE", "right"))
    assert "A 7 on R6C3, an 8 on R5C3 and a 9 on R6C3 would repeat in the ball's own box." in example_b.caption


def test_a_fan_shows_a_second_hit_on_a_board_of_its_own():
    example_c = Shot.fan(TABLE.trace("R6C9", "S", length=9))
    assert "R7C9 twice" in example_c.insets[0].verdict


def test_in_a_fan_a_ball_that_sinks_at_its_own_count_works():
    assert stops_of(Shot.fan(TABLE.trace("R6C1", "NE", "left")))["R1C5", 6]
