"""The built-in verdict on a case.

A case goes one way: documents, prose (`preparation`), masked tokens (`admission`, which may refuse
it), the method's score, and the calibrator's ratio. A population calibrates the model first.
"""

from collections.abc import Sequence
from functools import cached_property

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.preparation import Prepared, prepare, unprepared
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.analysis.verify.population_models import Calibrated, PopulationModels
from posnoise_core.analysis.verify.rivals import Rivals
from posnoise_core.analysis.verify.verdict import Comparison, Verdict
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.errors import CannotAssess, CannotAssessError, isolating
from posnoise_core.languages.detection import name_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.methods.contract import Lengths
from posnoise_core.progress import Progress, silent


class Verifier:
    """Keeps what it has masked and calibrated, for further cases."""

    def __init__(
        self, tagger: Tagger, population: Population | None = None, model: Model | None = None
    ) -> None:
        """Use `model` in place of the shipped one, and calibrate it on `population`."""
        self.language, self._admission = tagger.language, Admission(tagger)
        self._model = model or shipped_model(self.language)
        self._population = ProsePopulation.of(population, tagger.language) if population else None
        self._rivals = Rivals(self._admission)

    def verify(
        self,
        case: Case,
        progress: Progress = silent,
        *,
        calibrate: bool = True,
        rivals: Sequence[Author] = (),
    ) -> Verdict:
        """Return the verdict. Without `calibrate`, a population only marks stock passages.

        `rivals` are the other candidates. What they have in common does not count as likeness.
        """
        prepared, stock = (
            unprepared(case),
            self._population.stock if self._population else frozenset(),
        )
        try:
            with isolating(case.questioned.name):
                prepared = prepare(case, self.language, stock)
                comparison = self._compare(case, prepared, rivals, progress, calibrate=calibrate)
        except CannotAssessError as reason:
            return Verdict(case, prepared, self.language, CannotAssess(str(reason)))
        return Verdict(case, prepared, self.language, comparison)

    def _compare(
        self,
        case: Case,
        prepared: Prepared,
        rivals: Sequence[Author],
        progress: Progress,
        *,
        calibrate: bool,
    ) -> Comparison:
        profiles = BuiltIn.profiles(self._admission.case(prepared, BuiltIn.least_words))
        if (fitted_for := self._model.language_code) != self.language.code:
            raise CannotAssessError(
                f"The saved model is for {name_of(fitted_for)}, but the texts were read as "
                f"{self.language.name}."
            )
        model, notices = Calibrated(self._model)
        if self._population and calibrate:
            lengths = Lengths(len(profiles.questioned), len(profiles.known))
            model, notices = self._population_models.calibrate(prepared.prose, lengths, progress)
        model, rivals_used = self._rivals.adapt_background(model, rivals, case)
        score = model.method.compare(profiles)
        if score.circumstances and score.circumstances.novelty > model.calibrator.most_novelty:
            raise CannotAssessError(
                f"The known texts are unlike any {self.language.name} that the model was "
                "validated on, and strangers who write such texts would pass for one author. Add "
                "a population: texts of this kind by ten or more other authors."
            )
        sides = profiles.questioned.tokens, profiles.known.tokens
        return Comparison(model, *sides, score, model.calibrator.ratio(score), notices, rivals_used)

    @cached_property
    def _population_models(self) -> PopulationModels:
        assert self._population
        return PopulationModels(self._population, self._model, self._admission)
