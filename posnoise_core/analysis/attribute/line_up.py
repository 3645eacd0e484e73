"""Several candidates against one questioned text. "None of them" is always a possible answer."""

from collections.abc import Sequence
from typing import NamedTuple

from posnoise_core.analysis.attribute.choice import Choice, choice_among
from posnoise_core.analysis.preparation import unprepared
from posnoise_core.analysis.text_checks import Check
from posnoise_core.analysis.verify.ratio_checks import run_checks
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.attribution import shipped_fit
from posnoise_core.calibration.calibrator import Ratio
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import CannotAssess
from posnoise_core.methods.built_in import UNNAMED, NamedKinds
from posnoise_core.progress import Progress, silent, tracked


class Ranked(NamedTuple):
    name: str
    verdict: Verdict
    """This candidate against writers in general."""
    checks: list[Check]
    remarks: Sequence[str] = ()
    """On the candidate's files."""
    against_rivals: Ratio | None = None

    @property
    def senders(self) -> list[str]:
        """Whose messages were taken as this candidate's."""
        return list(dict.fromkeys(w.label for d in self.verdict.case.known for w in d.writers))


class LineUp(NamedTuple):
    ranked: list[Ranked]
    """The best first, and those who cannot be assessed last."""
    choice: Choice | CannotAssess | None
    """None where fewer than two could be assessed."""
    verifier: Verifier

    @property
    def compared(self) -> list[Ranked]:
        return [one for one in self.ranked if one.verdict.comparison]


def rank(
    questioned: Document,
    candidates: Sequence[Author],
    verifier: Verifier,
    progress: Progress = silent,
    kinds: NamedKinds = UNNAMED,
) -> LineUp:
    """Return each candidate's case, and their ratio against the others, which sets the order."""
    questioned, ranked = searched(questioned, verifier.language), []
    for author in tracked(candidates, progress, "Comparing"):
        rivals = [other for other in candidates if other is not author]
        case = Case(questioned, author.documents, "", (author.name,))
        if author.documents:
            verdict = verifier.verify(case, rivals=rivals, kinds=kinds)
            ranked.append(Ranked(author.name, verdict, run_checks(verdict), author.remarks))
        else:
            reason = CannotAssess(" ".join(["There is no text of theirs.", *author.remarks]))
            verdict = Verdict(case, unprepared(case), verifier.language, reason)
            ranked.append(Ranked(author.name, verdict, []))
    choice, verdicts = None, {one.name: one.verdict for one in ranked if one.verdict.comparison}
    if len(verdicts) > 1:
        choice = choice_among(verdicts, verifier.general_scorer, shipped_fit(verifier.language))
    if isinstance(choice, Choice):
        ratios = dict(zip(verdicts, choice.ratios[0], strict=True))
        ranked = [one._replace(against_rivals=ratios.get(one.name)) for one in ranked]
    return LineUp(sorted(ranked, key=_strength, reverse=True), choice, verifier)


def _strength(one: Ranked) -> tuple[float, ...]:
    if one.against_rivals:
        return (one.against_rivals.unbounded,)
    ratio = one.verdict.comparison and one.verdict.comparison.ratio
    return (ratio.log10, ratio.unbounded) if ratio else ()
