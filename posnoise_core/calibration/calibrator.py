"""The step from any method's score to a likelihood ratio, and the bounds that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.validation import Bounds, Validation
from posnoise_core.methods.contract import Circumstances, Score
from posnoise_core.methods.learning import Floats, Labels

# Slope and shift differ by about 0.3 between genres.
_PRIOR_VARIANCE, _NEWTON_STEPS = 0.3**2, 12


class Ratio(NamedTuple):
    """A likelihood ratio, in log10. Above 0 favours one author."""

    unbounded: float
    bounds: Bounds
    interval: Bounds | None = None
    """Where the ratio lies in 95% of the resamplings of a user's population, within the bounds."""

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
    def fit(cls, log10_odds: Floats, same: Labels, case_weights: Floats) -> "Line":
        """Logistic regression, with a prior that the scores are calibrated as they are.

        A few authors then move the line a little, and many move it far.
        """
        terms = np.log(10) * np.column_stack([log10_odds, np.ones(len(same))])
        prior, line = np.array(cls()), np.zeros(2)
        for _ in range(_NEWTON_STEPS):
            shares = 0.5 + 0.5 * np.tanh(terms @ line / 2)
            slopes = terms.T @ (case_weights * (shares - same)) + (line - prior) / _PRIOR_VARIANCE
            curvature = terms.T * (case_weights * shares * (1 - shares)) @ terms
            line -= np.linalg.solve(curvature + np.eye(2) / _PRIOR_VARIANCE, slopes)
        return cls(*line.tolist())

    def __call__(self, log10_odds: Floats | float) -> Floats:
        return np.asarray(self.slope * log10_odds + self.shift)


@dataclass(frozen=True, eq=False)
class Calibrator:
    line: Line
    validation: Validation
    """Of the method and the line together."""
    general_validation: Validation | None = None
    """The shipped one, which a user's population is too small to set the bounds without."""
    resampled_lines: Sequence[Line] = ()
    has_one_pair_of_bounds: bool = False
    """As model format 1 has, for cases of any length."""
    most_novelty: float = np.inf
    """Beyond it, a validation on few genres supports no ratio at all."""

    def ratio(self, score: Score) -> Ratio:
        assert score.circumstances
        bounds, interval = self.bounds(score.circumstances), None
        if self.resampled_lines:
            ratios = [line(score.log10_odds) for line in self.resampled_lines]
            interval = Bounds(*np.clip(np.quantile(ratios, (0.025, 0.975)), *bounds).tolist())
        return Ratio(float(self.line(score.log10_odds)), bounds, interval)

    def bounds(self, case: Circumstances) -> Bounds:
        if self.has_one_pair_of_bounds:
            return self.validation.bounds
        near = self.validation.near(case)
        general = self.general_validation
        return (near.joined(general.near(case)) if general else near).bounds

    def cases_like(self, case: Circumstances) -> Validation:
        """With their ratios as they would have been reported."""
        return self.validation.near(case).within(self.bounds(case))
