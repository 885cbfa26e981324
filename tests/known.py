"""The generated cases, their answers from a separate CP-SAT model, and their walks."""

import json
from functools import cache
from pathlib import Path

import poolkit

CASES = Path(__file__).parent / "cases"
ANSWERS = {
    name.removesuffix(".toml"): answer for name, answer in json.loads((CASES / "answers.json").read_text()).items()
}


def case(name):
    return poolkit.load(CASES / f"{name}.toml")


@cache
def guide_of(name):
    return poolkit.guide(case(name) if name in ANSWERS else poolkit.load(name))


@cache
def walk_of(name):
    return poolkit.explain(case(name))
