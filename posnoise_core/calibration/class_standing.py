"""How far each text of a class fits its own student better than it fits the classmates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in import Scorer, TextFeatures
from posnoise_core.methods.learning import Floats, Labels

# So many pairs of strangers count as much as the spread that is usual in a class.
_PAIRS_OF_THE_USUAL_SPREAD = 10
# With so many texts, the allowance for their tasks is made by half.
_HALF_TRUST_IN_TASKS = 8
# Most of a class may be a rival's. The lowest third, and this many deviations, find its level.
_LOW_SHARE, _LOW_BELOW_MEAN = 1 / 3, 0.43


class Spreads(NamedTuple):
    """Strangers' standard deviation in each measure."""

    odds: float
    personal: float


class ClassScores(NamedTuple):
    """A row for each new text. The columns are its students' earlier work, and then any rivals."""

    odds: Floats
    personal: Floats
    """The likeness in the habits that vary least between kinds of text."""
    tasks: Floats
    """The likeness among the new texts. Those on one task are alike."""

    @classmethod
    def of(
        cls, new: Sequence[TextFeatures], columns: Sequence[TextFeatures], scorer: Scorer
    ) -> "ClassScores":
        (whole, personal), (_, theirs) = scorer.directions(new), scorer.directions(columns)
        cosines = (personal @ theirs.T).astype(float), (whole @ whole.T).astype(float)
        return cls(scorer.within_one_kind(new, columns), *cosines)

    def standings(self, usual: Spreads, is_norm: Labels) -> tuple[Floats, Floats]:
        """Return both measures in deviations above strangers, whom the rows in `is_norm` give."""
        size = len(self.tasks)
        is_own, found = np.eye(size, dtype=bool), []
        for measure, usual_spread in zip((self.odds, self.personal), usual, strict=True):
            students, spread = above_strangers(
                measure[:, :size], self.tasks, is_own, is_norm, usual_spread
            )
            rivals = (measure[:, size:] - _mean(measure[:, :size], ~is_own, axis=1)) / spread
            rivals -= np.quantile(rivals, _LOW_SHARE, axis=0) + _LOW_BELOW_MEAN
            found.append(np.hstack([students / spread, rivals]))
        return found[0], found[1]


def above_strangers(
    scores: Floats, tasks: Floats, is_own: Labels, is_norm: Labels, usual_spread: float
) -> tuple[Floats, float]:
    """Return the scores less what strangers get in their row and column, and strangers' spread.

    A column also loses what it gets from the texts that are like the row's, since work on the same
    task scores high whoever wrote it.
    """
    strangers = ~is_own & is_norm[:, None]
    centred = _centred(scores, ~is_own, strangers)
    alike = _centred(tasks, ~is_own, strangers) * strangers.T
    by_task = alike @ (centred * strangers)
    slope = (by_task * centred)[strangers].sum() / ((by_task**2)[strangers].sum() + 1e-12)
    trust = is_norm.sum() ** 2 / (is_norm.sum() ** 2 + _HALF_TRUST_IN_TASKS**2)
    centred -= trust * max(0, slope) * by_task
    squares = (centred**2)[strangers].sum() + _PAIRS_OF_THE_USUAL_SPREAD * usual_spread**2
    return centred, float(np.sqrt(squares / (strangers.sum() + _PAIRS_OF_THE_USUAL_SPREAD)))


def fits_with_own_texts(
    by_student: Sequence[Sequence[TextFeatures]], scorer: Scorer
) -> list[Floats]:
    """Return how each text stands with its student's other texts. Each must have several."""
    sizes = list(map(len, by_student))
    whole, personal = scorer.directions([text for own in by_student for text in own])
    owners = np.repeat(np.arange(len(sizes)), sizes)
    is_own, everyone = np.equal.outer(owners, owners), np.ones(len(owners), bool)
    likeness, tasks = ((one @ one.T).astype(float) for one in (personal, whole))
    centred, spread = above_strangers(likeness, tasks, is_own, everyone, 0)
    fits = _mean(centred / spread, is_own & ~np.eye(len(owners), dtype=bool), axis=1)
    return np.split(fits.ravel(), np.cumsum(sizes)[:-1])


def _centred(values: Floats, in_rows: Labels, in_columns: Labels) -> Floats:
    less_rows = values - _mean(values, in_rows, axis=1)
    return np.asarray(less_rows - _mean(less_rows, in_columns, axis=0))


def _mean(values: Floats, counted: Labels, axis: int) -> Floats:
    number = np.maximum(1, counted.sum(axis=axis, keepdims=True))
    return np.asarray((values * counted).sum(axis=axis, keepdims=True) / number)
