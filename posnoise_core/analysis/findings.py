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
from posnoise_core.methods.built_in import UNNAMED, Evidence, NamedKinds, explain
from posnoise_core.progress import Progress, silent

THE_KNOWN_WRITER = "The author of the known texts"


@dataclass(frozen=True, eq=False)
class Findings:
    verdict: Verdict
    verifier: Verifier
    further_candidates: Sequence[Author] = ()
    kinds: NamedKinds = UNNAMED

    @classmethod
    def of(
        cls,
        case: Case,
        verifier: Verifier,
        further_candidates: Sequence[Author] = (),
        progress: Progress = silent,
        kinds: NamedKinds = UNNAMED,
    ) -> "Findings":
        rivals = rivals_of(case, further_candidates)
        verdict = verifier.verify(case, progress, rivals=rivals, kinds=kinds)
        return cls(verdict, verifier, further_candidates, kinds)

    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self.verdict)

    @cached_property
    def evidence(self) -> Evidence | None:
        if not (one := self.verdict.comparison):
            return None
        prose, sides = self.verdict.prepared.prose, (one.questioned, one.known)
        return explain(
            one.model.scorer, one.score, one.calibrator.line, prose, sides, self.verdict.language
        )

    @cached_property
    def sensitivity(self) -> list[Variant]:
        comparison = self.verdict.comparison
        return list(variants(self.verdict.prepared.prose, comparison)) if comparison else []

    @property
    def own_candidates(self) -> list[Author]:
        """Those of the further candidates whose texts are the case's known ones."""
        rivals = rivals_of(self.verdict.case, self.further_candidates)
        return [one for one in self.further_candidates if one not in rivals]

    @cached_property
    def ranking(self) -> list[Ranked]:
        """Empty without further candidates. Includes the case's own, unless they are among them."""
        case, candidates = self.verdict.case, list(self.further_candidates)
        if candidates and not self.own_candidates:
            candidates.insert(0, Author(Writer(THE_KNOWN_WRITER), case.known))
        return rank(case.questioned, candidates, self.verifier, kinds=self.kinds)


def rivals_of(case: Case, candidates: Sequence[Author]) -> list[Author]:
    known = {document.text for document in case.known}
    return [author for author in candidates if known != {d.text for d in author.documents}]
