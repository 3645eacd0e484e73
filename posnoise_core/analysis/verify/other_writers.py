"""Other writers of a case's kind: reference authors and rival candidates, read as a case is.

What the two sides share with them is the kind of text, and no likeness. Enough reference authors
also calibrate the ratio.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.to_population import WORDS_PER_AUTHOR, Calibrated, calibrate
from posnoise_core.calibration.trials import HALVED, LEAST_AUTHORS, LEAST_LENGTHS, TooFewTrialsError
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import MOST_AUTHORS, Population, shuffle_key
from posnoise_core.documents.document import Author
from posnoise_core.errors import CannotAssessError, TextError
from posnoise_core.methods.built_in import MOST_OTHERS, MOST_TOKENS, Profile
from posnoise_core.methods.contract import Lengths
from posnoise_core.plurals import counted
from posnoise_core.progress import Progress, between, silent, tracked

_CALIBRATIONS_KEPT, _NAMES_LISTED, _WORDS_PER_RIVAL = 16, 10, 2500


class Reference(NamedTuple):
    """What a population gives one case."""

    model: Model
    """Calibrated on it, if it has enough authors with two texts."""
    profiles: Sequence[Profile] = ()
    notices: Sequence[str] = ()
    """What the user should know of how it was used. They may quote names."""
    savable: Model | None = None
    """The calibrated model in a form that needs none of the texts."""


class OtherWriters:
    """Keeps the authors that it has masked and the models that it has made, for further cases."""

    def __init__(self, population: ProsePopulation, base: Model, admission: Admission) -> None:
        self._population, self._base, self._admission = population, base, admission
        shared_runs = population.runs_of_several(2)
        self._admitted = cache(lambda one: admission.author(one, WORDS_PER_AUTHOR, shared_runs))
        self._sample = cache(lambda one: Profile(self._admitted(one).tokens.sample))
        self._rival = lru_cache(4 * MOST_OTHERS)(self._read_rival)
        self._calibrated = lru_cache(_CALIBRATIONS_KEPT)(self._calibrate)

    def rivals(self, candidates: Sequence[Author], case: Case) -> list[Profile]:
        """Return a sample of each other candidate who has enough prose of their own."""
        drawn = sorted(
            (one for one in candidates if one.documents),
            key=lambda one: min(map(shuffle_key, one.documents)),
        )
        others = drawn and Population("", drawn[:MOST_OTHERS]).impostors(replace(case, authors=()))
        return list(filter(None, map(self._rival, others)))

    def reference(self, case: Case, lengths: Lengths, progress: Progress = silent) -> Reference:
        """Return what the authors outside the case give it. A useless calibration is refused."""
        authors = self._masked(case, progress)
        usable = [one for one in authors if self._is_usable(one)]
        found = Reference(self._base, list(map(self._sample, usable)), [*self._notices(authors)])
        if not authors:
            return found._replace(
                notices=["No reference text is prose by a writer outside this case."]
            )
        if sum(len(self._admitted(one).tokens.texts) > 1 for one in usable) >= LEAST_AUTHORS:
            with suppress(TooFewTrialsError):
                at_most = Lengths(*map(min, lengths, MOST_TOKENS))
                model, savable = self._calibrated(tuple(authors), at_most.rounded(1.3))
                return found._replace(model=model, savable=savable)
        return found

    def savable(self, progress: Progress = silent) -> tuple[Model, list[str]]:
        """Return a model for cases of any length, with notices. Raises CannotAssessError."""
        authors = self._masked(None, progress)
        model = self._calibrate(authors, None).savable
        return model, [*self._notices(authors), *([HALVED] if model.from_halves else [])]

    def _masked(self, case: Case | None, progress: Progress) -> list[Author]:
        authors = self._population.for_calibration(case)
        for author in tracked(authors, between(progress, 0, 0.8), "Masking the reference texts"):
            self._admitted(author)
        return authors

    def _calibrate(self, authors: Sequence[Author], lengths: Lengths | None) -> Calibrated:
        try:
            return calibrate(self._base, [self._admitted(one).tokens for one in authors], lengths)
        except CannotAssessError as error:
            raise type(error)(" ".join([str(error), *self._notices(authors)])) from error

    def _is_usable(self, author: Author) -> bool:
        return self._admitted(author).tokens.size >= LEAST_LENGTHS.questioned

    def _read_rival(self, rival: Author) -> Profile | None:
        with suppress(TextError):  # it is reported in that candidate's own case
            for author in ProsePopulation("", [rival], self._admission.language).prepared([rival]):
                tokens = self._admission.author(author, _WORDS_PER_RIVAL).tokens
                if tokens.size >= LEAST_LENGTHS.questioned:
                    return Profile(tokens.sample)
        return None

    def _notices(self, authors: Sequence[Author]) -> Iterator[str]:
        if foreign := [name for author in authors for name in self._admitted(author).left_out]:
            texts, language = counted(len(foreign), "reference text"), self._admission.language
            yield f"Left out as not {language.name} prose: {texts} ({_some(foreign)})."
        if short := [author.name for author in authors if not self._is_usable(author)]:
            number = counted(len(short), "author")
            yield f"Left out for too little prose: {number} ({_some(short)})."
        if (given := len(self._population.authors)) > len(authors) == MOST_AUTHORS:
            yield f"Of {given:,} reference authors, {MOST_AUTHORS} were drawn."


def _some(names: Sequence[str]) -> str:
    return "; ".join(names[:_NAMES_LISTED]) + ("; …" if len(names) > _NAMES_LISTED else "")
