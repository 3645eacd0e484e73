"""Rank candidates by a published method. Its scores give an order, and are no ratios."""

from collections.abc import Sequence
from typing import NamedTuple

from posnoise_core.analysis.admission import LEAST_FOR_PUBLISHED, Admission
from posnoise_core.analysis.preparation import prepare
from posnoise_core.analysis.verify.published import PublishedVerifier
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import CannotAssessError, isolating
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.masked_case import MaskedCase
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published import delta

CAUTION = (
    "The scores run from 0 (unlike) to 1 (alike), and are no ratios. Someone always comes first, "
    "also when the author is none of them."
)
_NO_TEXT = "There is no text of theirs."
_WORDS_OF_A_SAMPLE = 1000


class Placed(NamedTuple):
    name: str
    score: float
    verdict: str = "inconclusive"
    wording: str = "Cannot assess"
    reason: str | None = None


class PublishedRanker:
    """Without reference texts, the candidates are the other writers that a method may need."""

    def __init__(
        self,
        candidates: Sequence[Author],
        tagger: Tagger,
        population: Population | None = None,
        training: Corpus | None = None,
    ) -> None:
        self._candidates, self._tagger = candidates, tagger
        with_texts = [author for author in candidates if author.documents]
        others = population or Population("The candidates", with_texts)
        self._verifier = PublishedVerifier(tagger, others, training)

    def rank(self, questioned: Document, method: MethodClass, masking: Masking) -> list[Placed]:
        """Return the candidates, the best first. Raises InputError if the method cannot run."""
        cases = {
            a.name: Case(questioned, a.documents, "", (a.name,))
            for a in self._candidates
            if a.documents
        }
        if method is delta.Delta:
            placed = self._by_delta(cases, masking)
        else:
            opinions = {
                n: self._verifier.second_opinion(c, method, masking) for n, c in cases.items()
            }
            placed = [
                Placed(n, o.score.value, o.outcome, o.wording, o.reason)
                for n, o in opinions.items()
            ]
        placed += [
            Placed(a.name, 0.5, reason=_NO_TEXT) for a in self._candidates if not a.documents
        ]
        return sorted(placed, key=lambda one: (bool(one.reason), -one.score))

    def _by_delta(self, cases: dict[str, Case], masking: Masking) -> list[Placed]:
        """Rank as scholars do: the z-scores come from the candidates' texts, and no verdict."""
        admission, masker = Admission(self._tagger), Masker(masking, self._tagger)
        masked, refused = dict[str, MaskedCase](), []
        for name, case in cases.items():
            try:
                with isolating(case.questioned.name):
                    admission.case(
                        prepared := prepare(case, self._tagger.language), LEAST_FOR_PUBLISHED
                    )
                    masked[name] = masker.case(prepared.prose, None)
            except CannotAssessError as reason:
                refused.append(Placed(name, 0.5, reason=str(reason)))
        if not masked:
            return refused
        profile, placed = delta.Delta.profile, []
        questioned = min((one.questioned for one in masked.values()), key=lambda one: len(one.text))
        basis = [profile(part) for one in masked.values() for part in _samples(one.known)]
        writers = [profile(one.known) for one in masked.values()]
        for name, cosine in zip(
            masked, delta.cosines(profile(questioned), writers, basis), strict=True
        ):
            placed.append(
                Placed(name, (1 + cosine) / 2, wording=f"Cosine distance {1 - cosine:.2f}")
            )
        return placed + refused


def _samples(known: Passage) -> list[Passage]:
    """Cut a writer's texts in two or more, so that the spreads hold the writer's own variation."""
    return known.parts(max(2, round(len(known.text.split()) / _WORDS_OF_A_SAMPLE)))
