"""How well ratios do on cases whose answers are known."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.markdown import print_table
from posnoise_core.calibration import scale
from posnoise_core.calibration.validation import Rate, cllr
from posnoise_core.methods.learning import Floats, Labels

_HEADER = ["AUC", "Cllr", "N from 2", "Y from 1/2", "N from 10", "Y from 1/10", "Right from 10"]


class Figures(NamedTuple):
    auc: float
    cllr: float
    strangers_at_two: float
    own_at_half: float
    strangers_at_ten: float
    own_at_tenth: float
    right_at_ten: float
    of_each: int = 0
    """Cases by one author, and as many by two. It is 0 for a mean."""

    @classmethod
    def of(cls, log10_lrs: Floats, same: Labels) -> "Figures":
        right_way = np.where(same, 1, -1) * scale.step(log10_lrs)
        misleading = [
            np.mean(right_way[side] <= -step) for step in (1, 2) for side in (~same, same)
        ]
        shares = map(float, (*misleading, np.mean(right_way >= 2)))
        auc, cost = roc_auc_score(same, log10_lrs), cllr(log10_lrs, same)
        return cls._make([auc, cost, *shares, int(same.sum())])


def mean(rows: Mapping[str, Figures]) -> Figures:
    return Figures._make([*np.mean([row[:-1] for row in rows.values()], axis=0), 0])


def with_mean(rows: Mapping[str, Figures]) -> dict[str, Figures]:
    return {**rows, "**Mean**": mean(rows)}


def print_figures(title: str, rows: Mapping[str, Figures]) -> None:
    def with_count(share: float, cases: int) -> str:
        if not cases:
            return f"{share:.1%}"
        rate = Rate(round(share * cases), cases, cases)
        low, high = rate.interval
        return f"{share:.0%} ({rate.misled}/{cases}; {100 * low:.0f}-{100 * high:.0f})"

    cells = (
        [
            name,
            *row[:2],
            *(with_count(share, row.of_each) for share in row[2:4]),
            *(f"{share:.1%}" for share in row[4:7]),
        ]
        for name, row in rows.items()
    )
    print_table([title, *_HEADER], cells)
