"""`poolkit figures`."""

import sys
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("puzzle", metavar="PUZZLE", help="a shipped name, a file, 81 digits or a link")
    parser.add_argument("--partial", action="store_true", help="take what is understood of a link, and warn")
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder to write into")
    parser.add_argument("--steps", help="'all', or numbers such as 3,7,10-12 (default: the highlights)")
    parser.add_argument("--format", default="svg", help="svg (default), png, or pdf, which adds a booklet")
    parser.add_argument("--theme", default="felt", help="felt (default), light or greyscale")
    parser.add_argument("--worksheet", action="store_true", help="add shot exercises and their answer key")
    parser.add_argument("--force", action="store_true", help="replace files that are yours, or that you have edited")


def run(args: Namespace) -> None:
    from poolkit.files.sources import load
    from poolkit.publish.writeup import write_figures

    live = sys.stderr.isatty()

    def progress(done: int, total: int | None) -> None:
        text = f"Solving: step {done}" if total is None else f"Drawing: {done} of {total}"
        if live:
            print(f"{text:<30}", end="\r", file=sys.stderr, flush=True)
        elif total and (done == total or done % 10 == 1):
            print(text, file=sys.stderr, flush=True)

    options = {key: getattr(args, key) for key in ("steps", "format", "theme", "worksheet", "force")}
    try:
        files = write_figures(load(args.puzzle, partial=args.partial), args.out, progress=progress, **options)
    finally:
        if live:
            print(" " * 30, end="\r", file=sys.stderr)
    print(f"Wrote {len(files)} files. Start with {next(file for file in files if file.suffix == '.html')}")
