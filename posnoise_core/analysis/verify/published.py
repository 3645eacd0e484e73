"""A published method's verdict on a case: by its bands, or with a population as a ratio."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from posnoise_core.analysis.admission import LEAST_FOR_PUBLISHED, Admission, admissible
from posnoise_core.analysis.preparation import prepare
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.analysis.verify.second_opinion import FittedOn, PopulationRatio, SecondOpinion
from posnoise_core.calibration import banded, published_fits
from posnoise_core.calibration.banded import Banded
from posnoise_core.calibration.calibrator import Calibrator, tempered
from posnoise_core.calibration.trials import HALVED, cases_of_one_length
from posnoise_core.corpora.case import Case, Corpus
from posnoise_core.corpora.pairing import QUESTIONED_WORDS, take_words
from posnoise_core.corpora.population import Population, shuffle_key
from posnoise_core.errors import CannotAssess, CannotAssessError, MissingCorpusError, isolating
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.contract import Lengths, MethodClass, Score
from posnoise_core.methods.masker import Masker
from posnoise_core.progress import Progress, between, silent, tracked

# Cases within this factor of each other in length share their trials.
_LENGTH_STEP = 1.25
_USELESS = "The method cannot tell the reference authors apart, so its score counts for nothing."
_USELESS_CLLR = 0.995  # it is written as 1.00


class PublishedVerifier:
    """Keeps what it has masked, fitted and calibrated, for further cases and methods."""

    def __init__(
        self, tagger: Tagger, population: Population | None = None, training: Corpus | None = None
    ) -> None:
        self._language, self._admission, self._training = (
            tagger.language,
            Admission(tagger),
            training,
        )
        self._population = ProsePopulation.of(population, tagger.language) if population else None
        stock = self._population.stock if self._population else frozenset()
        self._prepared = lru_cache(1)(partial(prepare, language=tagger.language, stock=stock))
        self._masker = lru_cache(4)(partial(Masker, tagger=tagger))
        self._fits: dict[tuple[MethodClass, Masking], tuple[Banded, FittedOn]] = {}
        self._calibrators: dict[object, Calibrator | None] = {}
        self.second_opinion = lru_cache(100)(self._second_opinion)

    def fit(self, method: MethodClass, masking: Masking, progress: Progress = silent) -> None:
        """Ready a method for `second_opinion`. Raises InputError if it cannot run."""
        if (method, masking) not in self._fits:
            is_shipped = published_fits.load(method, masking, self._language)
            can_learn = bool(self._training or is_shipped or self._fallback_training_corpus(method))
            has = {"has_training": can_learn, "has_population": bool(self._population)}
            published_fits.check_needs(method, masking, self._language, **has)
            self._fits[method, masking] = self._fitted(method, masking, progress)

    def with_ratio(
        self, case: Case, method: MethodClass, masking: Masking, progress: Progress = silent
    ) -> SecondOpinion:
        """Return the second opinion, calibrated on the population if there is one."""
        opinion = self.second_opinion(case, method, masking)
        if opinion.reason or not self._population:
            return opinion
        try:
            return replace(
                opinion, ratio=self._ratio(self._prepared(case).prose, method, masking, progress)
            )
        except CannotAssessError as reason:
            return replace(opinion, why_no_ratio=f"There is no ratio. {reason}")

    def _second_opinion(self, case: Case, method: MethodClass, masking: Masking) -> SecondOpinion:
        self.fit(method, masking)
        fit, fitted_on = self._fits[method, masking]
        try:
            with isolating(case.questioned.name):
                self._admission.case(prepared := self._prepared(case), LEAST_FOR_PUBLISHED)
                score = self._score(prepared.prose, method, masking)
        except CannotAssessError as reason:
            return SecondOpinion(method, masking, fit.bands, fitted_on, CannotAssess(str(reason)))
        return SecondOpinion(method, masking, fit.bands, fitted_on, score)

    def _ratio(
        self, prose: Case, method: MethodClass, masking: Masking, progress: Progress
    ) -> PopulationRatio:
        assert self._population
        wanted = Lengths(*prose.words).rounded(_LENGTH_STEP)
        trials, lengths, from_halves = cases_of_one_length(
            self._population.for_calibration(prose), wanted
        )
        if (key := (method, masking, *trials.cases)) not in self._calibrators:
            scored, candidates = [], []
            for at, trial in enumerate(tracked(trials.cases, progress, "Calibrating")):
                with suppress(CannotAssessError):
                    scored.append(
                        (self._score(trial, method, masking).value, trials.same_author[at])
                    )
                    candidates.append(at // 2)
            self._calibrators[key] = Calibrator.from_scores(scored, candidates)
        if not (calibrator := self._calibrators[key]):
            raise CannotAssessError("The method can assess too few cases of the reference authors.")
        if calibrator.validation.cllr >= _USELESS_CLLR:
            return PopulationRatio(0.0, calibrator, [_USELESS])
        # Longer texts look more alike, so the calibration holds only at the trials' lengths.
        is_longer = any(a > _LENGTH_STEP * b for a, b in zip(prose.words, lengths, strict=True))
        score = self._score(_cut(prose, lengths) if is_longer else prose, method, masking).value
        cut = (
            f"The ratio rests on the first {lengths.questioned:,} questioned and {lengths.known:,} "
            f"known words, since the reference authors have no more. These score {score:.2f}."
        )
        notices = [notice for notice, holds in ((cut, is_longer), (HALVED, from_halves)) if holds]
        return PopulationRatio(calibrator.ratio(tempered(score)).log10, calibrator, notices)

    def _score(self, prose: Case, method: MethodClass, masking: Masking) -> Score:
        fit, _ = self._fits[method, masking]
        return fit.score(self._masker(masking).case(prose, self._impostors(method)))

    def _fitted(
        self, method: MethodClass, masking: Masking, progress: Progress
    ) -> tuple[Banded, FittedOn]:
        def fit_on(corpus: Corpus) -> Banded:
            masker, impostors = self._masker(masking), self._impostors(method)
            examples = masker.examples(corpus, impostors, between(progress, 0, 0.3))
            return banded.fit(method, examples, between(progress, 0.3, 1))

        if self._training:
            return fit_on(self._training_prose), FittedOn.TRAINING
        if fit := published_fits.load(method, masking, self._language):
            return fit, FittedOn.SHIPPED
        # A method that learns nothing can borrow its bands.
        nearest = published_fits.load(method, Masking("dv-sa"), self._language)
        if nearest and not method.needs_training:
            return nearest, FittedOn.SHIPPED_AT_ANOTHER_K
        if corpus := self._fallback_training_corpus(method):
            return fit_on(corpus), FittedOn.POPULATION
        raise MissingCorpusError(f"{method.label} needs a training corpus for a verdict.", "train")

    def _fallback_training_corpus(self, method: MethodClass) -> Corpus | None:
        """Build training cases from the reference authors, unless the method could overfit them."""
        return None if method.is_flexible else self._population_cases

    @cached_property
    def _population_cases(self) -> Corpus | None:
        authors = self._population.for_calibration() if self._population else ()
        with suppress(CannotAssessError):
            return cases_of_one_length(
                authors, Lengths(QUESTIONED_WORDS, 2 * QUESTIONED_WORDS)
            ).corpus
        return None

    @cached_property
    def _training_prose(self) -> Corpus:
        assert self._training
        cases = [prepare(case, self._language).prose for case in self._training.cases]
        return admissible(replace(self._training, cases=cases), self._language)

    def _impostors(self, method: MethodClass) -> Population | None:
        return self._population if method.needs_population else None


def _cut(case: Case, lengths: Lengths) -> Case:
    (opening,) = take_words([case.questioned], lengths.questioned)
    known = take_words(sorted(case.known, key=shuffle_key), lengths.known)
    return replace(case, questioned=opening, known=tuple(known))
