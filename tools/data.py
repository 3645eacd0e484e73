"""The research corpora that fitting and measuring use. They are not part of the project."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from posnoise_core.corpora import loading
from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import corpus_at
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.reading import from_text
from posnoise_core.intake.writers.authors import read_authors
from posnoise_core.intake.writers.matching import Match, authors_of
from posnoise_core.languages import Language, language_of
from posnoise_core.masking.tagging.tagger import Tagger

ENGLISH = language_of("en")
tagger = Tagger(ENGLISH, texts_kept=None)
# Each set of authors is a genre, and belongs to one of the kinds that users name.
KIND_OF = {
    "articles": "article",
    "chat": "messages",
    "columns": "article",
    "fanfiction": "novel",
    "fiction": "novel",
    "mail": "mail",
    "press": "article",
    "qa": "forum",
    "reviews": "review",
    "usenet": "forum",
    "students": "essay",
    "novels": "novel",
    "criticism": "review",
    "parliament": "speech",
    "sermons": "speech",
    "tweets": "messages",
    "de/comments": "forum",
    "de/fiction": "novel",
    "de/letters": "letter",
    "de/speeches": "speech",
    "es/essays": "essay",
    "es/fanfiction": "novel",
    "es/fiction": "novel",
    "es/speeches": "speech",
    "es/tweets": "messages",
    "fr/fanfiction": "novel",
    "fr/fiction": "novel",
    "fr/reviews": "review",
}
TEN_GENRES = tuple(KIND_OF)[:10]
SETS_OF_TWO_KINDS = ("kernel", "books", "everyday")
_GENRES_OF_PUBLISHED_METHODS = ("articles", "fiction", "mail", "qa", "usenet")


def data_folder() -> Path:
    folder = os.environ.get("POSNOISE_DATA")
    if not folder or not (Path(folder) / "cases").is_dir():
        raise SystemExit("Set POSNOISE_DATA to the folder that holds cases/GENRE/train.")
    return Path(folder)


def genres_of(language: Language) -> list[str]:
    """Return a language's genres. Outside English, they are named as in "de/fiction"."""
    return [genre for genre in KIND_OF if language_in(genre) == language]


def language_in(genre: str) -> Language:
    return language_of(genre.rpartition("/")[0] or ENGLISH.code)


def _path(folder: str, genre: str) -> Path:
    code, _, kind = genre.rpartition("/")
    return data_folder() / code / folder / kind


def splits(name: str) -> dict[str, Path]:
    """Return one split's folder for each genre that the published methods are fitted on."""
    return {genre: data_folder() / "cases" / genre / name for genre in _GENRES_OF_PUBLISHED_METHODS}


@cache
def corpus(genre: str, split: str) -> Corpus:
    return replace(loading.load_corpus(corpus_at(_path("cases", genre) / split)), name=genre)


@cache
def population(genre: str) -> Population:
    """Return the genre's training authors."""
    return loading.load_population(corpus_at(_path("authors", f"{genre}.jsonl")))


def authors(genre: str, split: str) -> Sequence[Author]:
    if split == "train":
        return population(genre).authors
    return read_authors(corpus_at(authors_file(genre, split)))


def authors_file(genre: str, split: str) -> Path:
    return _path("authors" if split == "train" else "test-authors", f"{genre}.jsonl")


def authors_by_kind(name: str, split: str) -> dict[str, list[Author]]:
    """Return the writers of a set that has several kinds of text, once for each kind."""
    by_kind = defaultdict(list)
    for row in map(json.loads, authors_file(name, split).read_bytes().splitlines()):
        document = from_text(row["topic"], row["text"])
        by_kind[row["kind"]].append(Match(document.name, Writer(row["author"]), (document,)))
    return {kind: authors_of(texts) for kind, texts in sorted(by_kind.items())}
