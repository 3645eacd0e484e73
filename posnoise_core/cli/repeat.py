"""Run a class, a ranking, a grouping or a scan again that was saved in the app."""

import argparse
import json
from pathlib import Path

from posnoise_core.cli import console, reports
from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.jobs import KINDS
from posnoise_core.reporting.blocks import Result, Table
from posnoise_core.stored import job_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a .posnoise file")
    parser.add_argument("--json", action="store_true", help="print the job's own JSON, as a list")
    reports.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    reports.check(options, [], [options.file])
    data = console.read_bytes(options.file, 4 * MAX_MEGABYTES)
    job, saved = job_file.from_bytes(str(options.file), data)
    kind = KINDS[job]
    options.language_code = options.language_code or saved.choices.get("language")
    language = console.language(options, kind.sample(saved))
    with console.progress_line() as progress:
        result = kind.run(saved, console.tagger(language), progress)
    stored, given = kind.particulars(saved), reports.particulars(options)
    named = {part: value for part, value in given._asdict().items() if value}
    report = kind.report(result, stored._replace(**named), language)
    reports.write(options, lambda: report)
    if stored.history and not set(kind.analyses(result)) <= set(stored.history):
        console.tell("none of the runs that were saved with it had this result.")
    if options.json:
        print(json.dumps(kind.records(result)))
    else:
        outcome = next(block for block in report.blocks if isinstance(block, Result))
        table = next(block for block in report.blocks if isinstance(block, Table))
        reports.print_lines(f"{outcome.headline}. {outcome.text}", *reports.lines_of(table))
    return 0
