"""Measures of scores against the truth, as the PAN evaluators define them.

Scores run along the last axis, so that one call measures many resamples. A score of exactly 0.5
is no answer.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from posnoise_core.methods.learning import Floats, Labels

_RESAMPLES = 1000


def accuracy(scores: Floats, same: Labels) -> Floats:
    """Return the accuracy. No answer counts as "different", as in the POSNoise paper."""
    return np.asarray(((scores > 0.5) == same).mean(axis=-1))


def auc(scores: Floats, same: Labels) -> Floats:
    """Return the share of (same, different) pairs in the right order. A tie counts half."""
    from scipy.stats import rankdata

    mean_rank = rankdata(scores, axis=-1)[..., same].mean(axis=-1)
    return np.asarray((mean_rank - (same.sum() + 1) / 2) / (~same).sum())


def c_at_1(scores: Floats, same: Labels) -> Floats:
    correct = np.where(same, scores > 0.5, scores < 0.5).mean(axis=-1)
    return np.asarray(correct * (1 + (scores == 0.5).mean(axis=-1)))


def f1(scores: Floats, same: Labels) -> Floats:
    hits, misses, false_alarms = _answers(scores, same)
    return np.asarray(2 * hits / np.maximum(1, 2 * hits + misses + false_alarms))


def f05u(scores: Floats, same: Labels) -> Floats:
    hits, misses, false_alarms = _answers(scores, same)
    lost = misses + (scores == 0.5).sum(axis=-1)
    return np.asarray(1.25 * hits / (1.25 * hits + 0.25 * lost + false_alarms))


def brier(scores: Floats, same: Labels) -> Floats:
    """Return the Brier score, where lower is better. PAN reports 1 minus this."""
    return np.asarray(((scores - same) ** 2).mean(axis=-1))


def final(scores: Floats, same: Labels) -> Floats:
    """Return AUC times c@1, by which PAN 2014 and 2015 ranked."""
    return auc(scores, same) * c_at_1(scores, same)


def overall(scores: Floats, same: Labels) -> Floats:
    """Return the mean of five measures, by which PAN 2021 to 2023 ranked."""
    parts = [measure(scores, same) for measure in (auc, c_at_1, f1, f05u)]
    return np.asarray(np.mean([*parts, 1 - brier(scores, same)], axis=0))


_MEASURES: tuple[Callable[[Floats, Labels], Floats], ...]
_MEASURES = (accuracy, auc, c_at_1, f1, f05u, brier, final, overall)


def measure_all(scores: ArrayLike, same_author: ArrayLike) -> dict[str, float]:
    values, same = np.asarray(scores, float), np.asarray(same_author, bool)
    return {measure.__name__: float(measure(values, same)) for measure in _MEASURES}


def intervals(scores: ArrayLike, same_author: ArrayLike) -> dict[str, list[float]]:
    """Return 95% bootstrap intervals. Each class is resampled alone, so neither can vanish."""
    values, same = np.asarray(scores, float), np.asarray(same_author, bool)
    rng, by_draw = np.random.default_rng(0), []
    batch = max(1, min(_RESAMPLES, 1_000_000 // len(values)))  # bounds the memory
    for _ in range(0, _RESAMPLES, batch):
        resampled = np.empty((batch, len(values)))
        for side in (same, ~same):
            resampled[:, side] = rng.choice(values[side], (batch, side.sum()))
        by_draw.append([measure(resampled, same) for measure in _MEASURES])
    bounds = np.quantile(np.concatenate(by_draw, axis=1), [0.025, 0.975], axis=1).T.tolist()
    return {measure.__name__: pair for measure, pair in zip(_MEASURES, bounds, strict=True)}


def _answers(scores: Floats, same: Labels) -> tuple[Floats, Floats, Floats]:
    said_same, said_different = scores > 0.5, scores < 0.5
    return (
        (said_same & same).sum(axis=-1),
        (said_different & same).sum(axis=-1),
        (said_same & ~same).sum(axis=-1),
    )
