"""Cases that the corpora do not come with: longer and shorter ones, and those across two kinds."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Author, Document
from tools import data

_LONG, _LEAST_LONG = (2000, 5000), (1200, 2000)
_ACROSS_KINDS, _LEAST_ACROSS_KINDS = (550, 1000), 200
Sides = tuple[Document, tuple[Document, ...]]


def cut(corpus: Corpus, questioned: int, known: int) -> Corpus:
    cases = [
        Case(take_words([case.questioned], questioned)[0], tuple(take_words(case.known, known)))
        for case in corpus.cases
    ]
    return replace(corpus, cases=cases)


def long_cases(genre: str, split: str) -> Corpus:
    authors = sorted(data.authors(genre, split), key=lambda author: author.topic)
    return _paired(genre, [list(filter(None, map(_long_sides, authors)))])


def across_kinds(name: str, split: str) -> Corpus:
    """Return cases whose questioned text is of one kind, and whose known texts are of another."""
    by_kind, groups = data.authors_by_kind(name, split), []
    for questioned_kind, known_kind in permutations(by_kind, 2):
        known = {author.name: author.documents for author in by_kind[known_kind]}
        sides = [
            (
                _joined(own.documents, _ACROSS_KINDS[0]),
                tuple(take_words(known[own.name], _ACROSS_KINDS[1])),
            )
            for own in by_kind[questioned_kind]
            if own.name in known
        ]
        groups.append([one for one in sides if min(Case(*one).words) >= _LEAST_ACROSS_KINDS])
    return _paired(name, groups)


def _paired(name: str, groups: list[list[Sides]]) -> Corpus:
    """Give each writer their own questioned text, and then that of the next in their group."""
    cases = [
        Case(sides[(at + step) % len(sides)][0], known)
        for sides in groups
        for at, (_, known) in enumerate(sides)
        for step in (0, 1)
    ]
    return Corpus(name, cases, [True, False] * (len(cases) // 2))


def _long_sides(author: Author) -> Sides | None:
    ends = np.cumsum([len(document.text.split()) for document in author.documents])
    enough = (ends >= _LEAST_LONG[0]) & (ends[-1] - ends >= _LEAST_LONG[1])
    if not enough.any():
        return None
    distances = np.where(enough, np.abs(ends - min(_LONG[0], ends[-1] / 3)), np.inf)
    end = int(distances.argmin()) + 1
    known = tuple(take_words(author.documents[end:], _LONG[1]))
    return _joined(author.documents[:end], _LONG[0]), known


def _joined(documents: tuple[Document, ...], words: int) -> Document:
    return Document("q", "\n\n".join(one.text for one in take_words(documents, words)))
