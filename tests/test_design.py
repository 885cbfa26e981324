"""The shape of the code: light imports, and the public names. import-linter holds the layers."""

import ast
import importlib
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import poolkit

PUBLIC = {
    "poolkit": "Direction Guide Puzzle PuzzleError Result Step Walk "
    "certify check draw edits explain generate guide load pruning solve true_candidates",
    "poolkit.bumper": "Aim Ball BumperPool Fault Shot Table head_on_shots",
    "poolkit.snooker": "Frame Pot Route Snooker fragment",
    "poolkit.sudoku": "Entropic Killer Renban",
    "poolkit.smt": "ball_set cages colour_sums constraints digit entropic entropy killer path pots read_grid renban "
    "shots sudoku white_lines",
    "poolkit.files": "Draft load load_draft write_atomically",
    "poolkit.pictures": "Label Ring Shade Trail before_after contact_sheet draw rule_card save what_if",
    "poolkit.publish": "worksheet write_figures",
    "poolkit.setting": "check countdown each_rule edits generate heat_map heat_maps pruning",
    "poolkit.widgets": "Editor Play Practice Quiz ShotLab SnookerLab Stepper Switchboard",
    "poolkit.extend": "CELLS DIGITS Area Book Breach Cage Case Cell Clue Disc Move Rule Stroke Terms "
    "cells_of digits_in pencil",
}


@pytest.mark.parametrize(
    "code", ["import poolkit", "from poolkit.cli import parser; parser()", "import poolkit; poolkit.load('snooker')"]
)
def test_nothing_heavy_loads_until_it_is_needed(code):
    report = "import sys; print({'z3', 'matplotlib', 'pandas', 'ipywidgets', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", f"{code}; {report}"], text=True).strip() == "set()"


def files_loaded_by(code):
    report = "import sys; print(*(m.__file__ for n, m in sys.modules.items() if n.startswith('poolkit')), sep='\\n')"
    printed = subprocess.check_output([sys.executable, "-c", f"{code}; {report}"], text=True)
    return [Path(name) for name in printed.splitlines()]


def test_the_tracer_is_a_short_read():
    files = files_loaded_by("from poolkit.bumper import Table")
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) <= 1500


@pytest.mark.parametrize("name", ["bumper-pool", "snooker"])
def test_solving_loads_no_reasons(name):
    files = files_loaded_by(f"import poolkit; poolkit.solve(poolkit.load({name!r}))")
    folders = {part for file in files for part in file.relative_to(files[0].parent).parts}
    assert folders.isdisjoint({"reasoning", "reasons", "teaching", "solves", "board", "widgets"})


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names(name):
    module = importlib.import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    assert all(hasattr(module, public) for public in module.__all__)


def test_no_two_classes_share_a_name():
    files = Path(poolkit.__file__).parent.rglob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, times in names.items() if times > 1] == []
