from .balls import Ball as Ball
from .rule import BumperPool as BumperPool
from .shot import Aim as Aim
from .shot import Fault as Fault
from .shot import Shot as Shot
from .table import Table as Table
from .teaching.head_on import head_on_shots as head_on_shots
