"""What is usual among many authors, as numbers for each n-gram, and how texts depart from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.built_in.ngrams import Keys, Positions, Tokens

Numbers = NDArray[np.float32]


class Counts(NamedTuple):
    """The n-grams of a text that are in a vocabulary, in the vocabulary's order."""

    columns: Positions
    counts: Numbers
    tokens: int

    @property
    def roots(self) -> Numbers:
        """Square roots of the rates, in which rare and common n-grams vary about alike."""
        return np.asarray(np.sqrt(self.counts / np.float32(self.tokens)))


def columns_of(keys: Keys, vocabulary: Keys) -> Positions:
    """-1 for a key that the vocabulary lacks."""
    columns = np.minimum(np.searchsorted(vocabulary, keys), len(vocabulary) - 1)
    return np.where(vocabulary[columns] == keys, columns, -1)


def count(tokens: Tokens, vocabulary: Keys) -> Counts:
    keys, counts = np.unique(tokens.keys(), return_counts=True)
    columns = columns_of(keys, vocabulary)
    return Counts(columns[columns >= 0], counts[columns >= 0].astype(np.float32), len(tokens))


def mean_of(texts: Sequence[Counts], size: int, power: int = 1) -> Numbers:
    """Of the roots, or with power 2 of the rates."""
    total = np.zeros(size, np.float32)
    for text in texts:
        total[text.columns] += text.roots**power
    return total / np.float32(len(texts))


@dataclass(frozen=True, eq=False)
class Background:
    vocabulary: Keys
    mean: Numbers
    variance: Numbers
    telling: Numbers
    """The share of an n-gram's variation that lies between authors, not within one."""
    kinds: Numbers
    """Rows: the main ways in which kinds of text differ. Likeness along these does not count."""
    rates: Numbers
    """Shown beside the evidence. They enter no score."""

    def likeness(self, left: Counts, right: Counts) -> tuple[float, float]:
        """The cosine of the two texts' `departure`, and the log of the first one's squared size.

        It takes time that follows the texts' lengths, not the vocabulary's.
        """
        weights, lift, basis = self._weights, self._weighted_mean, self._basis
        sides = [(text.columns, text.roots) for text in (left, right)]
        along = [roots @ basis[columns] - self._mean_along for columns, roots in sides]
        lifted = [roots @ lift[columns] for columns, roots in sides]

        def product(one: int, other: int, plain: Numbers) -> float:
            centred = plain - lifted[one] - lifted[other] + self._mean_length
            return float(centred - along[one] @ along[other])

        weighted = np.zeros_like(weights)
        weighted[left.columns] = sides[0][1] * weights[left.columns]
        own = [product(at, at, side[1] ** 2 @ weights[side[0]]) for at, side in enumerate(sides)]
        shared = product(0, 1, weighted[right.columns] @ sides[1][1])
        return shared / float(np.sqrt(own[0] * own[1])), float(np.log(own[0]))

    def departure(self, text: Counts) -> Numbers:
        """How a text differs from the usual for its kind, n-gram by n-gram, at unit length."""
        found = -self.mean
        found[text.columns] += text.roots
        found = found * np.sqrt(self._weights)
        found -= self._axes @ (found @ self._axes)
        return np.asarray(found / np.linalg.norm(found), np.float32)

    def adapted(self, population: Sequence[Counts]) -> "Background":
        """For cases that are known to be of the population's kind."""
        mean, rates = (mean_of(population, len(self.mean), power) for power in (1, 2))
        variance = (self.variance + np.maximum(0, rates - mean**2)) / 2
        return replace(self.with_kind(population), variance=variance, rates=rates)

    def with_kind(self, texts: Sequence[Counts]) -> "Background":
        """What these texts have in common no longer counts as likeness."""
        kind = mean_of(texts, len(self.mean)) - self.mean
        return replace(self, kinds=np.vstack([self.kinds, kind]))

    @cached_property
    def _weights(self) -> Numbers:
        return self.telling / self.variance

    @cached_property
    def _axes(self) -> Numbers:
        """Orthonormal columns that span the kinds, once each n-gram has its weight."""
        scaled = self.kinds * np.sqrt(self._weights)
        scaled /= np.linalg.norm(scaled, axis=1, keepdims=True)
        spread, turn = np.linalg.eigh((scaled @ scaled.T).astype(float))
        return np.asarray(scaled.T @ (turn / np.sqrt(spread)).astype(np.float32))

    @cached_property
    def _basis(self) -> Numbers:
        return np.asarray(self._axes * np.sqrt(self._weights)[:, None])

    @cached_property
    def _weighted_mean(self) -> Numbers:
        return self.mean * self._weights

    @cached_property
    def _mean_along(self) -> Numbers:
        return self.mean @ self._basis

    @cached_property
    def _mean_length(self) -> float:
        return float(self.mean.astype(float) @ self._weighted_mean)
