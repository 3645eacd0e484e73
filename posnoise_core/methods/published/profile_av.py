"""ProfileAV (Potha and Stamatatos 2014): profiles of the commonest character n-grams."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Self

import numpy as np

from posnoise_core.methods.contract import Method, Profiles, Score, TrainingScores
from posnoise_core.methods.learning import Floats, balanced_accuracy, fit_marks, labels, mapped
from posnoise_core.methods.masked_case import Example
from posnoise_core.methods.passage import Passage
from posnoise_core.progress import Progress

_ORDERS = (3, 4, 5)
_MEASURES = ("d0", "d1", "SPI")
_SIZES = range(1000, 20_001, 1000)

RankedGrams = Callable[[int], dict[str, tuple[int, float]]]


@dataclass(frozen=True)
class ProfileAv(Method[RankedGrams]):
    name = "profile"
    label = "ProfileAV"
    idea = "Both sides favour the same short runs of characters."
    needs_training = True
    is_flexible = True
    is_tied_to_length = True

    order: int
    measure: str
    questioned_size: int
    known_size: int
    marks: Sequence[float]

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        usable, grids = cls.measured(
            examples,
            lambda profiles: [distances(profiles, order, _SIZES, _SIZES) for order in _ORDERS],
            progress,
        )
        same, grid = labels(usable), np.moveaxis(np.array(grids), 0, -1)

        def accuracy(point: tuple[int, ...]) -> float:
            return balanced_accuracy(grid[point] < fit_marks(grid[point], same)[1], same)

        order, measure, questioned, known = best = max(np.ndindex(grid.shape[:-1]), key=accuracy)
        marks = fit_marks(grid[best], same)
        profile = cls(_ORDERS[order], _MEASURES[measure], _SIZES[questioned], _SIZES[known], marks)
        return profile, [(e, mapped(d, marks)) for e, d in zip(usable, grid[best], strict=True)]

    @property
    def settings(self) -> dict[str, object]:
        return {
            "Lu": self.questioned_size,
            "Lk": self.known_size,
            "n": self.order,
            "d": self.measure,
        }

    @staticmethod
    def profile(passage: Passage) -> RankedGrams:
        """Return a function that ranks the n-grams of a given order, once for each."""
        return cache(partial(_ranked, passage))

    def compare(self, profiles: Profiles[RankedGrams], seed: int) -> Score:
        by_measure = distances(profiles, self.order, [self.questioned_size], [self.known_size])
        return Score(mapped(by_measure[_MEASURES.index(self.measure)].item(), self.marks))


def distances(
    profiles: Profiles[RankedGrams],
    order: int,
    questioned_sizes: Sequence[int],
    known_sizes: Sequence[int],
) -> Floats:
    """Return d0, d1 and 1 - SPI, for every pair of profile sizes at once.

    An n-gram in one profile alone adds 4, so only the shared n-grams need summing.
    """
    questioned, known = profiles.questioned(order), profiles.known(order)
    shared = [(*entry, *known[gram]) for gram, entry in questioned.items() if gram in known]
    rank_u, rate_u, rank_k, rate_k = np.array(shared).reshape(-1, 4).T
    in_u = np.greater.outer(questioned_sizes, rank_u).astype(float)
    in_k = np.greater.outer(known_sizes, rank_k).astype(float)
    count = in_u @ in_k.T
    error = (in_u * (2 * (rate_k - rate_u) / (rate_k + rate_u)) ** 2) @ in_k.T
    size_u = np.minimum(questioned_sizes, len(questioned))[:, None]
    size_k = np.minimum(known_sizes, len(known))[None, :]
    return np.array(
        [
            (error + 4 * (size_u + size_k - 2 * count)) / (4 * (size_u + size_k)),
            (error + 4 * (size_u - count)) / (4 * size_u),
            1 - count / np.minimum(size_u, size_k),
        ]
    )


def _ranked(passage: Passage, order: int) -> dict[str, tuple[int, float]]:
    """Return each n-gram's rank, from 0, and relative frequency. Ties go by the string."""
    counts = passage.character_grams(order)
    total = counts.total()
    commonest = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
    return {gram: (rank, counts[gram] / total) for rank, gram in enumerate(commonest)}
