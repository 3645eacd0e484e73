"""Line-ups, sets of texts and joined texts whose writers are known.

They are drawn alike from masked training authors, for fitting, and from test authors' documents.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from posnoise_core.calibration.decisions import Share
from posnoise_core.methods.tokens import Tokens
from tools.training import authors as training_authors

Text = TypeVar("Text")
TOKENS_PER_WORD = 1.17
PIECE_WORDS = 700
# How many texts each writer has.
USUAL_SET = (4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1)
ACCOUNTS, DOUBLED, LEAST_ACCOUNT_WORDS, MOST_ACCOUNT_WORDS = 50, 5, 600, 3000
_SHARE_TO_FILL, _LEAST_PIECE_WORDS = 0.75, 380

# Reports name the genre in which errors were most frequent.
_PLAIN_NAMES = {
    "students": "student essays on several set tasks",
    "essays": "learners' essays on several set tasks",
    "qa": "questions and answers",
    "usenet": "newsgroup posts",
    "press": "news reports",
    "criticism": "one magazine's reviews",
    "parliament": "speeches",
    "fanfiction": "fan fiction",
    "fiction": "fiction from several books",
    "novels": "fiction from several books",
    "comments": "readers' comments",
}


class Sides(NamedTuple, Generic[Text]):
    questioned: Text
    known: list[Text]


class Writers(Generic[Text]):
    def __init__(
        self,
        authors: Sequence[Sequence[Text]],
        words: Callable[[Text], float],
        joined: Callable[[Sequence[Text], float], Text],
    ) -> None:
        """`joined` puts texts end to end, and cuts them to a number of words."""
        self._authors, self._words, self._joined = authors, words, joined
        self.rng = np.random.default_rng(0)

    def sides(self, count: int, questioned: int, known: int, pool: int) -> list[Sides[Text]]:
        """Draw different writers from those who have enough, or else from the `pool` longest."""
        able = sorted((a for a in self._authors if len(a) > 1), key=self._size, reverse=True)
        enough = sum(self._size(a) >= _SHARE_TO_FILL * (questioned + known) for a in able)
        drawn = self.rng.permutation(min(len(able), max(pool, enough)))[:count]
        return [self._sides(able[at], questioned, known) for at in drawn]

    def pieces(self, counts: Sequence[int]) -> list[list[Text]]:
        """Draw for each count a writer with that many texts, or with as many as any has."""
        left = [self._pieces(self._authors[at]) for at in self.rng.permutation(len(self._authors))]
        chosen = []
        for count in counts[: len(left)]:
            most = max(range(len(left)), key=lambda at: min(count, len(left[at])))
            chosen.append(left.pop(most)[:count])
        return list(filter(None, chosen))

    def full_pieces(self, count: int) -> list[list[Text]]:
        """Return so many nearly full pieces of each writer who has them, and of ten at least."""
        own = [sorted(self._pieces(a), key=self._words, reverse=True) for a in self._authors]
        able = [pieces[:count] for pieces in own if len(pieces) >= count]
        able.sort(key=lambda pieces: self._words(pieces[-1]), reverse=True)
        full = sum(self._words(pieces[-1]) >= 0.9 * PIECE_WORDS for pieces in able)
        return able[: max(10, full)]

    def one_each(self, count: int, words: int) -> list[Text]:
        """Draw different writers, each with a text of that length, as far as there are any."""
        able = [author for author in self._authors if self._size(author) >= words]
        drawn = self.rng.permutation(len(able))[:count]
        return [self._joined(self._shuffled(able[at]), words) for at in drawn]

    def accounts(self) -> list[list[Text]]:
        """Draw each writer's accounts. A few have two, with no text in both."""
        left = [
            self._shuffled(self._authors[at]) for at in self.rng.permutation(len(self._authors))
        ]
        doubled, single = list[list[Text]](), []
        for texts in left:
            halves = texts[::2], texts[1::2]
            is_wanted = len(doubled) < DOUBLED
            if is_wanted and min(map(self._size, halves)) >= LEAST_ACCOUNT_WORDS:
                doubled.append([self._joined(half, MOST_ACCOUNT_WORDS) for half in halves])
            elif self._size(texts) >= LEAST_ACCOUNT_WORDS:
                single.append([self._joined(texts, MOST_ACCOUNT_WORDS)])
        return doubled + single[: ACCOUNTS - 2 * len(doubled)]

    def _size(self, texts: Sequence[Text]) -> float:
        return sum(map(self._words, texts))

    def _shuffled(self, texts: Sequence[Text]) -> list[Text]:
        return [texts[at] for at in self.rng.permutation(len(texts))]

    def _sides(self, author: Sequence[Text], questioned: int, known: int) -> Sides[Text]:
        """Split a writer's texts, so that none is on both sides."""
        texts = self._shuffled(author)
        ends = np.cumsum([self._words(text) for text in texts])
        wanted = min(questioned, ends[-1] * questioned / (questioned + known))
        cut = min(len(texts) - 1, 1 + int(np.searchsorted(ends, _SHARE_TO_FILL * wanted)))
        others, room = [], float(known)
        for text in texts[cut:]:
            others += [self._joined([text], room)] if room >= 20 else []
            room -= self._words(text)
        return Sides(self._joined(texts[:cut], questioned), others)

    def _pieces(self, author: Sequence[Text]) -> list[Text]:
        """Join short texts into pieces. No text is in two."""
        pieces, waiting = [], []
        for text in self._shuffled(author):
            waiting.append(text)
            if self._size(waiting) >= 0.8 * PIECE_WORDS:
                pieces.append(self._joined(waiting, PIECE_WORDS))
                waiting = []
        is_enough = self._size(waiting) >= _LEAST_PIECE_WORDS
        return pieces + ([self._joined(waiting, PIECE_WORDS)] if is_enough else [])


def masked_writers(genre: str) -> Writers[Tokens]:
    """Return a genre's training authors."""
    return Writers(
        [author.texts for author in training_authors.masked(genre)],
        lambda text: len(text) / TOKENS_PER_WORD,
        lambda texts, words: Tokens.join(texts)[: round(words * TOKENS_PER_WORD)],
    )


def share_by_genre(errors: Sequence[tuple[str, float]], least_trials: int = 1) -> Share:
    """Sum up each trial's genre and error. A genre with fewer trials cannot be the worst."""
    by_genre = defaultdict(list)
    for genre, error in errors:
        by_genre[genre.rpartition("/")[2]].append(error)
    least = min(least_trials, max(map(len, by_genre.values())))
    shares = {genre: float(np.mean(own)) for genre, own in by_genre.items() if len(own) >= least}
    worst = max(shares, key=shares.__getitem__)
    return Share(
        mean=float(np.mean([error for _, error in errors])),
        trials=len(errors),
        genres=len(by_genre),
        worst=shares[worst],
        worst_genre=_PLAIN_NAMES.get(worst, worst),
    )


def bcubed(writers: Sequence[int], groups: Sequence[int]) -> tuple[float, float, float]:
    """Return F, precision and recall (Amigó et al. 2009)."""
    same, together = (np.equal.outer(labels, labels) for labels in (writers, groups))
    right = (same & together).sum(axis=1)
    precision, recall = (float(np.mean(right / pairs.sum(axis=1))) for pairs in (together, same))
    return 2 * precision * recall / (precision + recall), precision, recall
