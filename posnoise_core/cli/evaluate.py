"""Measure methods and maskings on a corpus whose answers are known."""

import argparse
import json
from pathlib import Path

from posnoise_core.cli import console, inputs
from posnoise_core.corpora import loading
from posnoise_core.errors import InputError
from posnoise_core.evaluation import experiment, journal, planning, topics
from posnoise_core.masking.distortion import DEFAULT_K
from posnoise_core.masking.maskings import MASKINGS, NO_MASKING, Masking
from posnoise_core.methods.registry import METHODS
from posnoise_core.outputs import check_outputs, write_files
from posnoise_core.workers import start_workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("test", type=Path, metavar="TEST", help="a folder, a zip or a table")
    console.add_corpus_arguments(parser)
    inputs.add_matching_argument(parser)
    parser.add_argument(
        "--method",
        type=str.lower,
        choices=METHODS,
        action="append",
        help="may be repeated (default: the six of the POSNoise paper)",
    )
    parser.add_argument(
        "--masking",
        type=str.lower,
        choices=(*MASKINGS, NO_MASKING),
        action="append",
        help="may be repeated (default: none, posnoise and dv-sa)",
    )
    parser.add_argument(
        "--k", type=int, action="append", metavar="N", help="may be repeated (default: 170)"
    )
    parser.add_argument(
        "--runs",
        type=int,
        default=experiment.RUNS,
        metavar="N",
        help="a random method reports the median of this many runs (default: %(default)s)",
    )
    parser.add_argument(
        "--topics", type=Path, metavar="FILE", help="a label,text table: measure topic leakage too"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="write CSV and answer files here; a run that was interrupted resumes",
    )
    console.add_worker_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print a JSON list of rows")


def run(options: argparse.Namespace) -> int:
    from posnoise_core.evaluation import tables
    from posnoise_core.reporting import experiment_files

    if options.runs < 1:
        raise InputError(f"--runs is {options.runs}, but must be 1 or more.")
    maskings = _maskings(options)
    given = (options.test, options.train, options.reference)
    test, train, reference = (path and inputs.corpus(path) for path in given)
    with inputs.corrections(options) as corrections:
        benchmark = loading.load_benchmark(test, train, reference, corrections)
    is_masked = maskings != [Masking(NO_MASKING)]  # an unmasked run suits any language
    name = benchmark.test.name if is_masked else ""
    language = console.language(options, benchmark.test.sample, name)
    labelled = options.topics and topics.read_topics(inputs.corpus(options.topics))
    methods = [METHODS[name] for name in options.method or ()]
    cells, left_out = planning.plan_strictly(benchmark, methods, maskings, language)
    for error in left_out:
        console.tell(f"left out: {console.explained(error)}")
    if options.out:
        # Both fail now, not after the run.
        patterns = (journal.FILE_NAME, *experiment_files.FILE_PATTERNS)
        earlier = (path for pattern in patterns for path in options.out.glob(pattern))
        check_outputs(earlier, _outside(options.out, [*given, options.topics]))
        options.out.mkdir(parents=True, exist_ok=True)

    steps = journal.Journal(options.out and options.out / journal.FILE_NAME)
    with (
        start_workers(options.jobs, options.scheduler) as workers,
        console.progress_line() as progress,
    ):
        tagger = console.tagger(language)
        running = experiment.Experiment(benchmark, tagger, options.runs, workers, steps)
        results, leaks = experiment.sorted_out(running.run(cells, labelled, progress))

    for notice in tables.notices(results):
        console.tell(notice)
    if options.json:
        leaked = {masking: {"topic_accuracy": accuracy} for masking, accuracy in leaks}
        print(json.dumps([tables.record(r) | leaked.get(r.masking, {}) for r in results]))
    else:
        for table in tables.paper_tables(benchmark, results, leaks):
            text = table.frame.to_string(index=False, float_format="{:z.3f}".format, na_rep="-")
            print(table.title, text, sep="\n", end="\n\n")
        print(*tables.wins(results), *tables.duel_in_words(results, benchmark.test), sep="\n")
    if options.out:
        files = experiment_files.experiment_files(benchmark, results, leaks)
        write_files({options.out / name: data for name, data in files.items()})
    return 0


def _outside(out: Path, sources: list[Path | None]) -> list[Path]:
    """Return the sources that do not contain `out`, whose earlier results are no input."""
    return [path for path in sources if path and path.resolve() not in out.resolve().parents]


def _maskings(options: argparse.Namespace) -> list[Masking]:
    names = options.masking or [NO_MASKING, "posnoise", "dv-sa"]
    maskings = [Masking(name, k) for name in names for k in options.k or [DEFAULT_K]]
    if options.k and not any(masking.is_distortion for masking in maskings):
        console.tell("--k has no effect without --masking dv-sa or dv-ma.")
    return list(dict.fromkeys(maskings))
