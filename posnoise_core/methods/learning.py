"""What trained methods share: thresholds, the map from distance to score, and folds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.masked_case import Example

Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]
Positions = NDArray[np.intp]
_LEAST_SLOPE, _NEWTON_STEPS = 0.001, 12


def labels(examples: Sequence[Example]) -> Labels:
    return np.array([example.same_author for example in examples])


def balanced_accuracy(called_same: Labels, same: Labels) -> float:
    return float(called_same[same].mean() + (~called_same[~same]).mean()) / 2


def fit_marks(distances: Floats, same: Labels) -> tuple[float, float, float]:
    """Return the lowest distance, the one with equal error rates, and the highest.

    With both classes weighted alike, that threshold is the median.
    """
    order = np.argsort(distances, kind="stable")
    weights = np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum())[order]
    middle = np.interp(0.5, np.cumsum(weights) - weights / 2, distances[order])
    return float(distances.min()), float(middle), float(distances.max())


def mapped(distance: float, marks: Sequence[float]) -> float:
    """Return 0.5 at the threshold, running linearly to 1 and 0 at the training extremes."""
    lowest, threshold, highest = marks
    reach = threshold - lowest if distance < threshold else highest - threshold
    return min(1.0, max(0.0, 0.5 + 0.5 * (threshold - distance) / max(reach, 1e-12)))


def logistic_weights(
    terms: Floats,
    same: Labels,
    case_weights: Floats,
    precision: Floats | float = 1.0,
    offset: Floats | float = 0.0,
    start: Floats | None = None,
) -> Floats:
    """Return the weights with which `terms`, added to `offset`, give log10 odds.

    `precision` is that of a normal prior around 0: one number, or a matrix. With as much weight in
    each class, the odds are the likelihood ratio.
    """
    prior, scale = np.dot(precision, np.eye(terms.shape[1])), np.log(10)
    weights = np.zeros(terms.shape[1]) if start is None else start
    for _ in range(_NEWTON_STEPS):
        shares = 0.5 + 0.5 * np.tanh(scale * (terms @ weights + offset) / 2)
        slopes = scale * terms.T @ (case_weights * (shares - same)) + prior @ weights
        weighted = terms * (scale * np.sqrt(case_weights * shares * (1 - shares)))[:, None]
        step = np.linalg.solve(weighted.T @ weighted + prior, slopes)
        weights = weights - step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-3:
            break
    return weights


def rising_line(values: Floats, same: Labels) -> tuple[float, float]:
    """Return the slope and shift of the log10 odds, with both classes weighted alike.

    Values that point the wrong way are not turned round. They get a line that is nearly flat.
    """
    from sklearn.linear_model import LogisticRegression

    middle, spread = float(values.mean()), float(values.std()) or 1.0
    standard = (values[:, None] - middle) / spread
    regression = LogisticRegression(class_weight="balanced").fit(standard, same)
    slope, shift = regression.coef_.item() / np.log(10), regression.intercept_.item() / np.log(10)
    if slope < _LEAST_SLOPE:
        slope, shift = _LEAST_SLOPE, 0.0
    return float(slope / spread), float(shift - slope * middle / spread)


def logistic(log_odds: float) -> float:
    return float(0.5 + 0.5 * np.tanh(log_odds / 2))


def folds(same: Labels) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Return stratified folds, unshuffled since cases that share a text tend to be adjacent."""
    from sklearn.model_selection import StratifiedKFold

    count = min(5, int(same.sum()), int((~same).sum()))
    return list(StratifiedKFold(count).split(same, same))
