"""For setters: check a puzzle, see what each rule does, and generate a new one."""

from poolkit.setting.charts import countdown, heat_maps
from poolkit.setting.clauses import pruning
from poolkit.setting.generator import generate
from poolkit.setting.report import check, each_rule

__all__ = ["check", "countdown", "each_rule", "generate", "heat_maps", "pruning"]
