from .errors import PuzzleError as PuzzleError
from .files.sources import load as load
from .grid import Direction as Direction
from .pictures.figure import draw as draw
from .puzzle import Puzzle as Puzzle
from .reasoning.step import Step as Step
from .setting.clauses import pruning as pruning
from .setting.generator import generate as generate
from .setting.mending import edits as edits
from .setting.report import check as check
from .smt.solve import Result as Result
from .smt.solve import solve as solve
from .smt.solve import true_candidates as true_candidates
from .solves.certify import certify as certify
from .solves.explain import Walk as Walk
from .solves.explain import explain as explain
from .solves.guide.guide import Guide as Guide
from .solves.guide.guide import guide as guide

__version__: str
