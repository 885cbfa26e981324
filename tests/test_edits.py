"""Single changes that mend a puzzle: the table of them, the report's offers, and the editor's."""

from dataclasses import replace
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from known import case, slow_unless
from test_widgets import control, press

import poolkit
from poolkit import PuzzleError
from poolkit.bumper import BumperPool, Table, head_on_shots
from poolkit.setting.mending import every_edit
from poolkit.sudoku import Killer
from poolkit.widgets import Editor

EGG = poolkit.load(Path(__file__).parent / "inputs" / "egg.toml")


def miscopied(name, right, wrong):
    text = case(name).to_toml()
    assert text.count(right) == 1
    return poolkit.load(text.replace(right, wrong))


SLIPS = [
    ("bumper-pool", '"NW"', '"W"', "turn the west arrow on R3C7 to north-west"),
    ("bumper-pool", '"N NE W"', '"N W"', "add an arrow north-east on R8C7"),
    ("bumper-pool", '"R7C4"', '"R7C3"', "move the white ball on R7C3 to R7C4"),
    ("bumper-pool", "R5C3 R5C4", "R5C3", "add a bumper on R5C4"),
    ("bumper-pool", '"R1C5 R9C5"', '"R1C5 R8C5"', "move the hole on R8C5 to R9C5"),
    ("bumper-pool", "......4..", "......3..", "change the given 3 in R1C7 to 4"),
    ("bumper-pool", "R6C2 R7C2 R8C2 R9C2", "R6C1 R7C1 R8C1 R9C1", "move the cue one cell east"),
    ("snooker", '"R6C7"', '"R6C8"', "move yellow from R6C8 to R6C7"),
    ("snooker", '"R6C3 R5C3",', "", "add a white line R5C3-R6C3"),
    ("snooker", '"R8C1 R9C1"', '"R8C1"', "add R9C1 to the cage at R8C1"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), SLIPS)
def test_each_kind_of_slip_has_an_edit_that_undoes_it(name, right, wrong, words):
    [edit] = (edit for edit in every_edit(miscopied(name, right, wrong)) if edit.text == words)
    assert edit.draft.puzzle() == case(name)


@pytest.mark.parametrize("slip", [SLIPS[3], slow_unless(False, SLIPS[7])], ids=lambda slip: slip[-1])
def test_the_puzzle_that_was_meant_is_among_the_edits(slip):
    name, right, wrong, words = slip
    table = poolkit.edits(miscopied(name, right, wrong))
    [meant] = table[table.puzzle == case(name)].itertuples()
    assert (meant.edit, meant.verdict, meant.candidates) == (words, "unique", 0)
    assert list(table.verdict) == sorted(table.verdict, reverse=True)
    assert [poolkit.solve(puzzle).status for puzzle in table.puzzle[:8]] == list(table.verdict[:8])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bumper-001-broken", "snooker-001-broken"])
def test_the_short_cuts_lose_no_edit(name):
    puzzle = case(name)
    solvable = set()
    for edit in every_edit(puzzle):
        try:
            changed = edit.draft.puzzle()
        except PuzzleError:
            continue
        if not edit.given and poolkit.solve(changed).status != "none":
            solvable.add(changed)
    assert set(poolkit.edits(puzzle).puzzle) == solvable


def test_a_killer_sum_is_mended_with_no_game():
    solution = poolkit.solve(case("bumper-pool")).solution
    total = int(solution[0]) + int(solution[1])
    table = poolkit.edits(poolkit.Puzzle(".." + solution[2:], [Killer("R1C1 R1C2", total + 1)]))
    assert table.puzzle[0].rule(Killer).total == total


def test_at_the_time_limit_it_warns_and_the_report_says_so():
    with pytest.warns(UserWarning, match="Some edits may be missing"):
        assert poolkit.edits(EGG, timeout=0).empty
    assert "The time limit cut this report short." in str(poolkit.check(EGG, timeout=0))


def test_only_a_puzzle_has_edits():
    with pytest.raises(PuzzleError, match="not a Puzzle"):
        poolkit.edits("snooker")


@pytest.fixture(scope="module")
def report():
    return poolkit.check(EGG)


def test_the_easter_egg_is_named(report):
    assert "The west arrow on R4C3 works only with head-on English" in str(report)
    assert "easter egg" in str(report)
    assert "Did you mean one of these?\n  1. Leave out the west arrow on R4C3: one solution." in str(report)
    found = head_on_shots(EGG)
    assert {(str(shot.start), shot.arrow) for shot in found.on_arrows} == {("R4C3", "W")}
    assert "follows a drawn arrow" in found.scene().caption


def test_the_reason_uses_just_the_clues_that_are_listed_and_they_do_clash(report):
    listed = {clue.name for clue in report.clash}
    cited = {EGG.clues[name] for beat in report.why for name in beat.cites}
    assert {clue.name for clue in cited if clue.rule not in ("sudoku", "bumper.english")} <= listed
    others = [name for name, clue in EGG.clues.items() if clue.rule not in ("sudoku", "bumper.english")]
    assert poolkit.solve(EGG.without(*(name for name in others if name not in listed))).status == "none"


def test_a_notebook_draws_the_reason_and_then_the_changes(report):
    InteractiveShell.instance()
    with capture_output() as shown:
        display(report)
    why, changes = (output.metadata["image/png"]["alt"] for output in shown.outputs)
    assert "Why: " in why
    assert "Did you mean" in changes
    assert report.scene().insets[0].title == "1. Leave out the west arrow on R4C3"


def test_a_file_with_no_bumpers_keeps_its_meaning_and_is_offered_the_usual_layout():
    meant = case("bumper-pool")
    lines = [line for line in meant.to_toml().splitlines() if not line.startswith(("bumpers", "holes"))]
    puzzle = poolkit.load("\n".join(lines))
    assert puzzle.rule(BumperPool).table == Table(bumpers="", holes="")
    report = poolkit.check(puzzle)
    assert "This table has no bumpers or holes." in str(report)
    assert report.mends.best[0].puzzle == meant


@pytest.mark.slow
def test_with_several_solutions_a_clue_comes_before_a_given_and_the_plainest_first(monkeypatch):
    monkeypatch.setattr("poolkit.setting.mending.GUIDING", 60)
    best = poolkit.check(miscopied(*SLIPS[1][:3])).mends.best
    ranks = [("given" in mend.edit.text, mend.plainness) for mend in best]
    assert "arrow" in best[0].edit.text
    assert ranks == sorted(ranks)


def test_the_editor_applies_an_offer_once_and_undo_takes_it_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wrong = replace(miscopied(*SLIPS[3][:3]), title="Mine")
    editor = Editor(wrong)
    assert "Did you mean" in press(editor, "Suggest a change")
    offer = control(editor, "1. Add a bumper on R5C4: one solution.")
    offer.click()
    offer.click()
    assert editor.puzzle == replace(case("bumper-pool"), title="Mine")
    assert offer.disabled
    press(editor, "Undo")
    assert editor.puzzle == wrong
    assert not offer.disabled
    assert "no change to suggest" in press(editor, "Redo", "Suggest a change")
