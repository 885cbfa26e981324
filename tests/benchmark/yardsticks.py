"""What poolkit is measured against: a Boolean CP-SAT model, and the textbook Z3 model."""

from collections import defaultdict

import z3
from ortools.sat.python import cp_model

from poolkit.bumper import BumperPool
from poolkit.bumper.balls import BALL_SET, COLOURS
from poolkit.grid import CELLS, DIGITS, HOUSES
from poolkit.snooker import Snooker
from poolkit.snooker.cloth import Cloth
from poolkit.snooker.pieces import BANDS, ORDERS
from poolkit.sudoku import Renban


def cp_sat(puzzle):
    """The verdict from one worker, with uniqueness. Only the geometry is poolkit's."""
    model = cp_model.CpModel()
    x = {(cell, digit): model.new_bool_var("") for cell in CELLS for digit in DIGITS}
    for cell in CELLS:
        model.add_exactly_one([x[cell, digit] for digit in DIGITS])
    for house in HOUSES:
        for digit in DIGITS:
            model.add_exactly_one([x[cell, digit] for cell in house.cells])
    model.add_bool_and([x[given] for given in puzzle.fixed.items()])
    for rule in puzzle.rules:
        {Renban: renban, BumperPool: bumper_pool, Snooker: snooker}[type(rule)](model, x, rule, puzzle)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.max_presolve_iterations = 1
    if solver.solve(model) == cp_model.INFEASIBLE:
        return "none"
    model.add_bool_or([~var for var in x.values() if solver.boolean_value(var)])
    return "unique" if solver.solve(model) == cp_model.INFEASIBLE else "multiple"


def renban(model, x, line, puzzle):
    runs = {run: model.new_bool_var("") for run in line.runs().values()}
    model.add_exactly_one(runs.values())
    for digit in DIGITS:
        model.add_exactly_one(
            [x[cell, digit] for cell in line.cells] + [v for run, v in runs.items() if digit not in run]
        )


def bumper_pool(model, x, game, puzzle):
    for digit in DIGITS:
        model.add(sum(x[cell, digit] for cell in game.cells()) == BALL_SET.count(digit))
    for colour in COLOURS:
        model.add(sum(digit * x[cell, digit] for cell in game.cells(colour) for digit in DIGITS) == 25)
    for arrow, shots in game.shots().items():
        for digit in DIGITS:
            ends = {shot.end for shot in shots if shot.length == digit}
            model.add_bool_or([~x[arrow.ball.cell, digit], *(x[end, digit] for end in ends)])


def snooker(model, x, game, puzzle):
    table, users, coming, on_line = Cloth(game, puzzle.fixed), defaultdict(list), defaultdict(list), defaultdict(list)
    pots = [{pot: model.new_bool_var("") for pot in turn} for turn in table.pots]
    for turn in pots:
        model.add_exactly_one(turn.values())
        for pot, made in turn.items():
            model.add_implication(made, x[pot.cue, 8])
            users[pot.cue].append(made)
    for leg in range(6):
        routes = {r: model.new_bool_var("") for r in table.routes(leg) if not r.cells[0].sees(r.cells[-1])}
        for turn, end in ((leg, 0), (leg + 1, -1)):
            for cue in table.cues(turn):
                elsewhere = [made for pot, made in pots[turn].items() if pot.cue != cue]
                model.add_exactly_one(elsewhere + [v for route, v in routes.items() if route.cells[end] == cue])
        for route, taken in routes.items():
            for n, cell in enumerate(route.inside):
                users[cell].append(taken)
                coming[cell, n % 3].append(taken)
            for step in game.white_steps:
                on_line[step] += [taken] * step.on(route.cells)
    for here in users.values():
        model.add_at_most_one(here)
    for step in game.white_steps:
        model.add_exactly_one(on_line[step])
    orders = {order: model.new_bool_var("") for order in ORDERS}
    model.add_exactly_one(orders.values())
    for (cell, n), routes in coming.items():
        elsewhere = model.new_bool_var("")
        model.add_exactly_one([elsewhere, *routes])
        for band, digits in BANDS.items():
            other_orders = [v for order, v in orders.items() if order[n] != band]
            model.add_bool_or([elsewhere, *other_orders, *(x[cell, digit] for digit in digits)])
    collects = [model.new_bool_var("") for _ in game.pockets]
    for pocket, does in zip(game.pockets, collects, strict=True):
        potted = sum(pot.value * made for turn in pots for pot, made in turn.items() if pot.pocket == pocket)
        model.add(potted == sum(d * x[cell, d] for cell in game.cage(pocket) for d in DIGITS)).only_enforce_if(does)
    model.add(sum(collects) >= 3)


def textbook_z3(puzzle):
    """Bumper Pool with one Int a cell."""
    x, solver, game = {cell: z3.Int(str(cell)) for cell in CELLS}, z3.Solver(), puzzle.rule(BumperPool)
    solver.add([z3.And(v >= 1, v <= 9) for v in x.values()])
    solver.add([z3.Distinct([x[cell] for cell in house.cells]) for house in HOUSES])
    solver.add([x[cell] == digit for cell, digit in puzzle.fixed.items()])
    for line in (rule for rule in puzzle.rules if isinstance(rule, Renban)):
        solver.add(z3.Distinct([x[cell] for cell in line.cells]))
        solver.add([x[a] - x[b] < len(line.cells) for a in line.cells for b in line.cells])
    solver.add([z3.Sum([z3.If(x[cell] == d, 1, 0) for cell in game.cells()]) == BALL_SET.count(d) for d in DIGITS])
    solver.add([z3.Sum([x[cell] for cell in game.cells(colour)]) == 25 for colour in COLOURS])
    for shots in game.shots().values():
        solver.add(z3.Or([z3.And(x[shot.start] == shot.length, x[shot.end] == shot.length) for shot in shots]))
    if solver.check() == z3.unsat:
        return "none"
    found = solver.model()
    solver.add(z3.Or([v != found[v] for v in x.values()]))
    return "unique" if solver.check() == z3.unsat else "multiple"
