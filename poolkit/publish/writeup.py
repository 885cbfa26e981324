"""`write_figures`: an illustrated solution in one call."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TypeVar

from poolkit.errors import PuzzleError, quoted
from poolkit.pictures.export import FORMATS, format_of, to_bytes, to_pdf
from poolkit.pictures.figure import captioned
from poolkit.pictures.theme import theme_of
from poolkit.publish import exercises
from poolkit.publish.choosing import Steps, code_line
from poolkit.publish.folder import Folder
from poolkit.publish.pages import fragment, markdown, web_page
from poolkit.publish.paper import booklet, page, slides
from poolkit.publish.plates import laid_out, on_a_sheet, post_png
from poolkit.publish.story import story
from poolkit.puzzle import Puzzle
from poolkit.solves.explain import Walk, explain
from poolkit.solves.guide.guide import Guide

T = TypeVar("T")


def write_figures(
    puzzle: Guide | Walk | Puzzle,
    out: str | PathLike[str],
    *,
    steps: Steps = None,
    format: str | None = None,
    theme: str = "light",
    code: str | None = None,
    worksheet: bool = False,
    force: bool = False,
    progress: Callable[[int, int | None], object] | None = None,
) -> list[Path]:
    """Write up a guide, or the steps of a walk or a puzzle, in the folder `out`, and return the files.

    They are write-up.html, write-up.md and post/post.html, with a PNG for each picture. A guide is told by its
    chapters, and a walk by its highlights, unless `steps` is "all", or numbers of beats or steps such as "3,7,10-12".
    `format` adds each picture with its words, as "svg", "png" or "pdf"; beats and steps get "svg" unasked, and "pdf"
    adds booklet.pdf and slides.pdf. `code` is the row or column of the solution code. A file that poolkit did not
    write, or that has been edited since, is replaced only with `force`; an earlier write-up's unedited figures go.
    `progress(done, total)` is told of each step found, with no total, and then of each picture drawn.
    """
    form = format_of("svg" if format is None else format)
    look = theme_of(theme)
    folder = Folder(out, force)
    report = progress or (lambda done, total: None)
    if not isinstance(puzzle, Guide | Walk | Puzzle):
        raise PuzzleError(f"{quoted(puzzle)} is not a guide, walk or puzzle: pass what guide, explain or load returns.")
    source = puzzle if isinstance(puzzle, Puzzle) else puzzle.puzzle
    code_line(source, code)  # refuses a wrong one before the long work
    figures = {}
    if worksheet:
        sheet, key = exercises.worksheet(source, theme=theme)
        figures = {f"worksheet.{form}": sheet, f"worksheet-answers.{form}": key}
    if isinstance(puzzle, Puzzle):
        puzzle = explain(puzzle, progress=lambda step: report(step.index, None))
    told = story(puzzle, steps, code)
    worded = format is not None or not told.by_chapters
    names = [f"post/{plate.name}.png" for plate in told.plates]
    names += (f"{plate.name}.{form}" for plate in told.plates if worded)
    wholes = ["write-up.html", "write-up.md", "post/post.html"]
    if form == "pdf":
        wholes += ["booklet.pdf", "slides.pdf"]
    folder.check([*names, *figures, *wholes])

    # Everything is drawn before anything is written, so an interrupt nearly always leaves the folder as it was.
    files = {name: to_bytes(figure, form) for name, figure in figures.items()}
    drawn = {plate.name: laid_out(plate.scene, look) for plate in told.plates}
    pages = booklet(told, drawn) if form == "pdf" else []
    done = count(1)
    total = len(told.plates)
    if pages:
        total += len(pages) + len(told.plates)  # a slide for each plate

    def counted(things: Iterable[T]) -> Iterator[T]:
        for thing in things:
            yield thing
            report(next(done), total)

    for plate in counted(told.plates):
        parts = drawn[plate.name]
        files[f"post/{plate.name}.png"] = post_png(parts, look)
        if worded:
            files[f"{plate.name}.{form}"] = to_bytes(captioned(plate.scene, on_a_sheet(parts), look), form)
    if pages:
        numbers = [0, *range(2, len(pages) + 1)]  # the cover shows none
        printed = (page(rows, look, number=number) for number, rows in zip(numbers, pages, strict=True))
        files["booklet.pdf"] = to_pdf(counted(printed), told.title)
        files["slides.pdf"] = to_pdf(counted(slides(told, drawn, look)), told.title)
    files["write-up.md"] = markdown(told, drawn).encode()
    files["write-up.html"] = web_page(told, drawn, look).encode()
    # A fragment can't declare its encoding, and ASCII is right in any.
    files["post/post.html"] = fragment(told, drawn).encode("ascii", "xmlcharrefreplace")
    return folder.write(files, tidying=FORMATS)
