"""Every analysis that was run on a case, so that a report cannot show only the one that pleased."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from posnoise_core.analysis.verify.second_opinion import FittedOn, SecondOpinion
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration import scale
from posnoise_core.intake.readers.extraction import counted
from posnoise_core.methods.built_in import BuiltIn


class Analysis(NamedTuple):
    """One line of the history. It names no text, so a text that is deleted leaves no trace."""

    questioned_sha256: str
    method: str
    inputs: str
    result: str

    @classmethod
    def of_verdict(cls, verdict: Verdict) -> "Analysis":
        inputs, result = _inputs(verdict), verdict.wording
        if comparison := verdict.comparison:
            size = comparison.population_size or comparison.reference_authors
            rivals, (questioned, known, _) = comparison.rivals, comparison.named
            inputs += f"; questioned kind named {questioned}" if questioned else ""
            inputs += f"; known kind named {known}" if known else ""
            inputs += f"; a population of {size}" if size else ""
            inputs += f"; {rivals} other candidates" if rivals else ""
            result += f" (ratio {scale.written(verdict.log10_lr)})"
        return cls(verdict.case.questioned.sha256, BuiltIn.label, inputs, result)

    @classmethod
    def of_opinion(cls, opinion: SecondOpinion, verdict: Verdict) -> "Analysis":
        score = "" if opinion.reason else f" (score {opinion.score.value:.2f})"
        inputs = _inputs(verdict)
        if opinion.fitted_on in (FittedOn.TRAINING, FittedOn.POPULATION):
            inputs += f"; fitted on {opinion.fitted_on}"
        if ratio := opinion.ratio:
            inputs += f"; a population of {ratio.calibrator.validation.authors}"
            score = f" (ratio {scale.written(ratio.log10_lr)})"
        return cls(
            verdict.case.questioned.sha256,
            f"{opinion.method.label}, {opinion.masking.label}",
            inputs,
            opinion.wording + score,
        )


def extended(history: Sequence[Analysis], further: Iterable[Analysis]) -> tuple[Analysis, ...]:
    return tuple(dict.fromkeys([*history, *further]))


def _inputs(verdict: Verdict) -> str:
    questioned, *known = verdict.prepared.words_used
    texts = counted(len(known), "text")
    return f"{questioned:,} questioned words; {sum(known):,} known words in {texts}"
