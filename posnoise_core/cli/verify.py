"""Ask whether the author of the known texts wrote the questioned text."""

import argparse
import json
from collections.abc import Callable, Mapping
from pathlib import Path

from posnoise_core.casework.examiner import Examiner
from posnoise_core.casework.verdict import CAUTION, Verdict
from posnoise_core.cli import console
from posnoise_core.corpora import files, loading
from posnoise_core.corpora.answers import answer_file
from posnoise_core.corpora.case import Case
from posnoise_core.errors import InputError
from posnoise_core.masking.maskings import MASKINGS, NO_MASKING
from posnoise_core.verifiers.methods import METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--questioned", metavar="FILE", help="the text in doubt")
    source.add_argument(
        "--cases", type=Path, metavar="DIR", help="a PAN corpus; prints one JSON line a case"
    )
    parser.add_argument(
        "--known", nargs="+", action="extend", metavar="FILE", help="texts by the candidate"
    )
    parser.add_argument("--method", type=str.lower, choices=METHODS, default="coav")
    console.add_masking_arguments(parser, (*MASKINGS, NO_MASKING))
    console.add_corpus_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--answers", type=Path, metavar="FILE", help="with --cases: write a PAN answer file"
    )


def run(options: argparse.Namespace) -> int:
    if options.cases and options.known:
        raise InputError("--known goes with --questioned, not with --cases.")
    if options.answers and not options.cases:
        raise InputError("--answers goes with --cases.")
    if options.cases:
        readers = loading.load_cases(files.from_path(options.cases))
        return _verify_corpus(readers, _judge(options), options.answers)
    if not options.known:
        raise InputError("--questioned needs --known, with one or more texts by the candidate.")

    case = Case(console.read(options.questioned), tuple(map(console.read, options.known)))
    verdict = _judge(options)(case)
    if options.json:
        print(json.dumps(_record(verdict)))
    else:
        how = f"{verdict.method.label}, {verdict.masking.label}"
        print(f"{verdict.outcome}: {verdict.headline} ({how})")
        print(console.printable(verdict.explanation))
        if not verdict.obstacle:
            print(CAUTION)
    return 0


def _judge(options: argparse.Namespace) -> Callable[[Case], Verdict]:
    method, masking = METHODS[options.method], console.chosen_masking(options)
    if options.reference and not method.needs_reference:
        console.tell(f"--reference has no effect on {method.label}.")
    examiner = Examiner(
        console.tag,
        options.reference and loading.load_reference(files.from_path(options.reference)),
        options.train and loading.load_corpus(files.from_path(options.train)),
    )
    with console.progress_line() as progress:
        examiner.prepare(method, masking, progress)
    return lambda case: examiner.verdict(case, method, masking)


def _verify_corpus(
    readers: Mapping[str, Callable[[], Case]],
    judge: Callable[[Case], Verdict],
    answers: Path | None,
) -> int:
    """A case that cannot be read is reported, and the others still get their verdicts."""
    scores = {}
    for name, read in readers.items():
        try:
            verdict = judge(read())
        except InputError as error:
            console.tell(str(error))
        else:
            scores[name] = verdict.score
            print(json.dumps({"case": name, **_record(verdict)}), flush=True)
    if answers:
        answers.write_bytes(answer_file(scores, json_lines=answers.suffix.lower() == ".jsonl"))
    return 0 if len(scores) == len(readers) else console.BAD_INPUT


def _record(verdict: Verdict) -> dict[str, object]:
    masking = verdict.masking
    return {
        "verdict": verdict.outcome,
        "score": verdict.score,
        "method": verdict.method.name,
        "masking": masking.name,
        "k": masking.k if masking.is_distortion else None,
        "reason": verdict.obstacle,
        "warnings": [verdict.note] if verdict.note else [],
    }
