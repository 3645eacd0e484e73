"""Tell what kind of corpus some files hold, and read it for the use at hand."""

import warnings
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from posnoise_core.corpora import pan_folders, pan_pairs
from posnoise_core.corpora.case import Case, Corpus, OnDemand
from posnoise_core.corpora.locating import holds_cases, located, splits
from posnoise_core.corpora.pairing import (
    LEAST_FOR_TWO_SPLITS,
    pair_authors,
    split_authors,
    with_two_texts,
)
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.readers.tables import is_table
from posnoise_core.intake.writers.authors import match_authors, read_authors
from posnoise_core.intake.writers.matching import Match, matches_of
from posnoise_core.intake.writers.table import Corrections

_MOST_BYTES_KEPT = 10_000_000


class Benchmark(NamedTuple):
    test: Corpus
    train: Corpus | None = None
    population: Population | None = None


def corpus_at(path: Path, warn: Warn = warnings.warn) -> Files:
    """Return the files of a folder, a zip, or one table with the truth file beside it."""
    return as_corpus(Files.at(path, *filter(Path.is_file, truth_beside(path))), warn)


def truth_beside(path: Path) -> list[Path]:
    """Return where the truth of a single table would lie."""
    if not (path.is_file() and is_table(path.name)):
        return []
    own = path.with_stem(f"{path.stem}-truth")
    return [own if own.exists() else path.with_name("truth.jsonl")]


def as_corpus(files: Files, warn: Warn) -> Files:
    """Return the files from the corpus's top folder on, in the order that its cases have."""
    told = files.telling(warn)
    ordered = sorted(told, key=lambda file: file.parts)
    for one, other in pairwise(ordered):
        if one.parts == other.parts:
            raise InputError(f"{files.title}: has two files named {one.path}. Rename one.")
    return replace(told, listed=ordered).unwrapped()


def load_cases(files: Files) -> dict[str, Callable[[], Case]]:
    """Return a reader for each case, by name, so that one bad case need not stop the others."""
    if not holds_cases(files := located(files)):
        hint = "Name one of the folders in it." if splits(files) else pan_folders.LAYOUT
        raise InputError(f"{files.title}: holds no cases. {hint}")
    return pan_pairs.cases(files) if pan_pairs.is_held_by(files) else pan_folders.cases(files)


def load_corpus(
    files: Files, split: str = "train", corrections: Corrections | None = None
) -> Corpus:
    """Return the cases with their truth. Of `train` and `test` folders, `split` is read."""
    files = _split(files, split)
    if not holds_cases(files):
        return pair_authors(files.title, read_authors(files, corrections))
    readers = load_cases(files)
    truth: dict[str, bool] = {}
    for name, same in (pan_pairs if pan_pairs.is_held_by(files) else pan_folders).truth(files):
        if truth.setdefault(name.casefold(), same) != same:
            raise InputError(f"{files.title}: the truth file gives both answers for {name}.")
    if missing := [name for name in readers if name.casefold() not in truth]:
        raise InputError(f"{files.title}: the truth file has no answer (Y or N) for {missing[0]}.")
    same_author = [truth[name.casefold()] for name in readers]
    if len(set(same_author)) < 2:
        raise InputError(f"{files.title}: needs same-author and different-author cases.")
    cases = OnDemand(list(readers.values()))
    if sum(file.size for file in files) <= _MOST_BYTES_KEPT:
        return Corpus(files.title, list(cases), same_author)
    deque(cases, maxlen=0)  # a fault shows now, not after hours of work
    return Corpus(files.title, cases, same_author)


def load_training(files: Files, corrections: Corrections | None = None) -> Corpus:
    return load_corpus(files, "train", corrections)


def load_population(files: Files, corrections: Corrections | None = None) -> Population:
    files = _split(files, "train")
    if not holds_cases(files):
        return Population(files.title, read_authors(files, corrections))
    cases = [read() for read in load_cases(files).values()]
    return Population(files.title, _known_authors(cases))


def load_benchmark(
    files: Files,
    train: Files | None,
    population: Files | None,
    corrections: Corrections | None = None,
) -> Benchmark:
    """Return the benchmark. Without `train`, a split corpus or author collection gives its own."""
    own_splits = splits(files := located(files))
    if train is None and not own_splits and not holds_cases(files):
        benchmark = from_authors(files.title, read_authors(files, corrections))
    else:
        train = train or own_splits.get("train")
        training = load_training(train, corrections) if train else None
        benchmark = Benchmark(load_corpus(files, "test", corrections), training)
    if population:
        return benchmark._replace(population=load_population(population, corrections))
    return benchmark


def with_training_as_reference(benchmark: Benchmark) -> Benchmark:
    """Return it with the training cases' known sides as reference texts, if it has no others."""
    if benchmark.population or not (train := benchmark.train):
        return benchmark
    return benchmark._replace(population=Population(train.name, _known_authors(train.cases)))


def is_author_collection(files: Files) -> bool:
    return not splits(whole := located(files)) and not holds_cases(whole)


def match_population(files: Files) -> list[Match]:
    """Return the texts of `load_population` with their writers, for the user to correct."""
    if holds_cases(files := _split(files, "train")):
        return matches_of(load_population(files).authors)
    matches = match_authors(files)
    if not any(one.documents for one in matches):
        raise InputError(f"{files.title}: holds no texts.")
    return matches


def from_authors(name: str, authors: list[Author]) -> Benchmark:
    """Return splits that share no author. The training authors are also the reference."""
    training, test = split_authors(with_two_texts(name, authors, LEAST_FOR_TWO_SPLITS))
    return Benchmark(
        pair_authors(name, test), pair_authors(name, training), Population(name, training)
    )


def _split(files: Files, name: str) -> Files:
    return splits(whole := located(files)).get(name, whole)


def _known_authors(cases: Sequence[Case]) -> list[Author]:
    """Return each case's known side as an author. Cases with the same known texts give one."""
    distinct = {frozenset(d.text for d in case.known): case for case in reversed(cases)}
    documents: dict[str, dict[str, Document]] = defaultdict(dict)
    for case in reversed(distinct.values()):
        name = case.authors[0] if case.authors else f"Author of {case.name}"
        documents[name] |= {document.text: document for document in case.known}
    return [
        Author(Writer(name, Grounds.FOLDER), tuple(own.values())) for name, own in documents.items()
    ]
