"""The shape of the code: import order, light imports, and the public names."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import poolkit

ROOT = Path(poolkit.__file__).parent
# A module imports only from its own package, and from the lines above.
ORDER = [
    "errors words",
    "grid",
    "marks terms",
    "rule",
    "logic",
    "sudoku",
    "puzzle extend",
    "bumper snooker",
    "smt",
    "walk",
    "files",
    "pictures",
    "setting lessons lab",
    "publish",
    "widgets",
    "__init__ cli",
    "__main__",
]
RANK = {name: n for n, line in enumerate(ORDER) for name in line.split()}
# Inside a method, so that things can display and write themselves.
UPWARD = {("marks", "pictures"), ("puzzle", "files")}

PUBLIC = {
    "poolkit": "Puzzle PuzzleError certify check draw explain generate load solve true_candidates",
    "poolkit.bumper": "Aim Ball BumperPool Fault Shot Table",
    "poolkit.snooker": "Frame Pot Route Snooker",
    "poolkit.sudoku": "Entropic Killer Renban",
    "poolkit.smt": "ball_set cages colour_sums constraints digit entropic entropy killer path pots read_grid renban "
    "shots sudoku white_lines",
    "poolkit.files": "Draft load load_draft write_atomically",
    "poolkit.pictures": "Label Ring Shade Trail before_after contact_sheet draw rule_card save what_if",
    "poolkit.publish": "worksheet write_figures",
    "poolkit.setting": "check each_rule generate",
    "poolkit.widgets": "Editor Play Quiz ShotLab SnookerLab Stepper",
    "poolkit.extend": "CELLS DIGITS Area Book Breach Cage Case Cell Choice Clue Disc Rule Stroke Terms cells_of pencil",
}


def imports(node):
    """The parts of poolkit that are imported at run time."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom) and node.module.startswith("poolkit"):
        yield [*node.module.split("."), "__init__"][1]
    for child in ast.iter_child_nodes(node):
        yield from imports(child)


def test_the_import_order():
    upward = set()
    for file in ROOT.rglob("*.py"):
        own = file.relative_to(ROOT).parts[0].removesuffix(".py")
        used = set(imports(ast.parse(file.read_text(encoding="utf-8")))) - {own}
        upward |= {(own, other) for other in used if RANK[other] >= RANK[own]}
    assert upward == UPWARD


@pytest.mark.parametrize(
    "code", ["import poolkit", "from poolkit.cli import parser; parser()", "import poolkit; poolkit.load('snooker')"]
)
def test_nothing_heavy_loads_until_it_is_needed(code):
    report = "import sys; print({'z3', 'matplotlib', 'pandas', 'ipywidgets', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", f"{code}; {report}"], text=True).strip() == "set()"


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names(name):
    module = importlib.import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    assert all(hasattr(module, public) for public in module.__all__)
