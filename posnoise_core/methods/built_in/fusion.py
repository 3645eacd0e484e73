"""From scores to a log likelihood ratio, by logistic regression with the lengths allowed for.

In a kind of text that the background lacks, strangers share that kind's habits and reach any
likeness. Two signs give such a case away: its likeness, and that of the known text's two halves,
are both far above the usual. As they rise, the weights shift to a set that ignores likeness. As
they rise further, the ratio is discounted, since the other scores then run high as well.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from posnoise_core.methods.learning import Floats, Labels

LIKENESS, BALANCE, COMPRESSION, RARITY, CONSTANT = range(5)
_SELF_LIKENESS, _SCORES = 4, 5
_NOVEL, _ALIEN = (0.03, 0.09), (0.06, 0.12)
_DISCOUNT = 0.25
_CAP, _FAMILIAR_CAP = 0.06, 0.1
# Far below strangers' usual scores, the cause is as often a list or a quotation as another author.
_LEAST = (-0.022, -0.038, -0.019, -0.3)
_MOST_RARITY = 0.3
_USUAL_TOKENS = (450, 1000)


@dataclass(frozen=True, eq=False)
class Fusion:
    strangers: Floats
    """The scores that different authors get, as quadratics in the log lengths."""
    cap: float
    """The most likeness that counts."""
    weights: Floats
    """In log10, for four scores, a constant and the log lengths. Rows: familiar, then novel."""
    discount: float = 0.0

    def excess(self, scores: ArrayLike) -> Floats:
        """How far each score is above what strangers get at these lengths."""
        found = np.asarray(scores, float)
        return np.asarray(found[..., :_SCORES] - _length_terms(found) @ self.strangers)

    def novelty(self, scores: ArrayLike, between: tuple[float, float] = _NOVEL) -> Floats:
        """From 0 for a familiar kind of text, to 1."""
        signs = self.excess(scores)[..., [LIKENESS, _SELF_LIKENESS]].mean(axis=-1)
        return np.asarray(np.interp(signs, between, (0, 1)))

    def parts(self, scores: ArrayLike) -> Floats:
        """Each term times its weight, and last the discount."""
        novelty = self.novelty(scores)[..., None]
        weights = (1 - novelty) * self.weights[0] + novelty * self.weights[1]
        discount = -self.discount * self.novelty(scores, _ALIEN)[..., None]
        return np.concatenate([self.terms(scores) * weights, discount], axis=-1)

    def log10_lr(self, scores: ArrayLike) -> Floats:
        return np.asarray(self.parts(scores).sum(axis=-1))

    def terms(self, scores: ArrayLike) -> Floats:
        lengths = _length_terms(np.asarray(scores, float))[..., :3]
        terms = self.excess(scores)[..., :CONSTANT]
        # The same excess says more of longer texts.
        terms[..., :RARITY] *= np.exp(lengths[..., 1:].sum(axis=-1, keepdims=True) / 8)
        terms = np.clip(terms, _LEAST, (self.cap, np.inf, np.inf, _MOST_RARITY))
        return np.concatenate([terms, lengths], axis=-1)

    def recalibrated(self, scores: Floats, same: Labels) -> "Fusion":
        """For another population. Only a slope and shifts: a few dozen writers allow no more."""
        curves = self.strangers.copy()
        curves[0] += self.excess(scores[~same]).mean(axis=0)
        centred = replace(self, strangers=curves)
        slope, shift = _regress(np.c_[centred.log10_lr(scores), np.ones(len(same))], same, None, 1)
        weights = slope * self.weights
        weights[:, CONSTANT] += shift
        return replace(centred, weights=weights)


def fit_familiar(scores: Floats, same: Labels, genres: np.ndarray) -> Fusion:
    """For a background that is known to cover the case's kind of text."""
    blank = _unweighted(scores[~same], _FAMILIAR_CAP)
    weights = _regress(blank.terms(scores), same, _evened(genres), CONSTANT)
    return replace(blank, weights=np.array([weights, weights]))


def fit(familiar: Floats, unfamiliar: Floats, same: Labels, genres: np.ndarray) -> Fusion:
    """From the same trials, scored with their genre in the background and without."""
    blank = _unweighted(familiar[~same], _CAP)
    scores, same = np.concatenate([familiar, unfamiliar]), np.tile(same, 2)
    terms, shares = blank.terms(scores), np.tile(_evened(genres), 2)
    usual = _regress(terms, same, shares * (1 - blank.novelty(scores)), CONSTANT)
    terms[:, LIKENESS] = 0
    novel = _regress(terms, same, shares, CONSTANT)
    return replace(blank, weights=np.array([usual, novel]), discount=_DISCOUNT)


def _unweighted(strangers: Floats, cap: float) -> Fusion:
    curves = np.linalg.lstsq(_length_terms(strangers), strangers[:, :_SCORES])[0]
    return Fusion(curves.astype(float), cap, np.zeros(0))


def _evened(genres: np.ndarray) -> Floats:
    _, genre, sizes = np.unique(genres, return_inverse=True, return_counts=True)
    return np.asarray(sizes.mean() / sizes[genre])


def _regress(terms: Floats, same: Labels, shares: Floats | None, constant: int) -> Floats:
    """The classes are of one size, so the log odds are the log likelihood ratio."""
    from sklearn.linear_model import LogisticRegression

    spread = np.where(terms.std(axis=0) > 0, terms.std(axis=0), 1)
    found = LogisticRegression().fit(terms / spread, same, shares)
    weights = found.coef_[0] / spread
    weights[constant] += found.intercept_[0]
    return np.asarray(weights / np.log(10))


def _length_terms(scores: Floats) -> Floats:
    q, k = np.moveaxis(np.log(scores[..., _SCORES:] / _USUAL_TOKENS), -1, 0)
    return np.stack([np.ones_like(q), q, k, q * q, k * k, q * k], axis=-1)
