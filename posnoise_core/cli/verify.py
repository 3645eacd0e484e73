"""Ask whether the author of the known texts wrote the questioned text."""

import argparse
import json
from collections.abc import Callable, Mapping
from pathlib import Path

from posnoise_core.casework import assessment, case_file
from posnoise_core.casework.case_file import CaseFile
from posnoise_core.cli import console, judges
from posnoise_core.cli.judges import Judge
from posnoise_core.corpora import files, loading
from posnoise_core.corpora.answers import answer_file
from posnoise_core.corpora.authors import read_authors
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.reference import Reference
from posnoise_core.errors import InputError
from posnoise_core.masking.maskings import MASKINGS, NO_MASKING
from posnoise_core.ratio import model
from posnoise_core.texts import borrowed, intake
from posnoise_core.verifiers.methods import METHODS

# What each way of naming the texts does not go with.
_CLASHES = {
    "cases": ("known", "candidates", "report", "own_words"),
    "case": ("known", "candidates", "reference", "model", "answers", "own_words"),
    "questioned": ("answers",),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "--questioned", nargs="+", metavar="FILE", help="the text in doubt; several are pooled"
    )
    source.add_argument("--case", type=Path, metavar="FILE", help="a case saved from the app")
    source.add_argument(
        "--cases", type=Path, metavar="DIR", help="a PAN corpus; prints one JSON line a case"
    )
    parser.add_argument(
        "--known", nargs="+", action="extend", metavar="FILE", help="texts by the candidate"
    )
    console.add_column_argument(parser)
    parser.add_argument(
        "--own-words", action="store_true", help="leave out replies, signatures and long quotations"
    )
    parser.add_argument(
        "--candidates", type=Path, metavar="PATH", help="further candidates' texts, to be ranked"
    )
    parser.add_argument(
        "--method",
        type=str.lower,
        choices=(assessment.METHOD, *METHODS),
        help="default: the built-in likelihood ratio",
    )
    console.add_masking_arguments(parser, (*MASKINGS, NO_MASKING))
    console.add_corpus_arguments(parser)
    parser.add_argument("--model", type=Path, help="a population's model from 'posnoise calibrate'")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--report", type=Path, metavar="FILE.pdf", help="write a PDF report")
    parser.add_argument(
        "--answers", type=Path, metavar="FILE", help="with --cases: write a PAN answer file"
    )


def run(options: argparse.Namespace) -> int:
    for source, others in _CLASHES.items():
        for other in others:
            if getattr(options, source) and getattr(options, other):
                raise InputError(f"--{other.replace('_', '-')} does not go with --{source}.")
    if options.cases:
        readers = loading.load_cases(files.from_path(options.cases))
        judge = judges.choose(options, *_population(options))
        return _verify_corpus(readers, judge, options.answers)

    saved = _case_file(options)
    answer = judges.choose(options, saved.reference, saved.model)(saved)
    if options.json:
        print(json.dumps(answer.record))
    else:
        print(*map(console.printable, answer.lines), sep="\n")
    return 0


def _case_file(options: argparse.Namespace) -> CaseFile:
    if options.case:
        data = console.read_bytes(options.case, files.MAX_MEGABYTES)
        return case_file.from_bytes(str(options.case), data)
    if not options.known:
        raise InputError("--questioned needs --known, with one or more texts by the candidate.")
    questioned = intake.pool(console.read(options.questioned, options.column))
    texts = [questioned, *console.read(options.known, options.column)]
    if options.own_words:
        texts = [borrowed.leave_out(text, borrowed.find_borrowed(text.text)) for text in texts]
    case = Case(texts[0], tuple(texts[1:]))
    candidates = read_authors(files.from_path(options.candidates)) if options.candidates else ()
    return CaseFile(case, "", *_population(options), candidates)


def _population(options: argparse.Namespace) -> tuple[Reference | None, bytes | None]:
    return (
        options.reference and loading.load_reference(files.from_path(options.reference)),
        options.model and console.read_bytes(options.model, model.MAX_MEGABYTES),
    )


def _verify_corpus(
    readers: Mapping[str, Callable[[], Case]], judge: Judge, answers: Path | None
) -> int:
    """A case that cannot be read is reported, and the others still get their verdicts."""
    scores = {}
    for name, read in readers.items():
        try:
            record = judge(CaseFile(read())).record
        except InputError as error:
            console.tell(str(error))
        else:
            scores[name] = record["score"]
            print(json.dumps({"case": name, **record}), flush=True)
    if answers:
        answers.write_bytes(answer_file(scores, json_lines=answers.suffix.lower() == ".jsonl"))
    return 0 if len(scores) == len(readers) else console.BAD_INPUT
