"""Group unlabelled texts or accounts by their writer."""

import argparse
import json

from posnoise_core.analysis import records
from posnoise_core.analysis.link.grouping import group, read_texts
from posnoise_core.cli import console, inputs, reports
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import sample
from posnoise_core.progress import between
from posnoise_core.reporting import group_report

_PRINTED_PAIRS = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "texts", nargs="+", metavar="PATH", help="a folder, a zip, a table or files"
    )
    parser.add_argument(
        "--by",
        metavar="COLUMN",
        help="pool the posts of each account in this column of a table; or pool by the stated "
        '"writer", or by "folder". With "text", not even the senders in a mailbox are pooled',
    )
    parser.add_argument(
        "--pairs", action="store_true", help="list the likeliest pairs instead of the texts"
    )
    reports.add_collection_arguments(parser, "a JSON list of texts, or of pairs")


def run(options: argparse.Namespace) -> int:
    paths = inputs.paths(options.texts)
    reports.check(options, paths)
    files = Files.at(*paths)
    language = console.language(options, sample(files, options.column), str(paths[0]))
    with console.working(options, language) as (tagger, workers, progress):
        texts = read_texts(
            files, language, options.column, workers, between(progress, 0, 0.2), options.by
        )
        grouping = group(texts, tagger, workers, between(progress, 0.2, 1))
    reports.write(
        options, lambda: group_report.report(grouping, reports.particulars(options), language)
    )
    for warning in group_report.warnings(grouping):
        console.tell(warning)
    if options.pairs:
        for row in (row for row in grouping["rows"] if row["reason"]):
            console.tell(f"{row['file']} is in no pair. {row['reason']}")
    if options.json:
        print(json.dumps((records.of_pairs if options.pairs else records.of_grouping)(grouping)))
    else:
        pairs = group_report.pair_table(grouping, _PRINTED_PAIRS)
        reports.print_lines(
            f"{group_report.headline(grouping)}.",
            group_report.reliability(grouping),
            group_report.PAIRS if options.pairs else group_report.LIMITS,
            *reports.lines_of(pairs if options.pairs else group_report.table(grouping)),
        )
    return 0
