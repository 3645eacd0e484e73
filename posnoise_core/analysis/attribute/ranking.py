"""Several candidates against one questioned text. "None of them" is always a possible answer."""

from collections.abc import Sequence
from math import prod
from statistics import fmean
from typing import NamedTuple, TypedDict

from posnoise_core.analysis.inventory import Entry, entries_of
from posnoise_core.analysis.preparation import unprepared
from posnoise_core.analysis.text_checks import Check, warnings_of
from posnoise_core.analysis.verify.ratio_checks import run_checks
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import CannotAssess
from posnoise_core.methods.built_in import UNNAMED, NamedKinds
from posnoise_core.progress import Progress, silent, tracked


class Row(TypedDict):
    name: str
    verdict: str
    log10_lr: float
    score: float
    wording: str
    reason: str | None
    unbounded: float | None
    bounds: Sequence[float] | None
    senders: list[str]
    warnings: list[str]
    items: list[Entry]
    """The questioned text, and then the candidate's."""


class Ranking(TypedDict):
    """As JSON can hold it. The last three are of the first candidate's case."""

    rows: list[Row]
    conclusion: str
    chance: str
    population: str
    track_record: str
    validation: list[list[float]]
    """The log10 ratios of the cases by one author, and of those by two."""


class Ranked(NamedTuple):
    name: str
    verdict: Verdict
    checks: list[Check]
    remarks: Sequence[str] = ()
    """On the candidate's files."""

    @property
    def senders(self) -> list[str]:
        """Whose messages were taken as this candidate's."""
        return list(dict.fromkeys(w.label for d in self.verdict.case.known for w in d.writers))


def rank(
    questioned: Document,
    candidates: Sequence[Author],
    verifier: Verifier,
    progress: Progress = silent,
    kinds: NamedKinds = UNNAMED,
) -> list[Ranked]:
    """Return each candidate's case, the best first. Unbounded ratios break a tie."""
    questioned, ranking = searched(questioned, verifier.language), []
    for author in tracked(candidates, progress, "Comparing"):
        rivals = [other for other in candidates if other is not author]
        case = Case(questioned, author.documents, "", (author.name,))
        if author.documents:
            verdict = verifier.verify(case, rivals=rivals, kinds=kinds)
            ranking.append(Ranked(author.name, verdict, run_checks(verdict), author.remarks))
        else:
            reason = CannotAssess(" ".join(["There is no text of theirs.", *author.remarks]))
            verdict = Verdict(case, unprepared(case), verifier.language, reason)
            ranking.append(Ranked(author.name, verdict, []))

    def strength(one: Ranked) -> tuple[float, ...]:
        ratio = one.verdict.comparison and one.verdict.comparison.ratio
        return (ratio.log10, ratio.unbounded) if ratio else ()

    return sorted(ranking, key=strength, reverse=True)


def chance(ranking: Sequence[Ranked]) -> str:
    """Say what trying many does to the chance of a false match."""
    comparisons = [one.verdict.comparison for one in ranking if one.verdict.comparison]
    if len(comparisons) < 2:
        return ""
    shares = [one.validation.misleading().strangers.share for one in comparisons]
    return (
        f"Averaged over these comparisons, {fmean(shares):.0%} of the validation's strangers got "
        f"support. If none of these {len(shares)} wrote the text, the chance that at least one "
        f"gets support is about {1 - prod(1 - share for share in shares):.0%}. Someone always "
        "comes first, also when the author is none of them."
    )


def conclusion(ranking: Sequence[Ranked]) -> str:
    """Sum the ranking up, in words that may quote the candidates' names."""
    compared = [one for one in ranking if one.verdict.comparison]
    if not compared:
        return "Cannot assess: no candidate could be compared."
    supported = [one.name for one in compared if one.verdict.outcome == "same"]
    still_open = ""
    if undecided := sum(one.verdict.outcome == "inconclusive" for one in compared):
        still_open += f" For {undecided} of {len(ranking)}, the texts do not decide."
    if refused := len(ranking) - len(compared):
        names = "; ".join(one.name for one in ranking if not one.verdict.comparison)[:300]
        still_open += f" {refused} of {len(ranking)} cannot be assessed, and stay open: {names}."
    if not supported and still_open:
        return f"No candidate gets support, which does not rule them all out.{still_open}"
    if not supported:
        return "None of them: the evidence speaks against each candidate."
    caution = "The author may still be none of them."
    if len(supported) == 1:
        return f"One candidate gets support: {supported[0]}.{still_open} {caution}"
    return (
        f"{len(supported)} candidates get support, and {supported[0]} most. One author can be at "
        f"most one of them, so this kind of text may make strangers look alike."
        f"{still_open} {caution}"
    )


def summarised(ranking: Sequence[Ranked]) -> Ranking:
    rows = [
        Row(
            name=one.name,
            verdict=one.verdict.outcome,
            log10_lr=one.verdict.log10_lr,
            score=one.verdict.pan_score,
            wording=one.verdict.wording,
            reason=one.verdict.reason,
            unbounded=ratio.unbounded if ratio else None,
            bounds=ratio.bounds if ratio else None,
            senders=one.senders,
            warnings=[*one.remarks, *warnings_of(one.checks)],
            items=entries_of(one.verdict.prepared),
        )
        for one in ranking
        for ratio in [one.verdict.comparison and one.verdict.comparison.ratio]
    ]
    first = ranking[0].verdict
    validation = first.comparison and first.comparison.validation
    return Ranking(
        rows=rows,
        conclusion=conclusion(ranking),
        chance=chance(ranking),
        population=first.population,
        track_record=f"{first.track_record} {first.basis}".strip(),
        validation=[
            validation.log10_lrs[validation.same_author == same].round(3).tolist()
            for same in (True, False)
            if validation
        ],
    )
