"""A verdict with its checks, evidence and ranking, each made when it is first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from posnoise_core.analysis.attribute.ranking import Ranked, rank
from posnoise_core.analysis.text_checks import Check
from posnoise_core.analysis.verify.ratio_checks import run_checks
from posnoise_core.analysis.verify.sensitivity import Variant, variants
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Author
from posnoise_core.documents.writer import Writer
from posnoise_core.methods.built_in import Evidence, explain
from posnoise_core.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Findings:
    verdict: Verdict
    verifier: Verifier
    further_candidates: Sequence[Author] = ()

    @classmethod
    def of(
        cls,
        case: Case,
        verifier: Verifier,
        further_candidates: Sequence[Author] = (),
        progress: Progress = silent,
    ) -> "Findings":
        verdict = verifier.verify(case, progress, rivals=rivals_of(case, further_candidates))
        return cls(verdict, verifier, further_candidates)

    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self.verdict)

    @cached_property
    def evidence(self) -> Evidence | None:
        if not (one := self.verdict.comparison):
            return None
        method, line, prose = (
            one.model.method,
            one.model.calibrator.line,
            self.verdict.prepared.prose,
        )
        return explain(
            method, one.score, line, prose, (one.questioned, one.known), self.verdict.language
        )

    @cached_property
    def sensitivity(self) -> list[Variant]:
        comparison = self.verdict.comparison
        return list(variants(self.verdict.prepared.prose, comparison)) if comparison else []

    @cached_property
    def ranking(self) -> list[Ranked]:
        """Empty without further candidates. Includes the case's own, unless they are among them."""
        case, candidates = self.verdict.case, list(self.further_candidates)
        if candidates and len(rivals_of(case, candidates)) == len(candidates):
            candidates.insert(0, Author(Writer("The author of the known texts"), case.known))
        return rank(case.questioned, candidates, self.verifier)


def rivals_of(case: Case, candidates: Sequence[Author]) -> list[Author]:
    known = {document.text for document in case.known}
    return [author for author in candidates if known != {d.text for d in author.documents}]
