"""Mask the topic words of texts."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from posnoise_core.cli import console, inputs
from posnoise_core.documents.document import Document
from posnoise_core.errors import OUR_FAULT, InputError
from posnoise_core.intake.listing import MAX_TEXT_MEGABYTES
from posnoise_core.intake.reading import from_bytes
from posnoise_core.intake.texts import tell_unread, whole_text
from posnoise_core.languages.detection import detected, set_or_detected
from posnoise_core.masking.maskings import MASKINGS, mask_all
from posnoise_core.masking.mirror import plan_mirror
from posnoise_core.masking.vocabulary import foreign_notice, is_foreign
from posnoise_core.masking.word_list import parse_word_list
from posnoise_core.outputs import check_outputs
from posnoise_core.workers import start_workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a text, - for standard input, or a folder"
    )
    console.add_masking_arguments(parser, MASKINGS)
    inputs.add_column_argument(parser)
    console.add_worker_arguments(parser)
    parser.add_argument(
        "--word-list",
        type=Path,
        metavar="FILE",
        help="what POSNoise keeps, one word or phrase a line",
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write here instead of to standard output"
    )


def run(options: argparse.Namespace) -> int:
    masking, names = console.chosen_masking(options), inputs.expanded(options.files)
    word_list = None
    if path := options.word_list:
        word_list = parse_word_list(
            from_bytes(str(path), console.read_bytes(path, MAX_TEXT_MEGABYTES))
        )
    if word_list and masking.is_distortion:
        console.tell("--word-list has no effect without --masking posnoise.")

    with start_workers(options.jobs, options.scheduler) as workers:

        def mask(texts: Sequence[str]) -> Iterator[str | None]:
            """Yield each text masked in its own language. A short one takes that of the others."""
            usual = console.language(options, (Document("", text) for text in texts), names[0])
            own = [usual if options.language_code else detected([text], usual) for text in texts]
            for language, run in groupby(zip(own, texts, strict=True), lambda pair: pair[0]):
                some = [text for _, text in run]
                yield from mask_all(some, masking, console.tagger(language), word_list, workers)

        if options.out is None:
            faults = _print(names, options, mask)
        elif inputs.STANDARD_INPUT in names:
            raise InputError("standard input: has no file name to write under. Leave out --out.")
        else:
            mirror = plan_mirror([Path(name) for name in names], options.out, options.column)
            check_outputs(mirror.targets, [options.word_list])
            faults = mirror.write(mask)
            for warning in mirror.warnings:
                console.tell(warning)
            for source in mirror.texts.values():
                _tell_if_foreign(whole_text(source), options)
    for fault in faults:
        console.tell(fault)
    return console.BAD_INPUT if faults else 0


def _print(
    names: list[str], options: argparse.Namespace, mask: Callable[[list[str]], Iterable[str | None]]
) -> list[str]:
    """Print the masked texts. Return a message for each that could not be masked."""
    faults = []
    collections = inputs.collections(names, options.column)
    documents = [document for collection in collections for document in collection.files()]
    tell_unread(documents, console.tell)
    for document, masked in zip(documents, mask([d.text for d in documents]), strict=True):
        if masked is None:
            faults.append(f"{document.name}: {OUR_FAULT}.")
            continue
        _tell_if_foreign(document, options)
        needs_line_end = not masked.endswith("\n") and (len(documents) > 1 or sys.stdout.isatty())
        print(masked, end="\n" if needs_line_end else "")
    return faults


def _tell_if_foreign(document: Document, options: argparse.Namespace) -> None:
    language = set_or_detected(options.language_code, [document.text])
    if is_foreign(document.text, language):
        console.tell(foreign_notice(document.name, document.text, language))
