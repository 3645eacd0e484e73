"""Screen a class: was each new submission written by the writer of the student's earlier work?"""

import argparse
import json

from posnoise_core.analysis import records
from posnoise_core.analysis.screen.screening import screen
from posnoise_core.cli import console, inputs, reports
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import sample
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.name_schemes import exact_key
from posnoise_core.progress import between
from posnoise_core.reporting import screen_report, student_report
from posnoise_core.reporting.blocks import Report
from posnoise_core.reporting.student_report import OwnResult


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, what in (("new", "the new submissions"), ("earlier", "the students' earlier work")):
        parser.add_argument(
            f"--{name}",
            nargs="+",
            action="extend",
            required=True,
            metavar="PATH",
            help=f"{what}: folders, tables, or a course site's exports",
        )
    inputs.add_matching_argument(parser)
    parser.add_argument("--student", metavar="NAME", help="make the report this student's own")
    reports.add_collection_arguments(parser, "a JSON list of students")


def run(options: argparse.Namespace) -> int:
    new, earlier = inputs.paths(options.new), inputs.paths(options.earlier)
    reports.check(options, [*new, *earlier], [options.matching])
    if options.student and not options.report:
        raise InputError("--student needs --report.")
    sides = Files.at(*new), Files.at(*earlier)
    language = console.language(options, sample(sides[0], options.column), str(new[0]))
    with console.working(options, language) as (tagger, workers, progress):
        with inputs.corrections(options) as corrections:
            read = roster.read_class(*sides, options.column, workers, between(progress, 0, 0.1))
            matching = roster.confirmed(roster.corrected(read, corrections))
        if options.student and exact_key(options.student) not in {
            exact_key(s.student) for s in matching
        }:
            raise InputError(f'--student "{options.student}" is none of the students.')
        screening = screen(matching, tagger, workers, between(progress, 0.1, 1))

    def report() -> Report:
        particulars = reports.particulars(options)
        for row in screening["rows"]:
            if options.student and exact_key(row["student"]) == exact_key(options.student):
                return student_report.report(OwnResult.of(screening, row, particulars), language)
        return screen_report.report(screening, particulars, language)

    reports.write(options, report)
    for notice in roster.unmatched(matching):
        console.tell(notice)
    if options.json:
        if not screening["is_own_population"]:
            console.tell(screen_report.population(screening))
        print(json.dumps(records.of_screening(screening)))
    else:
        reports.print_lines(
            f"{screen_report.headline(screening)}. {screen_report.by_chance(screening)}",
            screen_report.population(screening),
            screen_report.NO_FINDING,
            *reports.lines_of(screen_report.table(screening)),
            *(f"Warning for {r['student']}. {w}" for r in screening["rows"] for w in r["warnings"]),
        )
    return 0
