"""The manual's recipe for saving a variant, followed word for word."""

import os
import subprocess
import sys
import tomllib

import pytest
from test_docs import ROOT, blocks

import poolkit

PAGE = ROOT / "docs/variants.md"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python where the recipe has been followed."""
    folder = tmp_path_factory.mktemp("recipe")
    module, *_ = blocks(PAGE, "python")
    (folder / "thermometer.py").write_text(module, encoding="utf-8")
    [package] = map(tomllib.loads, blocks(PAGE, "ini"))
    [(group, points)] = package["project"]["entry-points"].items()
    installed = folder / "thermometer-1.0.dist-info"  # as pip leaves it
    installed.mkdir()
    (installed / "METADATA").write_text("Name: thermometer\nVersion: 1.0\n")
    lines = [f"[{group}]", *(f"{key} = {where}" for key, where in points.items()), "arrow = no_such_module:Arrow"]
    (installed / "entry_points.txt").write_text("\n".join(lines))
    [session] = blocks(PAGE, "pycon")
    (folder / "session.txt").write_text(session, encoding="utf-8")

    def run(*arguments):
        command = [sys.executable, "-W", "error::UserWarning", "-W", "ignore::DeprecationWarning", *arguments]
        env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)

    return run


def test_the_session_prints_what_the_manual_says(python):
    ran = python("-m", "doctest", "-v", "session.txt")
    assert "Test passed" in ran.stdout, ran.stdout


AMONG_OTHERS = """
from dataclasses import replace
import poolkit, pytest
from poolkit.widgets import Editor, Practice

two = poolkit.load('thermometer = ["R1C1 R1C2 R1C3", "R5C5 R6C6"]\\nrenban = ["R5C5 R6C6"]')
assert poolkit.certify(poolkit.explain(two)) == []
assert two.breaches(poolkit.solve(two).solutions[0]) == []
table = poolkit.load("snooker")
for puzzle in (two, two.without("thermometer R5C5-R6C6"), replace(table, rules=table.rules + two.rules)):
    assert poolkit.load(puzzle.to_toml()) == puzzle
    assert poolkit.load(puzzle.to_link()) == puzzle
    assert Editor(puzzle).puzzle == puzzle
Practice()
for entry in ('"R1C1 R0C2"', "5", '"R1C1"', "{ cells = 1 }"):
    with pytest.raises(poolkit.PuzzleError, match="^thermometer: "):
        poolkit.load(f"thermometer = [{entry}]")
for text, words in [
    ('thermometre = ["R1C1 R1C2"]', "Did you mean 'thermometer'"),
    ('[snooker]\\nthermometer = ["R1C1 R1C2"]', "Move it above"),
    ('arrow = ["R1C1 R1C2"]', "no_such_module:Arrow does not load"),
]:
    with pytest.raises(poolkit.PuzzleError, match=words):
        poolkit.load(text)
"""


def test_it_is_saved_among_other_rules_and_the_widgets_still_open(python):
    ran = python("-c", AMONG_OTHERS)
    assert ran.returncode == 0, ran.stderr


def test_only_a_strange_key_makes_it_look_for_variants(monkeypatch):
    monkeypatch.setattr("poolkit.files.variants._installed", None)
    assert poolkit.load("snooker").rules
    assert poolkit.load("bumper-pool").rules
