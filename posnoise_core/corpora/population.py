"""Texts of a case's genre by other authors. Users know them as reference texts."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.disguises import undisguised
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.overlap import RunIndex, plain_words
from posnoise_core.documents.recurrence import with_recurring
from posnoise_core.documents.writer import name_key
from posnoise_core.languages import Language

MOST_AUTHORS = 100
# More than a stock phrase or a short quotation makes up: one text holds a part of the other.
_SHARE_OF_ONE_TEXT = 0.2
_AUTHORS_OF_A_STOCK_PASSAGE = 3


@dataclass(frozen=True, eq=False)
class Population:
    name: str
    authors: Sequence[Author]

    @property
    def sample(self) -> Iterator[Document]:
        """A text of each author."""
        return (document for author in self.authors for document in author.documents[:1])

    def impostors(self, case: Case) -> list[Author]:
        return self.apart_from([case])[:MOST_AUTHORS]

    def for_calibration(self, case: Case | None = None) -> list[Author]:
        """Those first who have two texts, since only they give same-author cases."""
        others = self.apart_from([case]) if case else self._shuffled
        return sorted(others, key=lambda author: len(author.documents) < 2)[:MOST_AUTHORS]

    def apart_from(self, cases: Iterable[Case]) -> list[Author]:
        """Never an author whom a case names, nor one who has a text of a case."""
        own: set[str] = set()
        for case in cases:
            own |= set(map(name_key, case.authors))
            for document in case.documents:
                (overlapping,) = (self._index.shares(document.text) >= _SHARE_OF_ONE_TEXT).nonzero()
                own |= {self._text_authors[at] for at in overlapping}
        return [author for author in self._shuffled if name_key(author.name) not in own]

    @cached_property
    def _index(self) -> RunIndex:
        return RunIndex(document.text for author in self.authors for document in author.documents)

    @cached_property
    def _text_authors(self) -> list[str]:
        return [name_key(author.name) for author in self.authors for _ in author.documents]

    @cached_property
    def _shuffled(self) -> list[Author]:
        """By their texts, so that the order and the names of the files cannot matter."""
        return sorted(self.authors, key=lambda author: min(map(shuffle_key, author.documents)))


@dataclass(frozen=True, eq=False)
class ProsePopulation(Population):
    """For verdicts: its authors come without their apparatus. Experiments take the whole texts."""

    language: Language

    @classmethod
    def of(cls, population: Population, language: Language) -> "ProsePopulation":
        return cls(population.name, population.authors, language)

    def impostors(self, case: Case) -> list[Author]:
        return self._proses(super().impostors(case))

    def for_calibration(self, case: Case | None = None) -> list[Author]:
        return self._proses(super().for_calibration(case))

    @property
    def everyone(self) -> list[Author]:
        return self._proses(self._shuffled)

    @cached_property
    def stock(self) -> frozenset[int]:
        """The runs of words that several authors have, such as an essay prompt."""
        return self._runs_of_several(_AUTHORS_OF_A_STOCK_PASSAGE)

    @cached_property
    def shared_runs(self) -> frozenset[int]:
        """The runs of words that any two authors have."""
        return self._runs_of_several(2)

    def _runs_of_several(self, least_authors: int) -> frozenset[int]:
        numbers = [at for at, author in enumerate(self.authors) for _ in author.documents]
        return self._index.common_runs(numbers, least_authors)

    @cached_property
    def _in_own_words(self) -> Callable[[Author], Author]:
        """Gives an author with their prose alone. Each is worked out once, when first needed."""

        def own_words(author: Author) -> Author:
            documents = [searched(document, self.language) for document in author.documents]
            marked = with_recurring(documents, stock=self.stock)
            proses = (Document(d.name, undisguised(d.prose).text, as_is=d.as_is) for d in marked)
            return replace(author, documents=tuple(d for d in proses if d.text.strip()))

        return cache(own_words)

    def _proses(self, authors: Sequence[Author]) -> list[Author]:
        return [author for author in map(self._in_own_words, authors) if author.documents]


def shuffle_key(document: Document) -> int:
    """An arbitrary but lasting order of texts, whatever their typography."""
    return zlib.crc32(" ".join(plain_words(document.text[:2000])[:20]).encode("utf-8", "replace"))
