"""A published method's likelihood ratio, from its scores on the user's population."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from posnoise_core.calibration import scale
from posnoise_core.calibration.of_scores import ScoreCalibration
from posnoise_core.calibration.to_population import HALVED
from posnoise_core.corpora import population_trials
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.corpora.population_trials import Trials, word_count
from posnoise_core.errors import CannotAssessError
from posnoise_core.progress import Progress, tracked

# Cases within this factor of each other in length share their trials.
_LENGTH_STEP = 1.25
_USELESS = "The method cannot tell the reference authors apart, so its score counts for nothing."
_USELESS_CLLR = 0.995  # it is written as 1.00


class PopulationRatio(NamedTuple):
    log10_lr: float
    calibration: ScoreCalibration
    authors: int
    notices: list[str]

    @property
    def explanation(self) -> str:
        return " ".join(
            [
                f"Calibrated on {self.authors} reference authors, this is a likelihood ratio of "
                f"{scale.written(self.log10_lr)}. They support ratios from "
                f"{scale.between(self.calibration.bounds)}. On them, the method has a Cllr of "
                f"{self.calibration.cllr:.2f}, where 0 is perfect and 1 is useless.",
                *self.notices,
            ]
        )


class PopulationRatios:
    """Of one method under one masking. It keeps its calibrations for further cases."""

    def __init__(self, population: Population, score: Callable[[Case], float]) -> None:
        self._population, self._score = population, score
        self._calibrations: dict[object, ScoreCalibration | None] = {}

    def ratio(self, case: Case, progress: Progress) -> PopulationRatio:
        """Raises CannotAssessError if the population supports none."""
        trials = _trials_for(case, self._population)
        if (key := tuple(trials.corpus.cases)) not in self._calibrations:
            self._calibrations[key] = self._calibrated(trials, progress)
        if not (calibration := self._calibrations[key]):
            raise CannotAssessError("The method can assess too few cases of the reference authors.")
        if calibration.cllr >= _USELESS_CLLR:
            return PopulationRatio(0.0, calibration, trials.authors, [_USELESS])
        # Longer texts look more alike, so the line holds only at the trials' lengths.
        lengths, notices = (trials.questioned_words, trials.known_words), []
        is_longer = any(
            own > _LENGTH_STEP * most for own, most in zip(_lengths(case), lengths, strict=True)
        )
        score = self._score(population_trials.cut(case, *lengths) if is_longer else case)
        if is_longer:
            notices.append(
                f"The ratio rests on the first {lengths[0]:,} questioned and {lengths[1]:,} known "
                f"words, since the reference authors have no more. These score {score:.2f}."
            )
        log10_lr = float(calibration.log10_lrs(score))
        return PopulationRatio(
            log10_lr, calibration, trials.authors, notices + [HALVED] * trials.from_halves
        )

    def _calibrated(self, trials: Trials, progress: Progress) -> ScoreCalibration | None:
        scored, corpus = [], trials.corpus
        for case, same in zip(
            tracked(corpus.cases, progress, "Calibrating"), corpus.same_author, strict=True
        ):
            with suppress(CannotAssessError):
                scored.append((self._score(case), same))
        return ScoreCalibration.fit(scored, trials.authors)


def _trials_for(case: Case, population: Population) -> Trials:
    rounded = (round(_LENGTH_STEP ** round(math.log(n, _LENGTH_STEP))) for n in _lengths(case))
    return population_trials.make_trials(population.for_calibration(case), *rounded)


def _lengths(case: Case) -> tuple[int, int]:
    return word_count([case.questioned]), word_count(case.known)
