"""The research corpora that fitting and measuring use. They are not part of the project."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from posnoise_core.corpora import loading
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.intake.writers.authors import read_authors
from posnoise_core.languages import Language, language_of
from posnoise_core.masking.tagging.tagger import Tagger

ENGLISH = language_of("en")
tagger = Tagger(ENGLISH, texts_kept=None)
GENRES = tuple(genre for genre in ENGLISH.kinds if genre not in ("essays", "speeches"))
_GENRES_OF_PUBLISHED_METHODS = ("articles", "fiction", "mail", "qa", "usenet")


def data_folder() -> Path:
    folder = os.environ.get("POSNOISE_DATA")
    if not folder or not (Path(folder) / "cases").is_dir():
        raise SystemExit("Set POSNOISE_DATA to the folder that holds cases/GENRE/train.")
    return Path(folder)


def genres_of(language: Language) -> list[str]:
    """Those of a language other than English are named as in "de/fiction"."""
    return [f"{language.code}/" * (language != ENGLISH) + kind for kind in language.kinds]


def language_in(genre: str) -> Language:
    return language_of(genre.rpartition("/")[0] or ENGLISH.code)


def _path(folder: str, genre: str) -> Path:
    code, _, kind = genre.rpartition("/")
    return data_folder() / code / folder / kind


def splits(name: str) -> dict[str, Path]:
    """The `train` or the `test` corpus of each genre that the published methods are fitted on."""
    return {genre: data_folder() / "cases" / genre / name for genre in _GENRES_OF_PUBLISHED_METHODS}


@cache
def corpus(genre: str, split: str) -> Corpus:
    return replace(loading.load_corpus(corpus_at(_path("cases", genre) / split)), name=genre)


@cache
def population(genre: str) -> Population:
    """Training authors only."""
    return loading.load_population(corpus_at(_path("authors", f"{genre}.jsonl")))


def authors(genre: str, split: str) -> Sequence[Author]:
    if split == "train":
        return population(genre).authors
    return read_authors(corpus_at(_path("test-authors", f"{genre}.jsonl")))
