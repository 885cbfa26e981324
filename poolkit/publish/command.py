"""`poolkit figures`."""

from argparse import ArgumentParser, Namespace

from poolkit.progress import progress_bar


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

    options = {key: getattr(args, key) for key in ("steps", "format", "theme", "worksheet", "force")}
    puzzle = load(args.puzzle, partial=args.partial)
    with progress_bar("Writing up", None, "steps") as bar:

        def progress(done: int, total: int | None) -> None:
            bar.unit = f"of {total} pictures" if total else "steps"
            bar.update(done - bar.n)

        files = write_figures(puzzle, args.out, progress=progress, **options)
    print(f"Wrote {len(files)} files. Start with {next(file for file in files if file.suffix == '.html')}")
