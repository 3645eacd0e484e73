"""Texts by other authors of a case's kind, and who among them may stand as an impostor."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from posnoise_core.corpora.case import Author, Case
from posnoise_core.texts.overlap import RunIndex, plain_words
from posnoise_core.texts.reading import Document

_MOST_IMPOSTORS = 100
# More than a stock phrase or a short quotation makes up: one text holds a part of the other.
_SHARE_OF_ONE_TEXT = 0.2


@dataclass(frozen=True, eq=False)
class Reference:
    name: str
    authors: Sequence[Author]

    def impostors(self, case: Case) -> list[Author]:
        return self._others(case)[:_MOST_IMPOSTORS]

    def population(self, case: Case | None = None) -> list[Author]:
        """Those first who have two texts, since only they give same-author cases."""
        others = self._others(case) if case else self._shuffled
        return sorted(others, key=lambda author: len(author.documents) < 2)[:_MOST_IMPOSTORS]

    def _others(self, case: Case) -> list[Author]:
        """Never an author whom the case names, nor one who has a text of the case."""
        own = {name.casefold() for name in case.authors}
        for document in case.documents:
            (found,) = (self._index.shares(document.text) >= _SHARE_OF_ONE_TEXT).nonzero()
            own |= {self._writers[at] for at in found}
        return [author for author in self._shuffled if author.name.casefold() not in own]

    @cached_property
    def _index(self) -> RunIndex:
        return RunIndex(document.text for author in self.authors for document in author.documents)

    @cached_property
    def _writers(self) -> list[str]:
        return [author.name.casefold() for author in self.authors for _ in author.documents]

    @cached_property
    def _shuffled(self) -> list[Author]:
        """By their texts, so that the order and the names of the files cannot matter."""
        return sorted(self.authors, key=lambda author: min(map(fingerprint, author.documents)))


def fingerprint(document: Document) -> int:
    """An arbitrary but lasting order of texts, whatever their typography."""
    return zlib.crc32(" ".join(plain_words(document.text[:2000])[:20]).encode("utf-8", "replace"))
