"""Verdicts, Z3 builders and the plain checker."""

import threading
from dataclasses import replace

import pytest
import z3
from known import ANSWERS, case

import poolkit
from poolkit import smt
from poolkit.grid import CELLS, cells_of
from poolkit.smt.prover import satisfiable
from poolkit.sudoku import Entropic, Killer, Renban
from poolkit.support.deadline import Deadline

GRID = ANSWERS["bumper-002-medium"]["solution"]


@pytest.mark.parametrize("name", ANSWERS)
@pytest.mark.parametrize("prune", [True, False])
def test_verdicts_with_and_without_pruning(name, prune):
    puzzle, answer = case(name), ANSWERS[name]
    result = poolkit.solve(puzzle, prune=prune)
    assert result.status == answer["status"]
    assert result.solution == answer.get("solution", result.solution)
    assert not any(map(puzzle.breaches, result.solutions))
    assert bool(result.plays) == bool(result.solutions)
    assert bool(result.differences) == (result.status == "multiple")


@pytest.mark.parametrize("name", [name for name in ANSWERS if "loose" in name])
def test_true_candidates(name):
    found = poolkit.true_candidates(case(name))
    assert ["".join(map(str, sorted(found[cell]))) for cell in CELLS] == ANSWERS[name]["candidates"]


def test_a_time_limit_is_unknown_and_never_none():
    result = poolkit.solve(poolkit.Puzzle(), timeout=0)
    assert result.to_dict() == {"status": "unknown", "solution": None}
    assert "time limit" in result.text
    with pytest.raises(TimeoutError):
        poolkit.true_candidates(poolkit.Puzzle(), timeout=0)


@pytest.mark.parametrize(
    ("why", "error"), [("timeout", TimeoutError), ("canceled", KeyboardInterrupt), ("?", RuntimeError)]
)
def test_z3s_unknown_is_never_an_answer(why, error):
    class GivesUp:
        def set(self, *_): ...
        def check(self):
            return z3.unknown

        def reason_unknown(self):
            return why

    with pytest.raises(error):
        satisfiable(GivesUp(), Deadline(1000))


def test_solving_from_two_threads():
    found = []
    threads = [
        threading.Thread(target=lambda: found.append(poolkit.solve(case("bumper-002-medium")).solution)) for _ in "ab"
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == [GRID, GRID]


@pytest.mark.parametrize(
    ("name", "builders"),
    [
        ("bumper-004-hard", (smt.renban, smt.ball_set, smt.colour_sums, smt.shots)),
        ("snooker-005-medium", (smt.pots, smt.path, smt.white_lines, smt.entropy, smt.cages)),
    ],
)
def test_the_builders_add_up_to_the_puzzle_in_a_users_solver(name, builders):
    puzzle, solver, solution = case(name), z3.SolverFor("QF_FD"), ANSWERS[name]["solution"]
    for builder in (smt.sudoku, *builders):
        terms = builder(puzzle)
        assert terms
        solver.add(terms)
    assert solver.check() == z3.sat
    assert smt.read_grid(solver.model()) == solution
    assert solver.check(z3.Not(smt.digit("R1C1", solution[0]))) == z3.unsat


def test_constraints_are_chosen_by_any_name_that_without_takes():
    puzzle = poolkit.load("bumper-pool")
    assert smt.constraints(puzzle, "Ball set") == smt.constraints(puzzle, "bumper.set") == smt.ball_set(puzzle) != []
    assert smt.constraints(puzzle, "killer") == smt.pots(puzzle) == []
    assert str(smt.constraints(puzzle, "arrow R3C7 NW")[0]) == "Implies(R3C7=1, R2C6=1)"
    with pytest.raises(poolkit.PuzzleError, match="Did you mean 'renban'"):
        smt.constraints(puzzle, "renbann")


def test_the_checker_names_what_is_broken():
    puzzle = case("bumper-002-medium")
    assert {breach.rule for breach in puzzle.breaches(GRID.translate(str.maketrans("12", "21")))} >= {
        "given",
        "bumper.shot",
    }
    assert poolkit.Puzzle().breaches("3" + GRID[1:])[0].text == "Row 1 has 3 in R1C1 and R1C2."
    swapped = ANSWERS["snooker-002-medium"]["solution"].translate(str.maketrans("19", "91"))
    assert "snooker.entropy" in {breach.rule for breach in case("snooker-002-medium").breaches(swapped)}
    with pytest.raises(poolkit.PuzzleError, match="R1C1"):
        puzzle.breaches("." + GRID[1:])


@pytest.mark.parametrize(
    ("rule", "holds"),
    [  # GRID starts 536982174 872341956
        (Renban(cells_of("R1C1 R1C2 R2C3 R2C4 R2C5")), False),
        (Renban(cells_of("R2C3 R2C4 R2C5 R2C6")), True),
        (Renban(cells_of("R1C1 R2C1 R2C2 R1C3 R1C2 R1C1")), False),
        (Entropic(cells_of("R1C1 R1C2 R2C1 R1C1")), True),
        (Entropic(cells_of("R1C1 R1C2 R2C2 R2C1 R1C1")), False),  # a loop of four can never wrap round
        (Entropic(cells_of("R1C1 R1C2")), True),
        (Entropic(cells_of("R2C1 R2C2")), False),
        (Killer(cells_of("R1C1 R1C2"), 8), True),
        (Killer(cells_of("R1C1 R1C2"), 9), False),
        (Killer(cells_of("R1C2 R1C3 R2C3 R2C4")), False),
    ],
)
def test_checker_z3_and_walk_agree_on_lines_and_cages(rule, holds):
    puzzle = poolkit.Puzzle(GRID, (rule,))
    assert (not puzzle.breaches(GRID)) == holds
    assert {poolkit.solve(puzzle, prune=prune).status for prune in (True, False)} == {"unique" if holds else "none"}
    walk = poolkit.explain(puzzle)
    assert walk.outcome == ("solved" if holds else "contradiction")
    assert poolkit.certify(walk) == []


@pytest.mark.parametrize("name", ["bumper-001-broken", "bumper-007-broken"])
def test_a_clash_is_minimal(name):
    puzzle = case(name)
    clash = {clue.name for clue in poolkit.solve(puzzle).clash}
    core = puzzle.without(
        *(n for n, c in puzzle.clues.items() if n not in clash and c.rule not in ("sudoku", "bumper.english"))
    )
    assert poolkit.solve(core).status == "none"
    assert all(poolkit.solve(core.without(clue)).status != "none" for clue in clash)


def test_clashing_givens_are_named():
    puzzle = replace(case("bumper-002-medium"), givens="55" + "." * 79)
    assert [clue.name for clue in poolkit.solve(puzzle).clash] == ["given R1C1", "given R1C2"]
    assert "in row 1: R1C1 is given as 5; R1C2 is given as 5." in poolkit.solve(puzzle).text
    assert poolkit.solve(puzzle.without("English")).text.endswith("Switched off: English.")
    assert poolkit.explain(puzzle).ending == "No solution. R1C1 and R1C2 are both 5, in row 1."


def test_a_name_is_not_a_puzzle():
    with pytest.raises(poolkit.PuzzleError, match=r"poolkit\.load"):
        poolkit.solve("bumper-pool")
