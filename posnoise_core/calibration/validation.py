"""Cross-validated ratios of cases whose truth is known, and what they vouch for."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration import scale
from posnoise_core.methods.contract import Circumstances
from posnoise_core.methods.learning import Floats, Labels, Positions

_LEAST_NEAREST, _MOST_NEAREST = 400, 1200
# A step of one in novelty counts as much as a factor of about four in length.
_WEIGHT_OF_NOVELTY = 1.4
_Z_95 = 1.96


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


class Rate(NamedTuple):
    misled: int
    cases: int
    authors: int
    """Cases that share an author are no new evidence, so these set the interval's width."""

    @property
    def share(self) -> float:
        return self.misled / self.cases

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        size, share = min(self.cases, self.authors), self.share
        pull = _Z_95**2 / size
        reach = float(np.sqrt(pull * share * (1 - share) + pull**2 / 4))
        low, high = ((share + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
        return max(0.0, low), min(1.0, high)

    def __str__(self) -> str:
        low, high = self.interval
        counts = f"{self.misled:,} of {self.cases:,}"
        return f"{self.share:.1%} ({counts}; 95% interval {low:.1%} to {high:.1%})"


class Misleading(NamedTuple):
    """How often support of some strength pointed the wrong way."""

    strangers: Rate
    """They got support as the author."""
    one_author: Rate
    """They got support for another writer."""


@dataclass(frozen=True, eq=False)
class Validation:
    """Cases come in twos of equal circumstances: one by one author, and one by two."""

    log10_lrs: Floats
    same_author: Labels
    questioned_tokens: Floats
    known_tokens: Floats
    novelty: Floats
    candidates: Positions
    """A number for the author of each case's known text."""

    @property
    def authors(self) -> int:
        return len(np.unique(self.candidates))

    @cached_property
    def bounds(self) -> Bounds:
        return elub(self.log10_lrs, self.same_author, self.authors)

    @property
    def cllr(self) -> float:
        return cllr(self.log10_lrs, self.same_author)

    @property
    def cllr_min(self) -> float:
        return cllr_min(self.log10_lrs, self.same_author)

    def near(self, case: Circumstances) -> "Validation":
        """The cases that are most like this one in length and in novelty: up to a third."""
        distances = (
            np.log(self.questioned_tokens / case.questioned_tokens) ** 2
            + np.log(self.known_tokens / case.known_tokens) ** 2
            + (_WEIGHT_OF_NOVELTY * (self.novelty - case.novelty)) ** 2
        )
        wanted = min(len(distances), np.clip(len(distances) // 3, _LEAST_NEAREST, _MOST_NEAREST))
        # Where capitals were restored in one of two cases, their novelties differ a little.
        return self.of(np.repeat(distances[::2] <= np.sort(distances)[wanted - 1], 2))

    def of(self, cases: Labels) -> "Validation":
        return Validation(*(getattr(self, column.name)[cases] for column in fields(self)))

    def within(self, bounds: Bounds) -> "Validation":
        return replace(self, log10_lrs=np.clip(self.log10_lrs, *bounds))

    def joined(self, other: "Validation") -> "Validation":
        """The two have no author in common."""
        other = replace(other, candidates=other.candidates + self.candidates.max() + 1)
        columns = ([getattr(one, column.name) for one in (self, other)] for column in fields(self))
        return Validation(*map(np.concatenate, columns))

    def misleading(self, step: int = 1) -> Misleading:
        """At this step of the verbal scale or beyond."""
        steps, same = scale.step(self.log10_lrs), self.same_author
        wrong = steps[~same] >= step, steps[same] <= -step
        return Misleading(*(Rate(int(side.sum()), len(side), self.authors) for side in wrong))
