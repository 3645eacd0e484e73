"""The built-in verdict on a case.

A case goes one way: documents, prose (`preparation`), masked tokens (`admission`, which may refuse
it), the scorer's odds beside any other writers, and the calibrator's ratio.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.preparation import Prepared, prepare, unprepared
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.analysis.verify.comparison import Comparison
from posnoise_core.analysis.verify.other_writers import OtherWriters, Reference
from posnoise_core.analysis.verify.verdict import ADD_OTHERS, Verdict
from posnoise_core.calibration import scale
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author
from posnoise_core.errors import CannotAssess, CannotAssessError, isolating
from posnoise_core.languages.detection import name_of
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import UNNAMED, BuiltIn, NamedKinds, Profile, Scorer
from posnoise_core.methods.contract import TWO_KINDS
from posnoise_core.progress import Progress, silent

_BESIDE_A_SAVED_MODEL = (
    "The saved model gave the ratio, and the reference texts were not compared. To use those, "
    "remove the model."
)
_NOT_ACROSS_KINDS = (
    "The reference texts were not compared: they cannot show how one writer changes between two "
    "kinds of text. If both sides are of one kind, name it."
)


class Verifier:
    """Keeps what it has masked and calibrated, for further cases."""

    def __init__(
        self, tagger: Tagger, population: Population | None = None, model: Model | None = None
    ) -> None:
        """Use `model` in place of the shipped one, and `population` as the other writers."""
        self.language, self._admission = tagger.language, Admission(tagger)
        self._model = model or shipped_model(self.language)
        self._population = ProsePopulation.of(population or Population("", []), tagger.language)

    def verify(
        self,
        case: Case,
        progress: Progress = silent,
        *,
        use_population: bool = True,
        rivals: Sequence[Author] = (),
        kinds: NamedKinds = UNNAMED,
    ) -> Verdict:
        """Return the verdict. Without `use_population`, the population only marks stock passages.

        `rivals` are the other candidates. What they have in common does not count as likeness.
        """
        prepared = unprepared(case)
        try:
            with isolating(case.questioned.name):
                prepared = prepare(case, self.language, self._population.stock)
                profiles = BuiltIn.profiles(self._admission.case(prepared, BuiltIn.least_words))
                alone = self._alone(profiles.questioned, profiles.known, kinds)
                reference = self._reference(prepared, alone, progress) if use_population else None
                comparison = replace(
                    alone,
                    reference=reference or alone.reference,
                    rival_profiles=self._others.rivals(rivals, case),
                )
                _refuse_beyond_validation(comparison)
        except CannotAssessError as reason:
            return Verdict(case, prepared, self.language, CannotAssess(str(reason)))
        return Verdict(case, prepared, self.language, comparison)

    @property
    def general_scorer(self) -> Scorer:
        """The scorer that is not bound to a saved population."""
        return (shipped_model(self.language) if self._model.population_size else self._model).scorer

    def reference_authors(self, case: Case) -> list[Author]:
        """Return the prose of the population's authors who are outside the case."""
        return self._population.impostors(case) if self._population.authors else []

    def _alone(self, questioned: Profile, known: Profile, kinds: NamedKinds) -> Comparison:
        if (fitted_for := self._model.language_code) != self.language.code:
            raise CannotAssessError(
                f"The saved model is for {name_of(fitted_for)}, but the texts were read as "
                f"{self.language.name}."
            )
        return Comparison(Reference(self._model), (questioned, known), kinds)

    def _reference(self, prepared: Prepared, alone: Comparison, progress: Progress) -> Reference:
        if not self._population.authors:
            return alone.reference
        if self._model.population_size:
            return Reference(self._model, notices=[_BESIDE_A_SAVED_MODEL])
        if alone.is_across_kinds:
            return Reference(self._model, notices=[_NOT_ACROSS_KINDS])
        return self._others.reference(prepared.prose, alone.lengths, progress)

    @cached_property
    def _others(self) -> OtherWriters:
        return OtherWriters(self._population, self._model, self._admission)


def _refuse_beyond_validation(comparison: Comparison) -> None:
    if comparison.is_across_kinds and TWO_KINDS not in comparison.calibrator.validation.strata:
        raise CannotAssessError(
            "The two sides were taken for different kinds of text, and in this language the model "
            "is not validated across kinds. Add known texts of the questioned text's kind. If both "
            "sides are of one kind, name it."
        )
    if not scale.step(comparison.ratio.bounds).any():
        raise CannotAssessError(
            "In validation cases like this one, no ratio told one author from two. Add longer "
            f"texts, and known texts of the questioned text's kind. {ADD_OTHERS}"
        )
