"""The built-in verdict on a case: a bounded likelihood ratio, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from posnoise_core.analysis.preparation import Prepared
from posnoise_core.calibration import scale
from posnoise_core.calibration.bands import Outcome
from posnoise_core.calibration.calibrator import Ratio
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.validation import Validation
from posnoise_core.corpora.case import Case
from posnoise_core.errors import CannotAssess
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.method import FusedScore, Lengths
from posnoise_core.methods.tokens import Tokens

SAME = "the author of the known texts"
DIFFERENT = "another writer of such texts"
CAUTION = (
    "The ratio is the weight of the style evidence alone. It is not the probability that the "
    "candidate wrote the text, which also depends on everything else known about the case. "
    "Where writers follow a house style or a template, strangers look more alike than they did "
    "in the validation."
)


@dataclass(frozen=True, eq=False)
class Comparison:
    model: Model
    questioned: Tokens
    known: Tokens
    score: FusedScore
    ratio: Ratio
    population_notices: Sequence[str] = ()

    @property
    def lengths(self) -> Lengths:
        """Of one segment of each side. All but long cases have just one."""
        return self.score.segment_pairs[0].lengths

    @cached_property
    def validation(self) -> Validation:
        """The validation cases of about this case's lengths."""
        return self.model.calibrator.validation.near(*self.lengths)


@dataclass(frozen=True, eq=False)
class Verdict:
    case: Case
    prepared: Prepared
    language: Language
    result: Comparison | CannotAssess

    @property
    def comparison(self) -> Comparison | None:
        return self.result if isinstance(self.result, Comparison) else None

    @property
    def reason(self) -> str | None:
        """Why the case cannot be assessed."""
        return self.result.reason if isinstance(self.result, CannotAssess) else None

    @property
    def log10_lr(self) -> float:
        """For answer files and the public API, which give "cannot assess" as a ratio of 1."""
        return self.comparison.ratio.log10 if self.comparison else 0.0

    @property
    def pan_score(self) -> float:
        """The ratio on the scale of PAN's answer files, from 0 to 1."""
        return self.comparison.ratio.as_score if self.comparison else 0.5

    @property
    def outcome(self) -> Outcome:
        return scale.outcome(self.log10_lr)

    @property
    def wording(self) -> str:
        return scale.wording(self.log10_lr) if self.comparison else "Cannot assess"

    @property
    def statement(self) -> str:
        """The ratio with both propositions, or the reason for none, which may quote the user."""
        if not self.comparison:
            return self.reason or ""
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
        counts = (
            f"Of {of_each:,} validation cases by one author, {same:,} got this result, and so did "
            f"{strangers:,} of {of_each:,} cases by different authors."
        )
        if self.outcome == "inconclusive" or not same + strangers:
            return counts
        wrong = strangers if self.outcome == "same" else same
        return f"{counts} So it was wrong in {wrong:,} of {same + strangers:,} cases."

    @property
    def basis(self) -> str:
        """Which population the ratio and its validation are for."""
        if not self.comparison:
            return ""
        model = self.comparison.model
        low, high = map(scale.written, self.comparison.ratio.bounds)
        cases = (
            f"The validation cases were made from your {model.population_size} reference "
            "authors, each scored without their own texts."
            if model.population_size
            else "The validation cases are the built-in ones nearest in length: fiction, articles, "
            "forum posts and mail, half of them scored by a model that had not seen their kind."
        )
        return f"{cases} They support ratios from {low} to {high}, and none beyond is reported."
