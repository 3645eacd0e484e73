"""A published method with its verdict bands, and the lengths that these hold for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import Any

from posnoise_core.calibration.bands import Bands, fit_bands
from posnoise_core.methods.contract import Method, MethodClass, Score
from posnoise_core.methods.masked_case import Example, MaskedCase
from posnoise_core.methods.passage import Passage
from posnoise_core.progress import Progress

_MOST_PAIRS = 6
_IN_PARTS = (
    "The texts are longer than those that this method was fitted on, so it compared {} pairs of "
    "excerpts and took the mean."
)


@dataclass(frozen=True)
class Banded:
    method: Method[Any]
    bands: Bands
    usual_words: Sequence[float]
    """The median questioned and known length in training."""
    most_words: Sequence[float]

    def score(self, case: MaskedCase) -> Score:
        """Longer texts look more alike, which a method tied to length would take for authorship."""
        if not self.method.is_tied_to_length:
            return self.method.score(case)
        left, right = map(_parts, (case.questioned, case.known), self.usual_words, self.most_words)
        pairs = min(_MOST_PAIRS, max(len(left), len(right)))
        scores = [
            self.method.score(
                replace(
                    case,
                    questioned=left[pair * len(left) // pairs],
                    known_texts=(right[pair * len(right) // pairs],),
                )
            )
            for pair in range(pairs)
        ]
        if pairs == 1:
            return scores[0]
        mean = fmean(score.value for score in scores)
        typical = min(scores, key=lambda score: abs(score.value - mean))
        return Score(mean, typical.picture, _IN_PARTS.format(pairs))


def fit(method_class: MethodClass, examples: Sequence[Example], progress: Progress) -> Banded:
    method, scores = method_class.fit(examples, progress)
    questioned = [len(example.case.questioned.words) for example, _ in scores]
    known = [len(example.case.known.words) for example, _ in scores]
    return Banded(
        method,
        fit_bands(scores),
        (median(questioned), median(known)),
        (max(questioned), max(known)),
    )


def _parts(passage: Passage, usual: float, most: float) -> list[Passage]:
    length = len(passage.words)
    return passage.parts(math.ceil(length / usual) if length > most else 1)
