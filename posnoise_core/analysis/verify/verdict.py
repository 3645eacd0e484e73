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
from posnoise_core.methods.built_in import FusedScore
from posnoise_core.methods.contract import Lengths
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
    rivals: int = 0
    """How many other candidates joined the population."""

    @property
    def lengths(self) -> Lengths:
        """Of one segment of each side. All but long cases have just one."""
        return self.score.segment_pairs[0].lengths

    @cached_property
    def validation(self) -> Validation:
        """The validation cases that are most like this one."""
        assert self.score.circumstances
        return self.model.calibrator.cases_like(self.score.circumstances)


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
    def population(self) -> str:
        """Who the other writers are, against whom the ratio sets the candidate."""
        if not self.comparison:
            return ""
        rivals = f" What the {self.comparison.rivals} other candidates share counts as usual too."
        return self._population_alone(self.comparison) + rivals * bool(self.comparison.rivals)

    def _population_alone(self, comparison: Comparison) -> str:
        kinds, interval = comparison.score.kinds, comparison.ratio.interval
        if (size := comparison.model.population_size) or not kinds:
            yours = f"The other writers are your {size} reference authors."
            if not interval:
                return yours
            low, high = map(scale.written, interval)
            likely = f"{low} too" if low == high else f"{low} to {high}"
            return f"{yours} Another {size} like them would likely give {likely}."
        if kinds.is_novel:
            return (
                "These texts are unlike any kind that the model knows, or their author is very "
                "distinctive. Add a population: texts of this kind by other authors."
            )
        return (
            "The other writers are those of the model's training. Among its kinds of text, the "
            f"case is nearest to {' and '.join(map(self.language.name_of_kind, kinds.nearest))}."
        )

    @property
    def track_record(self) -> str:
        """How often validation cases like this one got misleading support, in both directions."""
        if not self.comparison:
            return ""
        weak = self.comparison.validation.misleading()
        record = (
            f"In validation cases like this one, {weak.strangers} of the strangers got support as "
            f"the author, and {weak.one_author} of the true authors got support for another writer."
        )
        if (step := abs(int(scale.step(self.log10_lr)))) < 2:
            return record
        strong = self.comparison.validation.misleading(step)
        return (
            f"{record} That support was as strong as here for {strong.strangers} of the strangers, "
            f"and for {strong.one_author} of the true authors."
        )

    @property
    def basis(self) -> str:
        """Where the validation cases and the bounds come from."""
        if not self.comparison:
            return ""
        model = self.comparison.model
        low, high = map(scale.written, self.comparison.ratio.bounds)
        if model.population_size:
            cases = (
                f"The validation cases were made from your {model.population_size} reference "
                "authors, each scored without their own texts."
            )
            vouching = "Those of all lengths"
            if model.calibrator.general_validation:
                vouching = "Together with the built-in cases most like this one, they"
        else:
            cases = (
                "The validation cases are those of the training that are most like this one in "
                "length, and in how familiar their kind of text is. The model that scored them had "
                "not seen their authors."
            )
            vouching = "They"
        return (
            f"{cases} {vouching} support ratios from {low} to {high}, and none beyond is reported."
        )
