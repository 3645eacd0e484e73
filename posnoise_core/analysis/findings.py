"""A verdict with its checks, evidence and ranking, each made when it is first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from posnoise_core.analysis.attribute.line_up import LineUp, rank
from posnoise_core.analysis.attribute.ranking import Ranking, summarised
from posnoise_core.analysis.markers.concordance import searchable
from posnoise_core.analysis.markers.forms import Prose
from posnoise_core.analysis.markers.of_verdicts import QUESTIONED, markers_of
from posnoise_core.analysis.markers.table import Markers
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
    def line_up(self) -> LineUp | None:
        """None without further candidates. Includes the case's own, unless they are among them."""
        if not (candidates := list(self.further_candidates)):
            return None
        if not self.own_candidates:
            candidates.insert(0, Author(Writer(THE_KNOWN_WRITER), self.verdict.case.known))
        return rank(self.verdict.case.questioned, candidates, self.verifier, kinds=self.kinds)

    @cached_property
    def ranking(self) -> Ranking | None:
        return summarised(self.line_up) if self.line_up else None

    @cached_property
    def searchable(self) -> list[Prose]:
        """The prose of both sides, of any rivals, and of the reference authors."""
        case, language = self.verdict.prepared.prose, self.verdict.language
        others = (
            *rivals_of(self.verdict.case, self.further_candidates),
            *self.verifier.reference_authors(case),
        )
        return [
            Prose(QUESTIONED, [case.questioned]),
            Prose("Known", case.known),
            *(searchable(author.name, author.documents, language) for author in others),
        ]

    @cached_property
    def markers(self) -> Markers | None:
        """The known side is the first writer, and any rivals follow in their order."""
        if not self.verdict.comparison:
            return None
        own = THE_KNOWN_WRITER, *(author.name for author in self.own_candidates)
        ranked = self.line_up.ranked if self.line_up else ()
        rivals = {one.name: one.verdict for one in ranked if one.name not in own}
        return markers_of({own[-1] if rivals else "Known": self.verdict, **rivals}, self.verifier)


def rivals_of(case: Case, candidates: Sequence[Author]) -> list[Author]:
    known = {document.text for document in case.known}
    return [author for author in candidates if known != {d.text for d in author.documents}]
