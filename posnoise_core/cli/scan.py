"""Look for stretches by another writer within each document."""

import argparse
import json

from posnoise_core.analysis import records
from posnoise_core.analysis.scan.scanning import Against, by_suspicion, read_texts, scan_all
from posnoise_core.cli import console, inputs, reports
from posnoise_core.intake.files import Files
from posnoise_core.reporting import rolling_report, scan_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="documents, or folders of them")
    parser.add_argument(
        "--known",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="one writer's texts: which stretches fit them?",
    )
    inputs.add_candidates_argument(parser, "to be ranked for each stretch")
    parser.add_argument(
        "--stretch",
        type=int,
        metavar="WORDS",
        help="how much is compared at a time with known texts or candidates",
    )
    inputs.add_matching_argument(parser)
    inputs.add_author_argument(parser)
    reports.add_collection_arguments(parser, "a JSON line for each document")


def run(options: argparse.Namespace) -> int:
    paths = inputs.paths(options.files)
    reports.check(
        options,
        [*paths, *inputs.paths([*options.known, *(options.candidates or ())])],
        [options.matching],
    )
    given = inputs.collections(options.known, options.column)
    known = inputs.by_one_writer(given, options.author or (), "--author", as_is=False)
    with inputs.corrections(options) as corrections:
        against = Against(known, inputs.candidates(options, corrections), options.stretch).checked()
    texts = read_texts(files := Files.at(*paths), options.column)
    language = console.language(options, (text.document for text in texts if text.document))
    with console.working(options, language) as (tagger, workers, progress):
        scans = scan_all(texts, against, tagger, workers, progress)
    particulars = reports.particulars(options)._replace(matching=options.writer_rows)
    reports.write(options, lambda: scan_report.report(scans, particulars, language))
    if options.json:
        print(*(json.dumps(records.of_scan(one)) for one in scans), sep="\n")
    else:
        lines = [f"{scan_report.headline(scans)}.", *reports.lines_of(scan_report.table(scans))]
        for one in by_suspicion(scans):
            if rolling := one["rolling"]:
                lines += [f"{one['file']}:", *reports.lines_of(rolling_report.table(rolling))]
        lines += [rolling_report.ASSUMED] if against.candidates else []
        for one in (one for one in by_suspicion(scans) if one["stretches"]):
            lines += [f"{one['file']}: {scan_report.stretches_by_chance(one)}"] if scans[1:] else []
            lines += reports.lines_of(scan_report.stretch_table(one))
        reports.print_lines(
            *lines, *scan_report.reliability(scans), scan_report.NO_FINDING, scan_report.REACH
        )
    for fault in (faults := [text.fault for text in texts if text.fault]):
        console.tell(fault)
    return console.BAD_INPUT if len(faults) > len(files.passed_over) else 0
