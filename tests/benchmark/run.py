"""Measure poolkit beside its yardsticks, and print the table that docs/speed.md holds.

python tests/benchmark/run.py [PART ...] [--cases DIR]
"""

import argparse
import gc
import io
import os
import platform
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import chdir, suppress
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

from clicks import FLAGSHIPS, clicks, ticks

import poolkit
from poolkit.bumper import BumperPool
from poolkit.edit import Odds
from poolkit.grid import CELLS, Direction, cells_of
from poolkit.setting.mending import every_edit
from poolkit.sudoku import Renban
from poolkit.sudoku.random_grids import shuffled

TESTS = Path(__file__).parent.parent


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def side_by_side(works, inputs, repeats):
    """For each work, the geometric mean over the inputs of its median time. The works take turns."""
    times = [[[] for _ in inputs] for _ in works]
    for _ in range(repeats):
        for n, given in enumerate(inputs):
            for work, kept in zip(works, times, strict=True):
                kept[n].append(seconds(work, given))
    return [geometric_mean(map(median, kept)) for kept in times]


def ms(duration):
    return f"{1000 * duration:.0f} ms"


def spread(times):
    return f"median {ms(median(times))}, 95th percentile {ms(sorted(times)[len(times) * 95 // 100])}"


def solve(cases):
    import yardsticks

    def ours(path, prune=True):
        return poolkit.solve(poolkit.load(path), prune=prune).status

    def cp_sat(path):
        return yardsticks.cp_sat(poolkit.load(path))

    for kind, name in (("bumper", "Bumper Pool"), ("snooker", "Snooker")):
        paths = [path for path in cases if path.name.startswith(kind)]
        assert all(ours(path) == cp_sat(path) for path in paths)
        pruned, theirs, plain = side_by_side([ours, cp_sat, lambda path: ours(path, False)], paths, 5)
        yield f"`load` + `solve`, {name}", f"{ms(pruned)}; CP-SAT {ms(theirs)}: {pruned / theirs:.2f} x"
        yield "the same with `prune=False`", f"{ms(plain)}: {plain / theirs:.2f} x"
    paths = [path for path in cases if path.name.startswith("bumper")]
    pruned, textbook = side_by_side([ours, lambda path: yardsticks.textbook_z3(poolkit.load(path))], paths, 1)
    yield (
        "Bumper Pool beside the textbook Z3 model",
        f"{ms(pruned)}; textbook {ms(textbook)}: {pruned / textbook:.3f} x",
    )


def draw(cases):
    from matplotlib.figure import Figure

    def ours(step):
        poolkit.draw(step).savefig(io.BytesIO(), format="png")

    def texts(_):
        figure = Figure(figsize=(5.4, 5.4), dpi=100)
        ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 27), ylim=(0, 27))
        ax.set_axis_off()
        for n in range(500):
            ax.text(n % 27, n // 27, str(n % 9 + 1), fontsize=7)
        figure.savefig(io.BytesIO(), format="png")

    # Early steps, which have the most pencil marks.
    steps = [poolkit.explain(poolkit.load(path))[3] for path in cases if path.stem.endswith("easy")]
    mine, plain = side_by_side([ours, texts], steps, 5)
    yield "draw a step and save a PNG", f"{ms(mine)}; 500 `ax.text` marks {ms(plain)}: {mine / plain:.2f} x"


def explain(cases):
    rng, times, firsts, asking, hinting = Random(0), {}, [], [], []
    for path in cases:
        start, stamps = time.perf_counter(), []
        walk = poolkit.explain(poolkit.load(path), progress=lambda _, stamps=stamps: stamps.append(time.perf_counter()))
        times[path.stem] = time.perf_counter() - start
        firsts.append(stamps[0] - start)
        for at in rng.sample(range(len(walk)), min(10, len(walk))):
            board = walk.board(at)
            cell = rng.choice([cell for cell in CELLS if cell not in board.grid] or CELLS)
            asking.append(seconds(walk.why_not, cell, rng.choice(board.digits(cell) or [1]), at))
            hinting.append(seconds(walk.hint, board.grid, {cell: board.digits(cell) for cell in CELLS}, 3))
    usual = [taken for name, taken in times.items() if name.endswith(("easy", "medium"))]
    yield "`explain`, easy and medium cases", f"median {median(usual):.2f} s, slowest {max(usual):.2f} s"
    yield "`explain`, slowest case", f"{max(times.values()):.1f} s ({max(times, key=times.get)})"
    yield "`explain`, until the first step", f"at most {ms(max(firsts))}"
    yield "`why_not`", spread(asking)
    yield "a hint", spread(hinting)


def guide(cases):
    hard = [path for path in cases if path.stem.startswith("snooker") and path.stem.endswith("hard")]
    for source in (*FLAGSHIPS, *hard):
        told, walked = (
            median(seconds(work, poolkit.load(source)) for _ in range(3)) for work in (poolkit.guide, poolkit.explain)
        )
        yield f"`guide`, {Path(source).stem}", f"{told:.1f} s; `explain` {walked:.1f} s"


def both(cases):
    """Every puzzle in the folder, such as one of bare puzzles, with no time limit."""
    told, walked = (
        sum(seconds(partial(work, timeout=None, progress=False), poolkit.load(path)) for path in cases)
        for work in (poolkit.guide, poolkit.explain)
    )
    yield f"guides and walks of {len(cases)} puzzles", f"{told:.1f} s + {walked:.1f} s = {told + walked:.1f} s"


def write_up(cases):
    def write():
        with TemporaryDirectory() as folder:
            command("guide", "bumper-pool", "--out", folder)

    yield "`poolkit guide bumper-pool --out DIR`", f"{median(seconds(write) for _ in range(3)):.1f} s"


def links_of(part):
    return sum(1 + links_of(link) for link in part.chain)


def reasons(cases):
    """Not a timing: how much supposing each solve needs. The rest need none."""
    for path, tell in product(cases, (poolkit.explain, poolkit.guide)):
        told = tell(poolkit.load(path))
        chains = [links_of(part) for part in told if part.chain]
        searches = sum(part.kind == "search" for part in told)
        if told.outcome == "solved" and (chains or searches):
            figures = f"{len(chains)} suppositions, longest {max(chains, default=0)}; {searches} search"
            yield f"{path.stem}, `{tell.__name__}`", figures


def words_of(part):
    """All that a beat, case or link asks you to read: its sentence, tables and captions, and those of its chain."""
    scene = part.scene()
    texts = [part.text]
    for inset in scene.insets:
        texts += [inset.title, inset.verdict]
    for table in scene.jottings:
        texts += [table.title, *map(" ".join, table.rows)]
    return len(" ".join(texts).split()) + sum(map(words_of, part.chain))


def words(cases):
    """Not a timing: how long the guides are."""
    for name in FLAGSHIPS:
        yield f"words in the guide of `{name}`", sum(map(words_of, poolkit.guide(poolkit.load(name))))
    guides = [poolkit.guide(poolkit.load(path)) for path in cases]
    lengths = [sum(map(words_of, told)) for told in guides if told.outcome == "solved"]
    yield f"words in the guides of {len(lengths)} cases", f"median {median(lengths):.0f}, most {max(lengths)}"


def making(cases):
    for game in ("bumper", "snooker"):
        for difficulty in ("easy", "medium", "hard"):
            times = [seconds(poolkit.generate, game, seed, difficulty) for seed in range(5)]
            yield (
                f"`generate`, {game}, {difficulty}",
                f"median {median(times):.1f} s, slowest of five {max(times):.1f} s",
            )


def miscopies(cases):
    """Each sound puzzle with one likely change, chosen at random, that leaves no single solution."""
    rng = Random(0)
    for path in cases:
        puzzle = poolkit.load(path)
        if path.stem.endswith("easy") or poolkit.solve(puzzle).status != "unique":
            continue
        for edit in shuffled(rng, (edit for edit in every_edit(puzzle) if edit.odds <= Odds.FAIR)):
            with suppress(poolkit.PuzzleError):
                if poolkit.solve(wrong := edit.draft.puzzle()).status != "unique":
                    yield puzzle, wrong
                    break


def cpu_seconds(work, *arguments):
    """With any process that it starts."""
    start = sum(os.times()[:4])
    work(*arguments)
    return sum(os.times()[:4]) - start


def in_seconds(times):
    return f"median {median(times):.1f} s, slowest of {len(times)} {max(times):.1f} s"


def command(*words):
    subprocess.check_output([sys.executable, "-m", "poolkit", *map(str, words)])


def mending(cases):
    from poolkit.board.lab import parts
    from poolkit.widgets import Editor

    times, places = defaultdict(list), []

    def edits(wrong, meant):
        places.append(next((n for n, each in enumerate(poolkit.edits(wrong).puzzle) if each == meant), None))

    with TemporaryDirectory() as folder, chdir(folder):
        for meant, wrong in miscopies(cases):
            Path("slip.toml").write_text(wrong.to_toml())
            editor = Editor(wrong)
            [button] = (part for part in parts(editor.widget) if getattr(part, "description", "") == "Suggest a change")
            times["`edits`"].append(cpu_seconds(edits, wrong, meant))
            times["`check`"].append(cpu_seconds(poolkit.check, wrong))
            times["`poolkit check`"].append(cpu_seconds(command, "check", "slip.toml"))
            times["Suggest a change"].append(cpu_seconds(button.click))
    yield from ((f"{work}, after one slip", in_seconds(taken)) for work, taken in times.items())
    listed = [place for place in places if place is not None]
    yield "the puzzle that was meant", f"listed {len(listed)}, in the first five {sum(n < 5 for n in listed)}"


def pure(cases):
    for game, givens in (("bumper", 0), ("snooker", 1)):
        times = [cpu_seconds(partial(poolkit.generate, givens=givens), game, seed) for seed in range(100, 105)]
        yield f"`generate`, {game}, `givens={givens}`", in_seconds(times)
    taken = cpu_seconds(command, "generate", "bumper", "--seed", 100, "--givens", 0)
    yield "`poolkit generate bumper --seed 100 --givens 0`", f"{taken:.1f} s"


def start(cases):
    for name, arguments in (
        ("`import poolkit`", ["-c", "import poolkit"]),
        ("`poolkit --help`", ["-m", "poolkit", "--help"]),
    ):
        yield name, ms(median(seconds(subprocess.check_output, [sys.executable, *arguments]) for _ in range(15)))


def memory(cases):
    """In a process of its own, which `_memory` then measures."""
    command = [sys.executable, __file__, "_memory", "--cases", str(cases[0].parent)]
    for line in subprocess.check_output(command, text=True).splitlines()[3:]:
        yield tuple(line.strip("| ").split(" | "))


def _memory(cases):
    def megabytes(key):
        gc.collect()
        status = Path("/proc/self/status").read_text()
        return f"{int(status.partition(key + ':')[2].split()[0]) / 1024:.0f} MB"

    rounds = []
    for _ in range(10):
        for path in (path for path in cases if path.stem.endswith(("easy", "medium"))):
            poolkit.solve(poolkit.load(path))
            poolkit.explain(poolkit.load(path))
        rounds.append(megabytes("VmRSS"))
    yield (
        "memory after solving and explaining the easy and medium cases once, and ten times",
        f"{rounds[0]}, {rounds[-1]}",
    )
    for path in (path for path in cases if path.stem.endswith("hard")):
        poolkit.explain(poolkit.load(path))
    yield "peak memory, with the hard cases", megabytes("VmHWM")


def worst(cases):
    bumper, snooker = (
        poolkit.load(next(p for p in cases if p.name.startswith(kind) and "hard" in p.name))
        for kind in ("bumper", "snooker")
    )
    game = bumper.rule(BumperPool)
    middle = min(game.balls, key=lambda ball: abs(ball.cell.row - 5) + abs(ball.cell.column - 5))
    balls = tuple(ball._replace(arrows=tuple(Direction)) if ball is middle else ball for ball in game.balls)
    puzzles = {
        "an empty grid": poolkit.Puzzle(),
        "a Snooker table with no givens": snooker.without("given"),
        "a Bumper Pool table with no givens": bumper.without("given"),
        "a ball with eight arrows, and no givens": poolkit.Puzzle(rules=(replace(game, balls=balls),)),
        "a nine-cell renban": poolkit.Puzzle(rules=(Renban(cells_of([f"R{n}C{n}" for n in range(1, 10)])),)),
    }
    for name, puzzle in puzzles.items():
        begun = time.perf_counter()
        status, solved = poolkit.solve(puzzle).status, time.perf_counter()
        walk = poolkit.explain(puzzle, timeout=30)
        ending = "stops at a 30 s limit" if walk.timed_out else f"{walk.outcome}, {time.perf_counter() - solved:.1f} s"
        yield name, f"`solve`: {status}, {ms(solved - begun)}; `explain`: {ending}"


def main():
    timings = (solve, draw, explain, guide, both, write_up, clicks, ticks, start, memory, worst, making, mending, pure)
    parts = {part.__name__: part for part in (*timings, reasons, words)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="*", help=", ".join(parts))
    parser.add_argument("--cases", type=Path, default=TESTS / "cases")
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("| Work | Measured |\n| --- | --- |")
    for name in args.part or parts:
        for work, figure in (parts | {"_memory": _memory})[name](sorted(args.cases.resolve().glob("*.toml"))):
            print(f"| {work} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
