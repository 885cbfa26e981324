from itertools import islice

import pytest
from known import CASES

import poolkit
from poolkit import PuzzleError
from poolkit.bumper import Aim, BumperPool, Fault, Table
from poolkit.bumper.teaching.editing import toggled
from poolkit.bumper.teaching.questions import ShotQuestion, Slip, _careless, questions
from poolkit.bumper.teaching.trial import TrialShot
from poolkit.grid import CELLS, Cell, Direction
from poolkit.pictures.scene import Label, Trail

R4C7, WEST = Cell(4, 7), Direction.W


def marks(scene, kind):
    return [mark for mark in scene.marks if isinstance(mark, kind)]


def test_a_comparison_draws_every_aim_and_fork_with_its_clauses():
    scene = TrialShot(Table(), R4C7, WEST, None, 7).scene()
    ends = {(trail.style, str(trail.cells[-1])) for trail in marks(scene, Trail) if not trail.closed}
    assert ends == {("centre", "R4C8"), ("left", "R7C2"), ("left", "R7C6")}  # the setter's example A
    assert {label.text for label in marks(scene, Label) if label.cell == (4, 5)} == {"3.3.1", "3.4.1", "3.4.2"}
    assert "twice (4.2)" in scene.caption


def test_a_shot_with_no_bounce_is_drawn_once():
    assert len(marks(TrialShot(Table(), R4C7, WEST, None, 1).scene(), Trail)) == 1


@pytest.mark.parametrize("table", [Table(), Table("", "")])
def test_head_on_english_is_found_from_anywhere_and_its_turn_is_drawn(table):
    for start in (R4C7, Cell(5, 5), Cell(1, 3)):
        practice = TrialShot(table, start, Direction.S, Aim.CENTRE, 2).head_on()
        [shot] = practice.shots
        assert shot.fault is Fault.HEAD_ON_ENGLISH
        assert "3.4.4" in practice.scene().caption
        assert any(trail.cells[0] == shot.end and trail.closed for trail in marks(practice.scene(), Trail))


def test_moving_obstacles_keeps_the_readings():
    table = toggled(Table(stop_on_start=False), Cell(1, 5), "bumper")
    assert (Cell(1, 5) in table.bumpers, Cell(1, 5) in table.holes, table.stop_on_start) == (True, False, False)
    assert toggled(toggled(table, R4C7, "hole"), R4C7, "hole") == table


@pytest.mark.parametrize("off", [(), ("English",)])
def test_on_a_puzzle_only_living_shots_are_open_and_each_closed_one_has_its_step(off):
    walk = poolkit.explain(poolkit.load(CASES / "bumper-003-easy.toml").without(*off))
    game = walk.puzzle.rule(BumperPool)
    for arrow, shots in list(game.shots(walk.puzzle.off).items())[:4]:
        for at in (0, len(walk) // 2, len(walk)):
            scene = TrialShot(game.table, arrow.ball.cell, arrow.direction, None, None).during(walk, at)
            live = [shot for shot in shots if shot in walk.board(at)]
            assert {trail.cells[1:] for trail in marks(scene, Trail)} == {shot.path for shot in live}
            assert scene.caption.count(" to R") == len(shots)
        for length in (1, 5, 9):
            scene = TrialShot(game.table, arrow.ball.cell, arrow.direction, None, length).during(walk, len(walk))
            closed = [shot for shot in shots if shot.length == length and shot not in walk.board()]
            closed = [shot for shot in closed if not shot.end.sees(shot.start)]  # it says so of those on any table
            assert scene.caption.count("went at step") + scene.caption.count("fits no grid") == len(closed)


@pytest.mark.parametrize(
    ("start", "arrow", "aim", "length", "guess", "slip"),
    [
        ("R6C2", "N", "centre", 2, "R5C2", Slip.COUNTED_START),
        ("R4C7", "W", "left", 3, "R3C6", Slip.SWAPPED),
        ("R4C7", "W", "left", 3, "R4C6", Slip.NO_ENGLISH),
        ("R4C7", "W", "left", 4, "R4C6", Slip.ENGLISH_TWICE),  # south-east into R5C6, then left again: north
        ("R4C2", "E", "centre", 1, "R4C4", Slip.TOO_FAR),
        ("R6C9", "S", "centre", 9, "R7C9", Slip.HIT_TWICE),  # the setter's example C
        ("R4C7", "W", "left", 3, "R9C5", None),
    ],
)
def test_the_feedback_names_the_slip(start, arrow, aim, length, guess, slip):
    question = ShotQuestion(Table(), Cell.of(start), Direction(arrow), Aim(aim), length)
    assert question.slip(Cell.of(guess)) is slip
    scene = question.revealed(Cell.of(guess))
    assert scene.title == "Not quite"
    assert [named for named in Slip if named in scene.caption] == [slip] * bool(slip)


def test_questions_are_seeded_varied_and_fair():
    asked = list(islice(questions(Table(), 1, True), 60))
    assert asked[:5] == list(islice(questions(Table(), 1, True), 5)) != list(islice(questions(Table(), 2, True), 5))
    assert {slip for question in asked for slip in question.traps} == set(list(Slip)[:5])
    assert 3 < sum(None in question.answers for question in asked) < 25
    for question in asked:
        assert not marks(question.scene(), Trail)
        assert all(question.slip(cell) is slip for slip, cells in question.traps.items() for cell in cells)
        assert all(question.revealed(answer).title == "Right" for answer in question.answers)
    assert {question.aim for question in islice(questions(Table(), 1, False), 10)} == {Aim.CENTRE}


@pytest.mark.parametrize("english", [False, True])
def test_no_question_comes_again_and_a_wrong_no_legal_shot_names_a_slip(english):
    asked = list(islice(questions(Table(), 0, english), 60))
    assert len(set(asked)) == 60
    for question in (question for question in asked if None not in question.answers):
        assert f"You may have {question.slip(None)}." in question.revealed(None).caption


def test_english_shows_its_angle_and_the_ghost_of_the_centre_shot():
    scene = TrialShot(Table(), R4C7, WEST, Aim.LEFT, 3).scene()
    assert marks(scene, Label) == [Label((4, 5), "135° 3.4.1")]
    assert marks(scene, Trail)[0] == Trail(((4, 5), (4, 6)), "ghost")


def test_a_stop_that_sudoku_forbids_is_marked():
    scene = TrialShot(Table(), R4C7, WEST, Aim.CENTRE, 7).scene()  # the setter's example A
    assert "No puzzle can use R4C8: it shares row 4 with the ball" in scene.caption
    assert Label((4, 8), "own row") in scene.marks
    assert "4: can stop on R4C7." in TrialShot(Table(), R4C7, WEST, Aim.CENTRE, None).scene().caption


def test_with_every_length_and_aim_a_stop_names_its_aim_and_stands_apart_from_those_that_fail():
    lines = TrialShot(Table(), Cell(6, 9), Direction.S, None, None).scene().caption.splitlines()
    assert "2: can stop on R7C8 (centre), but not on R6C8 (right), in its own row." in lines


def test_the_careless_player_agrees_with_the_tracer_on_every_legal_shot():
    table = Table()
    for start in (R4C7, Cell(6, 1), Cell(2, 3), Cell(5, 4)):
        for shot in (shot for way in Direction for shot in table.shots(start, way)):
            assert shot.end in _careless(table, start, shot.arrow, shot.length, (shot.aim,))


def test_a_table_with_no_room_is_refused():
    flat = [cell for cell in CELLS if abs(cell.row - 5) + abs(cell.column - 5) <= 4]
    table = Table("", [*flat, "R1C4", "R1C6", "R9C4", "R9C6", "R4C1", "R6C1", "R4C9", "R6C9"])
    with pytest.raises(PuzzleError, match="too crowded"):
        next(questions(table, 0, True))


def test_a_stop_in_a_hole_and_the_cell_of_a_second_hit_have_their_own_slips():
    assert ShotQuestion(Table(), Cell(6, 1), Direction.NE, Aim.LEFT, 6).slip(None) is Slip.IN_HOLE
    for length in (4, 5, 6):
        between_bumpers = ShotQuestion(Table(), Cell(5, 5), Direction.N, Aim.CENTRE, length + 1)
        assert between_bumpers.slip(between_bumpers.shots[0].end) is Slip.HIT_TWICE
