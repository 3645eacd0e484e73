"""What the commands that write a report share."""

import argparse
import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from posnoise_core.cli import console, inputs
from posnoise_core.errors import InputError
from posnoise_core.outputs import check_outputs, write_files
from posnoise_core.reporting import formats
from posnoise_core.reporting.blocks import Particulars, Report, Table, shown

_OF_THE_REPORT = ("--report", "--title", "--examiner", "--notes", "--student")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--report",
        type=Path,
        action="append",
        metavar="FILE",
        help="write a report: a .pdf, a .docx, or its tables as .xlsx; may be repeated",
    )
    for name, what in (("title", "the case's title"), ("examiner", "a name"), ("notes", "notes")):
        parser.add_argument(f"--{name}", metavar="TEXT", help=f"{what}, for the report")


def add_collection_arguments(parser: argparse.ArgumentParser, json_form: str) -> None:
    """Add the options of a command that reads many texts and reports on them."""
    inputs.add_column_argument(parser)
    console.add_worker_arguments(parser)
    parser.add_argument("--json", action="store_true", help=f"print {json_form}")
    add_arguments(parser)


def particulars(options: argparse.Namespace) -> Particulars:
    texts = options.title or "", options.examiner or "", options.notes or ""
    return Particulars(*texts, command=command(options))


def command(options: argparse.Namespace) -> str:
    """Return the command as it was given, without the options that only shape the report."""
    kept, arguments = ["posnoise"], iter(options.arguments)
    for argument in arguments:
        if argument in _OF_THE_REPORT:
            next(arguments)
        elif argument.partition("=")[0] not in _OF_THE_REPORT:
            kept.append(argument)
    return subprocess.list2cmdline(kept) if os.name == "nt" else shlex.join(kept)


def check(
    options: argparse.Namespace, texts: Sequence[Path], others: Sequence[Path | None] = ()
) -> None:
    for path in options.report or ():
        if reason := formats.why_unavailable(path.name):
            raise InputError(f"{path}: cannot be written. {reason}")
        for folder in texts:
            if folder.resolve() in path.resolve().parents:
                raise InputError(
                    f"{path}: would lie in {folder}, which is an input, and be read as a text next "
                    "time. Name another place."
                )
    check_outputs(options.report or (), [*texts, *others])


def write(options: argparse.Namespace, make: Callable[[], Report]) -> None:
    """Write the reports. A failure is told and sets the exit status, but loses no result."""
    made = cache(make)
    for path in options.report or ():
        with console.despite_failure(options):
            write_files({path: formats.to_bytes(made(), path.name)})


def print_lines(*lines: str) -> None:
    print(*map(console.printable, filter(None, lines)), sep="\n")


def lines_of(table: Table) -> list[str]:
    """Return the table as lines of aligned columns. The last column can be long."""
    rows = [[console.printable(shown(cell)) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
