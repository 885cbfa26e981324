"""A chapter: one thing that a solver would remember. Its beats are its proof."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from poolkit.pictures.scene import Scene
from poolkit.pictures.shown import Shown
from poolkit.reasoning.author import Touches
from poolkit.reasoning.beat import Beat
from poolkit.reasoning.sheet import Sheet


@dataclass(frozen=True)
class Retelling:
    """What an author has changed in a chapter."""

    title: str = ""
    text: str = ""
    touches: Touches = field(default_factory=Touches)


@dataclass(frozen=True, repr=False)
class Chapter(Shown):
    """A title, a paragraph and one figure."""

    title: str
    text: str
    beats: tuple[Beat, ...]
    index: int
    figure: Callable[[], Scene] = field(compare=False)  # made only if it is looked at

    def __repr__(self) -> str:
        return f"<{self.heading}: {self.text}>"

    def __str__(self) -> str:
        return self.text

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}"

    @property
    def before(self) -> Sheet:
        return self.beats[0].before

    @property
    def after(self) -> Sheet:
        return self.beats[-1].after

    @property
    def clauses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(number for beat in self.beats for number in beat.clauses))

    def to_dict(self) -> dict[str, Any]:
        return {"title": self.title, "text": self.text, "beats": [beat.to_dict() for beat in self.beats]}

    def scene(self) -> Scene:
        return replace(self.figure(), title=self.heading, caption=self.text)
