"""The built-in verdict on a case: a bounded likelihood ratio, or the reason why there is none."""

from dataclasses import dataclass

from posnoise_core.analysis.preparation import Prepared
from posnoise_core.analysis.verify.comparison import Comparison
from posnoise_core.calibration import scale
from posnoise_core.calibration.bands import Outcome
from posnoise_core.calibration.calibrator import FEW_OTHERS
from posnoise_core.corpora.case import Case
from posnoise_core.errors import CannotAssess
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import KINDS, OTHER
from posnoise_core.methods.contract import UNKNOWN_KIND
from posnoise_core.plurals import counted

SAME = "the author of the known texts"
DIFFERENT = "another writer of such texts"
ADD_OTHERS = "Add three texts of this kind by other people."
NAME_THE_KIND = "Name the kind of the texts, since the program could not tell it."
AMPLE_WORDS = 2000
"""Of known text. Beyond that, other writers add more than further words do."""
CAUTION = (
    "The ratio is the weight of the style evidence alone. It is not the probability that the "
    "candidate wrote the text, which also depends on everything else known about the case. "
    "Where writers follow a house style or a template, strangers look more alike than they did "
    "in the validation."
)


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
        """The bounded ratio. "Cannot assess" counts as a ratio of 1."""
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
        close = "" if scale.step(self.log10_lr) else " That is too close to 1 to favour either."
        return (
            f"These findings are {scale.times(self.log10_lr)} times as likely if the questioned "
            f"text is by {first} as if it is by {second}.{close}{_limit(self.comparison)}"
        )

    @property
    def kinds(self) -> dict[str, str | None]:
        """The kind that each side was taken for, as a key of `KINDS`."""
        if not (self.comparison and (taken := self.comparison.score.kinds)):
            return {"questioned": None, "known": None}
        return {"questioned": taken.questioned, "known": taken.known}

    @property
    def population(self) -> str:
        """Who the other writers are, against whom the ratio sets the candidate."""
        if not (one := self.comparison):
            return ""
        sentences = [_own_population(one) if one.population_size else self._kind(one)]
        if one.reference_authors and not one.population_size:
            writers = counted(one.reference_authors, "other writer")
            sentences.append(f"What the case shares with your {writers} counts as usual.")
        if one.rivals:
            candidates = counted(one.rivals, "other candidate")
            sentences.append(f"What the case shares with {candidates} counts as usual.")
        return " ".join(sentences)

    @property
    def lacks_other_writers(self) -> bool:
        """Whether the kind is unfamiliar, where a few other writers help most."""
        one = self.comparison
        if not one or one.population_size or one.is_across_kinds or not one.score.kinds:
            return False
        return not one.score.kinds.is_familiar and one.score.others_used < FEW_OTHERS

    def _kind(self, comparison: Comparison) -> str:
        questioned, known = (KINDS[kind or OTHER] for kind in self.kinds.values())
        if comparison.is_across_kinds:
            return (
                f"The sides were taken for two kinds of text (questioned: {questioned}; known: "
                f"{known}), so the ratio is calibrated on writers who changed between kinds."
            )
        if comparison.circumstances.stratum == UNKNOWN_KIND:
            unknown = "These texts are of no kind that the model is sure it knows"
            if comparison.score.others_used >= FEW_OTHERS:
                return f"{unknown}."
            return f"{unknown}, so the ratio goes only as far as it held in the hardest new kinds."
        grounds = "You named the kind" if comparison.named.known else "The kind seems to be"
        return f"{grounds} “{known}”, so the other writers are the model's writers of that kind."

    @property
    def error_rate(self) -> str:
        """How often an answer like this one was wrong."""
        if not self.comparison:
            return ""
        if not (step := int(scale.step(self.log10_lr))):
            return "An inconclusive result is no evidence for the candidate, and none against."
        misled = self.comparison.validation.misleading(abs(step))
        rate, who = (
            (misled.strangers, "strangers") if step > 0 else (misled.one_author, "true authors")
        )
        low, high = rate.interval
        if not rate.misled:
            return (
                f"None of the {rate.cases:,} {who} in validation cases like this one wrongly got "
                f"this answer or a stronger one. In your kind of text, up to {high:.0%} might."
            )
        return (
            f"In validation cases like this one, {rate.share:.1%} of the {who} wrongly got this "
            f"answer or a stronger one (95% interval {low:.1%} to {high:.1%})."
        )

    @property
    def next_step(self) -> str:
        """What would firm the answer up most."""
        if not (one := self.comparison):
            return ""
        questioned, known = self.prepared.prose.words
        if one.is_across_kinds:
            return "Add known texts of the questioned text's kind."
        has_others = one.population_size or one.score.others_used >= FEW_OTHERS
        if self.lacks_other_writers and not one.named.known:
            return f"{NAME_THE_KIND} {ADD_OTHERS}"
        if self.lacks_other_writers or (known >= AMPLE_WORDS and not has_others):
            return ADD_OTHERS
        if known < AMPLE_WORDS:
            return f"Add known texts: there are {known:,} words, and {AMPLE_WORDS:,} tell more."
        if questioned < AMPLE_WORDS / 4:
            return "Add more of the questioned writer's text, if there is any."
        return "Look for evidence beyond style, such as drafts or a file's history."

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
        grade = scale.grade(self.log10_lr)
        return (
            f"{record} That support was {grade} or stronger for {strong.strangers} of the "
            f"strangers, and for {strong.one_author} of the true authors."
        )

    @property
    def basis(self) -> str:
        """Where the validation cases and the bounds come from."""
        if not self.comparison:
            return ""
        size = self.comparison.population_size
        low, high = map(scale.written, self.comparison.ratio.bounds)
        if size:
            cases = (
                f"The validation cases were made from your {size} reference "
                "authors, each scored without their own texts."
            )
            vouching = "Those of all lengths"
            if self.comparison.calibrator.general_validation:
                vouching = "Together with the built-in cases most like this one, they"
        else:
            cases = (
                "The validation cases are those of the training that are most like this one in "
                "kind, in length and in the number of other writers. The model that scored them "
                "had not seen their authors. The intervals allow for your texts' other source."
            )
            vouching = "They"
        return (
            f"{cases} {vouching} support ratios from {low} to {high}, and none beyond is reported."
        )


def _own_population(comparison: Comparison) -> str:
    size, interval = comparison.population_size, comparison.ratio.interval
    yours = f"The other writers are your {size} reference authors."
    if not interval:
        return yours
    low, high = map(scale.written, interval)
    likely = f"{low} too" if low == high else f"{low} to {high}"
    return f"{yours} Another {size} like them would likely give {likely}."


def _limit(comparison: Comparison) -> str:
    """Say where the bounds decide the result, above all if they leave only one way to point."""
    ratio = comparison.ratio
    for bound, whom in zip(ratio.bounds, ("another writer", "the same author"), strict=True):
        if not scale.step(bound):
            return f" In a case like this, the method could not have given support for {whom}."
    return "" if ratio.log10 == ratio.unbounded else " The validation supports no stronger ratio."
