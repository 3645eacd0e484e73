"""The other candidates join the population: what they share is the kind of text, not a writer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from posnoise_core.analysis.admission import Admission
from posnoise_core.analysis.prose_population import ProsePopulation
from posnoise_core.calibration.model import Model
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population, shuffle_key
from posnoise_core.documents.document import Author
from posnoise_core.methods.built_in import Profile

# The mean of fewer is mostly their own habits. That of more hardly changes.
_LEAST, _MOST = 3, 30
_WORDS_EACH, _LEAST_TOKENS = 2500, 200


class Rivals:
    """Keeps what it has masked, since every candidate is the others' rival."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._profile = lru_cache(maxsize=4 * _MOST)(self._read)

    def adapt_background(
        self, model: Model, rivals: Sequence[Author], case: Case
    ) -> tuple[Model, int]:
        """Return the model adapted to the other candidates, and how many were used."""
        method = model.method
        rivals = [rival for rival in rivals if rival.documents]
        if len(rivals) < _LEAST or not method.can_adapt:
            return model, 0
        drawn = sorted(rivals, key=lambda rival: min(map(shuffle_key, rival.documents)))[:_MOST]
        others = Population("", drawn).impostors(replace(case, authors=()))
        profiles = [profile for profile in map(self._profile, others) if profile]
        if len(profiles) < _LEAST:
            return model, 0
        return replace(model, method=method.beside(profiles)), len(profiles)

    def _read(self, rival: Author) -> Profile | None:
        for author in ProsePopulation("", [rival], self._admission.language).prepared([rival]):
            tokens = self._admission.author(author, _WORDS_EACH).tokens
            if tokens.size >= _LEAST_TOKENS:
                return Profile(tokens.sample)
        return None
