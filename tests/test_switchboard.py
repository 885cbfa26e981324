"""The switchboard, worked from Python, and both it and a practice position in a real JupyterLab."""

import pytest
from jupyter_lab import JupyterLab
from known import guide_of, walk_of
from test_widgets import control, keys, press, send, state

import poolkit
from poolkit import PuzzleError
from poolkit.bumper import Table
from poolkit.pictures.scene import Ring, Shade, Stroke, Trail
from poolkit.setting import each_rule
from poolkit.widgets import Practice, Switchboard, switchboard

POOL = poolkit.load("bumper-pool")


def tick(widget, number, on):
    control(widget, f"{number} {POOL.clauses[number].says}").value = on
    return press(widget)


def test_a_tick_strikes_what_goes_and_counts_what_comes_back():
    board = Switchboard(POOL, off="2.1 2.3 5")
    loose, tight = (poolkit.true_candidates(POOL.without(*off)) for off in (["2.1", "2.3", "5"], ["2.1", "5"]))
    gone = {(cell, digit) for cell in loose for digit in loose[cell] - tight[cell]}
    assert f"With 2.3 on: {len(gone)} gone." in tick(board, "2.3", True)
    assert set(board.scene().struck) == {(cell, digit) for cell, digit in gone if len(tight[cell]) > 1}
    assert board.puzzle == POOL.without("2.1", "5")
    cell, digit = min(gone)
    assert "It went when you ticked 2.3" in press(board, str(cell), str(digit))
    assert f"With 2.3 off: {len(gone)} back." in tick(board, "2.3", False)
    assert len(gone) > 100
    assert {mark[:2] for mark in board.scene().marks if isinstance(mark, Ring)} == gone
    assert "It came back when you unticked 2.3" in press(board, str(digit))
    assert "It breaks 2.3" in board.text


def test_english_only_allows():
    board = Switchboard(POOL)
    assert "One solution" in board.text
    assert "No solution" in tick(board, "3.4", False)
    *earlier, last = poolkit.guide(POOL.without("3.4"))
    assert last.text in board.text
    assert last.scene().marks == board.scene().marks
    assert "can't be" not in keys(board, "R1C7", "4")
    assert earlier[0].text in send(board, type="case", case=1)
    assert "One solution" in tick(board, "3.4", True)


@pytest.mark.parametrize(
    ("cell", "digit", "words"),
    [
        ("R1C7", "1", "R1C7 is given as 4."),
        ("R3C7", "4", "Column 7 has its 4, on R1C7."),
        ("R3C7", "9", "hole"),
        ("R3C7", "9", "Untick 2.3, and it comes back."),
        ("R6C6", "1", "two 1s in column 7"),
        ("R3C7", "1", "keeps every ticked clause. It breaks an unticked one"),
    ],
)
def test_it_says_why(cell, digit, words):
    board = Switchboard(POOL, off="2.1")
    assert "Click a cell first" in press(board, digit)
    assert words in press(board, cell, digit)
    assert words not in press(board, cell)


def test_why_answers_for_the_cell_that_an_arrow_key_moved_to():
    board = Switchboard(POOL)
    press(board, "R1C6", "1")
    assert "Arrow" in state(board)["keys"]
    assert "R1C7 can be 4." in keys(board, "R1C7", "Arrow")
    assert "R1C7 is given as 4." in press(board, "1")


def example_of(name, off):
    """The grid that is shown for a candidate which the unticked clause would remove."""
    puzzle = poolkit.load(name)
    loose, tight = poolkit.true_candidates(puzzle.without(off)), poolkit.true_candidates(puzzle)
    cell = next(cell for cell in loose if loose[cell] != tight[cell])
    board = Switchboard(puzzle, off=off)
    assert "It breaks" in press(board, str(cell), str(min(loose[cell] - tight[cell])))
    return board.scene()


def test_an_example_draws_the_unticked_cue_that_it_breaks():
    marks = example_of("bumper-pool", "5").marks
    [cue] = [mark for mark in marks if isinstance(mark, Stroke) and mark.ink == "renban"]
    assert Shade(cue.points, "blocker") in marks


def test_an_example_draws_the_path_that_keeps_the_ticked_clauses():
    styles = [mark.style for mark in example_of("snooker", "S7").marks if isinstance(mark, Trail)]
    assert (styles.count("route"), styles.count("pot")) == (6, 7)


def test_a_tick_that_runs_out_of_time_is_taken_back(monkeypatch):
    board = Switchboard(POOL)
    monkeypatch.setattr(switchboard, "TIME_LIMIT", 0)
    assert "The tick is as it was." in tick(board, "5", False)
    assert board.puzzle == POOL
    assert control(board, "5 the cue holds consecutive digits").value


@pytest.mark.parametrize(("puzzle", "off", "words"), [("." * 81, "", "plain"), (POOL, "S4", "S4"), (POOL, 5, "string")])
def test_bad_arguments_are_refused(puzzle, off, words):
    with pytest.raises(PuzzleError, match=words):
        Switchboard(puzzle, off=off)


def test_a_tally_joins_the_other_tables_by_clause():
    walk = poolkit.explain(POOL)
    by_rule, by_clue = walk.tally().clause, walk.tally("clue").clause
    assert [*by_rule[["bumper.no-shot", "bumper.sums", "sudoku.naked-single"]]] == ["2.3", "2.1", ""]
    assert set(by_rule.filter(["what-if", "either-way"])) <= {""}
    assert [*by_clue[["arrow R3C7 NW", "colour sums", "givens"]]] == ["2.3", "2.1", ""]
    assert {*by_rule, *by_clue} - {""} == {"2.1", "2.3", "5"} <= set(each_rule(POOL).clause)


@pytest.mark.slow
def test_both_answer_a_mouse(browser, tmp_path):
    cells, answer = ["Switchboard('bumper-pool')", "Practice('cages')", "Practice('pots')"], Practice("cages").position
    with JupyterLab(tmp_path) as lab, lab.notebook(browser, cells) as notebook:
        board, cages, pots = map(notebook.widget, range(3))
        board.field("5 the cue holds consecutive digits").uncheck()
        board.says("With 5 off")
        board.press("R3C7", "9")
        board.says("the hole")
        cages.press(*answer.answer, "Check")
        cages.says("Right.")
        pots.press(*Practice("pots").position.answer, "Check")
        pots.says("Right.")


def test_a_guide_has_tables_as_a_walk_does():
    guide = guide_of("bumper-pool-easy")
    beats = guide.to_frame()
    assert list(beats.text) == [beat.text for beat in guide]
    assert (beats.index[0], beats["candidates left"].iloc[-1]) == (1, 0)
    assert guide.tally().beats.sum() == guide.tally("clue").beats.sum() == len(guide)
    assert guide.tally().placed.sum() == 81 - len(guide.puzzle.fixed)
    assert "2.3" in set(guide.tally().clause)


def test_a_walks_shots_join_the_tables_own():
    shots = walk_of("bumper-pool-easy").options().query("kind == 'shot'")
    joined = shots.merge(Table().to_frame(), on=["start", "arrow", "aim", "length", "stop", "own_house"])
    assert set(joined.option) == set(shots.option)
