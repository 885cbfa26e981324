"""Each lesson as a page, with the pictures that its notebook was saved with."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
from urllib.parse import quote

import nbconvert
import nbformat

from poolkit import widgets
from poolkit.board.lab import Lab
from poolkit.errors import PuzzleError
from poolkit.files import shipped
from poolkit.pictures.display import figure_bundle
from poolkit.pictures.figure import draw
from poolkit.publish.folder import Folder
from poolkit.puzzle import Puzzle
from poolkit.site.printing import printable
from poolkit.site.recording import RECORDERS, Takes
from poolkit.site.tape import Tape
from poolkit.support.progress import progress_bar

HERE = Path(__file__).parent
BOARD = HERE.parent / "board"
BY_HAND = re.compile(r"\b(choose|click|drag|press|tap|tick)\b", re.IGNORECASE)

Node = Any  # nbformat and nbconvert have no type annotations
notebooks: Any = nbformat
exporters: Any = nbconvert


def write_site(out: str | os.PathLike[str], force: bool = False) -> list[Path]:
    """The first file is the front page."""
    folder = Folder(out, force)
    paths = sorted(shipped.folder("notebooks").glob("*.ipynb"))
    names = {path.name: f"{path.stem}.html" for path in paths} | {paths[0].name: "index.html"}
    folder.check(names.values())
    _try_writing(folder.path)
    lessons = {names[path.name]: notebooks.read(path, as_version=4) for path in paths}
    takes = Takes()
    printables: dict[str, Puzzle] = {}
    for lesson in lessons.values():
        takes |= _cast(lesson, printables)
    folder.check([*printables, *(f"tapes/{name}.js" for name in takes)])
    files = dict(_pages(lessons, names))
    files |= {name: printable(puzzle) for name, puzzle in printables.items()}
    with progress_bar("Recording the boards", len(takes), "files") as bar:
        for name, take in takes.items():
            tape = Tape()
            files[f"tapes/{name}.js"] = tape.script(take(tape))
            bar.update()
    return folder.write(files, tidying=["js"])


def _try_writing(out: Path) -> None:
    """Recording takes minutes, so find out first."""
    for folder in (out, out / "tapes"):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise PuzzleError(f"Cannot write in {str(folder)!r}: {error.strerror}.") from None


def _cast(lesson: Node, printables: dict[str, Puzzle]) -> Takes:
    """Note in each widget's cell how the page is to play it, or that it can't. Add each puzzle that is set to solve."""
    cells = [cell for cell in lesson.cells if cell.cell_type == "code"]
    for cell in cells:
        saved = "".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs)
        cell.metadata.widget = next((name for name in dir(widgets) if saved.startswith(f"<{name}:")), "")
    while cells and not cells[-1].metadata.widget:
        cells.pop()
    takes = Takes()
    names: dict[str, Any] = {}
    with TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(StringIO()):
        for cell in cells:
            last_line = _run_but_for_last_line(cell.source, names)
            if not (cell.metadata.widget and last_line):
                continue
            lab = eval(last_line, names)
            if isinstance(lab, widgets.Play):
                cell.metadata.printable = f"print/{'-'.join(re.findall('[a-z0-9]+', lab.puzzle.title.lower()))}.pdf"
                printables[cell.metadata.printable] = lab.puzzle
            _redraw_still(cell, lab)
            recorder = RECORDERS.get(cell.metadata.widget)
            if recorder and (recording := recorder(lab)):
                cell.metadata.start, needed = recording
                takes |= needed
    return takes


def _redraw_still(cell: Node, lab: Lab) -> None:
    """The notebook's own still says what to run and what to click, and on a page nothing would come of that."""
    scene = lab.scene()
    sentences = re.split(r"(?<=\.)\s+", scene.caption)
    caption = " ".join(sentence for sentence in sentences if not BY_HAND.search(sentence))
    data, metadata = figure_bundle(draw(scene, caption=caption))
    for output in cell.outputs:
        if "image/png" in output.get("data", {}):
            output.data["image/png"] = data["image/png"]
            output.metadata.update(metadata)


def _run_but_for_last_line(source: str, names: dict[str, Any]) -> str:
    """Run a cell, except for the expression that it would display. That is returned, if there is one."""
    code = ast.parse(source)
    shown = ""
    if code.body and isinstance(code.body[-1], ast.Expr):
        shown = ast.unparse(code.body.pop())
    exec(compile(code, "lesson", "exec"), names)
    return shown


def _pages(lessons: dict[str, Node], names: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    titles = {name: lesson.cells[0].source.splitlines()[0].lstrip("# ") for name, lesson in lessons.items()}
    exporter = exporters.HTMLExporter(template_file=str(HERE / "lesson.html.j2"), exclude_anchor_links=True)
    shared = {
        "titles": titles,
        "style": _text(BOARD / "board.css") + _text(HERE / "site.css"),
        # From a folder, a browser won't import a module beside the page. So each page holds both of them.
        "script": _text(HERE / "site.js"),
        "imports": {"../board/board.js": f"data:text/javascript;charset=utf-8,{quote(_text(BOARD / 'board.js'))}"},
    }
    link = re.compile(rf"(?<=\]\()({'|'.join(map(re.escape, names))})")
    for name, lesson in lessons.items():
        lesson.cells = [cell for cell in lesson.cells if "jupyter-only" not in cell.metadata.get("tags", ())]
        for cell in lesson.cells:
            cell.source = link.sub(lambda found: names[found[0]], cell.source)
        live = any("start" in cell.metadata for cell in lesson.cells)
        page, _ = exporter.from_notebook_node(lesson, shared | {"page": name, "live": live})
        yield name, page.encode()


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
