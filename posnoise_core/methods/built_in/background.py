"""What is usual among many authors, n-gram by n-gram, and how a text departs from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from posnoise_core.methods.built_in.ngrams import Keys, columns_of
from posnoise_core.methods.built_in.profile import Counts, Numbers
from posnoise_core.methods.learning import Positions

# The scored n-grams are in order of how much they vary between genres rather than between authors.
_PERSONAL_SHARE = 0.4
# Below 1, so that a rare n-gram, whose variance is ill known, counts a little less.
_VARIANCE_POWER = 0.85
_LENGTH_AXES = 3


@dataclass(frozen=True, eq=False)
class Background:
    vocabulary: Keys
    """The n-grams that one author in a hundred uses. Any other is rare."""
    rates: Numbers
    """The vocabulary's usual rates, for the evidence, the check for prose, and capitals."""
    scored: Positions
    """The columns of the vocabulary that tell most of an author. All that follows is for these."""
    usual_rates: Numbers
    variance: Numbers
    """The variance of the rate's root among the authors of one genre."""
    author_weights: Numbers
    """The share of an n-gram's variation that lies between authors, not within one."""
    kind_means: Numbers
    """A row for each genre: the mean root of the rate."""
    kinds: Positions
    """The number of each row's genre."""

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

    def departures(self, counts: Numbers, tokens: Numbers) -> tuple[Numbers, Numbers]:
        """Return how each row of counts departs from the usual, and its place among the genres.

        A departure is the root of each count, less its expected value, weighted, and without what
        a mixture of the genres explains. For a Poisson count of mean m, the expected root is close
        to m / sqrt(m + 1). Departures have length 1.
        """
        expected = self.usual_rates * tokens[:, None]
        departures = (np.sqrt(counts) - expected / np.sqrt(expected + 1)) * self._scale
        places = departures @ self._axes.T
        departures -= places @ self._axes
        departures /= np.linalg.norm(departures, axis=1, keepdims=True)
        return departures, places[:, _LENGTH_AXES:] / np.sqrt(tokens[:, None])

    def kind_fits(self, places: Numbers) -> Numbers:
        """Return the cosine between each place and each genre's."""
        cosines = places @ self._kind_directions.T / np.linalg.norm(places, axis=1, keepdims=True)
        return np.asarray(cosines)

    @cached_property
    def chance_variance(self) -> Numbers:
        """The variance of each entry of a departure, up to a common factor."""
        return self._scale**2 * self.variance

    def with_kind(self, texts: Sequence[Counts], kind: int) -> "Background":
        """Return the background in which what these texts share no longer counts as likeness."""
        roots = [np.sqrt(self.scored_counts(text) / np.float32(text.tokens)) for text in texts]
        means = np.vstack([self.kind_means, np.mean(roots, axis=0)])
        return replace(self, kind_means=means, kinds=np.append(self.kinds, kind))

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
