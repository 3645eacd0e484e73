"""The ratio for one candidate against the others who were named, and what bounds it.

Whatever the kind of text adds to every candidate's score cancels out. `python -m
tools.fit_attribution` makes the numbers, for each language.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.calibrator import Ratio
from posnoise_core.calibration.validation import Bounds, Validation
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import Scorer, TextFeatures
from posnoise_core.methods.contract import TWO_KINDS, Circumstances, Lengths
from posnoise_core.methods.learning import Floats, Positions, logistic_weights

_USUAL_LENGTHS = Lengths(700, 2900)
# How far the candidates' own texts may move the slope, as the variance of a prior around 1.
_SLOPE_VARIANCE, _LEAST_SLOPE = 0.25**2, 0.1


def terms_of(
    rows: Sequence[TextFeatures], columns: Sequence[TextFeatures], scorer: Scorer
) -> Floats:
    """Return, for each text and each candidate, the terms that weights make a strength."""
    odds = scorer.within_one_kind(rows, columns)
    personal = 10 * scorer.directions(rows)[1] @ scorer.directions(columns)[1].T
    questioned, known = (
        np.log([one.tokens / usual for one in side])
        for side, usual in zip((rows, columns), _USUAL_LENGTHS, strict=True)
    )
    length = questioned[:, None]
    terms = odds, personal, odds * length, personal * length, known, known * length
    return np.stack(np.broadcast_arrays(*terms), axis=-1).astype(float)


def against_rivals(strengths: Floats) -> Floats:
    """Return each candidate's log10 ratio against the others, who all count alike."""
    count = strengths.shape[-1]
    others = np.where(np.eye(count, dtype=bool), -np.inf, strengths[..., None, :]) * np.log(10)
    return np.asarray(
        strengths - np.logaddexp.reduce(others, -1) / np.log(10) + np.log10(count - 1)
    )


class OwnTexts(NamedTuple):
    """The candidates' own texts, each scored as if it were questioned, and left out of theirs."""

    terms: Floats
    writers: Positions

    def among(self, candidates: Sequence[int]) -> "OwnTexts":
        rows = np.flatnonzero(np.isin(self.writers, candidates))
        writers = [list(candidates).index(writer) for writer in self.writers[rows].tolist()]
        return OwnTexts(self.terms[rows][:, candidates], np.array(writers, np.intp))

    def slope(self, weights: Floats) -> float:
        """Return how much more, or less, than usual the scores tell among these writers."""
        if not len(self.writers):
            return 1.0
        strengths, is_own = self.terms @ weights, self._is_own
        leads = (strengths[is_own][:, None] - strengths)[~is_own]
        shares = np.full(len(leads), 1 / (is_own.shape[1] - 1))
        change = logistic_weights(leads[:, None], shares > 0, shares, 1 / _SLOPE_VARIANCE, leads)
        return max(_LEAST_SLOPE, 1 + change.item())

    def validation(self, weights: Floats) -> Validation:
        """Return each text's ratio for its writer, and for one other candidate."""
        ratios, rows = against_rivals(self.terms @ weights), np.arange(len(self.writers))
        count = ratios.shape[1]
        strangers = (self.writers + 1 + rows % (count - 1)) % count
        both = np.column_stack([ratios[rows, self.writers], ratios[rows, strangers]]).ravel()
        ones = np.ones(len(both))
        return Validation(both, np.tile([True, False], len(rows)), ones, ones, ones, rows.repeat(2))

    @property
    def _is_own(self) -> np.ndarray:
        return np.asarray(np.equal.outer(self.writers, range(self.terms.shape[1])))


@dataclass(frozen=True, eq=False)
class AttributionFit:
    weights: Floats
    """A row for sides of one kind, and one for sides of two."""
    validation: Validation
    """Each text's ratio for its writer and for a rival, from a model that lacked its genre."""

    def ratios(
        self, terms: Floats, own: OwnTexts, case: Circumstances
    ) -> tuple[list[list[Ratio]], Validation]:
        """Return a ratio for each text and candidate, and the built-in cases like these."""
        weights, like = self.weights[int(case.stratum == TWO_KINDS)], self.validation.near(case)
        bounds = like.bounds_in_worst_genres
        if len(own.writers) and case.stratum != TWO_KINDS:  # they say nothing of another kind
            bounds = _allowing_for(own.validation(weights), like, bounds)
            weights = weights * own.slope(weights)
        by_text = against_rivals(terms @ weights).tolist()
        return [[Ratio(one, bounds) for one in row] for row in by_text], like.within(bounds)

    def to_bytes(self) -> bytes:
        columns = {one.name: getattr(self.validation, one.name) for one in fields(Validation)}
        small = {n: c.astype("f2") if c.dtype == float else c for n, c in columns.items()}
        np.savez_compressed(file := BytesIO(), weights=self.weights, **small)
        return file.getvalue()


def _allowing_for(own: Validation, built_in: Validation, bounds: Bounds) -> Bounds:
    """Widen the bounds as far as so few texts can vouch, or narrow them if they went wrong."""
    hardest = built_in.worst_genres(same_author=True).misleading().one_author
    if own.misleading().one_author.interval[0] > hardest.share:
        return Bounds(max(bounds.lower, own.bounds.lower), min(bounds.upper, own.bounds.upper))
    return Bounds(min(bounds.lower, own.bounds.lower), max(bounds.upper, own.bounds.upper))


def fit_path(language: Language) -> Path:
    return language.fitted_folder / "attribution.npz"


@cache
def shipped_fit(language: Language) -> AttributionFit:
    with np.load(fit_path(language)) as arrays:
        columns = (arrays[one.name] for one in fields(Validation))
        validation = Validation(*(c.astype(float) if c.dtype == "f2" else c for c in columns))
        return AttributionFit(arrays["weights"], validation)
