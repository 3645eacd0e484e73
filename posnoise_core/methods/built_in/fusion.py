"""From a pair's measures to one score, in log10 odds, by logistic regression.

In a kind of text that the background lacks, strangers share that kind's habits and look alike.
The regression is fitted on such trials too, and so learns how much to take off for their signs.
The terms are part of model format 2: a stored model's ratio depends on them.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.stranger_curves import StrangerCurves, log_lengths
from posnoise_core.methods.learning import Floats, Labels, logistic_weights

# Each measure's weight grows with this power of the product of the two lengths.
_GAIN_POWER = 0.1
_SLOPES, _PULL_TO_ONE = (0.3, 2.0), 10


class Terms(NamedTuple):
    """The regression's inputs, with an entry for each pair; or the weight of each input."""

    likeness: Floats
    likeness_by_balance: Floats
    likeness_by_self_likeness: Floats
    personal_likeness: Floats
    balance_by_rarity: Floats
    personal_balance: Floats
    rare_overlap: Floats
    self_likeness: Floats
    spread: Floats
    rarity: Floats
    constant: Floats
    questioned_length: Floats
    known_length: Floats
    squared_length: Floats


class Contributions(NamedTuple):
    """They add up to the score. The first five are named after the measure that gives them."""

    likeness: Floats
    personal_likeness: Floats
    balance: Floats
    personal_balance: Floats
    rare_overlap: Floats
    allowance: Floats
    """For how unusual the texts are."""
    starting_point: Floats
    """What a typical stranger scores at these lengths."""
    of_its_kind: Floats
    """What the nearest kind of text makes of a score below 0."""


@dataclass(frozen=True, eq=False)
class Fusion:
    strangers: StrangerCurves
    weights: Terms
    low_score_slopes: Floats
    """By kind of text, the factor on a score below 0. Any further kind has 1."""

    @classmethod
    def fit(
        cls, strangers: StrangerCurves, excess: Measures, same: Labels, trial_weights: Floats
    ) -> "Fusion":
        """An excess over strangers means the same in any language, so several can be pooled."""
        terms = np.column_stack(_terms(excess))
        constant = Terms._fields.index("constant")
        weights = Terms(*logistic_weights(terms, same, constant, trial_weights))
        return cls(strangers, weights, np.ones(1))

    def with_slopes(self, measures: Measures, same: Labels, trial_weights: Floats) -> "Fusion":
        """In some kinds, such as essays, one author's texts differ much: a low score says less."""
        from scipy.optimize import minimize_scalar

        log_odds = self.log10_odds(measures) * np.log(10)
        wrong_way = np.where(same, -log_odds, log_odds)

        def cost(slope: float, trials: Labels) -> float:
            misfit = trial_weights[trials] @ np.logaddexp(0, slope * wrong_way[trials])
            return float(misfit + _PULL_TO_ONE * (slope - 1) ** 2)

        kinds = range(int(measures.known_kind.max()) + 1)
        low = ((measures.known_kind == kind) & (log_odds < 0) for kind in kinds)
        slopes = [minimize_scalar(cost, bounds=_SLOPES, args=(trials,)).x for trials in low]
        return replace(self, low_score_slopes=np.array(slopes))

    def log10_odds(self, measures: Measures) -> Floats:
        return np.asarray(np.sum(self.contributions(measures), axis=0))

    def contributions(self, measures: Measures) -> Contributions:
        terms = _terms(self.strangers.excess(measures))
        part = Terms(*(term * weight for term, weight in zip(terms, self.weights, strict=True)))
        slopes = dict(enumerate(self.low_score_slopes))
        slope = np.array([slopes.get(int(kind), 1) for kind in measures.known_kind])
        return Contributions(
            part.likeness + part.likeness_by_balance + part.likeness_by_self_likeness,
            part.personal_likeness,
            part.balance_by_rarity,
            part.personal_balance,
            part.rare_overlap,
            part.self_likeness + part.spread + part.rarity,
            part.constant + part.questioned_length + part.known_length + part.squared_length,
            (slope - 1) * np.minimum(0, np.sum(part, axis=0)),
        )


def _terms(excess: Measures) -> Terms:
    q, k = log_lengths(excess)
    gain = np.exp(_GAIN_POWER * (q + k))
    levelled_likeness = gain * _levelled(excess.likeness)
    return Terms(
        likeness=gain * excess.likeness,
        likeness_by_balance=levelled_likeness * _levelled(excess.balance),
        likeness_by_self_likeness=levelled_likeness * _levelled(excess.self_likeness),
        personal_likeness=gain * excess.personal_likeness,
        balance_by_rarity=gain * _levelled(excess.balance) * _levelled(excess.rarity),
        personal_balance=gain * excess.personal_balance,
        rare_overlap=gain * excess.rare_overlap,
        self_likeness=gain * excess.self_likeness,
        spread=gain * excess.spread,
        rarity=gain * excess.rarity,
        constant=np.ones_like(q),
        questioned_length=q,
        known_length=k,
        squared_length=(q + k) ** 2,
    )


def _levelled(excess: Floats) -> Floats:
    """It levels off at a few standard deviations, so that no product can run away."""
    return np.asarray(3 * np.tanh(excess / 3))
