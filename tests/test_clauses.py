"""Switching a clause off by its number, and what each clause prunes."""

import json
from urllib.parse import unquote

import pytest
from known import CASES, case, walk_of

import poolkit
from poolkit import Puzzle, PuzzleError, load
from poolkit.bumper import BumperPool, Table, head_on_shots
from poolkit.grid import spelt
from poolkit.pictures.scene import Trail
from poolkit.setting import countdown, each_rule, heat_map, heat_maps
from poolkit.setting.clauses import Trials
from poolkit.sudoku import Killer, Renban
from poolkit.writers import lzstring

SWITCHES = json.loads((CASES / "switches.json").read_text())
BUMPER, SNOOKER = load("bumper-pool"), load("snooker")


def test_the_tracer_without_each_small_clause():
    def paths(clause, *attempt):
        return [spelt(shot.path) for shot in Table().without(clause).trace(*attempt) if shot.legal]

    assert {str(shot.end) for shot in Table().without("3.4").shots("R4C7", "W") if shot.length == 7} == {"R4C8"}
    assert paths("3.4", "R4C7", "W", "left", 3) == ["R4C6 R4C5 R4C6"]
    assert paths("3.4.4", "R4C7", "E", "left", 3) == ["R4C8 R4C9 R3C8"]
    assert [path[-4:] for path in paths("4.2", "R6C9", "S", "centre", 9)] == ["R7C9"]
    assert [path[-4:] for path in paths("4.4", "R6C1", "NE", "left", 7)] == ["R1C4"]


@pytest.mark.parametrize("name", SWITCHES)
def test_solver_checker_files_and_links_honour_a_switch(name):
    puzzle = case(name.removesuffix(".toml"))
    for clause, want in SWITCHES[name].items():
        lifted = puzzle.without(clause)
        result, found = poolkit.solve(lifted), poolkit.true_candidates(lifted)
        assert {"verdict": result.status, "candidates": sum(map(len, found.values()))} == want
        assert not any(map(lifted.breaches, result.solutions))
        assert any(map(puzzle.breaches, result.solutions)) == (result.status == "multiple")
        assert load(lifted.to_toml()) == load(lifted.to_link()) == lifted != puzzle


@pytest.mark.parametrize("clause", ["3.4", "3.4.4", "4.2", "4.4"])
def test_the_walk_honours_a_switch(clause):
    walk = poolkit.explain(load("bumper-pool-easy").without(clause))
    assert walk.outcome == ("contradiction" if clause == "3.4" else "solved")
    assert not any(f"({clause})" in step.text for step in walk)
    assert poolkit.certify(walk) == []


def test_a_link_says_what_a_switch_means():
    link = BUMPER.without("4.2").to_link().partition("/fpuzzles")[2]
    assert "switched off: clause 4.2 (no obstacle is hit twice)" in lzstring.decompress(unquote(link))


def test_a_number_stands_for_its_clues():
    assert BUMPER.without("2.1") == BUMPER.without("ball set", "colour sums")
    assert BUMPER.without("2.2") == BUMPER.without("2.3") == BUMPER.without("bumper.shot")
    assert BUMPER.without("3.4", "5") == BUMPER.without("English", "renban")
    assert SNOOKER.without("S2", "s4", "S6") == SNOOKER.without("pots", "path", "entropy")
    assert list(BUMPER.without("4.2", "2.1").clauses) == ["2.3", "3.4", "3.4.4", "4.4", "5"]


def test_a_renban_is_clause_5_only_in_bumper_pool():
    cue = BUMPER.rule(Renban)
    plain = Puzzle(rules=[cue, Killer("R1C1 R1C2")])
    assert (BUMPER.clues[cue.name].clause, plain.clues[cue.name].clause) == ("5", "renban")
    assert list(plain.clauses) == ["killer", "renban"]
    assert len(plain.clues[cue.name]) == 4


@pytest.mark.parametrize(
    ("switch", "message"),
    [
        (lambda: BUMPER.without("4.1"), "switches are 2.1, 2.3"),
        (lambda: SNOOKER.without("4.2"), "switches are S3"),
        (lambda: Table().without("2.1"), "3.4, 3.4.4, 4.2 or 4.4"),
        (lambda: Puzzle(rules=[BumperPool(Table().without("4.2"), ())]), "puzzle.without"),
    ],
)
def test_a_switch_that_is_not_there(switch, message):
    with pytest.raises(PuzzleError, match=message):
        switch()


def test_the_table_of_clauses():
    table = poolkit.pruning(SNOOKER)
    assert list(table.index) == ["S3", "S4", "S5", "S6", "S7"]
    pots, neither = SNOOKER.without("S4", "S7"), SNOOKER.without("S3")
    with_pots, with_neither = (sum(map(len, poolkit.true_candidates(each).values())) for each in (pots, neither))
    assert [*table.loc["S3", "alone":"verdict"]] == [with_neither - with_pots, with_neither - 81, 0, "multiple"]
    guide = poolkit.guide(SNOOKER)
    assert (
        table.loc["S7", "first_needed"]
        == int(next(beat for beat in guide if "cages" in beat.cites).heading.split(".")[0])
        > 1
    )
    joined = each_rule(SNOOKER).join(table["says"], on="clause")
    assert [*joined.loc["snooker.entropy", ["clause", "says"]]] == ["S6", "every leg has one band order"]


def test_a_clause_that_no_beat_cites_has_no_first_beat():
    solution = poolkit.solve(BUMPER).solution
    table = poolkit.pruning(Puzzle("." + solution[1:], [BUMPER.rule(Renban)]))
    assert [*table.loc["renban", "alone":"verdict"], table["first_needed"].isna().all()] == [0, 0, 0, "unique", True]
    with pytest.raises(TimeoutError):
        poolkit.pruning(BUMPER, timeout=0)


def test_a_hole_alone_prunes_the_ball_that_points_at_it():
    assert Trials(BUMPER, None).alone("4.4")[3, 7] == 5


def test_heat_maps(monkeypatch):
    puzzle = load("bumper-pool-easy")
    assert "3.4: a shot may take English" not in (alt := heat_maps(puzzle, "without").alt)  # it would be blank
    assert "No solution is left without 3.4." in alt
    assert "3.4: a shot may take English" in heat_maps(puzzle, "allows").alt
    monkeypatch.setattr("poolkit.pictures.sheets.contact_sheet", lambda scenes, **_: scenes)
    [scene] = heat_maps(Puzzle(rules=[Killer("R1C1", 3)]))
    counts = {str(cell): str(count) for cell, count in scene.givens.items()}
    assert (counts.pop("R1C1"), [*counts.values()], scene.caption) == ("8", ["1"] * 20, "28 candidates removed.")


def test_only_english_allows_anything():
    puzzle = load("bumper-pool-easy")
    allows = poolkit.pruning(puzzle).allows
    assert allows[allows > 0].to_dict() == {"3.4": 81}


def test_the_empty_table_is_mapped_from_its_shots():
    shots = Table().to_frame().query("not own_house")
    assert set(shots.query("start == 'R5C1' and arrow == 'E'").length) == {4}
    fewest = shots.groupby(["start", "arrow"]).length.nunique().groupby("start").min()
    assert "67 digits" in heat_map(Table(), fewest).alt


def test_a_long_count_is_drawn_even_over_a_slanted_wall(tmp_path):
    heat_map(Table(), {"R1C3": 66, "R2C2": 142}).savefig(tmp_path / "map.png")
    assert (tmp_path / "map.png").stat().st_size


@pytest.mark.parametrize("counts", [[1], {"R1C1": 0.5}, {"R1C1": -1}, {"R1C1": "3"}, {"R0C1": 3}])
def test_a_heat_map_needs_a_whole_count_for_a_cell(counts):
    with pytest.raises(PuzzleError):
        heat_map(Table(), counts)


def test_the_countdown_has_a_bar_for_each_step():
    walk = walk_of("bumper-pool-easy")
    [axes] = countdown(walk).axes
    bars = sorted(axes.patches, key=lambda bar: bar.get_x())
    assert [bar.get_height() for bar in bars] == [*walk.to_frame()["candidates left"]]
    assert "2.3: every arrow has a shot" in axes.get_legend_handles_labels()[1]


def test_head_on_shots():
    puzzle = load("bumper-pool-easy")
    found = head_on_shots(puzzle)
    assert [*map(str, found)] == ["shot R4C7 E left: R4C8 R4C9 R3C8"]
    assert found == head_on_shots(puzzle.without("3.4.4"), poolkit.solve(puzzle).solution)
    assert sum(isinstance(mark, Trail) for mark in found.scene().marks) == 1
    with pytest.raises(PuzzleError, match="Several solutions"):
        head_on_shots(puzzle.without("2.3"))
