"""For setters: check a puzzle, see what each rule does, and generate a new one."""

from poolkit.setting.charts import countdown, heat_map, heat_maps
from poolkit.setting.clauses import pruning
from poolkit.setting.generator import generate
from poolkit.setting.mending import edits
from poolkit.setting.report import check, each_rule

__all__ = ["check", "countdown", "each_rule", "edits", "generate", "heat_map", "heat_maps", "pruning"]
