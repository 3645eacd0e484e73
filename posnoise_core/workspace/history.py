"""What the record keeps of each analysis, so that a report cannot show only one that pleased."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from posnoise_core.analysis.attribute.published import Placed
from posnoise_core.analysis.attribute.ranking import Ranking, Row
from posnoise_core.analysis.findings import THE_KNOWN_WRITER
from posnoise_core.analysis.inventory import words_used
from posnoise_core.analysis.verify.second_opinion import FittedOn, SecondOpinion
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration import scale
from posnoise_core.documents.document import Document
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.methods.contract import MethodClass
from posnoise_core.plurals import counted

_PLACES_KEPT = 5


class Analysis(NamedTuple):
    """One line under "All analyses". It may name people, but holds nothing of their texts."""

    questioned_sha256: str
    """Empty for a class, a grouping and a scan."""
    method: str
    inputs: str
    result: str
    singled_out: tuple[str, ...] = ()
    """The candidate who got support, or the students or texts that were flagged."""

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
            result += f" (ratio {scale.as_number(verdict.log10_lr)})"
        supported = (THE_KNOWN_WRITER,) if verdict.outcome == "same" else ()
        return cls(verdict.case.questioned.sha256, BuiltIn.label, inputs, result, supported)

    @classmethod
    def of_ranking(cls, ranking: Ranking) -> list["Analysis"]:
        """Return a line for each candidate."""
        return [
            cls(
                questioned["sha256"],
                BuiltIn.label,
                f"Candidate {row['name']}, one of {len(ranking['rows'])}: "
                f"{questioned['used']:,} questioned words; {words_used(known):,} known words in "
                f"{counted(len(known), 'text')}",
                row["wording"] + ("" if row["reason"] else f" ({_ratios(row)})"),
                (row["name"],) if row["verdict"] == "same" else (),
            )
            for row in ranking["rows"]
            for questioned, *known in [row["items"]]
        ]

    @classmethod
    def of_placed(
        cls, questioned: Document, placed: Sequence[Placed], method: MethodClass, masking: Masking
    ) -> "Analysis":
        order = (f"{one.name} ({one.score:.2f})" for one in placed[:_PLACES_KEPT] if not one.reason)
        inputs = f"{questioned.name} and {counted(len(placed), 'candidate')}"
        label = f"{method.label}, {masking.label}"
        return cls(questioned.sha256, label, inputs, f"In order: {'; '.join(order) or 'nobody'}")

    @classmethod
    def of_opinion(cls, opinion: SecondOpinion, verdict: Verdict) -> "Analysis":
        score = "" if opinion.reason else f" (score {opinion.score.value:.2f})"
        inputs = _inputs(verdict)
        if opinion.fitted_on in (FittedOn.TRAINING, FittedOn.POPULATION):
            inputs += f"; fitted on {opinion.fitted_on}"
        if ratio := opinion.ratio:
            inputs += f"; a population of {ratio.calibrator.validation.authors}"
            score = f" (ratio {scale.as_number(ratio.log10_lr)})"
        return cls(
            verdict.case.questioned.sha256,
            f"{opinion.method.label}, {opinion.masking.label}",
            inputs,
            opinion.wording + score,
        )


def extended(history: Sequence[Analysis], further: Iterable[Analysis]) -> tuple[Analysis, ...]:
    return tuple(dict.fromkeys([*history, *further]))


def _ratios(row: Row) -> str:
    second = row["log10_lr_rivals"]
    rivals = "" if second is None else f"; against the other candidates {scale.as_number(second)}"
    return f"ratio {scale.as_number(row['log10_lr'])}{rivals}"


def _inputs(verdict: Verdict) -> str:
    questioned, *known = verdict.prepared.words_used
    texts = counted(len(known), "text")
    return f"{questioned:,} questioned words; {sum(known):,} known words in {texts}"
