"""Calibrate the built-in model on a user's population, read as a case's texts would be."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.to_population import WORDS_PER_AUTHOR, calibrate
from posnoise_core.calibration.trials import HALVED
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import MOST_AUTHORS
from posnoise_core.documents.document import Author
from posnoise_core.errors import CannotAssessError
from posnoise_core.intake.readers.extraction import counted
from posnoise_core.methods.contract import Lengths
from posnoise_core.progress import Progress, between, silent, tracked

_CALIBRATIONS_KEPT, _NAMES_LISTED = 16, 10
_BESIDE_A_SAVED_MODEL = (
    "The saved model gave the ratio, and was not calibrated again on the reference texts. To "
    "calibrate on those, remove the model."
)


class Calibrated(NamedTuple):
    model: Model
    notices: Sequence[str] = ()
    """What the user should know of how the population was used. They may quote names."""


class PopulationModels:
    """Keeps the authors that it has masked and the models that it has made, for further cases."""

    def __init__(self, population: ProsePopulation, base: Model, admission: Admission) -> None:
        self._population, self._base, self._language = population, base, admission.language
        shared_runs = population.runs_of_several(2)
        self._admitted = cache(lambda one: admission.author(one, WORDS_PER_AUTHOR, shared_runs))
        self._made: dict[tuple[object, ...], Calibrated] = {}

    def calibrate(
        self, case: Case | None = None, lengths: Lengths | None = None, progress: Progress = silent
    ) -> Calibrated:
        """Calibrate without the case's own authors. Raises CannotAssessError if that fails."""
        if self._base.population_size or not self._base.method.can_adapt:
            return Calibrated(self._base, [_BESIDE_A_SAVED_MODEL])
        authors = self._population.for_calibration(case)
        lengths = lengths and self._base.method.segment_pairs(lengths)[0].lengths.rounded(1.3)
        if not (calibrated := self._made.get(key := (lengths, *authors))):
            in_turn = tracked(authors, between(progress, 0, 0.7), "Masking the reference texts")
            tokens, notices = [self._admitted(a).tokens for a in in_turn], [*self._notices(authors)]
            try:
                model = calibrate(self._base, tokens, lengths, between(progress, 0.7, 1))
            except CannotAssessError as error:
                raise CannotAssessError(" ".join([str(error), *notices])) from error
            calibrated = Calibrated(model, [*notices, HALVED] if model.from_halves else notices)
            self._made = dict([*self._made.items(), (key, calibrated)][-_CALIBRATIONS_KEPT:])
        return calibrated

    def _notices(self, authors: Sequence[Author]) -> Iterator[str]:
        if foreign := [name for author in authors for name in self._admitted(author).left_out]:
            texts, language = counted(len(foreign), "reference text"), self._language.name
            yield f"Left out as not {language} prose: {texts} ({_some(foreign)})."
        if short := [a.name for a in authors if not self._admitted(a).tokens.is_long_enough]:
            number = counted(len(short), "author")
            yield f"Left out for too little prose: {number} ({_some(short)})."
        if (given := len(self._population.authors)) > len(authors) == MOST_AUTHORS:
            yield f"Of {given:,} reference authors, {MOST_AUTHORS} were drawn."


def _some(names: Sequence[str]) -> str:
    return "; ".join(names[:_NAMES_LISTED]) + ("; …" if len(names) > _NAMES_LISTED else "")
