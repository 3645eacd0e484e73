"""A verifier ready for casework: with its verdict bands, and the lengths that these hold for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

from posnoise_core.calibration.bands import Bands, fit_bands
from posnoise_core.methods.contract import Example, MaskedCase, Score, Verifier
from posnoise_core.methods.passage import Passage
from posnoise_core.progress import Progress

_MOST_TURNS = 6
_IN_PARTS = (
    "The texts are longer than those that this method was fitted on, so it compared {} pairs of "
    "excerpts and took the mean."
)


@dataclass(frozen=True)
class Fitted:
    verifier: Verifier
    bands: Bands
    usual_words: Sequence[float]
    """The median questioned and known length in training."""
    most_words: Sequence[float]

    def score(self, case: MaskedCase) -> Score:
        """Longer texts look more alike, which a method tied to length would take for authorship."""
        if not self.verifier.is_tied_to_length:
            return self.verifier.score(case)
        left, right = map(_parts, (case.questioned, case.known), self.usual_words, self.most_words)
        turns = min(_MOST_TURNS, max(len(left), len(right)))
        scores = [
            self.verifier.score(
                replace(
                    case,
                    questioned=left[turn * len(left) // turns],
                    known_texts=(right[turn * len(right) // turns],),
                )
            )
            for turn in range(turns)
        ]
        if turns == 1:
            return scores[0]
        mean = fmean(score.value for score in scores)
        typical = min(scores, key=lambda score: abs(score.value - mean))
        return Score(mean, typical.picture, _IN_PARTS.format(turns))


def fit(method: type[Verifier], examples: Sequence[Example], progress: Progress) -> Fitted:
    verifier, scores = method.fit(examples, progress)
    questioned = [len(example.case.questioned.words) for example, _ in scores]
    known = [len(example.case.known.words) for example, _ in scores]
    return Fitted(
        verifier,
        fit_bands(scores),
        (median(questioned), median(known)),
        (max(questioned), max(known)),
    )


def _parts(passage: Passage, usual: float, most: float) -> list[Passage]:
    length = len(passage.words)
    return passage.parts(math.ceil(length / usual) if length > most else 1)
