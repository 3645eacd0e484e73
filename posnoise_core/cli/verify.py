"""Ask whether the author of the known texts wrote the questioned text."""

import argparse
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from posnoise_core.cli import console, inputs, judges, ranking, reports
from posnoise_core.cli.judges import Judge
from posnoise_core.corpora import loading
from posnoise_core.corpora.answers import answer_file
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.apparatus.search import without_long_quotations
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import pool
from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.intake.texts import with_chats_split
from posnoise_core.intake.writers.table import Corrections
from posnoise_core.masking.maskings import MASKINGS, NO_MASKING
from posnoise_core.methods.built_in import KINDS, NamedKinds
from posnoise_core.methods.registry import METHODS, PUBLISHED
from posnoise_core.outputs import check_outputs, write_files
from posnoise_core.stored import case_file, models
from posnoise_core.workspace.saved_case import SavedCase

_ANSWER = re.compile(r'.{1,300} [01]\.\d+|\{"id": .{1,300}, "value": [\d.]+\}')
_WRITERS, _SENDERS = ("known", "candidates"), ("author", "questioned_author")
# What each way of naming the texts does not go with.
_CLASHES = {
    "cases": (*_WRITERS, "report", "own_words", "each", *_SENDERS),
    "case": (*_WRITERS, "reference", "model", "answers", "own_words", "as_is", "each", *_SENDERS),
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
        "--known",
        nargs="+",
        action="extend",
        metavar="FILE",
        help="the candidate's files or folders",
    )
    inputs.add_author_argument(parser)
    parser.add_argument(
        "--questioned-author",
        action="append",
        metavar="NAME",
        help="the same for the questioned side, where it is another sender than --author",
    )
    inputs.add_column_argument(parser)
    inputs.add_matching_argument(parser)
    extent = parser.add_mutually_exclusive_group()
    inputs.add_as_is_argument(extent)
    extent.add_argument("--own-words", action="store_true", help="also leave out long quotations")
    inputs.add_candidates_argument(parser, "to be ranked")
    parser.add_argument(
        "--each",
        action="store_true",
        help="judge every questioned file by itself, and print a JSON line for each",
    )
    parser.add_argument(
        "--kind",
        help=f"of the texts: {', '.join(KINDS)}; default: judged from the texts",
    )
    parser.add_argument(
        "--questioned-kind", metavar="KIND", help="of the questioned text, where it is another"
    )
    parser.add_argument(
        "--method",
        type=str.lower,
        choices=METHODS,
        help="default: the built-in likelihood ratio",
    )
    console.add_masking_arguments(parser, (*MASKINGS, NO_MASKING))
    console.add_corpus_arguments(parser)
    parser.add_argument("--model", type=Path, help="a population's model from 'posnoise calibrate'")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    reports.add_arguments(parser)
    parser.add_argument(
        "--answers", type=Path, metavar="FILE", help="with --cases: write a PAN answer file"
    )


def run(options: argparse.Namespace) -> int:
    for source, others in _CLASHES.items():
        for other in others:
            if getattr(options, source) and getattr(options, other):
                raise InputError(f"--{other.replace('_', '-')} does not go with --{source}.")
    if options.each and options.known and options.report:
        raise InputError("With --each, a report needs --candidates in place of --known.")
    _check_outputs(options)
    kinds = NamedKinds.checked(options.questioned_kind, options.kind)
    with inputs.corrections(options) as corrections:
        training = options.train and loading.load_training(
            inputs.corpus(options.train), corrections
        )
        if options.cases:
            readers = loading.load_cases(inputs.corpus(options.cases))
            options.language = console.language(options, _questioned_texts(readers))
            population, model = _population(options, corrections)
        else:
            questioned, given = _case_file(options, corrections)
            given = given.with_kinds(kinds)
    if options.cases:
        judge = judges.choose(options, population, model, training)
        return _verify_corpus(readers, lambda case: judge(case.with_kinds(kinds)), options)

    if options.method in PUBLISHED and not training:
        training = given.training_corpus()
    if given.case.known:
        judge, given = (
            judges.choose(options, given.population, given.model, training),
            _as_described(given, options),
        )
        answers = [
            judge(replace(given, case=replace(given.case, questioned=q))) for q in questioned
        ]
    else:
        answers = ranking.ranked(options, questioned, given, training)
    for text, answer in zip(questioned, answers, strict=True):
        if options.each:
            print(json.dumps({"file": text.name, **answer.record}))
        elif options.json:
            print(json.dumps(answer.record))
        else:
            print(*map(console.printable, answer.lines), sep="\n")
    return 0


def _check_outputs(options: argparse.Namespace) -> None:
    sources = [options.case, options.reference, options.train, options.model, options.matching]
    texts = inputs.paths([*(options.questioned or ()), *(options.known or ())])
    sources += inputs.paths(options.candidates or ())
    if options.cases and not _is_answer_file(options.answers):
        sources += [options.cases, *loading.truth_beside(options.cases)]
    reports.check(options, texts, sources)
    check_outputs([options.answers], [*sources, *texts])


def _is_answer_file(path: Path | None) -> bool:
    """Tell whether the file holds an earlier run's answers, which may lie in the corpus."""
    if not (path and path.is_file() and path.stem.lower() == "answers"):
        return False
    with path.open(encoding="utf-8", errors="replace") as lines:
        return all(_ANSWER.fullmatch(line.strip()) for line in lines)


def _case_file(
    options: argparse.Namespace, corrections: Corrections
) -> tuple[list[Document], SavedCase]:
    """Return the texts to judge, and the case of the first."""
    if options.case:
        options.writer_rows = []
        data = console.read_bytes(options.case, MAX_MEGABYTES)
        saved = case_file.from_bytes(str(options.case), data)
        options.language_code = options.language_code or saved.language_code
        options.language = console.language(options, [saved.case.questioned])
        return [saved.case.questioned], saved
    if not (options.known or options.candidates):
        raise InputError("--questioned needs --known, with the candidate's texts, or --candidates.")
    questioned = _questioned(options)
    texts, count = [*questioned, *_known(options)], len(questioned)
    options.language = console.language(options, questioned)
    if options.own_words:
        texts = [without_long_quotations(text, options.language) for text in texts]
    candidates = inputs.candidates(options, corrections)
    case = Case(texts[0], tuple(texts[count:]))
    return texts[:count], SavedCase(
        case, "", *_population(options, corrections), _as_asked(candidates, options)
    )


def _as_described(given: SavedCase, options: argparse.Namespace) -> SavedCase:
    """Return the case with the title, examiner and notes given. The others stay as saved."""
    title, examiner, notes = options.title, options.examiner, options.notes
    case = replace(given.case, name=title or given.case.name)
    return replace(
        given, case=case, examiner=examiner or given.examiner, notes=notes or given.notes
    )


def _as_asked(authors: Sequence[Author], options: argparse.Namespace) -> Sequence[Author]:
    """Return the authors, read as the case's own texts are."""
    if options.own_words:
        unquoted = partial(without_long_quotations, language=options.language)
        authors = [replace(a, documents=tuple(map(unquoted, a.documents))) for a in authors]
    return inputs.as_they_are(authors) if options.as_is else authors


def _questioned(options: argparse.Namespace) -> list[Document]:
    """Return the questioned files: with `--each` singly, and else pooled into one text.

    `--author` holds here only for a file with several senders: the writer may use an alias.
    """
    given, names = inputs.collections(options.questioned, options.column), options.questioned_author
    if not names and any(with_chats_split(collection).is_mixed for collection in given):
        names = options.author
    flag = "--questioned-author" if options.questioned_author else "--author"
    files = inputs.by_one_writer(given, names or (), flag, as_is=options.as_is)
    return files if options.each else [pool(files)]


def _known(options: argparse.Namespace) -> list[Document]:
    given = inputs.collections(options.known or (), options.column)
    names = (options.author or ()) if given else ()
    return inputs.by_one_writer(given, names, "--author", as_is=options.as_is)


def _population(
    options: argparse.Namespace, corrections: Corrections
) -> tuple[Population | None, bytes | None]:
    population = options.reference and loading.load_population(
        inputs.corpus(options.reference), corrections
    )
    if population:
        population = Population(population.name, _as_asked(population.authors, options))
    return population, options.model and console.read_bytes(options.model, models.MAX_MEGABYTES)


def _questioned_texts(readers: Mapping[str, Callable[[], Case]]) -> Iterator[Document]:
    """Yield each readable case's questioned text. A fault is reported when its turn comes."""
    for read in readers.values():
        with suppress(InputError):
            yield read().questioned


def _verify_corpus(
    readers: Mapping[str, Callable[[], Case]], judge: Judge, options: argparse.Namespace
) -> int:
    """Print each case's verdict and return the exit status. An unreadable case stops no other."""
    scores = {}
    for name, read in readers.items():
        try:
            record = judge(SavedCase(inputs.as_it_is(read()) if options.as_is else read())).record
        except InputError as error:
            console.tell(str(error))
        else:
            scores[name] = record["score"]
            print(json.dumps({"case": name, **record}), flush=True)
    if answers := options.answers:
        write_files({answers: answer_file(scores, json_lines=answers.suffix.lower() == ".jsonl")})
    return 0 if len(scores) == len(readers) else console.BAD_INPUT
