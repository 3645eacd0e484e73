"""From a pair's measures to one score: log10 odds, by logistic regression.

In a genre that the background lacks, strangers share that genre's habits and reach any likeness.
The sign of such a genre is s, the mean excess of `likeness` and `self_likeness`. Then

    score = terms @ ((1 - novelty) * familiar weights + novelty * novel weights) - discount * ramp

where `novelty` rises linearly from 0 to 1 as s crosses `_NOVELTY_RAMP`, and `ramp` as it crosses
`_DISCOUNT_RAMP`. The novel weights ignore likeness. The discount is there because, with s that
high, the other measures run high as well.

The constants are part of model format 1: a stored model's ratio depends on them.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.stranger_curves import StrangerCurves, log_lengths
from posnoise_core.methods.learning import Floats, Labels, logistic_weights

_NOVELTY_RAMP, _DISCOUNT_RAMP = (0.03, 0.09), (0.06, 0.12)
_DISCOUNT = 0.25
_LIKENESS_CAP, _FAMILIAR_LIKENESS_CAP = 0.06, 0.1
# Far below strangers' usual measures, the cause is as often a list or a quotation as an author.
_LEAST_LIKENESS, _LEAST_BALANCE, _LEAST_COMPRESSION = -0.022, -0.038, -0.019
_MOST_RARITY = 0.3


class Terms(NamedTuple):
    """The regression's inputs, with an entry for each pair; or the weight of each input."""

    likeness: Floats
    balance: Floats
    compression: Floats
    rarity: Floats
    constant: Floats
    questioned_length: Floats
    known_length: Floats


class Contributions(NamedTuple):
    """They add up to the score."""

    likeness: Floats
    balance: Floats
    compression: Floats
    rarity: Floats
    starting_point: Floats
    """What a typical stranger scores at these lengths."""
    discount: Floats


@dataclass(frozen=True, eq=False)
class Fusion:
    strangers: StrangerCurves
    likeness_cap: float
    familiar_weights: Terms
    novel_weights: Terms
    discount: float = 0.0

    def log10_odds(self, measures: Measures) -> Floats:
        return np.asarray(np.sum(self.contributions(measures), axis=0))

    def contributions(self, measures: Measures) -> Contributions:
        excess = self.strangers.excess(measures)
        terms, novelty = _terms(excess, self.likeness_cap), _ramp(excess, _NOVELTY_RAMP)
        weights = zip(terms, self.familiar_weights, self.novel_weights, strict=True)
        weighted = Terms(
            *(t * ((1 - novelty) * usual + novelty * new) for t, usual, new in weights)
        )
        return Contributions(
            weighted.likeness,
            weighted.balance,
            weighted.compression,
            weighted.rarity,
            weighted.constant + weighted.questioned_length + weighted.known_length,
            -self.discount * _ramp(excess, _DISCOUNT_RAMP),
        )

    def novelty(self, measures: Measures) -> Floats:
        """From 0 for a familiar genre, to 1."""
        return _ramp(self.strangers.excess(measures), _NOVELTY_RAMP)

    def centred_on(self, strangers: Measures) -> "Fusion":
        return replace(self, strangers=self.strangers.centred_on(strangers))

    def rescaled(self, slope: float, shift: float) -> "Fusion":
        """Gives slope * score + shift."""

        def rescale(weights: Terms) -> Terms:
            scaled = Terms(*(slope * weight for weight in weights))
            return scaled._replace(constant=scaled.constant + shift)

        familiar, novel = rescale(self.familiar_weights), rescale(self.novel_weights)
        return Fusion(self.strangers, self.likeness_cap, familiar, novel, slope * self.discount)


def fit_familiar(measures: Measures, same: Labels, genres: np.ndarray) -> Fusion:
    """For a background that is known to cover the case's genre."""
    strangers = StrangerCurves.fit(measures.of(~same))
    terms = _terms(strangers.excess(measures), _FAMILIAR_LIKENESS_CAP)
    weights = _regress(terms, same, _evened(genres))
    return Fusion(strangers, _FAMILIAR_LIKENESS_CAP, weights, weights)


def fit(familiar: Measures, unfamiliar: Measures, same: Labels, genres: np.ndarray) -> Fusion:
    """From the same trials, measured with their genre in the background and without."""
    strangers = StrangerCurves.fit(familiar.of(~same))
    excess = strangers.excess(Measures.join([familiar, unfamiliar]))
    terms, same, evened = (
        _terms(excess, _LIKENESS_CAP),
        np.tile(same, 2),
        np.tile(_evened(genres), 2),
    )
    familiar_weights = _regress(terms, same, evened * (1 - _ramp(excess, _NOVELTY_RAMP)))
    novel_weights = _regress(terms._replace(likeness=0 * terms.likeness), same, evened)
    return Fusion(strangers, _LIKENESS_CAP, familiar_weights, novel_weights, _DISCOUNT)


def _terms(excess: Measures, likeness_cap: float) -> Terms:
    q, k = log_lengths(excess)
    gain = np.exp((q + k) / 8)  # the same excess says more of longer texts
    return Terms(
        likeness=np.clip(gain * excess.likeness, _LEAST_LIKENESS, likeness_cap),
        balance=np.maximum(gain * excess.balance, _LEAST_BALANCE),
        compression=np.maximum(gain * excess.compression, _LEAST_COMPRESSION),
        rarity=np.clip(excess.rarity, -_MOST_RARITY, _MOST_RARITY),
        constant=np.ones_like(q),
        questioned_length=q,
        known_length=k,
    )


def _ramp(excess: Measures, edges: tuple[float, float]) -> Floats:
    return np.asarray(np.interp((excess.likeness + excess.self_likeness) / 2, edges, (0, 1)))


def _evened(genres: np.ndarray) -> Floats:
    """A weight for each trial, so that every genre counts the same."""
    _, genre, sizes = np.unique(genres, return_inverse=True, return_counts=True)
    return np.asarray(sizes.mean() / sizes[genre])


def _regress(terms: Terms, same: Labels, trial_weights: Floats) -> Terms:
    constant = Terms._fields.index("constant")
    return Terms(*logistic_weights(np.column_stack(terms), same, constant, trial_weights))
