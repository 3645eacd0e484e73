"""The built-in verdict on a case: a bounded likelihood ratio, or the reason why there is none."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.analysis.preparation import Prepared
from posnoise_core.calibration import scale
from posnoise_core.calibration.bands import Outcome
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.validation import Validation
from posnoise_core.corpora.case import Case
from posnoise_core.methods.built_in.measures import Pair, Scores
from posnoise_core.methods.built_in.ngrams import Tokens

METHOD = "built-in"
SAME = "the author of the known texts"
DIFFERENT = "another writer of such texts"
CAUTION = (
    "The ratio is the weight of the style evidence alone. It is not the probability that the "
    "candidate wrote the text, which also depends on everything else known about the case. "
    "Where writers follow a house style or a template, strangers look more alike than they did "
    "in the validation."
)


class Turn(NamedTuple):
    """One comparison of a stretch of each side. All but long cases have just one."""

    questioned: slice
    known: slice
    pair: Pair
    scores: Scores


@dataclass(frozen=True, eq=False)
class Comparison:
    model: Model
    questioned: Tokens
    known: Tokens
    turns: list[Turn]

    @cached_property
    def unbounded(self) -> float:
        return float(self.model.fusion.log10_lr([turn.scores for turn in self.turns]).mean())

    @property
    def log10_lr(self) -> float:
        return float(np.clip(self.unbounded, *self.model.validation.bounds))

    @cached_property
    def validation(self) -> Validation:
        """The validation cases of about this case's lengths."""
        return self.model.validation.near(*self.turns[0].scores[-2:])


@dataclass(frozen=True, eq=False)
class Assessment:
    case: Case
    prepared: Prepared
    comparison: Comparison | None = None
    obstacle: str | None = None
    """Why there is no comparison."""

    @property
    def log10_lr(self) -> float:
        return self.comparison.log10_lr if self.comparison else 0.0

    @property
    def score(self) -> float:
        """The ratio on the published methods' scale from 0 to 1. It is no probability."""
        return float(1 / (1 + 10**-self.log10_lr))

    @property
    def outcome(self) -> Outcome:
        return scale.outcome(self.log10_lr)

    @property
    def headline(self) -> str:
        return scale.wording(self.log10_lr) if self.comparison else "Cannot assess"

    @property
    def statement(self) -> str:
        """The ratio with both propositions, or the obstacle, which may quote the user."""
        if not self.comparison:
            return self.obstacle or ""
        first, second = (SAME, DIFFERENT) if self.log10_lr >= 0 else (DIFFERENT, SAME)
        close = " That is too close to 1 to favour either." * (self.outcome == "inconclusive")
        return (
            f"These findings are {scale.times(self.log10_lr)} times as likely if the questioned "
            f"text is by {first} as if it is by {second}.{close}"
        )

    @property
    def track_record(self) -> str:
        """How validation cases with such a result turned out."""
        if not self.comparison:
            return ""
        same, strangers, of_each = self.comparison.validation.record(self.log10_lr)
        found = (
            f"Of {of_each:,} validation cases by one author, {same:,} got this result, and so did "
            f"{strangers:,} of {of_each:,} cases by different authors."
        )
        if self.outcome == "inconclusive" or not same + strangers:
            return found
        wrong = strangers if self.outcome == "same" else same
        return f"{found} So it was wrong in {wrong:,} of {same + strangers:,} cases."

    @property
    def basis(self) -> str:
        """Which population the ratio and its validation are for."""
        if not self.comparison:
            return ""
        model = self.comparison.model
        low, high = map(scale.written, model.validation.bounds)
        cases = (
            f"The validation cases were made from your {model.population} reference authors, each "
            "scored without their own texts."
            if model.population
            else "The validation cases are the built-in ones nearest in length: fiction, articles, "
            "forum posts and mail, half of them scored by a model that had not seen their kind."
        )
        return f"{cases} They support ratios from {low} to {high}, and none beyond is reported."
