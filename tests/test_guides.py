"""Guides: sound to a reader who knows only what was told, short, and made of the arguments that people find."""

import json
import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from known import ANSWERS, case, guide_of

import poolkit
from poolkit.bumper import BumperPool
from poolkit.cli import main
from poolkit.grid import CELLS, DIGITS, HOUSES, PEERS, Cell, grid_of
from poolkit.pictures.sheets import links
from poolkit.solves.cases import cases_of
from poolkit.sudoku import Killer
from poolkit.support.groups import ALL_DIGITS, singles, size

FLAGSHIPS = ["bumper-pool", "snooker"]
SOLVED = [*FLAGSHIPS, *(name for name, answer in ANSWERS.items() if answer["status"] == "unique")]
INPUTS = Path(__file__).parent / "inputs"


def ideas(guide):
    return [beat for beat in guide if beat.kind != "routine"]


def parts(beat):
    return [beat, *(part for link in beat.chain for part in parts(link))]


def words(guide):
    return sum(len(part.text.split()) for beat in guide for part in parts(beat))


def is_single(marks, cell, digit):
    houses = (house.cells for house in HOUSES if cell in house.cells)
    return marks[cell] == {digit} or any([c for c in cells if digit in marks[c]] == [cell] for cells in houses)


@pytest.mark.parametrize("name", SOLVED)
def test_a_reader_who_has_only_what_was_told_reaches_the_solution(name):
    guide, marks = guide_of(name), {cell: set(DIGITS) for cell in CELLS}

    balls = {cell for rule in guide.puzzle.rules if isinstance(rule, BumperPool) for cell in rule.cells()}
    written = set()

    def write(cell, digit):
        marks[cell] = {digit}
        for peer in PEERS[cell]:
            marks[peer].discard(digit)
        written.add(cell)
        if sum(marks[ball] == {digit} for ball in balls & written) == 1 + (digit == 5):
            for ball in balls - written:
                marks[ball].discard(digit)

    for given in guide.puzzle.fixed.items():
        write(*given)
    for beat in guide:
        assert all(marks[cell] <= set(digits) for cell, digits in beat.knows.items())
        assert all(earlier < beat.index and guide[earlier].notes for earlier in beat.needs)
        assert beat.placed or beat.removed or beat.notes
        for cell, digit in beat.removed:
            marks[cell].discard(digit)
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
        assert beat.kind in ("direct", "either-way", "what-if")
        assert len(beat.placed) <= 7
        assert len(beat.chain) <= 12
        for part in parts(beat):
            assert re.fullmatch(r"[A-Z0-9][^{}_\[\]]+\.", part.text), part.text
            assert not re.search(r"  |\(\)| [,.;]|None|\ba 8|ruled out earlier|leg \d| \d+ more", part.text), part.text
            assert 3 <= len(part.text.split()) <= 70
        assert beat.scene().caption == beat.text


@pytest.mark.parametrize("name", FLAGSHIPS)
def test_a_flagship_is_no_runaway(name):
    guide = guide_of(name)
    assert len(ideas(guide)) <= 45
    assert words(guide) <= 2000
    assert 7 <= len(guide.chapters) <= 12


@pytest.mark.parametrize(
    ("name", "argument"),
    [
        ("snooker", "R3C9 has only one free neighbour"),
        ("snooker", "has only two high digits"),
        ("snooker", "Some leg takes the white line R2C3-R2C4"),
        ("snooker-002-medium", "All seven pots need seven different 8s"),
        ("bumper-pool", "That makes two 1s in column 7, so R6C6 can't be 1."),
        ("bumper-pool", "only 5 repeats on balls"),
    ],
)
def test_it_finds_what_people_find(name, argument):
    assert argument in str(guide_of(name))


def test_bumper_pool_opens_on_the_ball_by_the_hole_and_needs_one_short_what_if():
    guide = guide_of("bumper-pool")
    assert guide.chapters[0].beats[-1].after.digits("R3C7") == (1, 2)
    [what_if] = [beat for beat in guide if beat.kind not in ("direct", "routine")]
    assert what_if.kind == "what-if"
    assert len(what_if.chain) <= 5


def test_snooker_opens_with_where_each_ball_is_potted_from():
    notes = [note for beat in guide_of("snooker")[:7] for note in beat.notes]
    assert [note.split("=")[0] for note in notes] == ["yellow", "green", "brown", "blue", "pink", "black", "opening"]
    assert "pink=R2C4,R4C3" in notes


def test_a_balls_digit_leaves_the_other_balls_at_once():
    beat = next(beat for beat in guide_of("bumper-pool") if (Cell(6, 6), 3) in beat.placed)
    assert 3 in beat.before.digits("R3C4")
    assert 3 not in beat.after.digits("R3C4")


def test_a_house_adds_to_45():
    [beat] = guide = poolkit.guide(poolkit.load(INPUTS / "rule-of-45.toml"))
    assert (beat.kind, beat.placed, poolkit.certify(guide)) == ("direct", [(Cell(3, 3), 5)], [])
    assert "15 + 15 + 10 = 40" in beat.text


def test_a_cell_outside_the_house_is_known_too():
    cages = [("R1C1 R1C2 R1C3", 15), ("R2C1 R2C2 R2C3", 15), ("R3C1 R3C2 R3C3 R3C4", 22)]
    guide = poolkit.guide(poolkit.Puzzle(rules=[Killer(*cage) for cage in cages]))
    assert (guide[0].placed, poolkit.certify(guide)) == ([(Cell(3, 4), 7)], [])


@pytest.mark.parametrize(
    ("name", "reason"), [("no-shot", "would stop in its own column"), ("no-frame", "need three different 8s")]
)
def test_no_solution_is_explained_by_the_guide_and_the_report(name, reason):
    puzzle = poolkit.load(INPUTS / f"{name}.toml")
    guide = poolkit.guide(puzzle)
    assert (guide.outcome, poolkit.certify(guide)) == ("contradiction", [])
    assert reason in guide[-1].text
    assert reason in str(poolkit.check(puzzle))


def test_a_shot_or_pot_is_alive_just_when_it_fits_the_board():
    guide = guide_of("snooker")
    [frame] = poolkit.solve(guide.puzzle).plays
    assert all(piece in beat.after for beat in guide for piece in (*frame.pots, *frame.legs))
    elsewhere = frame.pots[5]._replace(cue=Cell(2, 4), pocket=Cell(8, 1))
    assert elsewhere in guide.board(0)
    assert elsewhere not in guide.board()


def test_counting_bands_spares_the_snooker_flagship_its_what_if():
    assert not any(beat.chain for beat in guide_of("snooker"))


def test_a_shot_that_needs_english_cites_it():
    beat = next(beat for beat in guide_of("bumper-pool") if ", with right English." in beat.text)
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
    monkeypatch.setattr("poolkit.reasoning.stuck.Stuck.best", lambda *_: [])
    monkeypatch.setattr("poolkit.solves.hard.by_cases", lambda _: None)
    guide = poolkit.guide(case("bumper-005-medium"))
    searches = [beat for beat in guide if beat.kind == "search"]
    assert {len(beat.placed) for beat in searches} == {1}
    assert all("a search by Z3" in beat.text for beat in searches)
    assert (guide.outcome, poolkit.certify(guide)) == ("solved", [])


def test_a_what_if_that_ends_in_cases_is_certified_printed_and_drawn(monkeypatch):
    monkeypatch.setattr("poolkit.reasoning.stuck.Stuck.best", lambda *_: [])
    guide = poolkit.guide(case("snooker-002-medium"))
    assert (guide.outcome, poolkit.certify(guide)) == ("solved", [])
    beat = next(beat for beat in guide if beat.chain)
    *_, ending = beat.chain
    assert len(ending.chain) > 1
    assert all(each.chain[-1].contradiction for each in ending.chain)
    drawn = " ".join(scene.caption for scene in links(beat))
    viewed = " ".join(view.scene.caption for view in cases_of(beat))
    for part in parts(ending):
        assert part.text in drawn
        assert part.text in viewed
    [step] = (step for step in beat.deductions if step.chain)
    first, *others = ending.chain
    unfinished = replace(ending, chain=(replace(first, chain=first.chain[:-1]), *others))
    forged = replace(step, chain=(*step.chain[:-1], unfinished))
    assert poolkit.certify([step, forged]) == [forged]


@pytest.mark.parametrize("name", ["snooker-001-hard", "snooker-004-hard", "snooker-007-hard"])
def test_a_supposition_never_gives_one_cue_cell_to_two_balls_or_argues_on_without_one(name):
    guide = guide_of(name)
    options = guide.board().book.notes[0].options
    chains = [beat.chain for beat in guide if beat.kind == "what-if"]
    assert chains
    for chain in chains:
        owners = {}
        for link, turn in product(chain, range(7)):
            if cue := options.cue(turn, link.after.alive):
                assert owners.setdefault(cue, turn) == turn
            assert options.cues(turn, link.after.alive) or link in chain[-2:]


def test_a_time_limit_ends_the_guide_and_says_so():
    guide = poolkit.guide(case("snooker-004-hard"), timeout=0)
    assert (guide.outcome, guide.timed_out) == ("stalled", True)
    assert "time limit" in guide.ending


def test_a_time_limit_that_runs_out_while_the_plan_is_shortened_is_reported(monkeypatch):
    def too_late(*_):
        raise TimeoutError("Stopped at the time limit of 1 s.")

    monkeypatch.setattr("poolkit.solves.guide.pruning.pruned", too_late)
    guide = poolkit.guide(case("bumper-003-easy"))
    assert (guide.outcome, guide.timed_out, poolkit.certify(guide)) == ("solved", True, [])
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


@pytest.mark.parametrize(
    ("puzzle", "given", "tell", "words"),
    [
        (poolkit.load("bumper-pool"), "R6C3 3", poolkit.guide, "no shot that way"),
        (case("snooker-001-hard"), "R2C9 3", poolkit.explain, "cage"),
    ],
)
def test_a_sentence_has_no_gap_when_nothing_is_left_to_list(puzzle, given, tell, words):
    told = tell(replace(puzzle, givens=grid_of(puzzle.givens) | grid_of(dict([given.split()]))))
    sentences = [part.text for step in told for part in (step, *step.chain)]
    assert any(words in sentence for sentence in sentences)
    assert [sentence for sentence in sentences if " ." in sentence] == []
