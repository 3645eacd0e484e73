"""The file in which `screen` keeps a class from term to term."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from posnoise_core.cli import console, reports
from posnoise_core.errors import InputError
from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.intake.readers import tables
from posnoise_core.jobs import class_keeping
from posnoise_core.jobs.screen import EARLIER, NEW, book_of
from posnoise_core.outputs import check_outputs, write_files
from posnoise_core.reporting import class_book_table
from posnoise_core.stored import job_file
from posnoise_core.workspace import jobs
from posnoise_core.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--class",
        dest="class_file",
        type=Path,
        metavar="FILE",
        help="the class over the years: it gives earlier work, and takes in this assignment",
    )
    parser.add_argument("--assignment", metavar="TITLE", help="its title in the class's file")
    parser.add_argument(
        "--decisions",
        type=Path,
        metavar="FILE",
        help="a table with 'student' and 'decision': own, not own or open",
    )
    parser.add_argument(
        "--delete-student",
        action="append",
        default=[],
        metavar="NAME",
        help="delete a student's texts and results from the class's file",
    )


def opened(options: argparse.Namespace, texts: Sequence[Path]) -> Workspace:
    """Return the class with the decisions and deletions that were asked for. It may be new."""
    path, workspace = options.class_file, Workspace()
    if not path and (options.decisions or options.delete_student or options.assignment):
        raise InputError("--decisions, --delete-student and --assignment need --class.")
    check_outputs([path], texts)
    if path and (path.exists() or not options.new):
        data = console.read_bytes(path, 4 * MAX_MEGABYTES)
        workspace = job_file.from_bytes(str(path), data, "screen")[1]
    if workspace.upload(NEW) or workspace.upload(EARLIER):
        raise InputError(
            f"{path}: has an open assignment. Keep or remove that in the app, or screen it with "
            "'posnoise repeat'."
        )
    if options.decisions:
        name, data = str(options.decisions), console.read_bytes(options.decisions, MAX_MEGABYTES)
        for row in tables.rows_with(name, data, ["student", "decision"], console.tell):
            student, assignment, decision = map(row.text, ("student", "assignment", "decision"))
            if decision:
                class_keeping.decide(
                    workspace, student, assignment, decision, row.text("note") or None
                )
    for student in options.delete_student:
        class_keeping.delete_student(workspace, student)
    return workspace


def save(options: argparse.Namespace, workspace: Workspace) -> None:
    own = jobs.own_part(workspace, "screen", workspace.choices.get("language"))
    with console.despite_failure(options):
        write_files({options.class_file: job_file.to_bytes("screen", own)})


def show(options: argparse.Namespace, workspace: Workspace) -> int:
    """Save what was changed, and print each student's results over time."""
    if options.earlier or options.report:
        raise InputError("--earlier and --report need --new.")
    if options.decisions or options.delete_student:
        save(options, workspace)
    book = book_of(workspace)
    if options.json:
        keys = "student", "assignment", "outcome", "log10_lr", "decision", "note", "is_baseline"
        print(json.dumps([{key: getattr(one, key) for key in keys} for one in book.entries]))
    else:
        reports.print_lines(*reports.lines_of(class_book_table.table(book)))
    return 0
