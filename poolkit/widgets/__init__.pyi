from .editor import Editor as Editor
from .play import Play as Play
from .practice import Practice as Practice
from .reexports import Quiz as Quiz
from .reexports import ShotLab as ShotLab
from .reexports import SnookerLab as SnookerLab
from .stepper import Stepper as Stepper
from .switchboard import Switchboard as Switchboard
