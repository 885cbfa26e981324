"""Guides: sound to a reader who knows only what was told, short, and made of the arguments that people find."""

import json
import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from statistics import median

import pytest
from known import ANSWERS, case, guide_of

import poolkit
from poolkit.cli import main
from poolkit.grid import CELLS, DIGITS, HOUSES, PEERS, grid_of
from poolkit.pictures.scene import Trail
from poolkit.support.groups import ALL_DIGITS, singles, size

FLAGSHIPS = ["bumper-pool", "snooker"]
SOLVED = [*FLAGSHIPS, *(name for name, answer in ANSWERS.items() if answer["status"] == "unique")]


def ideas(guide):
    return [beat for beat in guide if beat.kind != "routine"]


def words(guide):
    return sum(len(part.text.split()) for beat in guide for part in (beat, *beat.chain))


def is_single(marks, cell, digit):
    houses = (house.cells for house in HOUSES if cell in house.cells)
    return marks[cell] == {digit} or any([c for c in cells if digit in marks[c]] == [cell] for cells in houses)


@pytest.mark.parametrize("name", SOLVED)
def test_a_reader_who_has_only_what_was_told_reaches_the_solution(name):
    guide, marks = guide_of(name), {cell: set(DIGITS) for cell in CELLS}

    def write(cell, digit):
        marks[cell] = {digit}
        for peer in PEERS[cell]:
            marks[peer].discard(digit)

    for given in guide.puzzle.fixed.items():
        write(*given)
    for beat in guide:
        assert all(marks[cell] <= set(digits) for cell, digits in beat.knows.items())
        assert all(earlier < beat.index for earlier in beat.needs)
        for cell, digit in beat.removed:
            marks[cell].remove(digit)
        for cell, digit in (new for step in beat.deductions for new in step.placed):
            assert beat.kind != "routine" or is_single(marks, cell, digit)
            write(cell, digit)
    assert "".join(str(*marks[cell]) for cell in CELLS) == poolkit.solve(guide.puzzle).solution
    assert (guide.outcome, poolkit.certify(guide)) == ("solved", [])


@pytest.mark.parametrize("name", SOLVED)
def test_each_beat_is_one_readable_idea(name):
    guide = guide_of(name)
    assert [beat.index for chapter in guide.chapters for beat in chapter.beats] == list(range(len(guide)))
    assert sum(bool(beat.chain) for beat in guide) <= 20
    for beat in ideas(guide):
        assert beat.kind in ("direct", "what-if")
        assert max(len(beat.placed) + 1, len(beat.needs), len(beat.chain)) <= 8
        assert beat.chain or sum(map(len, beat.knows.values())) <= 100
        for part in (beat, *beat.chain):
            assert re.fullmatch(r"[A-Z0-9][^{}_\[\]]+\.", part.text), part.text
            assert not re.search(r"  |\(\)| [,.;]|None|\ba 8", part.text), part.text
            assert 3 <= len(part.text.split()) <= 70
        assert beat.scene().caption == beat.text


@pytest.mark.parametrize("name", FLAGSHIPS)
def test_a_flagship_is_short(name):
    guide = guide_of(name)
    assert len(ideas(guide)) <= 20
    assert words(guide) <= 700
    assert median(sum(map(len, beat.knows.values())) for beat in ideas(guide)) <= 30
    assert 2 <= len(guide.chapters) <= 6


@pytest.mark.parametrize(
    ("name", "argument"),
    [
        ("snooker", "R3C9 has one free neighbour, so the path can't both arrive and leave."),
        ("snooker", "has only two high digits"),
        ("snooker", "Only pink to black can take the white line R2C3-R2C4"),
        ("snooker-007-hard", "Seven 8s need seven rows"),
        ("snooker-004-hard", "Whatever the order"),
        ("bumper-pool", "As a 1, its shots north-east and south-east would put two 1s in column 7."),
        ("bumper-pool", "with right English (3.4): R3C5 is 9."),
    ],
)
def test_it_finds_what_people_find(name, argument):
    assert argument in str(guide_of(name))


def test_counting_bands_spares_the_snooker_flagship_its_what_if():
    assert not any(beat.chain for beat in guide_of("snooker"))


def test_a_shot_that_needs_english_cites_it():
    beat = next(beat for beat in guide_of("bumper-pool") if "English (3.4)" in beat.text)
    assert "English" in beat.cites
    assert "3.4" in beat.clauses


def test_singles_counted_all_at_once_agree_with_a_plain_count():
    for beat in guide_of("bumper-pool"):
        marks = {cell: set(beat.before.digits(cell)) for cell in CELLS}
        plain = [(cell, digit) for cell in CELLS for digit in marks[cell] if is_single(marks, cell, digit)]
        assert size(singles(beat.before.alive) & ALL_DIGITS) == len(plain)


@pytest.mark.parametrize("name", ["bumper-007-loose", "snooker-001-loose"])
def test_with_several_solutions_it_places_what_they_share_and_says_so(name):
    guide, truth = guide_of(name), dict(zip(CELLS, ANSWERS[name]["candidates"], strict=True))
    assert guide.board().grid == {cell: int(digits) for cell, digits in truth.items() if len(digits) == 1}
    assert (guide.outcome, poolkit.certify(guide)) == ("stalled", [])
    assert "several solutions" in guide.ending


@pytest.mark.parametrize("name", ["bumper-001-broken", "bumper-007-broken", "snooker-001-broken"])
def test_with_no_solution_it_ends_on_the_contradiction(name):
    guide = guide_of(name)
    assert (guide.outcome, guide[-1].contradiction, poolkit.certify(guide)) == ("contradiction", True, [])
    assert guide.ending.startswith("No solution")


def test_the_plainest_ends():
    assert poolkit.guide(poolkit.Puzzle("55" + "." * 79)).ending.startswith("No solution. R1C1 and R1C2")
    assert (len(empty := poolkit.guide(poolkit.Puzzle())), empty.outcome) == (0, "stalled")
    assert poolkit.guide(poolkit.Puzzle(ANSWERS["bumper-002-medium"]["solution"])).outcome == "solved"


def test_what_only_search_shows_is_labelled_search(monkeypatch):
    monkeypatch.setattr("poolkit.engine.whatif.MOST_LINKS", 0)
    monkeypatch.setattr("poolkit.solves.supposing.SHORT", 0)
    guide = poolkit.guide(case("bumper-005-medium"))
    searches = [beat for beat in guide if beat.kind == "search"]
    assert searches
    assert all("a search by Z3" in beat.text for beat in searches)
    assert (guide.outcome, poolkit.certify(guide)) == ("solved", [])


def test_a_time_limit_ends_the_guide_and_says_so():
    guide = poolkit.guide(case("snooker-004-hard"), timeout=0)
    assert (guide.outcome, guide.timed_out) == ("stalled", True)
    assert "time limit" in guide.ending


def test_the_guide_is_the_same_in_every_process():
    command = [sys.executable, "-m", "poolkit", "guide", "bumper-pool", "--json"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert json.loads(printed) == guide_of("bumper-pool").to_dict()


def test_the_command_prints_it(capsys):
    assert main(["guide", "snooker"]) == 0
    assert capsys.readouterr().out == f"{guide_of('snooker')}\n"


def test_a_guide_can_be_pickled():
    assert pickle.loads(pickle.dumps(guide_of("snooker"))).to_dict() == guide_of("snooker").to_dict()


def test_a_route_that_falls_in_a_what_if_is_shown_with_its_cause():
    beats = [beat for beat in guide_of("snooker-hard") if beat.chain and not beat.removed]
    cases = [inset for beat in beats for inset in beat.scene().insets if inset.verdict == "falls in this what-if"]
    assert cases
    assert all({mark.closed for mark in inset.marks if isinstance(mark, Trail)} == {True, False} for inset in cases)


def test_two_long_shots_of_one_beat_do_not_share_a_board():
    beat = next(beat for beat in guide_of("bumper-pool") if beat.text.count("R6C9 has one shot") == 2)
    scene = beat.scene()
    boards = [scene.marks, *(inset.marks for inset in scene.insets)]
    assert [sum(isinstance(mark, Trail) for mark in marks) for marks in boards] == [1, 1]


def test_two_balls_that_fail_alike_each_get_their_reason():
    beat = next(beat for beat in guide_of("bumper-007-loose") if beat.text.startswith("The ball on R9C4 is 7 or 8."))
    assert beat.text.count("Rolling 1, 2, 3 or 4 north stops in its own column.") == beat.text.count("The ball on") == 2


@pytest.mark.parametrize(
    ("puzzle", "given", "tell", "words"),
    [
        (poolkit.load("bumper-pool"), "R6C3 3", poolkit.guide, "The ball on R6C6 can't be"),
        (case("snooker-001-hard"), "R2C9 3", poolkit.explain, "its cells can't all be filled"),
    ],
)
def test_a_sentence_has_no_gap_when_nothing_is_left_to_list(puzzle, given, tell, words):
    told = tell(replace(puzzle, givens=grid_of(puzzle.givens) | grid_of(dict([given.split()]))))
    sentences = [part.text for step in told for part in (step, *step.chain)]
    assert any(words in sentence for sentence in sentences)
    assert [sentence for sentence in sentences if " ." in sentence] == []
