"""Calibrate the built-in model on a user's population, read as a case's texts would be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from posnoise_core.calibration import to_population
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import AuthorTokens, read_author
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import MOST_AUTHORS, ProsePopulation
from posnoise_core.documents.document import Author
from posnoise_core.errors import CannotAssessError
from posnoise_core.intake.readers.extraction import counted
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.masking.vocabulary import is_foreign
from posnoise_core.methods.built_in.segments import Lengths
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


class _ReadAuthor(NamedTuple):
    tokens: AuthorTokens
    foreign_texts: list[str]


class PopulationCalibrations:
    """Keeps the authors that it has masked and the models that it has made, for further cases."""

    def __init__(self, population: ProsePopulation, base: Model, tagger: Tagger) -> None:
        self._population, self._base, self._tagger = population, base, tagger
        self._read: dict[Author, _ReadAuthor] = {}
        self._made: dict[tuple[object, ...], Calibrated] = {}

    def calibrate(
        self, case: Case | None = None, lengths: Lengths | None = None, progress: Progress = silent
    ) -> Calibrated:
        """Without the case's own authors. Raises CannotAssessError if the result would mislead."""
        if self._base.population_size or not self._base.method.can_adapt:
            return Calibrated(self._base, [_BESIDE_A_SAVED_MODEL])
        authors = self._population.for_calibration(case)
        if not (calibrated := self._made.get(key := (lengths, *authors))):
            for author in tracked(
                authors, between(progress, 0, 0.7), "Masking the reference texts"
            ):
                if author not in self._read:
                    self._read[author] = self._read_author(author)
            tokens, notices = [self._read[a].tokens for a in authors], list(self._notices(authors))
            try:
                model = to_population.calibrate(
                    self._base, tokens, lengths, between(progress, 0.7, 1)
                )
            except CannotAssessError as error:
                raise CannotAssessError(" ".join([str(error), *notices])) from error
            calibrated = Calibrated(model, notices + [to_population.HALVED] * model.from_halves)
            self._made = dict([*self._made.items(), (key, calibrated)][-_CALIBRATIONS_KEPT:])
        return calibrated

    def _read_author(self, author: Author) -> _ReadAuthor:
        language = self._tagger.language
        foreign = [d for d in author.documents if is_foreign(d.text[:5000], language)]
        readable = replace(author, documents=tuple(d for d in author.documents if d not in foreign))
        most_words, shared = to_population.WORDS_PER_AUTHOR, self._population.shared_runs
        tokens = read_author(readable, self._tagger, most_words, shared)
        return _ReadAuthor(tokens, [document.name for document in foreign])

    def _notices(self, authors: Sequence[Author]) -> Iterator[str]:
        if foreign := [name for author in authors for name in self._read[author].foreign_texts]:
            texts, language = counted(len(foreign), "reference text"), self._tagger.language.name
            yield f"Left out as not {language} prose: {texts} ({_some(foreign)})."
        if short := [
            a.name for a in authors if not to_population.is_long_enough(self._read[a].tokens)
        ]:
            number = counted(len(short), "author")
            yield f"Left out for too little prose: {number} ({_some(short)})."
        if (given := len(self._population.authors)) > len(authors) == MOST_AUTHORS:
            yield f"Of {given:,} reference authors, {MOST_AUTHORS} were drawn."


def _some(names: Sequence[str]) -> str:
    return "; ".join(names[:_NAMES_LISTED]) + "; …" * (len(names) > _NAMES_LISTED)
