"""The one list of variants: each has a section of the puzzle file, and words for its rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from poolkit.bumper import BumperPool
from poolkit.files import bumper_section, snooker_section
from poolkit.rule import Rule
from poolkit.snooker import Snooker


class Variant(NamedTuple):
    section: str
    rule: type[Rule]
    keys: tuple[str, ...]
    read: Callable[[Mapping[str, object]], Rule]  # from the section's values, without calling `validate`
    write: Callable[[Any], Mapping[str, object]]  # and back
    in_words: Callable[[Any], str]  # for a link


VARIANTS = (
    Variant(
        "bumper_pool",
        BumperPool,
        bumper_section.KEYS,
        bumper_section.read,
        bumper_section.write,
        bumper_section.in_words,
    ),
    Variant(
        "snooker", Snooker, snooker_section.KEYS, snooker_section.read, snooker_section.write, snooker_section.in_words
    ),
)
