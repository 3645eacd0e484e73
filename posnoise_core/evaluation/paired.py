"""Does one result beat another on the same cases by more than chance?"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.learning import Floats, Labels

_Z_95, _SIGNIFICANT = 1.96, 0.05


class PairedTest(NamedTuple):
    """The first minus the second. The p-values are two-sided."""

    auc_difference: float
    auc_low: float
    auc_high: float
    auc_p: float
    """DeLong, DeLong and Clarke-Pearson 1988."""
    accuracy_difference: float
    only_first_right: int
    only_second_right: int
    accuracy_p: float
    """McNemar's exact test."""

    def in_words(self, first: str, second: str) -> list[str]:
        def judged(p: float) -> str:
            written = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
            return (
                f"{'more than' if p < _SIGNIFICANT else 'no more than'} chance explains ({written})"
            )

        return [
            f"The AUC of {first} minus that of {second} is {self.auc_difference:+z.3f}, with a 95% "
            f"interval of {self.auc_low:+z.3f} to {self.auc_high:+z.3f}. That is "
            f"{judged(self.auc_p)}.",
            f"Only the first is right in {self.only_first_right} of the cases, and only the second "
            f"in {self.only_second_right}. That is {judged(self.accuracy_p)}.",
        ]


def paired_test(
    first: Sequence[float], second: Sequence[float], same_author: Sequence[bool]
) -> PairedTest:
    from scipy.stats import binomtest, norm

    scores, same = np.array([first, second], float), np.array(same_author, bool)
    of_same, of_different = (
        one - other for one, other in zip(*(_placements(row, same) for row in scores), strict=True)
    )
    difference = float(of_same.mean())
    if min(len(of_same), len(of_different)) < 2:
        error = np.inf
    else:
        error = np.sqrt(sum(side.var(ddof=1) / len(side) for side in (of_same, of_different)))
    right = (scores > 0.5) == same
    wins, losses = int((right[0] & ~right[1]).sum()), int((right[1] & ~right[0]).sum())
    return PairedTest(
        difference,
        max(-1.0, float(difference - _Z_95 * error)),
        min(1.0, float(difference + _Z_95 * error)),
        float(2 * norm.sf(abs(difference) / max(error, 1e-12))),
        (wins - losses) / len(same),
        wins,
        losses,
        float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0,
    )


def all_pairs(
    results: Sequence[tuple[str, Sequence[float]]], same_author: Sequence[bool]
) -> list[dict[str, object]]:
    return [
        {"first": one, "second": other, **paired_test(first, second, same_author)._asdict()}
        for (one, first), (other, second) in combinations(results, 2)
    ]


def _placements(scores: Floats, same: Labels) -> tuple[Floats, Floats]:
    """Return for each case the share of the other class that it is rightly ordered against."""
    from scipy.stats import rankdata

    ranks = rankdata(scores)
    below = [ranks[side] - rankdata(scores[side]) for side in (same, ~same)]
    return below[0] / (~same).sum(), 1 - below[1] / same.sum()
