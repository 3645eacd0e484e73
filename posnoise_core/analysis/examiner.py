"""Run the published methods on cases: check, mask, score."""

from dataclasses import replace
from functools import cached_property, lru_cache, partial

from posnoise_core.analysis.admission import admissible, check_prose, refusal
from posnoise_core.analysis.preparation import prepare
from posnoise_core.analysis.second_opinion import Verdict
from posnoise_core.calibration import banded, shipped
from posnoise_core.calibration.banded import Fitted
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.population import ProseReference, Reference
from posnoise_core.errors import CannotAssessError
from posnoise_core.evaluation.planning import check_needs
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagger import Tagger
from posnoise_core.methods.built_in.ngrams import Tokens
from posnoise_core.methods.coav import MIN_KNOWN_WORDS, MIN_QUESTIONED_WORDS
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.registry import Method
from posnoise_core.progress import Progress, between, silent

_NEAREST_SHIPPED = Masking("dv-sa")


class Examiner:
    """Keeps what it has masked and fitted, for further cases and methods."""

    def __init__(
        self, tagger: Tagger, reference: Reference | None = None, training: Corpus | None = None
    ) -> None:
        self._tagger, self._training = tagger, training
        self._reference = ProseReference.of(reference, tagger.language) if reference else None
        self.language = tagger.language
        self._masker = lru_cache(maxsize=4)(partial(Masker, tagger=tagger))
        self._admitted = lru_cache(maxsize=1)(self._admit)
        self.verdict = lru_cache(maxsize=100)(self._verdict)
        self._fits: dict[tuple[Method, Masking], tuple[Fitted, str]] = {}

    def prepare(self, method: Method, masking: Masking, progress: Progress = silent) -> None:
        """Fits the method if need be. Raises MissingCorpusError if it cannot run."""
        if (method, masking) not in self._fits:
            check_needs(method, masking, bool(self._training), bool(self._reference))
            self._fits[method, masking] = self._fit(method, masking, progress)

    def _verdict(self, case: Case, method: Method, masking: Masking) -> Verdict:
        self.prepare(method, masking)
        fit, basis = self._fits[method, masking]
        blank = Verdict(method, masking, fit.bands, basis)
        prose, reason = self._admitted(case)
        if reason:
            return replace(blank, obstacle=reason)
        try:
            score = fit.score(self._masker(masking).case(prose, self._reference_for(method)))
        except CannotAssessError as error:
            return replace(blank, obstacle=str(error))
        return replace(blank, score=score.value, picture=score.picture, note=score.note)

    def _admit(self, case: Case) -> tuple[Case, str | None]:
        """The prose that the built-in ratio reads, and why it cannot be assessed."""
        prepared = prepare(
            case, self.language, self._reference.stock if self._reference else frozenset()
        )
        prose = prepared.case
        if reason := refusal(prepared, MIN_QUESTIONED_WORDS, MIN_KNOWN_WORDS, self.language):
            return prose, reason
        questioned, *known = (Tokens.read(self._tagger(d.text)) for d in prose.documents)
        try:
            check_prose(prose.questioned.name, questioned, Tokens.join(known))
        except CannotAssessError as error:
            return prose, str(error)
        return prose, None

    @cached_property
    def _training_prose(self) -> Corpus:
        assert self._training
        cases = [prepare(case, self.language).case for case in self._training.cases]
        return admissible(replace(self._training, cases=cases), self.language)

    def _fit(self, method: Method, masking: Masking, progress: Progress) -> tuple[Fitted, str]:
        if self._training:
            examples = self._masker(masking).examples(
                self._training_prose, self._reference_for(method), between(progress, 0, 0.3)
            )
            return banded.fit(method, examples, between(progress, 0.3, 1)), "your training cases"
        if found := shipped.load(method, masking):
            return found, "the training cases"
        # The method itself learns nothing; only its bands are borrowed.
        found = shipped.load(method, _NEAREST_SHIPPED)
        assert found
        return found, f"the training cases (masked by {_NEAREST_SHIPPED.label})"

    def _reference_for(self, method: Method) -> Reference | None:
        return self._reference if method.needs_reference else None
