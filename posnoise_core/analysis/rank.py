"""Several candidates against one questioned text. "None of them" is always a possible answer."""

from collections.abc import Sequence
from typing import NamedTuple

from posnoise_core.analysis.check import Check
from posnoise_core.analysis.checks import run_checks
from posnoise_core.analysis.verdict import Assessment
from posnoise_core.analysis.verify import Assessor
from posnoise_core.corpora.case import Author, Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document
from posnoise_core.languages import Language


class Ranked(NamedTuple):
    name: str
    assessment: Assessment
    checks: list[Check]

    @property
    def flagged(self) -> str:
        return ", ".join(check.title.lower() for check in self.checks if check.flagged)


def rank(
    questioned: Document, candidates: Sequence[Author], assessor: Assessor, language: Language
) -> list[Ranked]:
    """Each candidate is set against the population, not against the other candidates."""
    questioned, found = searched(questioned, language), []
    for author in candidates:
        assessment = assessor.assess(Case(questioned, author.documents, "", (author.name,)))
        found.append(Ranked(author.name, assessment, run_checks(assessment, language)))

    def strength(one: Ranked) -> float:
        return one.assessment.comparison.unbounded if one.assessment.comparison else -float("inf")

    return sorted(found, key=strength, reverse=True)


def conclusion(ranking: Sequence[Ranked]) -> str:
    """It may quote the candidates' names."""
    supported = [one.name for one in ranking if one.assessment.outcome == "same"]
    open_ = sum(one.assessment.outcome == "inconclusive" for one in ranking)
    undecided = f" For {open_} of {len(ranking)}, the texts do not decide." * bool(open_)
    if not any(one.assessment.comparison for one in ranking):
        return "Cannot assess: no candidate could be compared."
    if not supported and open_:
        return f"No candidate gets support, which does not rule them all out.{undecided}"
    if not supported:
        return "None of them: the evidence speaks against each candidate."
    chance = (
        "The more candidates are tried, the more likely one gets support by chance, and the author "
        "may be none of them."
    )
    if len(supported) == 1:
        return f"One candidate gets support: {supported[0]}.{undecided} {chance}"
    return (
        f"{len(supported)} candidates get support, and {supported[0]} most. One author can be at "
        f"most one of them, so this kind of text may make strangers look alike. {chance}"
    )
