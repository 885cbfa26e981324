"""A guide's table of contents, as an author edits it."""

from collections.abc import Callable
from dataclasses import replace

from poolkit.errors import PuzzleError, quoted
from poolkit.reasoning.author import Touches
from poolkit.reasoning.beat import Beat
from poolkit.solves.story.chapter import Chapter, Retelling
from poolkit.solves.story.story import Chapters, story
from poolkit.support.grammar import counted

Beats = tuple[Beat, ...]


class Contents:
    """The first edit fixes where every chapter starts, so that no edit moves another chapter."""

    def __init__(self) -> None:
        self._retold: dict[int, Retelling] = {}  # by first beat
        self._settled = 0  # beats, whose chapters no longer move
        self._told: tuple[Beats, Chapters] | None = None

    def story(self, beats: Beats) -> Chapters:
        if not self._told or self._told[0] is not beats:
            self._told = beats, story(beats, self._retold, self._settled)
        return self._told[1]

    def open(self, start: int, title: str) -> None:
        self._set(start, Retelling(str(title).strip()))

    def move(self, start: int, earlier: int) -> None:
        """Give the title that waits for a beat to an earlier chapter instead."""
        if waiting := self._retold.pop(start, None):
            self._set(earlier, replace(self._retold.get(earlier, waiting), title=waiting.title))

    def forget(self, start: int, text: bool, title: bool) -> None:
        """An author has given newer words for its claim."""
        if old := self._retold.get(start):
            self._set(start, replace(old, text="" if text else old.text, title="" if title else old.title))

    def shorten(self, count: int) -> None:
        self._retold = {start: own for start, own in self._retold.items() if start <= count}
        self._settled = min(self._settled, count)

    def retell(
        self, beats: Beats, number: int, text: str, title: str | None, touched: Callable[[Touches], Touches]
    ) -> None:
        start = self._numbered(beats, number).beats[0].index
        old = self._retold.get(start, Retelling())
        new = Retelling(
            str(title or "").strip() or old.title, str(text or "").strip() or old.text, touched(old.touches)
        )
        self._settle(beats)
        self._set(start, new)

    def join(self, beats: Beats, number: int) -> None:
        """An author's words for either chapter are kept."""
        this = self._numbered(beats, number)
        if this.beats[-1] is beats[-1]:
            raise PuzzleError(f"Chapter {number} is the last, so there is no next one to join it to.")
        that = self._numbered(beats, number + 1)
        self._settle(beats)
        first = self._retold[this.beats[0].index]
        second = self._retold.pop(that.beats[0].index)
        text = f"{this.text} {that.text}" if first.text or second.text else ""
        touches = second.touches if first.touches == Touches() else first.touches
        self._set(this.beats[0].index, Retelling(first.title or second.title, text, touches))

    def split(self, beats: Beats, start: int) -> None:
        """An author's words stay with the first part."""
        self._settle(beats)
        self._set(start, self._retold.get(start, Retelling()))

    def _numbered(self, beats: Beats, number: int) -> Chapter:
        chapters = self.story(beats).chapters
        if number not in range(1, len(chapters) + 1):
            extent = counted(len(chapters), "chapter")
            raise PuzzleError(f"This guide has no chapter {quoted(number)}: it has {extent}, from 1.")
        return chapters[int(number) - 1]

    def _settle(self, beats: Beats) -> None:
        for chapter in self.story(beats).chapters:
            self._retold.setdefault(chapter.beats[0].index, Retelling())
        self._settled = len(beats)

    def _set(self, start: int, own: Retelling) -> None:
        self._retold[start] = own
        self._told = None
