"""Where a text lies among the genres of the training, by its commonest patterns."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.learning import Floats

# At this length, chance moves a text's position as much as its writer and its topic do.
_NOISY_TOKENS = 600


class Misfits(NamedTuple):
    """The first two fields have a last axis with an entry for each genre."""

    questioned: Floats
    known: Floats
    """Mahalanobis's squared distance from the genre, per dimension. About 1 is usual within it."""
    gap: Floats
    """The same between the two sides."""


@dataclass(frozen=True, eq=False)
class KindGauge:
    """A normal law for each genre, in a space in which one genre's texts vary alike everywhere."""

    vocabulary: Keys
    rates: Numbers
    projection: Numbers
    means: Floats
    whiteners: Floats
    """For each genre, the matrix that makes its texts vary by 1 in every direction."""

    def position(self, profile: Profile) -> Floats:
        return np.asarray(departure(profile, self.vocabulary, self.rates) @ self.projection, float)

    def misfits(self, positions: Floats, tokens: Floats) -> Floats:
        """Return a row for each text, with its misfit to each genre."""
        whitened = np.einsum("tgd,gde->tge", positions[:, None] - self.means, self.whiteners)
        return np.asarray((whitened**2).mean(axis=2) * reliability(tokens)[:, None])

    def gaps(
        self, rows: Floats, row_tokens: Floats, columns: Floats, column_tokens: Floats
    ) -> Floats:
        noise = np.add.outer(1 / reliability(row_tokens), 1 / reliability(column_tokens))
        return np.asarray(((rows[:, None] - columns) ** 2).mean(axis=2) / noise)

    def log_fits(self, misfits: Floats) -> Floats:
        """Return the log density of each genre's law, up to a constant."""
        return np.asarray(-self.means.shape[1] * misfits / 2 - self.log_volumes)

    @property
    def log_volumes(self) -> Floats:
        """How widely each genre spreads. A wide one fits any text, and so explains it less."""
        return np.asarray(-np.linalg.slogdet(self.whiteners).logabsdet)


def departure(profile: Profile, vocabulary: Keys, rates: Numbers) -> Numbers:
    """Return the roots of a text's rates, less what the usual rates give at its length."""
    counted, expected = profile.counts(vocabulary), rates * len(profile)
    counts = np.bincount(counted.columns, counted.counts, len(vocabulary))
    return np.asarray(
        (np.sqrt(counts) - expected / np.sqrt(expected + 1)) / np.sqrt(len(profile)), "f4"
    )


def reliability(tokens: Floats) -> Floats:
    return np.asarray(tokens / (tokens + _NOISY_TOKENS))
