"""Did the author of the known texts write the questioned text?

A case goes one way: documents, prose (`preparation`), masked texts, the method's score, and then a
ratio, or for a published method without a population verdict bands. `admission` can refuse the
case, before the masking and after it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from posnoise_core.analysis import admission
from posnoise_core.analysis.preparation import Prepared, prepare
from posnoise_core.analysis.verify.population_ratio import PopulationRatios
from posnoise_core.analysis.verify.populations import Calibrated, PopulationCalibrations
from posnoise_core.analysis.verify.rivals import Rivals
from posnoise_core.analysis.verify.second_opinion import SecondOpinion
from posnoise_core.analysis.verify.verdict import Comparison, Verdict
from posnoise_core.calibration import banded, shipped
from posnoise_core.calibration.banded import Banded
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import QUESTIONED_WORDS
from posnoise_core.corpora.population import Population, ProsePopulation
from posnoise_core.corpora.population_trials import make_trials
from posnoise_core.documents.document import Author
from posnoise_core.errors import CannotAssess, CannotAssessError, MissingCorpusError
from posnoise_core.languages.detection import name_of
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.segments import Lengths, segment_pairs
from posnoise_core.methods.contract import MethodClass, Score
from posnoise_core.methods.masked_case import LeastWords, MaskedCase
from posnoise_core.methods.masker import Masker
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.tokens import Tokens
from posnoise_core.progress import Progress, between, silent

# Cases within this factor of each other in length share a population's calibration.
_LENGTH_STEP = 1.3
_NEAREST_SHIPPED = Masking("dv-sa")


class Verifier:
    """Keeps what it has masked, fitted and calibrated, for further cases and methods."""

    def __init__(
        self,
        tagger: Tagger,
        population: Population | None = None,
        model: Model | None = None,
        training: Corpus | None = None,
    ) -> None:
        """`model` takes the place of the shipped one. `training` is for the published methods."""
        self.language = tagger.language
        self._tagger, self._given_model, self._training = tagger, model, training
        self._population = ProsePopulation.of(population, self.language) if population else None
        self._tokens = lru_cache(maxsize=64)(lambda text: Tokens.read(tagger(text)))
        self._masker = lru_cache(maxsize=4)(partial(Masker, tagger=tagger))
        self._prepared_once = lru_cache(maxsize=1)(self.prepared)
        self._rivals = Rivals(tagger)
        self._fits: dict[tuple[MethodClass, Masking], tuple[Banded, str]] = {}
        self._ratios: dict[tuple[MethodClass, Masking], PopulationRatios] = {}
        self.second_opinion = lru_cache(maxsize=100)(self._second_opinion)

    def verify(
        self,
        case: Case,
        progress: Progress = silent,
        *,
        calibrate: bool = True,
        rivals: Sequence[Author] = (),
    ) -> Verdict:
        """With the built-in method. Without `calibrate`, a population only marks stock passages.

        `rivals` are the other candidates. What they have in common does not count as likeness.
        """
        prepared = self.prepared(case)
        try:
            profiles = BuiltIn.profiles(self.masked_or_refused(prepared, BuiltIn.least_words))
            if (fitted_for := self._model.language_code) != self.language.code:
                raise CannotAssessError(
                    f"The saved model is for {name_of(fitted_for)}, but the texts were read as "
                    f"{self.language.name}."
                )
            lengths = Lengths(len(profiles.questioned), len(profiles.known))
            model, notices = Calibrated(self._model)
            if self._population and calibrate:
                rounded = Lengths(*map(_rounded, segment_pairs(lengths)[0].lengths))
                model, notices = self._calibrations.calibrate(prepared.prose, rounded, progress)
        except CannotAssessError as reason:
            return Verdict(case, prepared, self.language, CannotAssess(str(reason)))
        model, joined = self._rivals.joining(model, rivals, case)
        score = model.method.compare(profiles)
        if score.circumstances and score.circumstances.novelty > model.calibrator.most_novelty:
            unlike = (
                f"The known texts are unlike any {self.language.name} that the model was "
                "validated on, and strangers who write such texts would pass for one author. Add "
                "a population: texts of this kind by ten or more other authors."
            )
            return Verdict(case, prepared, self.language, CannotAssess(unlike))
        sides = profiles.questioned.tokens, profiles.known.tokens
        comparison = Comparison(
            model, *sides, score, model.calibrator.ratio(score), notices, joined
        )
        return Verdict(case, prepared, self.language, comparison)

    def fit(self, method: MethodClass, masking: Masking, progress: Progress = silent) -> None:
        """Readies a published method for `second_opinion`. Raises InputError if it cannot run."""
        if (method, masking) not in self._fits:
            is_shipped = shipped.load(method, masking, self.language)
            can_learn = bool(self._training or is_shipped or self._lessons(method))
            has = {"has_training": can_learn, "has_population": bool(self._population)}
            shipped.check_needs(method, masking, self.language, **has)
            self._fits[method, masking] = self._fitted(method, masking, progress)

    def _second_opinion(self, case: Case, method: MethodClass, masking: Masking) -> SecondOpinion:
        """With a published method, on the same prose."""
        self.fit(method, masking)
        fit, basis = self._fits[method, masking]
        prepared = self._prepared_once(case)
        try:
            self.masked_or_refused(prepared, admission.LEAST_FOR_PUBLISHED)
            score = self._scored(prepared.prose, method, masking)
        except CannotAssessError as reason:
            return SecondOpinion(method, masking, fit.bands, basis, CannotAssess(str(reason)))
        return SecondOpinion(method, masking, fit.bands, basis, score)

    def with_ratio(
        self, case: Case, method: MethodClass, masking: Masking, progress: Progress = silent
    ) -> SecondOpinion:
        """The second opinion, calibrated on the population if there is one."""
        opinion = self.second_opinion(case, method, masking)
        if opinion.reason or not self._population:
            return opinion
        if (key := (method, masking)) not in self._ratios:
            self._ratios[key] = PopulationRatios(
                self._population, lambda one: self._scored(one, *key).value
            )
        try:
            ratio = self._ratios[key].ratio(self._prepared_once(case).prose, progress)
        except CannotAssessError as reason:
            return replace(opinion, why_no_ratio=str(reason))
        return replace(opinion, ratio=ratio)

    def _scored(self, prose: Case, method: MethodClass, masking: Masking) -> Score:
        fit, _ = self._fits[method, masking]
        return fit.score(self._masker(masking).case(prose, self._impostors(method)))

    def prepared(self, case: Case) -> Prepared:
        return prepare(
            case, self.language, self._population.stock if self._population else frozenset()
        )

    def masked_or_refused(self, prepared: Prepared, least: LeastWords) -> MaskedCase:
        """The prose under POSNoise. Raises CannotAssessError if no score would mean anything."""
        case = prepared.prose
        if reason := admission.refusal(prepared, least, self.language):
            raise CannotAssessError(reason)
        questioned, *known = (
            Passage.of_tokens(self._tokens(document.text).numbered(at))
            for at, document in enumerate(case.documents)
        )
        masked = MaskedCase(questioned, tuple(known))
        admission.check_prose(case.questioned.name, masked, self.language)
        return masked

    @property
    def _model(self) -> Model:
        return self._given_model or shipped_model(self.language)

    @cached_property
    def _calibrations(self) -> PopulationCalibrations:
        assert self._population
        return PopulationCalibrations(self._population, self._model, self._tagger)

    def _fitted(
        self, method: MethodClass, masking: Masking, progress: Progress
    ) -> tuple[Banded, str]:
        """The fitted method, and a phrase that names its training cases."""
        if self._training:
            examples = self._masker(masking).examples(
                self._training_prose, self._impostors(method), between(progress, 0, 0.3)
            )
            return banded.fit(method, examples, between(progress, 0.3, 1)), "your training cases"
        if fit := shipped.load(method, masking, self.language):
            return fit, "the training cases"
        # A method that learns nothing can borrow its bands.
        nearest = shipped.load(method, _NEAREST_SHIPPED, self.language)
        if nearest and not method.needs_training:
            return nearest, f"the training cases (masked by {_NEAREST_SHIPPED.label})"
        if lessons := self._lessons(method):
            examples = self._masker(masking).examples(lessons, self._impostors(method))
            return banded.fit(method, examples, progress), "your reference authors' cases"
        raise MissingCorpusError(f"{method.label} needs a training corpus for a verdict.", "train")

    def _lessons(self, method: MethodClass) -> Corpus | None:
        """For want of a shipped fit. A flexible learner would flatter its own calibration there."""
        return None if method.is_flexible else self._population_cases

    @cached_property
    def _population_cases(self) -> Corpus | None:
        authors = self._population.for_calibration() if self._population else ()
        try:
            return make_trials(authors, QUESTIONED_WORDS, 2 * QUESTIONED_WORDS).corpus
        except CannotAssessError:
            return None

    @cached_property
    def _training_prose(self) -> Corpus:
        assert self._training
        cases = [prepare(case, self.language).prose for case in self._training.cases]
        return admission.admissible(replace(self._training, cases=cases), self.language)

    def _impostors(self, method: MethodClass) -> Population | None:
        return self._population if method.needs_population else None


def _rounded(tokens: int) -> int:
    return round(_LENGTH_STEP ** round(math.log(tokens, _LENGTH_STEP)))
