"""Calibrate any method: a logistic line through its scores on cases whose answers are known."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from posnoise_core.calibration.calibrator import Line
from posnoise_core.calibration.validation import Bounds, cllr, elub
from posnoise_core.methods.contract import MIN_TRAINING_CASES
from posnoise_core.methods.learning import Floats, folds, rising_line

# Some methods give exactly 0 or 1 beyond their training extremes.
_LEAST_SCORE = 0.001


class ScoreCalibration(NamedTuple):
    line: Line
    bounds: Bounds
    cllr: float
    """Cross-validated, as the bounds are. Scores that point the wrong way get about 1."""

    @classmethod
    def fit(
        cls, scored: Sequence[tuple[float, bool]], authors: int | None = None
    ) -> "ScoreCalibration | None":
        """From scores with their truth, if there are enough. `authors` is how many gave them."""
        log10_odds = _log10_odds([score for score, _ in scored])
        same = np.array([truth for _, truth in scored], bool)
        if min(same.sum(), (~same).sum()) < MIN_TRAINING_CASES:
            return None
        held_out = np.zeros(len(same))
        for train, test in folds(same):
            held_out[test] = Line(*rising_line(log10_odds[train], same[train]))(log10_odds[test])
        bounds = elub(held_out, same, authors or len(same))
        return cls(Line(*rising_line(log10_odds, same)), bounds, cllr(held_out, same))

    def log10_lrs(self, scores: ArrayLike) -> Floats:
        return np.asarray(np.clip(self.line(_log10_odds(scores)), *self.bounds))


def _log10_odds(scores: ArrayLike) -> Floats:
    within = np.clip(np.asarray(scores, float), _LEAST_SCORE, 1 - _LEAST_SCORE)
    return np.asarray(np.log10(within / (1 - within)))
