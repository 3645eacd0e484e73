"""What is usual among many authors, n-gram by n-gram, and how a text departs from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.ngrams import Keys, columns_of
from posnoise_core.methods.built_in.profile import Counts, Numbers
from posnoise_core.methods.learning import Positions

POPULATION_KIND = -1
# The scored n-grams are in order of how much they vary between genres rather than between authors.
_PERSONAL_SHARE = 0.4
# Below 1, so that a rare n-gram, whose variance is ill known, counts a little less.
_VARIANCE_POWER = 0.85
_LENGTH_AXES = 3


class Departure(NamedTuple):
    """How a text's use of the scored n-grams differs from the usual, in two parts."""

    personal: Numbers
    """For each scored n-gram, what no mixture of the known kinds of text explains. Of length 1."""
    kind: Numbers
    """The rest: the text's place among those kinds."""


@dataclass(frozen=True, eq=False)
class Background:
    vocabulary: Keys
    """The n-grams that one author in a hundred uses. Any other is rare."""
    rates: Numbers
    """Of the vocabulary, for the evidence and the check for prose. They enter no score."""
    scored: Positions
    """The columns of the vocabulary that tell most of an author. All that follows is for these."""
    usual_rates: Numbers
    variance: Numbers
    """Of the root of the rate, among the authors of one genre."""
    author_weights: Numbers
    """The share of an n-gram's variation that lies between authors, not within one."""
    kind_means: Numbers
    """A row for each kind of text: the mean root of the rate."""
    kinds: Positions
    """For each row, its place in `Language.kinds`, or `POPULATION_KIND`."""

    @property
    def personal_ngrams(self) -> slice:
        return slice(round(_PERSONAL_SHARE * len(self.scored)))

    def rates_of(self, keys: Keys) -> Numbers:
        columns = columns_of(keys, self.vocabulary)
        return np.where(columns >= 0, self.rates[columns], np.float32(0))

    def scored_counts(self, text: Counts) -> Numbers:
        counts = np.zeros(len(self.scored) + 1, np.float32)
        counts[self._place_among_scored[text.columns]] = text.counts
        return counts[:-1]

    def departure(self, counts: Numbers, tokens: int) -> Departure:
        """The root of each count, less its expected value, weighted, and split along the axes.

        For a Poisson count of mean m, that expected root is close to m / sqrt(m + 1).
        """
        expected = self.usual_rates * np.float32(tokens)
        departure = (np.sqrt(counts) - expected / np.sqrt(expected + 1)) * self._scale
        place = self._axes @ departure
        departure -= place @ self._axes
        unit = np.asarray(departure / np.linalg.norm(departure), np.float32)
        return Departure(unit, place[_LENGTH_AXES:] / np.float32(np.sqrt(tokens)))

    def kind_fits(self, place: Numbers) -> Numbers:
        """For each kind, the cosine between its place and this one."""
        return np.asarray(self._kind_directions @ place / np.linalg.norm(place))

    @cached_property
    def chance_variance(self) -> Numbers:
        """Of each entry of a departure, up to a common factor."""
        return self._scale**2 * self.variance

    def with_kind(self, texts: Sequence[Counts], kind: int) -> "Background":
        """What these texts have in common no longer counts as likeness."""
        roots = [np.sqrt(self.scored_counts(text) / np.float32(text.tokens)) for text in texts]
        means = np.vstack([self.kind_means, np.mean(roots, axis=0)])
        return replace(self, kind_means=means, kinds=np.append(self.kinds, kind))

    def adapted(self, population: Sequence[Counts]) -> "Background":
        """For cases that are known to be of the population's kind."""
        rates = np.zeros_like(self.rates)
        for text in population:
            rates[text.columns] += text.rates / len(population)
        return replace(self.with_kind(population, POPULATION_KIND), rates=rates)

    @cached_property
    def _place_among_scored(self) -> Positions:
        places = np.full(len(self.vocabulary), len(self.scored))
        places[self.scored] = np.arange(len(self.scored))
        return places

    @cached_property
    def _scale(self) -> Numbers:
        odds = self.author_weights / (1 - self.author_weights)
        return np.asarray(np.sqrt(odds / self.variance**_VARIANCE_POWER), np.float32)

    @cached_property
    def _axes(self) -> Numbers:
        """Orthonormal rows. The first take up what a text's length does, the others its kind."""
        mean = self.kind_means.mean(axis=0)
        of_length = [self.usual_rates, np.sqrt(self.usual_rates), mean]
        directions = np.vstack([*of_length, self.kind_means[1:] - mean]) * self._scale
        return np.ascontiguousarray(np.linalg.qr(directions.T).Q.T, np.float32)

    @cached_property
    def _kind_directions(self) -> Numbers:
        places = (self.kind_means * self._scale) @ self._axes[_LENGTH_AXES:].T
        return np.asarray(places / np.linalg.norm(places, axis=1, keepdims=True))
