"""For setters: check a puzzle, see what each rule does, and generate a new one."""

from poolkit.setting.generator import generate
from poolkit.setting.report import check, each_rule

__all__ = ["check", "each_rule", "generate"]
