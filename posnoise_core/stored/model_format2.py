"""The scoring of model format 2, so that such a model keeps giving its ratio. Never change it."""

from collections.abc import Sequence

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.model_file import (
    BACKGROUND_SHAPES,
    Arrays,
    Shapes,
    check_shapes,
    read_background,
)
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.features import Segment, TextFeatures
from posnoise_core.methods.built_in.kinds import OTHER, UNNAMED, CaseKinds, NamedKinds
from posnoise_core.methods.built_in.measures import measure
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.scorer import CaseScore, Scorer
from posnoise_core.methods.built_in.segments import MOST_TOKENS, segments
from posnoise_core.methods.built_in.terms import terms
from posnoise_core.methods.contract import Circumstances

_LEAST_OTHERS, _LEAST_TOKENS_OF_OTHERS = 3, 200
_COLUMNS = (
    "log10_lrs",
    "same_author",
    "questioned_tokens",
    "known_tokens",
    "novelty",
    "candidates",
)
_SHAPES: Shapes = {
    **BACKGROUND_SHAPES,
    **{f"{part}.{column}": (part,) for part in ("validation", "general") for column in _COLUMNS},
    "gauge.most_distance": (),
    "gauge.novelty_weights": (5,),
    "weights": (14,),
    "low_score_slopes": ("slopes",),
}


def from_arrays(arrays: Arrays) -> Model:
    check_shapes(arrays, _SHAPES)
    line, *resampled = (Line(*row) for row in arrays["lines"].tolist())
    own, general = (
        Validation(*(arrays[f"{part}.{column}"] for column in _COLUMNS))
        for part in ("validation", "general")
    )
    size = int(arrays["population"])
    calibrator = Calibrator(line, own, general if size else None, resampled)
    code = arrays["language"].tobytes().decode() if "language" in arrays else "en"
    return Model(Format2(arrays), calibrator, size, bool(arrays["from_halves"]), code)


class Format2(Scorer):
    """Scores single cases only. Its `weights` are for the first 14 of today's terms."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        vars(self)["background"], vars(self)["strangers"] = read_background(arrays)

    def score_case(
        self,
        questioned: Profile,
        known: Profile,
        others: Sequence[Profile] = (),
        named: NamedKinds = UNNAMED,
    ) -> CaseScore:
        """Return the mean over pairs of segments. Other candidates join the background."""
        background = self.background
        counts = [
            one.counts(background.vocabulary)
            for one in others
            if len(one) >= _LEAST_TOKENS_OF_OTHERS
        ]
        if is_adapted := len(counts) >= _LEAST_OTHERS:
            background = background.with_kind(counts, -1)
        sizes = list(zip((len(questioned), len(known)), MOST_TOKENS, strict=True))
        count = max(-(-size // most) for size, most in sizes)
        pairs = list(zip(*(segments(size, most, count) for size, most in sizes), strict=True))
        weighed = [
            self._weigh(questioned.stretch(q), known.stretch(k), background) for q, k in pairs
        ]
        by_term = {
            name: sum(one[2][name] for one in weighed) / len(pairs) for name in weighed[0][2]
        }
        novelty, are_apart, _ = sorted(weighed, key=lambda one: one[0])[len(pairs) // 2]
        return CaseScore.of_odds(
            sum(by_term.values()),
            Circumstances(min(sizes[0]), min(sizes[1]), novelty),
            by_term=by_term,
            segment_pairs=pairs,
            kinds=CaseKinds(OTHER, OTHER, are_apart, True, are_apart),
            others_used=len(counts) if is_adapted else 0,
        )

    def _weigh(
        self, questioned: Profile, known: Profile, background: Background
    ) -> tuple[float, bool, dict[str, float]]:
        """Return the novelty, whether the sides are of two kinds, and each term's part."""
        left = Segment.of(questioned, background, is_known=False)
        right = Segment.of(known, background, is_known=True)
        if left.with_usual_capitals and right.with_usual_capitals:
            left, right = left.with_usual_capitals, right.with_usual_capitals
        row, column = ([TextFeatures((side,), np.zeros(0))] for side in (left, right))
        excess = self.strangers.excess(measure(row, column, background))
        weighted = zip(terms(excess).items(), self.arrays["weights"], strict=False)
        parts = {name: float(weight * term.item()) for (name, term), weight in weighted}

        tokens = np.array([right.tokens], np.float32)
        _, place = background.departures(right.dense_counts(background)[None], tokens)
        nearest = background.kinds[background.kind_fits(place).argmax()]
        slope = dict(enumerate(self.arrays["low_score_slopes"])).get(nearest, 1)
        parts["kind"] = float((slope - 1) * min(0, sum(parts.values())))
        signs = excess.self_likeness, excess.known_spread, excess.known_rarity, excess.known_fit
        novelty = np.append(1, signs) @ self.arrays["gauge.novelty_weights"]
        are_apart = excess.kind_distance.item() > self.arrays["gauge.most_distance"]
        return float(novelty), bool(are_apart), parts
