"""The editor's two files: the puzzle file that Save writes, and the .editor.json that keeps the work meanwhile."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from poolkit.board.kept import Kept, holds
from poolkit.board.saver import all_of
from poolkit.errors import PuzzleError, quoted
from poolkit.files import load_draft
from poolkit.puzzle import Draft
from poolkit.support.atomic import write_atomically
from poolkit.support.grammar import listed
from poolkit.widgets.losses import losses
from poolkit.widgets.sketch import Sketch


class Saved(NamedTuple):
    """A puzzle file, as the editor last wrote it or would have written it on opening."""

    name: str
    draft: Draft


class DraftFiles(Kept[Sketch]):
    """`origin` is what the work began as, which the cell or an imported file can give again."""

    def __init__(self, origin: Draft, path: str, saved: Saved | None) -> None:
        kind = Sketch(origin).kind
        clues = sorted(clue.name for rule in origin.rules for clue in rule.clues())
        key = os.path.normpath(path) if path else " ".join([kind, origin.givens, *clues])
        super().__init__("editor", Path(path).stem or origin.title or kind, key)
        self.origin, self.saved = origin, saved

    def for_work_on(self, origin: Draft, saved: Saved | None = None) -> DraftFiles:
        other = self.another()
        other.origin, other.saved = origin, saved
        return other

    # The kept work

    def fields(self, state: Sketch) -> dict[str, Any]:
        drafts = [draft.to_toml() for draft in (state.draft, *state.shelved)]
        return {"drafts": drafts, "saved": self.saved and [self.saved.name, self.saved.draft.to_toml()]}

    def read(self, fields: dict[str, Any]) -> Sketch:
        """The work's puzzle file becomes this one's."""
        draft, *shelved = (load_draft(text + "\n") for text in fields["drafts"])
        sketch = replace(Sketch.of(draft), shelved=tuple(shelved))
        saved = fields["saved"]
        self.saved = Saved(str(saved[0]), load_draft(saved[1] + "\n")) if saved else None
        return sketch

    def is_spare(self, state: Sketch) -> bool:
        """Each table's draft is the origin or the puzzle file, or only what a change of table makes of those."""
        to_hand = [self.origin]
        if self.saved and (on_disk := draft_in(Path(self.saved.name))):
            to_hand.append(on_disk)
        for draft in (state.draft, *state.shelved):
            kind = Sketch(draft).kind
            if all(Sketch.of(known).with_table(kind).draft != draft for known in to_hand):
                return False
        return True

    # The puzzle file

    def save(self, draft: Draft, path: Path) -> None:
        _check_name(path)
        write_atomically(path, draft.to_toml().encode())
        self.saved = Saved(str(path), draft)

    def at_stake(self, draft: Draft, path: Path, undoable: list[Draft]) -> str | None:
        """What saving over this file would lose. None if it is this work's own, and Undo can bring all of it back."""
        _check_name(path)
        if not (old := draft_in(path)):
            return f"{all_of(path)}, which are no puzzle"
        lost = losses(old, draft)
        if self.saved and _is_as_saved(path, self.saved):
            same_table = Sketch(old).kind in ("none", Sketch(draft).kind)
            if not lost or (same_table and self.saved.draft in undoable):
                return None
        if path.read_bytes().count(b"#") > old.to_toml().count("#"):
            lost.append("its comments")
        return listed(lost, most=12) or "nothing but the way it is written"


def draft_in(path: Path) -> Draft | None:
    """None if the file is missing, or is not a whole puzzle file."""
    try:
        return load_draft(path) if os.path.isfile(path) else None
    except PuzzleError:
        return None


def _is_as_saved(path: Path, saved: Saved) -> bool:
    """Not if it was changed behind the editor's back, or has comments."""
    return path.resolve() == Path(saved.name).resolve() and holds(path, saved.draft.to_toml().encode())


def _check_name(path: Path) -> None:
    if path.suffix.lower() != ".toml":
        raise PuzzleError(f"{quoted(path.name)} is not a puzzle file's name: end it in .toml.")
