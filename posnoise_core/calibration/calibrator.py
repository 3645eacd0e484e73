"""The step from any method's score to a likelihood ratio, and the bounds that go with it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.validation import Bounds, Validation
from posnoise_core.methods.contract import Score
from posnoise_core.methods.learning import Floats, Labels, logistic_weights


class Ratio(NamedTuple):
    """A likelihood ratio, in log10. Above 0 favours one author."""

    unbounded: float
    bounds: Bounds

    @property
    def log10(self) -> float:
        """What is reported."""
        return float(np.clip(self.unbounded, *self.bounds))

    @property
    def as_score(self) -> float:
        """On the methods' scale from 0 to 1. It is no probability of authorship."""
        return 1 / (1 + 10**-self.log10)


class Line(NamedTuple):
    """log10 ratio = slope * the score's log10 odds + shift."""

    slope: float = 1.0
    shift: float = 0.0

    @classmethod
    def fit(cls, log10_odds: Floats, same: Labels) -> "Line":
        terms = np.column_stack([log10_odds, np.ones(len(same))])
        return cls(*logistic_weights(terms, same, constant_column=1).tolist())


@dataclass(frozen=True, eq=False)
class Calibrator:
    line: Line
    validation: Validation
    """Of the method and the line together. The bounds come from it."""

    def ratio(self, score: Score) -> Ratio:
        return Ratio(self.line.slope * score.log10_odds + self.line.shift, self.validation.bounds)
