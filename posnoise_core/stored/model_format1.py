"""The scoring of model format 1, so that such a model keeps giving its ratio. Never change it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import Arrays, Shapes, check_shapes
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.built_in.kinds import UNNAMED, NamedKinds
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.built_in.scorer import CaseScore, Scorer
from posnoise_core.methods.contract import Circumstances, Lengths
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published.compression import cbc

_MOST_TOKENS, _MOST_SEGMENT_PAIRS = Lengths(1100, 2600), 12
_NOVELTY_RAMP, _DISCOUNT_RAMP = (0.03, 0.09), (0.06, 0.12)
_COMPRESSION = "One side helps to predict the other (compression)"
_SHAPES: Shapes = {
    **dict.fromkeys(("vocabulary", "mean", "variance", "rates", "telling"), ("ngrams",)),
    **dict.fromkeys(("log10_lrs", "same_author"), ("cases",)),
    **dict.fromkeys(("cap", "discount"), ()),
    "kinds": ("kinds", "ngrams"),
    "tokens": ("cases", 2),
    "strangers": (6, 5),
    "weights": (2, 7),
}


def from_arrays(arrays: Arrays) -> Model:
    """Build the model. Its weights have taken in its line; of its authors, it has the number."""
    check_shapes(arrays, _SHAPES)
    cases, (questioned, known) = len(arrays["log10_lrs"]), arrays["tokens"].T
    candidates = np.arange(cases) // 2 % int(arrays["writers"])
    validation = Validation(
        arrays["log10_lrs"], arrays["same_author"], questioned, known, np.zeros(cases), candidates
    )
    calibrator = Calibrator(Line(), validation, has_one_pair_of_bounds=True)
    return Model(
        Format1(arrays), calibrator, int(arrays["population"]), bool(arrays["from_halves"])
    )


class Format1(Scorer):
    """Scores single cases only, and takes no other writers.

    Of its arrays, `telling` has the author weights, and `kinds` the genre directions.

    `strangers` has a quadratic in the log lengths for each measure. `weights` has a row for
    familiar and one for novel kinds of text, and a column for each term.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @property
    def usual_rates(self) -> tuple[Keys, Numbers]:
        return self.arrays["vocabulary"], self.arrays["rates"]

    def score_case(
        self,
        questioned: Profile,
        known: Profile,
        others: Sequence[Profile] = (),
        named: NamedKinds = UNNAMED,
    ) -> CaseScore:
        sizes = len(questioned), len(known)
        counts = [-(-size // most) for size, most in zip(sizes, _MOST_TOKENS, strict=True)]
        number = min(_MOST_SEGMENT_PAIRS, max(counts))

        def segments(size: int, count: int) -> list[slice]:
            places = (pair * count // number for pair in range(number))
            return [slice(at * size // count, (at + 1) * size // count) for at in places]

        pairs = list(zip(*map(segments, sizes, counts), strict=True))
        parts = [self._scored(questioned.stretch(q), known.stretch(k))[0] for q, k in pairs]
        by_term = {name: sum(own[name] for own in parts) / number for name in parts[0]}
        circumstances = Circumstances(pairs[0][0].stop, pairs[0][1].stop)
        return CaseScore.of_odds(
            sum(by_term.values()), circumstances, by_term=by_term, segment_pairs=pairs
        )

    def ngram_weights(self, questioned: Profile, known: Profile, score: CaseScore) -> Floats:
        return self._scored(questioned, known)[1]

    def _scored(self, questioned: Profile, known: Profile) -> tuple[dict[str, float], Floats]:
        (left, size), (right, _), (first, _), (second, _) = map(
            self._departure, (questioned, known, *known.halves)
        )
        evenness, shares = self._balance_terms(questioned, known)
        compression = 1 - cbc(Passage(questioned.tokens.text), Passage(known.tokens.text))
        measures = left @ right, evenness @ shares, compression, 2 * np.log(size), first @ second
        q, k = np.log(len(questioned) / 450), np.log(len(known) / 1000)
        usual = np.array([1, q, k, q * q, k * k, q * k]) @ self.arrays["strangers"]
        likeness, balance, compression, rarity, self_likeness = measures - usual

        gain, sign_of_novelty = np.exp((q + k) / 8), (likeness + self_likeness) / 2
        terms = [
            np.clip(gain * likeness, -0.022, self.arrays["cap"]),
            max(gain * balance, -0.038),
            max(gain * compression, -0.019),
            np.clip(rarity, -0.3, 0.3),
            *(1, q, k),
        ]
        novelty = np.interp(sign_of_novelty, _NOVELTY_RAMP, (0, 1))
        weighted = np.array([1 - novelty, novelty]) @ self.arrays["weights"] * terms
        discount = self.arrays["discount"] * np.interp(sign_of_novelty, _DISCOUNT_RAMP, (0, 1))
        parts = {
            "likeness": weighted[0],
            "balance": weighted[1],
            _COMPRESSION: weighted[2],
            "allowance": weighted[3] - discount,
            "start": weighted[4:].sum(),
        }
        by_ngram = weighted[0] / (likeness or 1) * left * right
        by_ngram += weighted[1] / (balance or 1) * (evenness - usual[1]) * shares
        return {factor: float(part) for factor, part in parts.items()}, by_ngram

    def _counts(self, text: Profile) -> Floats:
        counted = text.counts(self.arrays["vocabulary"])
        size = len(self.arrays["vocabulary"])
        return np.asarray(np.bincount(counted.columns, counted.counts, size), float)

    def _departure(self, text: Profile) -> tuple[Floats, float]:
        """Return the departure at unit length, and the length that it had."""
        departure = (np.sqrt(self._counts(text) / len(text)) - self.arrays["mean"]) * self._scale
        departure -= self._genre_axes @ (departure @ self._genre_axes)
        return departure / (size := float(np.linalg.norm(departure))), size

    def _balance_terms(self, questioned: Profile, known: Profile) -> tuple[Floats, Floats]:
        counts = self._counts(questioned), self._counts(known)
        smaller, larger = np.sort([counts[0] / len(questioned), counts[1] / len(known)], axis=0)
        possible = self.arrays["telling"] * np.sqrt(larger) * (counts[0] + counts[1] >= 2)
        return smaller / np.maximum(larger, 1e-12), possible / max(possible.sum(), 1e-9)

    @cached_property
    def _scale(self) -> Floats:
        return np.asarray(np.sqrt(self.arrays["telling"] / self.arrays["variance"]), float)

    @cached_property
    def _genre_axes(self) -> Floats:
        scaled = self.arrays["kinds"] * np.sqrt(self.arrays["telling"]).astype(float)
        scaled /= np.linalg.norm(scaled, axis=1, keepdims=True)
        values, vectors = np.linalg.eigh(scaled @ scaled.T)
        independent = values > 1e-5
        return np.asarray(scaled.T @ (vectors[:, independent] / np.sqrt(values[independent])))
