"""Several candidates against one questioned text. "None of them" is always a possible answer."""

from collections.abc import Sequence
from typing import NamedTuple

from posnoise_core.analysis.check import Check
from posnoise_core.analysis.checks import run_checks
from posnoise_core.analysis.verdict import Verdict
from posnoise_core.analysis.verify import Verifier
from posnoise_core.corpora.case import Author, Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document


class Ranked(NamedTuple):
    name: str
    verdict: Verdict
    checks: list[Check]

    @property
    def flagged(self) -> str:
        return ", ".join(check.title.lower() for check in self.checks if check.flagged)


def rank(questioned: Document, candidates: Sequence[Author], verifier: Verifier) -> list[Ranked]:
    """Each candidate is set against the population, not against the other candidates."""
    questioned, ranking = searched(questioned, verifier.language), []
    for author in candidates:
        verdict = verifier.verify(Case(questioned, author.documents, "", (author.name,)))
        ranking.append(Ranked(author.name, verdict, run_checks(verdict)))

    def strength(one: Ranked) -> float:
        return one.verdict.comparison.ratio.unbounded if one.verdict.comparison else -float("inf")

    return sorted(ranking, key=strength, reverse=True)


def conclusion(ranking: Sequence[Ranked]) -> str:
    """It may quote the candidates' names."""
    compared = [one for one in ranking if one.verdict.comparison]
    if not compared:
        return "Cannot assess: no candidate could be compared."
    supported = [one.name for one in compared if one.verdict.outcome == "same"]
    still_open = ""
    if undecided := sum(one.verdict.outcome == "inconclusive" for one in compared):
        still_open += f" For {undecided} of {len(ranking)}, the texts do not decide."
    if refused := len(ranking) - len(compared):
        still_open += f" {refused} of {len(ranking)} cannot be assessed."
    if not supported and still_open:
        return f"No candidate gets support, which does not rule them all out.{still_open}"
    if not supported:
        return "None of them: the evidence speaks against each candidate."
    chance = (
        "The more candidates are tried, the more likely one gets support by chance, and the author "
        "may be none of them."
    )
    if len(supported) == 1:
        return f"One candidate gets support: {supported[0]}.{still_open} {chance}"
    return (
        f"{len(supported)} candidates get support, and {supported[0]} most. One author can be at "
        f"most one of them, so this kind of text may make strangers look alike."
        f"{still_open} {chance}"
    )
