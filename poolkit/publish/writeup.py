"""`write_figures`: an illustrated solution in one call."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from os import PathLike
from pathlib import Path

from matplotlib.figure import Figure

from poolkit.errors import PuzzleError, quoted
from poolkit.pictures.display import board_image, small_png
from poolkit.pictures.export import format_of, to_bytes, to_pdf
from poolkit.pictures.figure import draw
from poolkit.pictures.theme import theme_of
from poolkit.publish import exercises
from poolkit.publish.folder import Folder
from poolkit.publish.pages import board_name, markdown, web_page
from poolkit.publish.paper import booklet
from poolkit.publish.story import Steps, story
from poolkit.puzzle import Puzzle
from poolkit.walk.explain import Walk, explain


def write_figures(
    puzzle: Puzzle | Walk,
    out: str | PathLike[str],
    *,
    steps: Steps = None,
    format: str = "svg",
    theme: str = "felt",
    worksheet: bool = False,
    force: bool = False,
    progress: Callable[[int, int | None], object] | None = None,
) -> list[Path]:
    """Write a figure for each step, write-up.md and write-up.html into the folder `out`, and return the files.

    `steps` is "all", numbers, or text such as "3,7,10-12"; the default is the walk's highlights. The format "pdf" adds
    booklet.pdf. A file that poolkit did not write, or that has been edited since, is replaced only with `force`.
    `progress(done, total)` is told of each step found, with no total, and then of each picture drawn.
    """
    form, look, folder = format_of(format), theme_of(theme), Folder(out, force)
    report = progress or (lambda done, total: None)
    if not isinstance(puzzle, Puzzle | Walk):
        raise PuzzleError(f"{quoted(puzzle)} is not a puzzle or a walk: pass what load or explain returns.")
    source = puzzle if isinstance(puzzle, Puzzle) else puzzle.puzzle
    sheets = exercises.worksheet(source, theme=theme) if worksheet else ()
    figures = dict(zip((f"worksheet.{form}", f"worksheet-answers.{form}"), sheets, strict=False))
    if isinstance(puzzle, Puzzle):
        puzzle = explain(puzzle, progress=lambda step: report(step.index, None))
    plates = story(puzzle, steps)
    names = [name for plate in plates for name in (f"{plate.name}.{form}", board_name(plate))]
    folder.check([*names, *figures, "write-up.md", "write-up.html", *["booklet.pdf"] * (form == "pdf")])

    # Everything is drawn before anything is written, so an interrupt nearly always leaves the folder as it was.
    files = {name: to_bytes(figure, form) for name, figure in figures.items()}
    done, total = count(1), len(plates) + (form == "pdf") * (2 + (len(plates) + 1) // 4)
    for plate in plates:
        files[f"{plate.name}.{form}"] = to_bytes(draw(plate.scene, theme=theme), form)
        files[board_name(plate)] = small_png(board_image(plate.scene, theme, 800))
        report(next(done), total)

    def pages() -> Iterator[Figure]:
        for page in booklet([plate.scene for plate in plates], look):
            yield page
            report(next(done), total)

    if form == "pdf":
        files["booklet.pdf"] = to_pdf(pages(), plates[0].scene.title)
    files["write-up.md"] = markdown(plates, form).encode()
    files["write-up.html"] = web_page(plates, files).encode()
    return folder.write(files)
