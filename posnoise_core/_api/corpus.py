"""A corpus that is read once, for any number of experiments."""

import os
import warnings
from functools import cache, cached_property
from html import escape
from pathlib import Path

import pandas as pd

from posnoise_core._api.arguments import LONGEST_PATH
from posnoise_core.corpora.loading import Benchmark, corpus_at, load_benchmark, load_population
from posnoise_core.corpora.pairing import TooFewAuthorsError
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.evaluation import description
from posnoise_core.intake.files import Files
from posnoise_core.plurals import counted


class Corpus:
    """What `load_corpus` returns. It serves wherever its path would."""

    def __init__(self, files: Files) -> None:
        self._files = files

    @property
    def cases(self) -> pd.DataFrame:
        """Return a row for each case: `split`, `case`, `same_author`, `questioned` and `known`."""
        splits = (("train", self._benchmark.train), ("test", self._benchmark.test))
        return pd.DataFrame(
            {
                "split": split,
                "case": case.name,
                "same_author": same,
                "questioned": case.questioned.text,
                "known": [document.text for document in case.known],
            }
            for split, corpus in splits
            if corpus
            for case, same in zip(corpus.cases, corpus.same_author, strict=True)
        )

    def __len__(self) -> int:
        """Return the number of cases in all splits."""
        if not self._has_cases:
            return 0
        return sum(len(split.cases) for split in self._benchmark[:2] if split)

    def __repr__(self) -> str:
        return f"<Corpus {self._files.title!r}: {counted(len(self), 'case')}>"

    def _repr_html_(self) -> str:
        if not self._has_cases:
            authors = len(self._population.authors)
            by_whom = counted(authors, "author")
            return f"<p>{escape(self._files.title)}: reference texts by {by_whom}</p>"
        table = description.by_split(self._benchmark).to_html(index=False, na_rep="not named")
        remarks = " ".join(description.remarks(self._benchmark))
        return f"<p>{escape(self._files.title)}</p>{table}<p>{escape(remarks)}</p>"

    @cached_property
    def _has_cases(self) -> bool:
        """Tell whether it yields cases. Authors with one text each can still be reference texts."""
        try:
            return bool(self._benchmark)
        except TooFewAuthorsError:
            return False

    @cached_property
    def _benchmark(self) -> Benchmark:
        return load_benchmark(self._files, None, None)

    @cached_property
    def _population(self) -> Population:
        return load_population(self._files)


CorpusOrPath = Corpus | str | os.PathLike[str]


def load_corpus(path: str | os.PathLike[str]) -> Corpus:
    """Return the corpus in a folder, zip or table. A file passed over gives a `UserWarning`."""
    corpus = opened("The corpus", path)
    len(corpus)  # a fault shows now
    return corpus


def opened(name: str, given: object) -> Corpus:
    if isinstance(given, Corpus):
        return given
    if not isinstance(given, str | os.PathLike) or len(os.fspath(given)) > LONGEST_PATH:
        raise InputError(f"{name} must be the path of a folder, a zip or a table, or be loaded.")
    return Corpus(corpus_at(Path(given).expanduser(), cache(warnings.warn)))


def assembled(corpus: object, train: object, reference: object) -> Benchmark:
    test = opened("The corpus", corpus)
    if train is None:
        benchmark = test._benchmark
    else:
        benchmark = load_benchmark(test._files, opened("train", train)._files, None)
    if reference is None:
        return benchmark
    return benchmark._replace(population=population_of("reference", reference))


def population_of(name: str, given: object) -> Population:
    return opened(name, given)._population
