"""How well verdicts do on cases whose answers are known."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration import scale
from posnoise_core.calibration.validation import cllr
from posnoise_core.methods.learning import Floats, Labels


class Scored(NamedTuple):
    """A case that cannot be assessed has a ratio of 1, and prints no error rate."""

    log10_lrs: Floats
    same: Labels
    is_refused: Labels
    intervals: Floats
    """For each assessed case, the printed intervals of the two error rates."""

    @classmethod
    def of(cls, verdicts: Iterable[Verdict], same: Sequence[bool]) -> "Scored":
        ratios, refused, intervals = [], [], []
        for verdict in verdicts:
            ratios.append(verdict.log10_lr)
            refused.append(not verdict.comparison)
            if verdict.comparison:
                intervals.append([r.interval for r in verdict.comparison.validation.misleading()])
        return cls(np.array(ratios), np.array(same), np.array(refused), np.array(intervals))


class Figures(NamedTuple):
    auc: float
    cllr: float
    strangers: float
    """The share with a ratio of 2 or more."""
    own: float
    """The share of true authors with 1/2 or less."""
    refused: float
    as_printed: float
    """1 if both error rates of the assessed cases lie within their mean printed intervals."""

    @classmethod
    def of(cls, scored: Scored) -> "Figures":
        ratios, same, is_refused, intervals = scored
        is_wrong = np.where(same, 1, -1) * scale.step(ratios) < 0
        as_printed = len(intervals) > 0 and all(
            low <= is_wrong[side & ~is_refused].mean() <= high
            for side, (low, high) in zip((~same, same), intervals.mean(axis=0), strict=True)
        )
        shares = is_wrong[~same].mean(), is_wrong[same].mean(), is_refused.mean(), as_printed
        return cls(roc_auc_score(same, ratios), cllr(ratios, same), *map(float, shares))

    @property
    def cells(self) -> list[str]:
        return [f"{self.auc:.2f}", f"{self.cllr:.2f}", *(f"{share:.0%}" for share in self[2:])]


HEADER = ["AUC", "Cllr", "Strangers", "Own", "Refused", "As printed"]


def mean(rows: Iterable[Figures]) -> Figures:
    return Figures._make(np.mean(list(rows), axis=0))
