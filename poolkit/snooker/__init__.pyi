from .frame import Frame as Frame
from .pieces import Pot as Pot
from .pieces import Route as Route
from .rule import Snooker as Snooker
from .teaching.fragments import fragment as fragment
