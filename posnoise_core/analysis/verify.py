"""Take cases to assessments: prepare, check, calibrate if there is a population, compare."""

import math
from collections.abc import Sequence
from functools import lru_cache

from posnoise_core.analysis.admission import (
    LEAST_KNOWN_WORDS,
    LEAST_QUESTIONED_WORDS,
    check_prose,
    refusal,
)
from posnoise_core.analysis.preparation import Prepared, prepare
from posnoise_core.analysis.verdict import Assessment, Comparison, Turn
from posnoise_core.calibration import to_population
from posnoise_core.calibration.model import Model, built_in
from posnoise_core.calibration.trials import Writer, read_writer
from posnoise_core.corpora.case import Author, Case
from posnoise_core.corpora.population import ProseReference, Reference
from posnoise_core.errors import CannotAssessError
from posnoise_core.masking.tagger import Tagger
from posnoise_core.masking.vocabulary import is_foreign
from posnoise_core.methods.built_in import measures
from posnoise_core.methods.built_in.ngrams import Tokens
from posnoise_core.progress import Progress, between, silent, tracked

# Cases within this factor of each other in length share a calibration.
_LENGTH_STEP = 1.3


class Assessor:
    """Keeps what it has masked and calibrated, for further cases."""

    def __init__(
        self, tagger: Tagger, reference: Reference | None = None, model: Model | None = None
    ):
        self._tagger, self._model = tagger, model
        self._reference = ProseReference.of(reference, tagger.language) if reference else None
        self.language = tagger.language
        self._tokens = lru_cache(maxsize=64)(lambda text: Tokens.read(tagger(text)))
        self._writers: dict[Author, Writer] = {}
        self._calibrations: dict[tuple[object, ...], Model] = {}

    def assess(self, case: Case, progress: Progress = silent) -> Assessment:
        prepared = prepare(
            case, self.language, self._reference.stock if self._reference else frozenset()
        )
        try:
            questioned, known = self._admitted(prepared)
            parts = measures.turns(len(questioned), len(known), measures.MOST_TOKENS)
            model = self._model or built_in()
            if self._reference:
                lengths = [_rounded(part.stop - part.start) for part in parts[0]]
                authors = self._reference.population(prepared.case)
                model = self.calibrate(authors, (lengths[0], lengths[1]), progress)
        except CannotAssessError as reason:
            return Assessment(case, prepared, obstacle=str(reason))
        turns = []
        for left, right in parts:
            pair = measures.measure(questioned[left], known[right], model.background.vocabulary)
            turns.append(Turn(left, right, pair, measures.score(pair, model.background)))
        return Assessment(case, prepared, Comparison(model, questioned, known, turns))

    def calibrate(
        self,
        authors: Sequence[Author],
        tokens: tuple[int, int] | None = None,
        progress: Progress = silent,
    ) -> Model:
        if (key := (tokens, *authors)) not in self._calibrations:
            reading = tracked(authors, between(progress, 0, 0.7), "Masking the reference texts")
            writers = [writer for writer in map(self._writer, reading) if writer.texts]
            found = to_population.calibrate(
                self._model or built_in(), writers, tokens, between(progress, 0.7, 1)
            )
            self._calibrations = dict([*self._calibrations.items(), (key, found)][-16:])
        return self._calibrations[key]

    def _writer(self, author: Author) -> Writer:
        if author not in self._writers:
            english = tuple(
                d for d in author.documents if not is_foreign(d.text[:5000], self.language)
            )
            self._writers[author] = read_writer(
                Author(author.name, english, author.topic),
                self._tagger,
                to_population.WORDS_PER_AUTHOR,
            )
        return self._writers[author]

    def _admitted(self, prepared: Prepared) -> tuple[Tokens, Tokens]:
        case = prepared.case
        if reason := refusal(prepared, LEAST_QUESTIONED_WORDS, LEAST_KNOWN_WORDS, self.language):
            raise CannotAssessError(reason)
        texts = [self._tokens(d.text).numbered(at) for at, d in enumerate(case.documents)]
        # Sorted by their masked form, so that neither file order nor topic words can matter.
        sides = texts[0], Tokens.join(sorted(texts[1:], key=lambda tokens: tokens.text))
        check_prose(case.questioned.name, *sides)
        return sides


def _rounded(tokens: int) -> int:
    return round(_LENGTH_STEP ** round(math.log(tokens, _LENGTH_STEP)))
