"""Fit COAV's threshold and verdict bands on labelled comparisons."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.verifiers import coav
from posnoise_core.verifiers.coav import Coav, Comparison
from posnoise_core.verifiers.thresholds import Bands, Fitted

# The most that any one training genre may suffer. A wrong "same" can harm a person.
_STRANGERS_CALLED_SAME = 0.05
_SAME_AUTHOR_CALLED_DIFFERENT = 0.15
_EXCERPTS_PER_CASE = 4


class Example(NamedTuple):
    comparison: Comparison
    same_author: bool
    genre: str


def at_varied_lengths(
    questioned: Sequence[str], known: Sequence[str], rng: random.Random
) -> Iterator[Comparison]:
    """The whole case, then excerpts of it, so that the fit covers every accepted length."""

    def excerpt(words: Sequence[str], least: int) -> Sequence[str]:
        length = rng.randint(least, len(words))
        start = rng.randint(0, len(words) - length)
        return words[start : start + length]

    yield coav.compare(questioned, known)
    for _ in range(_EXCERPTS_PER_CASE):
        yield coav.compare(
            excerpt(questioned, coav.MIN_QUESTIONED_WORDS), excerpt(known, coav.MIN_KNOWN_WORDS)
        )


def fit(examples: Sequence[Example]) -> Fitted:
    """The examples should hold about as many same-author as different-author pairs."""
    same = np.array([example.same_author for example in examples])
    distances = np.array([example.comparison.distance for example in examples])
    terms = np.array([example.comparison.length_terms for example in examples])
    # Strangers only: one author's texts tend to have matching lengths, and a curve fitted on both
    # classes would absorb part of the difference between them.
    weights = np.linalg.lstsq(terms[~same], distances[~same])[0]
    excess = distances - terms @ weights
    # In a balanced set, the median equalises false accepts and false rejects.
    model = Coav(
        tuple(weights.tolist()), float(excess.min()), float(np.median(excess)), float(excess.max())
    )
    return Fitted(model, _bands(model, examples))


def _bands(model: Coav, examples: Sequence[Example]) -> Bands:
    scores = np.array([model.score(example.comparison) for example in examples])
    same = np.array([example.same_author for example in examples])
    genres = np.array([example.genre for example in examples])
    low = high = 0.5
    for genre in np.unique(genres):
        own, strangers = scores[(genres == genre) & same], scores[(genres == genre) & ~same]
        low = min(low, float(np.quantile(own, _SAME_AUTHOR_CALLED_DIFFERENT)))
        high = max(high, float(np.quantile(strangers, 1 - _STRANGERS_CALLED_SAME)))
    return Bands(
        different_below=low,
        same_above=high,
        same_author_called_same=float((scores[same] > high).mean()),
        strangers_called_same=float((scores[~same] > high).mean()),
        same_author_called_different=float((scores[same] < low).mean()),
        strangers_called_different=float((scores[~same] < low).mean()),
    )
