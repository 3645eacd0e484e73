"""Cross-validated ratios of cases whose truth is known, and what they vouch for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration import scale
from posnoise_core.methods.learning import Floats, Labels

_NEAREST_SHARE, _NEAREST_LEAST = 0.25, 400


class Bounds(NamedTuple):
    """The least and the greatest log10 ratio that a validation supports."""

    lower: float
    upper: float


def cllr(log10_lrs: Floats, same: Labels) -> float:
    """Brümmer and du Preez 2006. 0 is perfect; never answering gives 1."""
    costs = np.logaddexp(0, np.where(same, -log10_lrs, log10_lrs) * np.log(10)) / np.log(2)
    return float(costs[same].mean() + costs[~same].mean()) / 2


def cllr_min(log10_lrs: Floats, same: Labels) -> float:
    """What the best recalibration of these very cases would reach."""
    from sklearn.isotonic import IsotonicRegression

    shares = IsotonicRegression().fit_transform(log10_lrs, same.astype(float))
    with np.errstate(divide="ignore"):
        return cllr(np.log10(shares / (1 - shares) * (~same).sum() / same.sum()), same)


def elub(log10_lrs: Floats, same: Labels, independent: int) -> Bounds:
    """Empirical lower and upper bounds (Vergeer et al. 2016).

    Cases that share an author are no new evidence, so a class counts as `independent` at most.
    """
    own, strangers = np.sort(log10_lrs[same]), np.sort(log10_lrs[~same])
    sizes = [min(len(own), independent), min(len(strangers), independent)]

    def bound(sign: int, farthest: float) -> float:
        """Steps away from 1 for as long as deciding by the ratio costs less than ignoring it.

        One misleading case is added to each class, as the paper does.
        """
        steps = sign * np.arange(1, int(max(0, farthest) * 100) + 1) / 100
        missed = np.searchsorted(own, steps, "right") / len(own)
        accused = 1 - np.searchsorted(strangers, steps, "right") / len(strangers)
        costs = [(r * n + 1) / (n + 1) for r, n in zip((missed, accused), sizes, strict=True)]
        sound = np.cumprod(costs[0] + 10**steps * costs[1] <= np.minimum(1, 10**steps))
        return sign * float(sound.sum()) / 100

    return Bounds(
        bound(-1, min(-log10_lrs.min(), np.log10(sizes[0] + 1))),
        bound(1, min(log10_lrs.max(), np.log10(sizes[1] + 1))),
    )


class Record(NamedTuple):
    """How many validation cases of each kind got one verbal result, and how many there were."""

    same_author: int
    strangers: int
    of_each: int


@dataclass(frozen=True, eq=False)
class Validation:
    """Cases come in twos of equal lengths: one by one author, and one by two."""

    log10_lrs: Floats
    same_author: Labels
    questioned_tokens: Floats
    known_tokens: Floats
    authors: int
    """How many of them gave same-author cases."""

    @cached_property
    def bounds(self) -> Bounds:
        return elub(self.log10_lrs, self.same_author, self.authors)

    @property
    def cllr(self) -> float:
        return cllr(self.log10_lrs, self.same_author)

    @property
    def cllr_min(self) -> float:
        return cllr_min(self.log10_lrs, self.same_author)

    def near(self, questioned_tokens: float, known_tokens: float) -> "Validation":
        """The cases whose lengths are most like these, with their ratios bounded."""
        distances = np.hypot(
            np.log(self.questioned_tokens / questioned_tokens),
            np.log(self.known_tokens / known_tokens),
        )
        wanted = min(len(distances), max(_NEAREST_LEAST, int(_NEAREST_SHARE * len(distances))))
        kept = distances <= np.sort(distances)[wanted - 1]
        return replace(
            self,
            log10_lrs=np.clip(self.log10_lrs[kept], *self.bounds),
            same_author=self.same_author[kept],
            questioned_tokens=self.questioned_tokens[kept],
            known_tokens=self.known_tokens[kept],
        )

    def record(self, log10_lr: float) -> Record:
        alike, same = scale.step(self.log10_lrs) == scale.step(log10_lr), self.same_author
        return Record(int(alike[same].sum()), int(alike[~same].sum()), int(same.sum()))
