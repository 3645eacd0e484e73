"""The step from any method's score to a likelihood ratio, and the bounds that go with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.validation import Bounds, Validation
from posnoise_core.methods.contract import MIN_TRAINING_CASES, UNKNOWN_KIND, Circumstances, Score
from posnoise_core.methods.learning import (
    Floats,
    Labels,
    Positions,
    folds,
    logistic_weights,
    rising_line,
)

# Slope and shift differ by about 0.3 between genres.
_PRIOR_VARIANCE = 0.3**2
FEW_OTHERS = 3
"""From so many other writers on, an unknown kind is no longer held to the worst ones' bounds."""


class Ratio(NamedTuple):
    """A likelihood ratio, in log10. Above 0 favours one author."""

    unbounded: float
    bounds: Bounds
    interval: Bounds | None = None
    """Where the ratio lies in 95% of the resamplings of a user's population, within the bounds."""

    @property
    def log10(self) -> float:
        """The ratio within its bounds, which is what is reported."""
        return float(np.clip(self.unbounded, *self.bounds))

    @property
    def as_score(self) -> float:
        """The ratio on the methods' scale from 0 to 1. It is no probability of authorship."""
        return 1 / (1 + 10**-self.log10)


class Line(NamedTuple):
    """log10 ratio = slope * the score's log10 odds + shift."""

    slope: float = 1.0
    shift: float = 0.0

    @classmethod
    def fit(cls, log10_odds: Floats, same: Labels, case_weights: Floats) -> "Line":
        """Fit by logistic regression, with a prior that the scores are calibrated as they are.

        A few authors then move the line a little, and many move it far.
        """
        terms = np.column_stack([log10_odds, np.ones(len(same))])
        change = logistic_weights(terms, same, case_weights, 1 / _PRIOR_VARIANCE, log10_odds)
        return cls(*(change + cls()).tolist())

    def __call__(self, log10_odds: Floats | float) -> Floats:
        return np.asarray(self.slope * log10_odds + self.shift)


FitLine = Callable[[Floats, Labels, Labels], Line]
"""Takes the trials' log10 odds, their truth, and which of them to use."""


def tempered(score: float) -> Score:
    """Keep a published method's score off 0 and 1, which some give beyond their training cases."""
    return Score(min(max(score, 0.001), 0.999))


@dataclass(frozen=True, eq=False)
class Calibrator:
    line: Line
    validation: Validation
    """The cross-validated ratios that the method and the line give together."""
    general_validation: Validation | None = None
    """The shipped one, which a user's population is too small to set the bounds without."""
    resampled_lines: Sequence[Line] = ()
    has_one_pair_of_bounds: bool = False
    """Whether all cases have the same bounds, and not those of the validation cases like them."""

    @classmethod
    def fit(cls, trials: Validation, fold_of: Positions, fit_line: FitLine) -> "Calibrator":
        """Fit a line on trials whose `log10_lrs` are a method's log odds, and cross-validate."""
        scores, same, held_out = trials.log10_lrs, trials.same_author, np.zeros(len(fold_of))
        for own in (fold_of == fold for fold in np.unique(fold_of)):
            held_out[own] = fit_line(scores, same, ~own)(scores[own])
        line = fit_line(scores, same, np.ones(len(same), bool))
        return cls(line, replace(trials, log10_lrs=held_out))

    @classmethod
    def from_scores(
        cls, scored: Sequence[tuple[float, bool]], candidates: Sequence[int] | None = None
    ) -> "Calibrator | None":
        """Fit on any method's scores with their truth, or return None if they are too few."""
        same = np.array([truth for _, truth in scored], bool)
        if min(same.sum(), (~same).sum()) < MIN_TRAINING_CASES:
            return None
        unknown, fold_of = np.ones(len(same)), np.zeros(len(same), np.intp)
        for fold, (_, own) in enumerate(folds(same)):
            fold_of[own] = fold
        numbers = np.array(candidates or range(len(same)))
        odds = np.array([tempered(score).log10_odds for score, _ in scored])
        fitted = cls.fit(
            Validation(odds, same, unknown, unknown, unknown, numbers),
            fold_of,
            lambda scores, truth, used: Line(*rising_line(scores[used], truth[used])),
        )
        return replace(fitted, has_one_pair_of_bounds=True)

    @property
    def general(self) -> "Calibrator":
        """This one without the user's population."""
        return Calibrator(Line(), self.general_validation) if self.general_validation else self

    def ratio(self, score: Score) -> Ratio:
        bounds, interval = self.bounds(score.circumstances), None
        if self.resampled_lines:
            ratios = [line(score.log10_odds) for line in self.resampled_lines]
            interval = Bounds(*np.clip(np.quantile(ratios, (0.025, 0.975)), *bounds).tolist())
        return Ratio(float(self.line(score.log10_odds)), bounds, interval)

    def bounds(self, case: Circumstances | None = None) -> Bounds:
        if self.has_one_pair_of_bounds or not case:
            return self.validation.bounds
        near = self.validation.near(case)
        if general := self.general_validation:
            return near.joined(general.near(case)).bounds
        is_blind = case.stratum == UNKNOWN_KIND and case.other_writers < FEW_OTHERS
        return near.bounds_in_worst_genres if is_blind else near.bounds

    def cases_like(self, case: Circumstances) -> Validation:
        """Return the validation cases like this one, with their ratios within its bounds."""
        return self.validation.near(case).within(self.bounds(case))
