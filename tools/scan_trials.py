"""Documents by one writer, and the same with a stretch by another.

They are drawn alike from masked training authors, for fitting, and from test authors' documents.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple

import numpy as np

from tools.collection_trials import Text, Writers


class Design(NamedTuple):
    least_words: int
    most_words: int
    foreign_words: int
    """They take the place of as many of the writer's own. 0 gives no document by two writers."""


SHORT, PAPER, THESIS = Design(520, 1000, 0), Design(2000, 4500, 1000), Design(5000, 10_000, 2500)
WHOLE = Design(10_000, 30_000, 0)


class Trial(NamedTuple, Generic[Text]):
    parts: Sequence[Text]
    """The document, in order. Only the second part can be another writer's."""
    is_one_writer: bool


class Documents(Generic[Text]):
    def __init__(
        self,
        authors: Sequence[Sequence[Text]],
        topics: Sequence[str],
        words: Callable[[Text], float],
        cut: Callable[[Sequence[Text], float, float], Text],
    ) -> None:
        """`cut` puts texts end to end, and returns the words from one number to another."""
        self._authors, self._topics, self._cut = authors, np.array(topics), cut
        self._sizes = np.array([sum(map(words, texts)) for texts in authors])
        self._writers = Writers(authors, words, lambda texts, size: cut(texts, 0, size))
        self._rng = np.random.default_rng(0)

    def of_two_texts(self, most: int) -> Iterator[Trial[Text]]:
        """Yield two texts of up to 700 words by one writer, then the first with another's."""
        pieces = self._writers.full_pieces(2)
        for at in self._writers.rng.permutation(len(pieces))[:most]:
            yield Trial(pieces[at], is_one_writer=True)
            yield Trial([pieces[at][0], pieces[at - 1][1]], is_one_writer=False)

    def of_design(self, design: Design, most: int) -> Iterator[Trial[Text]]:
        """Yield a document for each writer who has the words, with and without a stranger's."""
        (able,) = np.nonzero(self._sizes >= design.least_words)
        for writer in self._rng.permutation(able)[:most].tolist():
            texts, longest = self._texts(writer), min(design.most_words, self._sizes[writer])
            size = longest if design == WHOLE else self._rng.uniform(design.least_words, longest)
            yield Trial([self._cut(texts, 0, size)], is_one_writer=True)
            strangers = self._strangers(writer, design.foreign_words)
            if design.foreign_words and len(strangers):
                foreign = self._texts(self._rng.choice(strangers))
                own = size - design.foreign_words
                place = self._rng.uniform(0, own)
                before, after = self._cut(texts, 0, place), self._cut(texts, place, own)
                parts = [before, self._cut(foreign, 0, design.foreign_words), after]
                yield Trial(parts, is_one_writer=False)

    def _texts(self, writer: int) -> list[Text]:
        own = self._authors[writer]
        return [own[at] for at in self._rng.permutation(len(own))]

    def _strangers(self, writer: int, words: int) -> Sequence[int]:
        """Return those who have the words: on the writer's topic, if any are."""
        is_able = (self._sizes >= words) & (np.arange(len(self._sizes)) != writer)
        is_near = is_able & (self._topics == self._topics[writer])
        found: list[int] = np.flatnonzero(is_near if is_near.any() else is_able).tolist()
        return found


def cut_words(texts: Sequence[str], start: float, end: float) -> str:
    """Put texts end to end, and return the words from one number to another, in their layout."""
    words = re.findall(r"\S+\s*", "\n\n".join(texts))
    return "".join(words[round(start) : round(end)]).strip()
