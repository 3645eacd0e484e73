"""A verdict with its checks, evidence and ranking, each made when it is first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from posnoise_core.analysis.check import Check
from posnoise_core.analysis.checks import run_checks
from posnoise_core.analysis.evidence import Evidence, explain
from posnoise_core.analysis.rank import Ranked, rank
from posnoise_core.analysis.verdict import Verdict
from posnoise_core.analysis.verify import Verifier
from posnoise_core.corpora.case import Author


@dataclass(frozen=True, eq=False)
class Findings:
    verdict: Verdict
    verifier: Verifier
    further_candidates: Sequence[Author] = ()

    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self.verdict)

    @cached_property
    def evidence(self) -> Evidence | None:
        comparison = self.verdict.comparison
        return (
            explain(self.verdict.prepared.prose, comparison, self.verdict.language)
            if comparison
            else None
        )

    @cached_property
    def ranking(self) -> list[Ranked]:
        """Empty without further candidates. Includes the case's own, unless they are among them."""
        case, candidates = self.verdict.case, list(self.further_candidates)
        known = {document.text for document in case.known}
        if candidates and all(known != {d.text for d in a.documents} for a in candidates):
            candidates.insert(0, Author("The author of the known texts", case.known))
        return rank(case.questioned, candidates, self.verifier)
