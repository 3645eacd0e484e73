"""What is usual among many authors, n-gram by n-gram, and how a text departs from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Counts, Numbers

# Below this eigenvalue, a genre direction only repeats the others, up to rounding.
_LEAST_INDEPENDENCE = 1e-5


class Likeness(NamedTuple):
    cosine: float
    rarity: float
    """The log of the squared length of the first text's departure, before it is scaled to 1."""


def mean_of(texts: Sequence[Counts], size: int, power: int = 1) -> Numbers:
    """Of the roots, or with power 2 of the rates."""
    total = np.zeros(size, np.float32)
    for text in texts:
        total[text.columns] += text.roots**power
    return total / np.float32(len(texts))


@dataclass(frozen=True, eq=False)
class Background:
    """Each array has a column for each n-gram of the vocabulary."""

    vocabulary: Keys
    mean: Numbers
    """Of the square roots of the rates, as is the variance."""
    variance: Numbers
    author_weights: Numbers
    """The share of an n-gram's variation that lies between authors, not within one."""
    genre_directions: Numbers
    """Rows: the main ways in which genres differ. Likeness along these does not count."""
    rates: Numbers
    """For the evidence and the check for prose. They enter no score."""

    def departure(self, text: Counts) -> Numbers:
        """(roots - mean) * sqrt(author_weights / variance), less its part along the genre
        directions, at unit length."""
        departure = -self.mean
        departure[text.columns] += text.roots
        departure = departure * np.sqrt(self._weights)
        departure -= self._genre_axes @ (departure @ self._genre_axes)
        return np.asarray(departure / np.linalg.norm(departure), np.float32)

    def likeness(self, left: Counts, right: Counts) -> Likeness:
        """The cosine is `departure(left) @ departure(right)`.

        That product is multiplied out here, so that only the n-grams in the texts are touched.
        """
        weights, texts = self._weights, (left, right)
        along_genres = [
            t.roots @ self._weighted_axes[t.columns] - self._mean_on_axes for t in texts
        ]
        with_mean = [text.roots @ self._weighted_mean[text.columns] for text in texts]

        def product(one: int, other: int, of_roots: Numbers) -> float:
            centred = of_roots - with_mean[one] - with_mean[other] + self._mean_squared
            return float(centred - along_genres[one] @ along_genres[other])

        weighted_left = np.zeros_like(weights)
        weighted_left[left.columns] = left.roots * weights[left.columns]
        squared = [product(at, at, t.roots**2 @ weights[t.columns]) for at, t in enumerate(texts)]
        shared = product(0, 1, weighted_left[right.columns] @ right.roots)
        return Likeness(shared / float(np.sqrt(squared[0] * squared[1])), float(np.log(squared[0])))

    def adapted(self, population: Sequence[Counts]) -> "Background":
        """For cases that are known to be of the population's genre."""
        mean, rates = (mean_of(population, len(self.mean), power) for power in (1, 2))
        variance = (self.variance + np.maximum(0, rates - mean**2)) / 2
        return replace(self.with_genre(population), variance=variance, rates=rates)

    def with_genre(self, texts: Sequence[Counts]) -> "Background":
        """What these texts have in common no longer counts as likeness."""
        direction = mean_of(texts, len(self.mean)) - self.mean
        return replace(self, genre_directions=np.vstack([self.genre_directions, direction]))

    @cached_property
    def _weights(self) -> Numbers:
        return self.author_weights / self.variance

    @cached_property
    def _genre_axes(self) -> Numbers:
        """Orthonormal columns that span the genre directions, once each n-gram has its weight."""
        scaled = self.genre_directions * np.sqrt(self._weights)
        scaled /= np.linalg.norm(scaled, axis=1, keepdims=True)
        values, vectors = np.linalg.eigh((scaled @ scaled.T).astype(float))
        kept = values > _LEAST_INDEPENDENCE
        return np.asarray(scaled.T @ (vectors[:, kept] / np.sqrt(values[kept])).astype(np.float32))

    @cached_property
    def _weighted_axes(self) -> Numbers:
        return np.asarray(self._genre_axes * np.sqrt(self._weights)[:, None])

    @cached_property
    def _weighted_mean(self) -> Numbers:
        return self.mean * self._weights

    @cached_property
    def _mean_on_axes(self) -> Numbers:
        return self.mean @ self._weighted_axes

    @cached_property
    def _mean_squared(self) -> float:
        return float(self.mean.astype(float) @ self._weighted_mean)
