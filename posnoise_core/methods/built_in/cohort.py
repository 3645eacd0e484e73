"""Many texts of one kind are their own population: what they all share is no likeness.

Each measure is a matrix product, so a thousand texts cost little more than reading them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.measures import Side
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.learning import Floats

LEAST_MEMBERS = 10
_TINY, _NGRAMS_AT_ONCE = 1e-12, 3000


class TextFeatures(NamedTuple):
    """The vectors from which all pairs are scored."""

    departure: Numbers
    place: Numbers
    rare_ngrams: Keys
    tokens: int

    @classmethod
    def of(cls, profile: Profile, background: Background) -> "TextFeatures":
        side = Side(profile, background)
        return cls(side.departure.astype(np.float16), side.place, side.rare_ngrams, side.tokens)


class CohortMeasures(NamedTuple):
    """Each is a `standardised` matrix. The first three are as in `Measures`, within the cohort."""

    likeness: Floats
    personal_likeness: Floats
    rare_overlap: Floats
    nearness_in_kind: Floats

    def fused(self, weights: Sequence[float]) -> Floats:
        return standardised(np.asarray(sum(w * m for w, m in zip(weights, self, strict=True))))


def measure(
    rows: Sequence[TextFeatures], columns: Sequence[TextFeatures], background: Background
) -> CohortMeasures:
    """As many rows as columns. No pair on the diagonal counts as two strangers."""
    from scipy.spatial.distance import cdist

    split = background.personal_ngrams.stop
    personal = _products(rows, columns, range(split))
    whole = personal.plus(_products(rows, columns, range(split, len(background.scored))))
    places = ([text.place for text in texts] for texts in (rows, columns))
    matrices = (
        whole.sums / np.sqrt(whole.sums_of_squares + _TINY),
        personal.sums / np.sqrt(np.outer(personal.row_sizes, personal.column_sizes) + _TINY),
        _rare_overlap(rows, columns),
        -np.log(cdist(*places) + 1e-3),
    )
    return CohortMeasures(*map(standardised, matrices))


def standings(
    rows: Sequence[TextFeatures],
    columns: Sequence[TextFeatures],
    background: Background,
    weights: Sequence[float],
) -> Floats:
    """Return how far each pair scores above the cohort's strangers, in standard deviations."""
    return measure(rows, columns, background).fused(weights)


def standardised(matrix: Floats) -> Floats:
    """In standard deviations above the strangers of the same row and column.

    Each row's and each column's mean is taken off. The variance is half theirs and half the whole
    matrix's, since a row has few entries.
    """
    strangers = np.where(np.eye(len(matrix), dtype=bool), np.nan, matrix)
    shift = np.nanmean(strangers) - np.add.outer(*(np.nanmean(strangers, axis) for axis in (1, 0)))
    strangers += shift
    own_variance = np.add.outer(*(np.nanvar(strangers, axis) for axis in (1, 0))) / 2
    return np.asarray((matrix + shift) / np.sqrt((own_variance + np.nanvar(strangers)) / 2 + _TINY))


class _Products(NamedTuple):
    """Of departures from the mean of their own side, over some n-grams."""

    sums: Floats
    sums_of_squares: Floats
    row_sizes: Floats
    column_sizes: Floats

    def plus(self, other: "_Products") -> "_Products":
        return _Products(*map(np.add, self, other))


def _products(
    rows: Sequence[TextFeatures], columns: Sequence[TextFeatures], ngrams: range
) -> _Products:
    """A few n-grams at a time, to save memory. Each side has its own mean, as it has its topic."""
    total = _Products(*np.zeros((4, 1)))
    for start in ngrams[::_NGRAMS_AT_ONCE]:
        some = slice(start, min(ngrams.stop, start + _NGRAMS_AT_ONCE))
        left, right = (
            np.array([t.departure[some] for t in side], "f4") for side in (rows, columns)
        )
        left, right = left - left.mean(axis=0), right - right.mean(axis=0)
        squares = left**2, right**2
        sizes = (square.sum(axis=1) for square in squares)
        total = total.plus(_Products(left @ right.T, squares[0] @ squares[1].T, *sizes))
    return total


def _rare_overlap(rows: Sequence[TextFeatures], columns: Sequence[TextFeatures]) -> Floats:
    """The root of a cosine, in which an n-gram counts less the more of the texts have it."""
    from scipy.sparse import csr_array

    texts = [*rows] if rows is columns else [*rows, *columns]
    keys = np.concatenate([text.rare_ngrams for text in texts])
    distinct, users = np.unique(keys, return_counts=True)
    ngrams = np.concatenate([np.searchsorted(distinct, text.rare_ngrams) for text in texts])
    weights = np.log((len(texts) + 1) / users).astype(np.float32)[ngrams]
    starts = np.cumsum([0, *(len(text.rare_ngrams) for text in texts)])
    table = csr_array((weights, ngrams, starts))
    sizes = np.sqrt(table.power(2).sum(axis=1)) + _TINY
    shared = (table[: len(rows)] @ table[-len(columns) :].T).toarray()
    return np.asarray(np.sqrt(shared / np.outer(sizes[: len(rows)], sizes[-len(columns) :])), float)
