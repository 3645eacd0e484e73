"""Check a corpus for the biases that flatter verification results."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from posnoise_core.cli import console, inputs
from posnoise_core.corpora import loading
from posnoise_core.evaluation.audit import corpus
from posnoise_core.evaluation.audit.finding import Finding

_EXAMPLES_SHOWN = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a folder, a zip or a table")
    parser.add_argument("--train", type=Path, metavar="DIR", help="its training split")
    parser.add_argument("--idf", type=Path, metavar="PATH", help="outside texts for the IDF")
    parser.add_argument(
        "--all", action="store_true", help="add length, known texts and topic to the paper's six"
    )
    inputs.add_matching_argument(parser)
    parser.add_argument("--json", action="store_true", help="print a JSON list of findings")


def run(options: argparse.Namespace) -> int:
    train = options.train and inputs.corpus(options.train)
    with inputs.corrections(options) as corrections:
        benchmark = loading.load_benchmark(inputs.corpus(options.corpus), train, None, corrections)
        idf = options.idf and loading.load_population(inputs.corpus(options.idf), corrections)
    name = benchmark.test.name if options.all else ""
    language = console.language(options, benchmark.test.sample, name)
    tagger = console.tagger(language) if options.all else None
    with console.progress_line() as progress:
        findings = corpus.audit(benchmark, language, idf, progress, tagger)
    show(findings, as_json=options.json, in_full=options.all)
    return 0


def show(findings: Sequence[Finding], *, as_json: bool, in_full: bool = False) -> None:
    if not in_full:
        findings, further = findings[: corpus.OF_THE_PAPER], findings[corpus.OF_THE_PAPER :]
        for finding in (one for one in further if one.flagged):
            console.tell(f"'audit --all' also flags {finding.title.lower()}. {finding.summary}")
    if as_json:
        print(json.dumps(list(map(corpus.record, findings))))
        return
    for finding in findings:
        print(f"{finding.heading}: {'FLAGGED' if finding.flagged else 'not flagged'}")
        rows = [*finding.table, *(finding.examples[:_EXAMPLES_SHOWN] if finding.flagged else ())]
        lines = [finding.summary, *("  " + ", ".join(map(_cell, row.items())) for row in rows)]
        lines += [f"Remedy: {finding.remedy}"] if finding.flagged else []
        print(*(f"  {console.printable(line)}" for line in lines), sep="\n", end="\n\n")
    print(corpus.DEMONSTRATIONS)


def _cell(item: tuple[str, object]) -> str:
    name, value = item
    return f"{name}: {value:z.3f}" if isinstance(value, float) else f"{name}: {value}"
