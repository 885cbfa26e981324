"""The generated cases, their answers from a separate CP-SAT model, and their walks and guides, made once."""

import json
from copy import copy
from functools import cache
from pathlib import Path

import pytest

import poolkit

CASES = Path(__file__).parent / "cases"
ANSWERS = {
    name.removesuffix(".toml"): answer for name, answer in json.loads((CASES / "answers.json").read_text()).items()
}


def case(name):
    """A generated case, or a shipped puzzle."""
    return poolkit.load(CASES / f"{name}.toml" if name in ANSWERS else name)


@cache
def guide_of(name):
    return poolkit.guide(case(name))


@cache
def walk_of(name):
    return poolkit.explain(case(name))


def slow_unless(quick, value):
    """A parameter of a sweep. The README's test command takes only the quick ones."""
    return pytest.param(value, marks=() if quick else pytest.mark.slow)


def citing(step, clues):
    """A forgery: the same step, on the word of other clues."""
    forged = copy(step)
    vars(forged)["cites"] = tuple(clues)
    return forged
