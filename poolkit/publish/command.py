"""`poolkit figures`, and the options that it shares with `poolkit guide`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from poolkit.progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("puzzle", metavar="PUZZLE", help="a shipped name, a file, 81 digits or a link")
    parser.add_argument("--partial", action="store_true", help="take what is understood of a link, and warn")
    parser.add_argument("--steps", help="'all', or numbers such as 3,7,10-12 (default: the highlights)")
    add_writing_options(parser, required=True)


def add_writing_options(parser: ArgumentParser, required: bool = False) -> None:
    parser.add_argument("--out", required=required, metavar="DIR", help="the folder for a write-up with pictures")
    parser.add_argument("--format", default="svg", help="svg (default), png, or pdf, which adds a booklet and slides")
    parser.add_argument("--theme", default="felt", help="felt (default), light, dark, plain or greyscale")
    parser.add_argument("--code", metavar="LINE", help="the solution code's row or column, such as 'column 1'")
    parser.add_argument("--worksheet", action="store_true", help="add exercises and their answer key")
    parser.add_argument("--force", action="store_true", help="replace files that are yours, or that you have edited")


def run(args: Namespace) -> None:
    from poolkit.files.sources import load

    write_up(load(args.puzzle, partial=args.partial), args)


def write_up(told: Any, args: Namespace) -> None:
    """Write a guide or a puzzle into the folder `--out`."""
    from poolkit.publish.writeup import write_figures

    keys = "steps", "format", "theme", "code", "worksheet", "force"
    options: dict[str, Any] = {key: vars(args).get(key) for key in keys}
    with progress_bar("Writing up", None, "steps") as bar:

        def progress(done: int, total: int | None) -> None:
            bar.unit = f"of {total} pictures" if total else "steps"
            bar.update(done - bar.n)

        files = write_figures(told, args.out, progress=progress, **options)
    print(f"Wrote {len(files)} files. Start with {next(file for file in files if file.name == 'write-up.html')}")
