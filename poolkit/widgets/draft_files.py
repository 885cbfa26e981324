"""The editor's two files: the puzzle file that Save writes, and the .editor.json that keeps the work meanwhile."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from poolkit.board.kept import DAMAGE, MOST_KEPT, Kept, digest, holds, identity, is_writable
from poolkit.board.saver import all_of
from poolkit.errors import PuzzleError, quoted
from poolkit.files import load_draft
from poolkit.puzzle import Draft
from poolkit.support.atomic import write_atomically
from poolkit.support.grammar import listed
from poolkit.widgets.losses import losses
from poolkit.widgets.sketch import Sketch

Fields = dict[str, Any]  # a board, as its file holds it


class OtherWork(NamedTuple):
    """Another editor's file. Its boards are slow to read, so they stay as fields until one is wanted."""

    name: str
    done: list[Fields]
    undone: list[Fields]

    def since_saving(self, draft: Draft, file: str) -> list[Fields]:
        """Boards of another file are left out: they come from Open or Start afresh."""
        earliest = {(board["file"], board["wrote"]): board for board in reversed(self.done + self.undone)}
        for (name, mark), board in earliest.items():
            if mark == _mark(draft, Path(file or name)):
                later = self.done[self.done.index(board) :] if board in self.done else self.done[-1:]
                return [each for each in later if each["file"] == name]
        return []


class DraftFiles(Kept[Sketch]):
    """The work belongs to the editor's path, or else to the puzzle that it started from."""

    def __init__(self, first: Draft, path: str) -> None:
        kind = Sketch(first).kind
        if path:
            owner = f"path {_place(path)}"
            old_owner = os.path.normpath(path)
        else:
            owner = json.dumps([identity(first), first.title, first.author, first.source])
            clues = sorted(clue.name for rule in first.rules for clue in rule.clues())
            old_owner = " ".join([kind, first.givens, *clues])
        self._first_file = path
        super().__init__("editor", Path(path).stem or first.title or kind, owner, old_owner)

    def fields(self, board: Sketch) -> Fields:
        drafts = [draft.to_toml() for draft in (board.draft, *board.shelved)]
        typed = {"typed": board.grid_text} if board.grid_text else {}
        return {"drafts": drafts, "file": board.file, "wrote": board.wrote, **typed}

    def board(self, fields: Fields) -> Sketch:
        draft, *shelved = (load_draft(text + "\n") for text in fields["drafts"])
        file = str(fields["file"]).replace("\0", "")
        sketch = replace(Sketch.of(draft), shelved=tuple(shelved), grid_text=str(fields.get("typed", "")))
        return replace(sketch, file=file, wrote=str(fields["wrote"]))

    def old_boards(self, fields: Fields) -> list[Sketch]:
        """Format 1 named a puzzle file that the editor may only have read, so the cell's own path comes first."""
        name, saved = fields["saved"] or ("", None)
        rest = {"file": self._first_file or name, "wrote": ""}
        earlier = [[saved]] if saved and [saved] != fields["drafts"] else []
        return [self.board({"drafts": drafts, **rest}) for drafts in (*earlier, fields["drafts"])]

    def others(self) -> list[OtherWork]:
        """The work of every other editor in the folder. Its own editor will say what is wrong with any."""
        others = []
        for path in sorted(self._folder.glob("*.editor.json")):
            with suppress(OSError, *DAMAGE):
                if not path.is_file() or path.stat().st_size > MOST_KEPT:
                    continue
                fields = json.loads(path.read_bytes())
                if fields["owner"] != self._owner:
                    others.append(OtherWork(path.name, fields["done"], fields["undone"]))
        return others

    def sequels(self, first: Draft, others: list[OtherWork]) -> list[Sketch]:
        """The boards since any work saved this puzzle. A Save can change what a cell loads, and so its owner."""
        file = os.path.expanduser(self._first_file)
        saved = draft_in(Path(file)) or first
        boards = []
        for other in others:
            with suppress(OSError, *DAMAGE):
                boards += [self.board(fields) for fields in other.since_saving(saved, file)]
        return boards

    def relatives(self, first: Draft, others: list[OtherWork]) -> list[str]:
        """The files of other work on these clues or under this title, as after a file was renamed or corrected."""
        heading = Draft().to_toml()
        clues = replace(first, title="", author="", source="").to_toml().removeprefix(heading)
        names = []
        for other in others:
            with suppress(*DAMAGE):
                if any(board["drafts"][0].endswith(clues) for board in other.done + other.undone):
                    names.append(other.name)
        return names or (self.namesakes() if first.title else [])


def save(draft: Draft, path: Path) -> str:
    """Gives the mark by which the editor will know the file for its own."""
    _check_name(path)
    write_atomically(path, draft.to_toml().encode())
    return _mark(draft, path)


def is_own(path: Path, now: Sketch, boards: Iterable[Sketch]) -> bool:
    """Whether the file is just as this draft last saved it, and Undo can bring that back."""
    old = draft_in(path)
    if not old or not is_writable(path) or not holds(path, old.to_toml().encode()):
        return False
    mark = _mark(old, path)
    if now.wrote != mark or now.kind != Sketch(old).kind:  # each table has its own draft
        return False
    return any(_mark(board.draft, path) == mark for board in boards)


def at_stake(draft: Draft, path: Path) -> str:
    """What saving over this file would lose."""
    _check_name(path)
    if not (old := draft_in(path)):
        return f"{all_of(path)}, which are no puzzle"
    lost = losses(old, draft)
    if path.read_bytes().count(b"#") > old.to_toml().count("#"):
        lost.append("its comments")
    return listed(lost, most=12) or "none of its clues"


def draft_in(path: Path) -> Draft | None:
    """None if the file is missing, or is not a whole puzzle file."""
    try:
        return load_draft(path) if os.path.isfile(path) else None
    except PuzzleError:
        return None


def _mark(draft: Draft, path: Path) -> str:
    return digest(f"{_place(path)}\n{draft.to_toml()}")


def _place(name: str | Path) -> str:
    """One spelling for a file, which holds when the notebook's folder is moved."""
    path = Path(os.path.realpath(os.path.expanduser(name)))
    here = Path.cwd().resolve()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _check_name(path: Path) -> None:
    if path.suffix.lower() != ".toml":
        raise PuzzleError(f"{quoted(path.name)} is not a puzzle file's name: end it in .toml.")
