"""The `poolkit` command. Exit 0 with any verdict; exit 2, with one line on standard error, for unusable input."""

from __future__ import annotations

import io
import json
import os
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, TextIO

import poolkit
from poolkit.errors import PuzzleError
from poolkit.support.progress import progress_bar


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def parser() -> Parser:
    top = Parser(prog="poolkit", description="Solve, explain and draw Bumper Pool and Snooker sudokus.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, run: object, summary: str, timeout: int | None = None) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        if timeout:
            add_puzzle(sub)
            sub.add_argument("--timeout", type=float, default=timeout, metavar="SECONDS", help=f"default {timeout}")
        return sub

    sub = command("lab", lab, "open the course in JupyterLab; other options are passed on to it")
    sub.add_argument("--dir", type=Path, default=Path("poolkit-notebooks"), help="default: poolkit-notebooks")
    sub = command("site", site, "write the course as web pages that need no Python and no network")
    sub.add_argument("--out", required=True, metavar="DIR", help="the folder for the pages")
    sub.add_argument("--force", action="store_true", help="replace files that are yours, or that you have edited")
    sub = command("solve", solve, "say whether a puzzle has one solution, several or none", 60)
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub = command("explain", explain, "print a solve, one deduction at a time", 120)
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub.add_argument("--highlights", action="store_true", help="fold runs of routine steps")
    sub = command("guide", guide, "print a solve as a teacher would tell it, or write it up with pictures", 120)
    sub.add_argument("--json", action="store_true", help="print JSON")
    sub.add_argument("--steps", help="write up beats: 'all', or numbers such as 3,7-9 (default: the chapters)")
    add_writing_options(sub, required=False)
    sub = command("figures", figures, "write an illustrated solution into a folder", 120)
    sub.add_argument("--steps", help="'all', or numbers such as 3,7,10-12 (default: the highlights)")
    add_writing_options(sub, required=True)
    command("check", check, "the setter's report: clashes, changes that mend it, redundant clues, grade", 120)
    sub = command("generate", generate, "print a new puzzle as TOML")
    sub.add_argument("game", choices=["bumper", "snooker"])
    sub.add_argument("--seed", type=int, required=True, metavar="N", help="the same seed gives the same puzzle")
    levels = ["gentle", "easy", "medium", "hard"]
    sub.add_argument("--difficulty", choices=levels, help="default: medium, or gentle with --needs")
    sub.add_argument("--needs", metavar="CLAUSE", help="what a gentle puzzle can't be solved without, such as 3.4")
    sub.add_argument("--givens", type=int, metavar="N", help="at most this many givens, such as 0")
    return top


def add_puzzle(sub: ArgumentParser) -> None:
    sub.add_argument("puzzle", metavar="PUZZLE", help="a shipped name, a file, 81 digits or a link")
    sub.add_argument("--partial", action="store_true", help="take what is understood of a link, and warn")


def add_writing_options(sub: ArgumentParser, required: bool) -> None:
    sub.add_argument("--out", required=required, metavar="DIR", help="the folder for a write-up with pictures")
    sub.add_argument("--format", help="for figures with their words: svg, png, or pdf, which adds a booklet and slides")
    sub.add_argument("--theme", default="light", help="light (default), felt, dark, plain or greyscale")
    sub.add_argument("--code", metavar="LINE", help="the solution code's row or column, such as 'column 1'")
    sub.add_argument("--worksheet", action="store_true", help="add exercises and their answer key")
    sub.add_argument("--force", action="store_true", help="replace files that are yours, or that you have edited")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a title may not fit the terminal's encoding
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            return run(arguments)
    except BrokenPipeError:
        return 0
    except (PuzzleError, OSError) as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


def run(arguments: Sequence[str] | None) -> int:
    try:
        top = parser()
        args, extra = top.parse_known_args(arguments)
        if extra and args.command != "lab":
            top.error(f"unrecognized arguments: {' '.join(extra)}")
        args.extra = extra
        return int(args.run(args) or 0)
    finally:
        write(sys.stdout, "")


def write(stream: TextIO | None, text: str) -> None:
    """Write at once. A stream that fails is then shut off, or Python's own flush at exit would fail too."""
    if stream:
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            raise


def complain(message: str) -> None:
    with suppress(OSError):  # that nobody is listening is no reason to stop the work
        write(sys.stderr, f"poolkit: {' '.join(message.split())}\n")


def loaded(args: Namespace) -> poolkit.Puzzle:
    from poolkit.files.prose import NotUnderstood

    try:
        return poolkit.load(args.puzzle, partial=args.partial)
    except NotUnderstood as error:
        raise PuzzleError(error.advising("--partial")) from None


def lab(args: Namespace) -> int:
    from poolkit.course import open_lab

    return open_lab(args.dir, args.extra)


def site(args: Namespace) -> None:
    from poolkit.site.lessons import write_site

    files = write_site(args.out, args.force)
    print(f"Wrote {len(files)} files. Start with {files[0]}")


def solve(args: Namespace) -> None:
    result = poolkit.solve(loaded(args), timeout=args.timeout)
    if args.json:
        print(json.dumps(result.to_dict()))
        return
    print(result.text, *result.rows, sep="\n")
    if result.status == "unique":
        for play in result.plays:
            print(play)


def explain(args: Namespace) -> None:
    streaming = not (args.json or args.highlights)
    walk = poolkit.explain(loaded(args), timeout=args.timeout, progress=say if streaming else None)
    if args.json:
        steps = [step.to_dict() for step in (walk.highlights() if args.highlights else walk)]
        print(json.dumps(walk.to_dict() | {"steps": steps}))
        return
    if args.highlights:
        for step in walk.highlights():
            say(step)
    grade = f" Grade: {walk.grade}." if walk.outcome == "solved" else ""
    print(walk.ending + grade)


def guide(args: Namespace) -> None:
    if args.steps is not None and args.out is None:
        raise PuzzleError("--steps chooses the beats of a write-up. Add --out DIR.")
    told = poolkit.guide(loaded(args), timeout=args.timeout)
    if args.out is None:
        print(json.dumps(told.to_dict()) if args.json else told)
    else:
        write_up(told, args)


def figures(args: Namespace) -> None:
    write_up(poolkit.explain(loaded(args), timeout=args.timeout), args)


def write_up(told: poolkit.Guide | poolkit.Walk, args: Namespace) -> None:
    from poolkit.publish import write_figures

    keys = "steps", "format", "theme", "code", "worksheet", "force"
    options: dict[str, Any] = {key: vars(args).get(key) for key in keys}
    with progress_bar("Writing up", None, "pictures") as bar:

        def progress(done: int, total: int | None) -> None:
            bar.unit = f"of {total} pictures"
            bar.update(done - bar.n)

        files = write_figures(told, args.out, progress=progress, **options)
    page = next(file for file in files if file.name == "write-up.html")
    print(f"Wrote {len(files)} files. Start with {page}")
    if told.outcome != "solved":
        print(f"The solve is unfinished. {told.ending}")


def say(step: poolkit.Step) -> None:
    clause = f" {step.clause}" if step.clause else ""
    lines = [f"{step.heading} [{step.rule}{clause}] {step.text}", *(f"    {line}" for line in step.outline())]
    print("\n".join(lines), flush=True)


def check(args: Namespace) -> None:
    print(poolkit.check(loaded(args), timeout=args.timeout))


def generate(args: Namespace) -> None:
    with progress_bar("Generating", None, "tries") as bar:

        def tried(line: str) -> None:
            bar.set_postfix_str(line.strip(), refresh=False)
            bar.update()

        difficulty = args.difficulty or ("gentle" if args.needs else "medium")
        puzzle = poolkit.generate(
            args.game, args.seed, difficulty, needs=args.needs, givens=args.givens, progress=tried
        )
    print(puzzle.to_toml(), end="")
