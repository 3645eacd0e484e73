"""Every analysis that was run on a case, so that a report cannot show only the one that pleased."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from posnoise_core.analysis.verify.second_opinion import SecondOpinion
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration import scale
from posnoise_core.intake.readers.extraction import counted
from posnoise_core.methods.built_in.method import BuiltIn


class Analysis(NamedTuple):
    """It names no text, so a text that the user deletes leaves no trace here."""

    questioned_sha256: str
    method: str
    inputs: str
    result: str

    @classmethod
    def of_verdict(cls, verdict: Verdict) -> "Analysis":
        inputs, result = _inputs(verdict), verdict.wording
        if comparison := verdict.comparison:
            size, rivals = comparison.model.population_size, comparison.rivals
            inputs += f"; a population of {size}" * bool(size)
            inputs += f"; {rivals} other candidates" * bool(rivals)
            result += f" (ratio {scale.written(verdict.log10_lr)})"
        return cls(verdict.case.questioned.sha256, BuiltIn.label, inputs, result)

    @classmethod
    def of_opinion(cls, opinion: SecondOpinion, verdict: Verdict) -> "Analysis":
        score = "" if opinion.reason else f" (score {opinion.score.value:.2f})"
        inputs = _inputs(verdict) + f"; fitted on {opinion.basis}" * opinion.basis.startswith(
            "your"
        )
        if ratio := opinion.ratio:
            inputs += f"; a population of {ratio.authors}"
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
