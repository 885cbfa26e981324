from .errors import PuzzleError as PuzzleError
from .files.sources import load as load
from .pictures.figure import draw as draw
from .puzzle import Puzzle as Puzzle
from .setting.generator import generate as generate
from .setting.report import check as check
from .smt.certify import certify as certify
from .smt.solve import solve as solve
from .smt.solve import true_candidates as true_candidates
from .walk.explain import explain as explain

__version__: str
