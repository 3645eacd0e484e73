"""Screen a class: was each new submission written by the writer of the student's earlier work?"""

import argparse
import json
from collections.abc import Sequence
from functools import partial

from posnoise_core.analysis import records
from posnoise_core.analysis.screen.result import Screening
from posnoise_core.analysis.screen.screening import screen
from posnoise_core.cli import class_file, console, inputs, reports
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import sample
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.name_schemes import exact_key
from posnoise_core.jobs import class_keeping
from posnoise_core.jobs.screen import book_of, from_book, read_assignment
from posnoise_core.languages import Language
from posnoise_core.progress import between
from posnoise_core.reporting import screen_report, student_report
from posnoise_core.reporting.blocks import Report
from posnoise_core.reporting.student_report import OwnResult

_PATHS = {
    "new": "the new submissions: folders, tables, or a course site's exports",
    "earlier": "the students' earlier work, in the same forms",
    "prompt": "the assignment's wording, to be left out of every text",
    "rival": "samples by a chatbot or an essay mill: a folder for each, named after it",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, what in _PATHS.items():
        parser.add_argument(
            f"--{name}", nargs="+", action="extend", default=[], metavar="PATH", help=what
        )
    inputs.add_matching_argument(parser)
    class_file.add_arguments(parser)
    parser.add_argument("--student", metavar="NAME", help="make the report this student's own")
    reports.add_collection_arguments(parser, "a JSON list of students")


def run(options: argparse.Namespace) -> int:
    new, earlier, prompts, rivals = (inputs.paths(getattr(options, name)) for name in _PATHS)
    given = [*new, *earlier, *prompts, *rivals]
    reports.check(options, given, [options.matching, options.class_file, options.decisions])
    if options.student and not options.report:
        raise InputError("--student needs --report.")
    workspace = class_file.opened(options, given)
    if options.class_file and not new:
        return class_file.show(options, workspace)
    if not (new and (earlier or book_of(workspace).entries)):
        raise InputError("Give --new, and --earlier or a --class that has earlier work.")
    sides = Files.at(*new), Files.at(*earlier)
    assignment = read_assignment(Files.at(*prompts), Files.at(*rivals), console.tell)
    language = console.language(options, sample(sides[0], options.column), str(new[0]))
    with console.working(options, language) as (tagger, workers, progress):
        with inputs.corrections(options) as corrections:
            reading, kept = between(progress, 0, 0.1), from_book(book_of(workspace))
            read = roster.read_class(*sides, options.column, workers, reading, kept)
            matching = roster.confirmed(roster.corrected(read, corrections))
        if options.student and exact_key(options.student) not in {
            exact_key(s.student) for s in matching
        }:
            raise InputError(f'--student "{options.student}" is none of the students.')
        screening = screen(matching, tagger, workers, between(progress, 0.1, 1), None, assignment)
    reports.write(options, partial(_report, options, screening, language))
    if options.class_file:
        class_keeping.keep_assignment(
            workspace, options.assignment or new[0].stem, matching, screening
        )
        class_file.save(options, workspace)
    _print(options, screening, language, roster.unmatched(matching))
    return 0


def _report(options: argparse.Namespace, screening: Screening, language: Language) -> Report:
    particulars = reports.particulars(options)
    for row in screening["rows"]:
        if options.student and exact_key(row["student"]) == exact_key(options.student):
            return student_report.report(OwnResult.of(screening, row, particulars), language)
    return screen_report.report(screening, particulars, language)


def _print(
    options: argparse.Namespace, screening: Screening, language: Language, notices: Sequence[str]
) -> None:
    for notice in notices:
        console.tell(notice)
    if options.json:
        if not screening["is_own_population"]:
            console.tell(screen_report.population(screening))
        print(json.dumps(records.of_screening(screening)))
        return
    reports.print_lines(
        *screen_report.copying(screening),
        f"{screen_report.headline(screening)}. {screen_report.by_chance(screening, language)}",
        screen_report.rivalry(screening),
        screen_report.population(screening),
        screen_report.NO_FINDING,
        *reports.lines_of(screen_report.table(screening)),
        *(f"Warning for {r['student']}. {w}" for r in screening["rows"] for w in r["warnings"]),
    )
