"""What one published method says of a case, in words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from posnoise_core.calibration import scale
from posnoise_core.calibration.bands import Bands, Outcome
from posnoise_core.calibration.calibrator import Calibrator
from posnoise_core.errors import CannotAssess
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.contract import MethodClass, Score

_CAUTION_OF_A_RATIO = (
    "This is a lead, not proof, and the ratio is not a probability of authorship. It holds only if "
    "the reference texts are of the case's kind."
)
_CAUTION = (
    "This is a lead, not proof, and the score is not a probability. The built-in training "
    "cases are fiction, articles, forum posts and mail. On other kinds of text, errors either "
    "way can be far more common: in official speeches, for one, strangers often pass for one "
    "author."
)
_HEADLINES = {
    "same": "Points to the same author",
    "different": "Points to different authors",
    "inconclusive": "Inconclusive",
}


class FittedOn(StrEnum):
    SHIPPED = "the training cases"
    SHIPPED_AT_ANOTHER_K = f"the training cases (masked by {Masking('dv-sa').label})"
    TRAINING = "your training cases"
    POPULATION = "your reference authors' cases"


class PopulationRatio(NamedTuple):
    log10_lr: float
    calibrator: Calibrator
    notices: list[str]

    @property
    def explanation(self) -> str:
        validation = self.calibrator.validation
        return " ".join(
            [
                f"Calibrated on {validation.authors} reference authors, this is a likelihood "
                f"ratio of {scale.written(self.log10_lr)}. They support ratios from "
                f"{scale.between(self.calibrator.bounds())}. On them, the method has a Cllr of "
                f"{validation.cllr:.2f}, where 0 is perfect and 1 is useless.",
                *self.notices,
            ]
        )


@dataclass(frozen=True)
class SecondOpinion:
    method: MethodClass
    masking: Masking
    bands: Bands
    fitted_on: FittedOn
    """Which cases the bands come from."""
    result: Score | CannotAssess
    ratio: PopulationRatio | None = None
    """The ratio for the user's population, which takes the place of the bands."""
    why_no_ratio: str = ""

    @property
    def reason(self) -> str | None:
        """Why the case cannot be assessed."""
        return self.result.reason if isinstance(self.result, CannotAssess) else None

    @property
    def score(self) -> Score:
        """The score, or 0.5 where the case cannot be assessed, as in a PAN answer file."""
        return self.result if isinstance(self.result, Score) else Score(0.5)

    @property
    def outcome(self) -> Outcome:
        if self.ratio:
            return scale.outcome(self.ratio.log10_lr)
        return self.bands.outcome(self.score.value)

    @property
    def wording(self) -> str:
        if self.ratio:
            return scale.wording(self.ratio.log10_lr)
        return "Cannot assess" if self.reason else _HEADLINES[self.outcome]

    @property
    def explanation(self) -> str:
        if self.reason:
            return self.reason
        score = f"The score is {self.score.value:.2f}, on a scale from 0 (unlike) to 1 (alike)."
        if self.ratio:
            return f"{score} {self.ratio.explanation} {self.score.note}".strip()
        bands = self.bands
        if self.outcome == "same":
            where = f"{bands.same_above:.2f} to 1"
            own, strangers = bands.same_author_called_same, bands.strangers_called_same
        elif self.outcome == "different":
            where = f"0 to {bands.different_below:.2f}"
            own, strangers = bands.same_author_called_different, bands.strangers_called_different
        else:
            where = f"{bands.different_below:.2f} to {bands.same_above:.2f}"
            own = 1 - bands.same_author_called_same - bands.same_author_called_different
            strangers = 1 - bands.strangers_called_same - bands.strangers_called_different
        return (
            f"{score} In {self.fitted_on}, {own:.0%} of pairs by one author scored {where}, and so "
            f"did {strangers:.0%} of pairs by different authors. {' '.join(self.warnings)}"
        ).strip()

    @property
    def warnings(self) -> list[str]:
        notices = self.ratio.notices if self.ratio else ()
        return list(filter(None, [self.score.note, self.why_no_ratio, *notices]))

    @property
    def caution(self) -> str:
        return _CAUTION_OF_A_RATIO if self.ratio else _CAUTION


def topic_warning(unmasked: SecondOpinion, masked: SecondOpinion) -> str | None:
    """Return what it means if the verdict on the original texts does not survive masking."""
    if unmasked.outcome in ("inconclusive", masked.outcome):
        return None
    cause = "a shared topic" if unmasked.outcome == "same" else "a difference in topic"
    return (
        f'Unmasked, the case reads "{unmasked.wording}". With the topic words masked, it reads '
        f'"{masked.wording}". The unmasked verdict may rest on {cause}, not on style.'
    )
