"""Texts of a case's genre by other authors. Users know them as reference texts."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.overlap import RunIndex, plain_words
from posnoise_core.documents.writer import name_key

MOST_AUTHORS = 100
# More than a stock phrase or a short quotation makes up: one text holds a part of the other.
_SHARE_OF_ONE_TEXT = 0.2


@dataclass(frozen=True, eq=False)
class Population:
    name: str
    authors: Sequence[Author]

    @property
    def sample(self) -> Iterator[Document]:
        """Yield a text of each author."""
        return (document for author in self.authors for document in author.documents[:1])

    def impostors(self, case: Case) -> list[Author]:
        return self.apart_from([case])[:MOST_AUTHORS]

    def for_calibration(self, case: Case | None = None) -> list[Author]:
        """Return the authors to draw trials from, and first those who have two texts."""
        others = self.apart_from([case]) if case else self._shuffled
        return sorted(others, key=lambda author: len(author.documents) < 2)[:MOST_AUTHORS]

    def apart_from(self, cases: Iterable[Case]) -> list[Author]:
        """Return the authors whom no case names, and who have no text of a case."""
        own: set[str] = set()
        for case in cases:
            own |= set(map(name_key, case.authors))
            for document in case.documents:
                (overlapping,) = (self._index.shares(document.text) >= _SHARE_OF_ONE_TEXT).nonzero()
                own |= {self._text_authors[at] for at in overlapping}
        return [author for author in self._shuffled if name_key(author.name) not in own]

    def runs_of_several(self, least_authors: int) -> frozenset[int]:
        """Return the runs of words that so many authors have, such as an essay prompt."""
        numbers = [at for at, author in enumerate(self.authors) for _ in author.documents]
        return self._index.common_runs(numbers, least_authors) if numbers else frozenset()

    @cached_property
    def _index(self) -> RunIndex:
        return RunIndex(document.text for author in self.authors for document in author.documents)

    @cached_property
    def _text_authors(self) -> list[str]:
        return [name_key(author.name) for author in self.authors for _ in author.documents]

    @cached_property
    def _shuffled(self) -> list[Author]:
        """Return the authors in an order that follows their texts, and not the files' names."""
        return sorted(self.authors, key=lambda author: min(map(shuffle_key, author.documents)))


def shuffle_key(document: Document) -> int:
    """Return a key for an arbitrary but lasting order of texts, whatever their typography."""
    return zlib.crc32(" ".join(plain_words(document.text[:2000])[:20]).encode("utf-8", "replace"))
