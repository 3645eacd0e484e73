"""Ask whether the author of the known texts wrote the questioned text."""

import argparse
import json
from pathlib import Path

from posnoise_core.casework.verdict import CAUTION, METHODS, Verdict, verify
from posnoise_core.cli import console
from posnoise_core.corpora import pan
from posnoise_core.corpora.case import Case
from posnoise_core.errors import InputError
from posnoise_core.masking.maskings import MASKINGS, NO_MASKING, Masking


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--questioned", metavar="FILE", help="the text in doubt")
    source.add_argument(
        "--cases", type=Path, metavar="DIR", help="a PAN folder; prints one JSON line a case"
    )
    parser.add_argument(
        "--known", nargs="+", action="extend", metavar="FILE", help="texts by the candidate"
    )
    parser.add_argument("--method", type=str.lower, choices=METHODS, default=METHODS[0])
    console.add_masking_arguments(parser, (*MASKINGS, NO_MASKING))
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    if options.cases and options.known:
        raise InputError("--known goes with --questioned, not with --cases.")
    if not options.cases and not options.known:
        raise InputError("--questioned needs --known, with one or more texts by the candidate.")
    masking = console.chosen_masking(options)
    if options.cases:
        return _verify_corpus(options.cases, options.method, masking)

    case = Case(console.read(options.questioned), tuple(map(console.read, options.known)))
    verdict = verify(case, masking, console.tag)
    if options.json:
        print(json.dumps(_record(verdict, options.method)))
    else:
        print(f"{verdict.outcome}: {verdict.headline} ({options.method.upper()}, {masking.label})")
        print(console.printable(verdict.explanation))
        if not verdict.obstacle:
            print(CAUTION)
    return 0


def _verify_corpus(corpus: Path, method: str, masking: Masking) -> int:
    """A case that cannot be read is reported, and the others still get their verdicts."""
    status = 0
    for folder in pan.case_folders(corpus):
        try:
            verdict = verify(pan.read_case(folder), masking, console.tag)
        except InputError as error:
            console.tell(str(error))
            status = console.BAD_INPUT
        else:
            name = folder.name or folder.resolve().name
            print(json.dumps({"case": name, **_record(verdict, method)}), flush=True)
    return status


def _record(verdict: Verdict, method: str) -> dict[str, object]:
    masking = verdict.masking
    return {
        "verdict": verdict.outcome,
        "score": verdict.score,
        "method": method,
        "masking": masking.name,
        "k": masking.k if masking.is_distortion else None,
        "reason": verdict.obstacle,
    }
