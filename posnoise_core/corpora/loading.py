"""Tell what kind of corpus some files hold, and read it for the use at hand."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from posnoise_core.corpora import pan_folders, pan_pairs
from posnoise_core.corpora.case import Author, Case, Corpus, OnDemand
from posnoise_core.corpora.locating import holds_cases, located, splits
from posnoise_core.corpora.pairing import pair_authors, split_authors
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers.authors import known_authors, read_authors

_MOST_BYTES_KEPT = 10_000_000


class Benchmark(NamedTuple):
    test: Corpus
    train: Corpus | None = None
    population: Population | None = None


def load_cases(files: Files) -> dict[str, Callable[[], Case]]:
    """A reader for each case, by name: one case that cannot be read need not stop the others."""
    if not holds_cases(files := located(files)):
        hint = "Name one of the folders in it." if splits(files) else pan_folders.LAYOUT
        raise InputError(f"{files.title}: holds no cases. {hint}")
    return pan_pairs.cases(files) if pan_pairs.is_held_by(files) else pan_folders.cases(files)


def load_corpus(files: Files, split: str = "train") -> Corpus:
    """Cases with their truth. Of `train` and `test` folders, `split` is read."""
    files = _split(files, split)
    if not holds_cases(files):
        return pair_authors(files.title, read_authors(files))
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
    if files.size <= _MOST_BYTES_KEPT:
        return Corpus(files.title, list(cases), same_author)
    deque(cases, maxlen=0)  # a fault shows now, not after hours of work
    return Corpus(files.title, cases, same_author)


def load_population(files: Files) -> Population:
    files = _split(files, "train")
    if not holds_cases(files):
        return Population(files.title, read_authors(files))
    cases = [read() for read in load_cases(files).values()]
    return Population(files.title, known_authors(cases))


def load_benchmark(files: Files, train: Files | None, population: Files | None) -> Benchmark:
    """Without `train`, a corpus that has splits or is an author collection provides its own."""
    own_splits = splits(files := located(files))
    if train is None and not own_splits and not holds_cases(files):
        benchmark = from_authors(files.title, read_authors(files))
    else:
        train = train or own_splits.get("train")
        benchmark = Benchmark(load_corpus(files, "test"), load_corpus(train) if train else None)
    return benchmark._replace(population=load_population(population)) if population else benchmark


def from_authors(name: str, authors: list[Author]) -> Benchmark:
    """Splits that share no author. The training authors are also the reference."""
    training, test = split_authors([author for author in authors if len(author.documents) > 1])
    return Benchmark(
        pair_authors(name, test), pair_authors(name, training), Population(name, training)
    )


def _split(files: Files, name: str) -> Files:
    return splits(whole := located(files)).get(name, whole)
