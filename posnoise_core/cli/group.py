"""Group unlabelled texts by their writer."""

import argparse
import json

from posnoise_core.analysis import records
from posnoise_core.analysis.link.grouping import group, read_texts
from posnoise_core.cli import console, inputs, reports
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import sample
from posnoise_core.progress import between
from posnoise_core.reporting import group_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "texts", nargs="+", metavar="PATH", help="a folder, a zip, a table or files"
    )
    reports.add_collection_arguments(parser, "a JSON list of texts")


def run(options: argparse.Namespace) -> int:
    paths = inputs.paths(options.texts)
    reports.check(options, paths)
    files = Files.at(*paths)
    language = console.language(options, sample(files, options.column), str(paths[0]))
    with console.working(options, language) as (tagger, workers, progress):
        texts = read_texts(files, language, options.column, workers, between(progress, 0, 0.2))
        grouping = group(texts, tagger, workers, between(progress, 0.2, 1))
    reports.write(
        options, lambda: group_report.report(grouping, reports.particulars(options), language)
    )
    for warning in group_report.warnings(grouping):
        console.tell(warning)
    if options.json:
        print(json.dumps(records.of_grouping(grouping)))
    else:
        reports.print_lines(
            f"{group_report.headline(grouping)}.",
            group_report.reliability(grouping),
            group_report.LEAD,
            *reports.lines_of(group_report.table(grouping)),
        )
    return 0
