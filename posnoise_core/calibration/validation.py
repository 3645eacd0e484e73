"""Cross-validated ratios of cases whose truth is known, and what they vouch for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration import scale
from posnoise_core.methods.contract import ANY_KIND, TWO_KINDS, Circumstances
from posnoise_core.methods.learning import Floats, Labels, Positions

_LEAST_NEAREST, _MOST_NEAREST, _NEAREST_PER_GENRE = 400, 1200, 200
# A genre counts by itself among the nearest cases if it has so many of them.
_LEAST_OF_GENRE, _LEAST_GENRES = 80, 3
# A step of one in novelty counts as much as a factor of about four in length.
_WEIGHT_OF_NOVELTY = 1.4
_SOME_OTHERS, _Z_95 = (1, 4), 1.96
# Error rates differ between the training's genres as they would between samples of about 20 cases.
_BETWEEN_SOURCES = 1 / 20


class Bounds(NamedTuple):
    """The least and the greatest log10 ratio that a validation supports."""

    lower: float
    upper: float


def cllr(log10_lrs: Floats, same: Labels) -> float:
    """Return the ratios' cost (Brümmer and du Preez 2006): 0 is perfect, no answer gives 1."""
    costs = np.logaddexp(0, np.where(same, -log10_lrs, log10_lrs) * np.log(10)) / np.log(2)
    return float(costs[same].mean() + costs[~same].mean()) / 2


def cllr_min(log10_lrs: Floats, same: Labels) -> float:
    """Return the Cllr after the best recalibration of these very cases."""
    from sklearn.isotonic import IsotonicRegression

    shares = IsotonicRegression().fit_transform(log10_lrs, same.astype(float))
    with np.errstate(divide="ignore"):
        return cllr(np.log10(shares / (1 - shares) * (~same).sum() / same.sum()), same)


def elub(log10_lrs: Floats, same: Labels, independent: int) -> Bounds:
    """Return the empirical lower and upper bounds (Vergeer et al. 2016).

    Cases that share an author are no new evidence, so a class counts as `independent` at most.
    """
    own, strangers = np.sort(log10_lrs[same]), np.sort(log10_lrs[~same])
    sizes = [min(len(own), independent), min(len(strangers), independent)]

    def bound(sign: int, farthest: float) -> float:
        """Step away from 1 for as long as deciding by the ratio costs less than ignoring it.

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
    by_genre: Sequence[float] = ()
    """The share in each genre that the cases come from. Empty for the user's own texts."""

    @property
    def share(self) -> float:
        return self.misled / self.cases

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's at 95%. For trials from named genres, it also allows for another source."""
        size, share = float(min(self.cases, self.authors)), self.share
        if self.by_genre:
            size = 1 / (1 / size + _BETWEEN_SOURCES)
        pull = _Z_95**2 / size
        reach = float(np.sqrt(pull * share * (1 - share) + pull**2 / 4))
        low, high = ((share + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
        return max(0.0, min([low, *self.by_genre])), min(1.0, max([high, *self.by_genre]))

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
    strata: Positions = field(default_factory=lambda: np.array(ANY_KIND))
    other_writers: Floats = field(default_factory=lambda: np.array(0.0))
    genres: Positions = field(default_factory=lambda: np.array(-1))
    """In the last three, a single value holds for all cases."""

    def __post_init__(self) -> None:
        for column in fields(self):
            values = np.broadcast_to(getattr(self, column.name), len(self.log10_lrs))
            object.__setattr__(self, column.name, values)

    @property
    def authors(self) -> int:
        return len(np.unique(self.candidates))

    @cached_property
    def bounds(self) -> Bounds:
        return elub(self.log10_lrs, self.same_author, self.authors)

    @property
    def bounds_in_worst_genres(self) -> Bounds:
        for_authors, for_strangers = (self.worst_genres(same_author=one) for one in (True, False))
        return Bounds(for_authors.bounds.lower, for_strangers.bounds.upper)

    def worst_genres(self, *, same_author: bool) -> "Validation":
        """Return the third of the genres where true authors, or strangers, are misjudged most."""
        genres = self._by_genre
        if len(genres) < _LEAST_GENRES:
            return self
        worst = sorted(genres, key=lambda own: -self.of(own)._wrong(1)[same_author].mean())
        return self.of(np.any(worst[: max(2, len(genres) // 3)], axis=0))

    @property
    def cllr(self) -> float:
        return cllr(self.log10_lrs, self.same_author)

    @property
    def cllr_min(self) -> float:
        return cllr_min(self.log10_lrs, self.same_author)

    def near(self, case: Circumstances) -> "Validation":
        """Return the cases that are most like this one: up to a third of those of its stratum."""
        own = self._of_stratum(case.stratum, int(np.digitize(case.other_writers, _SOME_OTHERS)))
        distances = (
            np.log(own.questioned_tokens / case.questioned_tokens) ** 2
            + np.log(own.known_tokens / case.known_tokens) ** 2
            + (_WEIGHT_OF_NOVELTY * (own.novelty - case.novelty)) ** 2
        )
        most = max(_MOST_NEAREST, _NEAREST_PER_GENRE * len(own._by_genre))
        wanted = min(len(distances), np.clip(len(distances) // 3, _LEAST_NEAREST, most))
        return own.of(np.repeat(distances[::2] <= np.sort(distances)[wanted - 1], 2))

    def of(self, cases: Labels) -> "Validation":
        return Validation(*(getattr(self, column.name)[cases] for column in fields(self)))

    def within(self, bounds: Bounds) -> "Validation":
        return replace(self, log10_lrs=np.clip(self.log10_lrs, *bounds))

    def joined(self, other: "Validation") -> "Validation":
        """Return the cases of both, which have no author in common."""
        return self.of_all(
            [self, replace(other, candidates=other.candidates + self.candidates.max() + 1)]
        )

    @classmethod
    def of_all(cls, parts: Sequence["Validation"]) -> "Validation":
        return cls(*(np.concatenate([getattr(one, c.name) for one in parts]) for c in fields(cls)))

    def misleading(self, step: int = 1) -> Misleading:
        """Count the support that points the wrong way, from this step of the verbal scale."""
        genres = [self.of(own)._wrong(step) for own in self._by_genre]
        return Misleading(
            *(
                Rate(int(wrong.sum()), len(wrong), self.authors, [g[at].mean() for g in genres])
                for at, wrong in enumerate(self._wrong(step))
            )
        )

    def _of_stratum(self, stratum: int, others: int) -> "Validation":
        """Narrow by kind, and then by the number of other writers, while enough cases remain."""
        if (stratum, others) not in self._narrowed:
            like = np.ones(len(self.strata), bool)
            wanted = 0 if stratum == TWO_KINDS else others
            has_others = np.digitize(self.other_writers, _SOME_OTHERS) == wanted
            for agrees in (self.strata == stratum, has_others):
                # The two cases of a pair may fall into different strata. The first decides.
                if (narrowed := like & np.repeat(agrees[::2], 2)).sum() >= _LEAST_NEAREST:
                    like = narrowed
            self._narrowed[stratum, others] = self.of(like)
        return self._narrowed[stratum, others]

    @cached_property
    def _narrowed(self) -> dict[tuple[int, int], "Validation"]:
        return {}

    def _wrong(self, step: int) -> tuple[Labels, Labels]:
        steps, same = scale.step(self.log10_lrs), self.same_author
        return steps[~same] >= step, steps[same] <= -step

    @cached_property
    def _by_genre(self) -> list[Labels]:
        genres, sizes = np.unique(self.genres, return_counts=True)
        return [
            self.genres == genre for genre in genres[(sizes >= _LEAST_OF_GENRE) & (genres >= 0)]
        ]
