"""Drop no rule in silence. poolkit understands no English, so it quotes whatever words it did not apply."""

import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poolkit.errors import PuzzleError
from poolkit.puzzle import Draft
from poolkit.support.grammar import listed

VARIANT = re.compile(
    r"anti.?(knight|king|queen|diagonal)|(knight|king|queen)\S{0,2} (move|constraint)|springer|non.?consecutive|thermo"
    r"|kropki|whisper|sandwich|palindrom|little.?killer|windoku|hyper.?sudoku|disjoint|jigsaw|irregular|skyscraper"
    r"|\b(xv|x.?sums?|x.?sudoku|sudoku.?x|fog(light)?)\b|(arrow|diagonal|odd.even).?sudoku|(main|both|long) diagonal"
    r"|(zipper|between|modular|parity|region.sum) line|magic square|negative constraint|norowcol",
    re.I,
)
# Whole sentences, since the usual words in another order can make a new rule.
_CAGE = "(in|within) (a |each |the )?(killer )?cages?"
_NO_REPEAT, _SUM = "(do|can|may|must) ?not repeat", "(must )?(sum|add up) to the (small )?(clue|number|total|value)"
_CORNER = "( (given|shown))?( in (its|the) (top.left )?corner( of the cage)?)?"
_SUDOKU = "(normal |standard |classic |usual |regular )?(sudoku )?rules( apply)?"
_KILLER = f"digits ({_NO_REPEAT} {_CAGE}|{_CAGE} ({_NO_REPEAT}|({_NO_REPEAT},? and )?{_SUM}{_CORNER}))"


class NotUnderstood(PuzzleError):
    """A source holds rules or drawings that poolkit lacks. `called` is how the user would hand it to the editor."""

    def __init__(self, unread: Sequence[str], called: str) -> None:
        super().__init__(unread, called)
        self.unread, self.called = unread, called

    def __str__(self) -> str:
        return self.advising("partial=True")

    def advising(self, option: str) -> str:
        return (
            f"Not understood: {listed(self.unread, most=12)}. Load with {option} to take the rest. "
            f"To add a table to that, run in a notebook: from poolkit.widgets import Editor; Editor({self.called})"
        )


class Reading(NamedTuple):
    """What a reader made of a link or a grid."""

    draft: Draft
    unread: Sequence[str] = ()  # the rules and drawings that it left out
    words: str = ""  # the rule text, or the words round a grid
    notes: Sequence[str] = ()  # anything else to warn of

    def accounted(self, partial: bool, called: str) -> Draft:
        """Refuse or warn."""
        unread = list(dict.fromkeys(self.unread))
        doubtful = []
        for sentence in dict.fromkeys(self._strange()):
            if VARIANT.search(sentence):
                unread.append(f"the rule {sentence[:300]!r}")
            else:
                doubtful.append(repr(sentence[:1000]))
        if unread and not partial:
            raise NotUnderstood(unread, called)
        notes = []
        if unread:
            notes.append(f"Left out: {listed(unread, most=100)}.")
        if doubtful:
            quotes = listed(doubtful, most=100)
            notes.append(f"Only the data was applied. Check that these words add no rule: {quotes}.")
        for note in (*notes, *self.notes):
            warnings.warn(note, stacklevel=4)
        return self.draft

    def _strange(self) -> Iterator[str]:
        ours = {rule.in_words() for rule in self.draft.rules}
        usual = f"{_SUDOKU}|{_KILLER}" if any(rule.key == "killer" for rule in self.draft.rules) else _SUDOKU
        for part in re.split(r"(?<=[.!?])(?<!\.[a-z]\.) |\n", self.words):
            text = part.strip(" \t\r-*\u2022")
            wordy = re.search(r"\b[^\W\d_]{2,}\b|\d{20}", text)  # an id or a rating is not
            if wordy and text not in ours and not re.fullmatch(rf"({usual})[.!]?", text.lower()):
                yield text
