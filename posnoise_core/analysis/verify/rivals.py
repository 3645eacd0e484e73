"""The other candidates join the population: what they share is the kind of text, not a writer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import read_author
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population, ProsePopulation, shuffle_key
from posnoise_core.documents.document import Author
from posnoise_core.documents.writer import Writer
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.masking.vocabulary import is_foreign
from posnoise_core.methods.built_in.background import POPULATION_KIND
from posnoise_core.methods.built_in.profile import Profile

# The mean of fewer is mostly their own habits. That of more hardly changes.
_LEAST, _MOST = 3, 30
_WORDS_EACH, _LEAST_TOKENS = 2500, 200


class Rivals:
    """Keeps what it has masked, since every candidate is the others' rival."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._profile = lru_cache(maxsize=4 * _MOST)(self._read)

    def joining(self, model: Model, rivals: Sequence[Author], case: Case) -> tuple[Model, int]:
        """With how many joined. One who has a text of the case does not."""
        method = model.method
        rivals = [rival for rival in rivals if rival.documents]
        if len(rivals) < _LEAST or not method.can_adapt:
            return model, 0
        drawn = sorted(rivals, key=lambda rival: min(map(shuffle_key, rival.documents)))[:_MOST]
        others = Population("", drawn).impostors(replace(case, authors=()))
        profiles = [profile for profile in map(self._profile, others) if profile]
        if len(profiles) < _LEAST:
            return model, 0
        counts = [profile.counts(method.background.vocabulary) for profile in profiles]
        background = method.background.with_kind(counts, POPULATION_KIND)
        return replace(model, method=replace(method, background=background)), len(profiles)

    def _read(self, rival: Author) -> Profile | None:
        language = self._tagger.language
        for author in ProsePopulation("", [rival], language).everyone:
            readable = (d for d in author.documents if not is_foreign(d.text[:5000], language))
            read = read_author(Author(Writer(""), tuple(readable)), self._tagger, _WORDS_EACH)
            if read.size >= _LEAST_TOKENS:
                return Profile(read.sample)
        return None
