"""Which scores are decisive, judged by how the training cases scored."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from posnoise_core.methods.contract import TrainingScores
from posnoise_core.methods.learning import Floats

Outcome = Literal["same", "different", "inconclusive"]

# The most that any one training genre may suffer. A wrong "same" can harm a person.
_STRANGERS_CALLED_SAME = 0.05
_SAME_AUTHOR_CALLED_DIFFERENT = 0.15


@dataclass(frozen=True)
class Bands:
    """The scores that give a verdict, and the shares of training pairs that reached them."""

    different_below: float
    same_above: float
    same_author_called_same: float
    strangers_called_same: float
    same_author_called_different: float
    strangers_called_different: float

    def outcome(self, score: float) -> Outcome:
        if score > self.same_above:
            return "same"
        return "different" if score < self.different_below else "inconclusive"


def fit_bands(training: TrainingScores) -> Bands:
    scores = np.array([score for _, score in training])
    same = np.array([example.same_author for example, _ in training])
    genres = np.array([example.genre for example, _ in training])
    low = high = 0.5
    for genre in np.unique(genres):
        own, strangers = scores[(genres == genre) & same], scores[(genres == genre) & ~same]
        low = min(low, 1 - _rarely_exceeded(1 - own, _SAME_AUTHOR_CALLED_DIFFERENT))
        high = max(high, _rarely_exceeded(strangers, _STRANGERS_CALLED_SAME))
    return Bands(
        different_below=low,
        same_above=high,
        same_author_called_same=float((scores[same] > high).mean()),
        strangers_called_same=float((scores[~same] > high).mean()),
        same_author_called_different=float((scores[same] < low).mean()),
        strangers_called_different=float((scores[~same] < low).mean()),
    )


def _rarely_exceeded(scores: Floats, share: float) -> float:
    """Return a score that few exceed. Too few scores cannot vouch for any."""
    return float(np.quantile(scores, 1 - share)) if len(scores) * share >= 1 else 1.0
