"""COAV (Halvani, Winter and Graner 2017): one author's texts compress well together.

The distance moves more with the texts' lengths than with their authors, so the threshold follows
the distance that strangers have at the case's lengths.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, Self

import numpy as np

from posnoise_core.methods.contract import Profiles, Score, TrainingScores
from posnoise_core.methods.learning import Labels, fit_marks, labels, mapped
from posnoise_core.methods.masked_case import Example, MaskedCase
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published.compression import CompressionMethod, cbc
from posnoise_core.progress import Progress

# The lengths that the thresholds are fitted for. Longer texts are compared in parts.
MIN_QUESTIONED_WORDS, MAX_QUESTIONED_WORDS = 150, 700
MIN_KNOWN_WORDS, MAX_KNOWN_WORDS = 300, 1750
_EXCERPTS_PER_CASE = 4


class Comparison(NamedTuple):
    distance: float
    questioned_words: float
    known_words: float

    @property
    def length_terms(self) -> tuple[float, ...]:
        """A quadratic in the log lengths, centred so that its weights stay small."""
        q, k = math.log(self.questioned_words / 350), math.log(self.known_words / 700)
        return (1.0, q, k, q * q, k * k, q * k)


def distance_of(questioned: Passage, known: Passage) -> Comparison:
    left = questioned.parts(math.ceil(len(questioned.words) / MAX_QUESTIONED_WORDS))
    right = known.parts(math.ceil(len(known.words) / MAX_KNOWN_WORDS))
    distance = fmean(
        cbc(left[turn % len(left)], right[turn % len(right)])
        for turn in range(max(len(left), len(right)))
    )
    return Comparison(distance, len(questioned.words) / len(left), len(known.words) / len(right))


@dataclass(frozen=True)
class Coav(CompressionMethod):
    name = "coav"
    label = "COAV"
    idea = "One author's texts compress well together."
    needs_training = True

    stranger_weights: Sequence[float]
    marks: Sequence[float]
    """The result of `fit_marks` on a distance minus that of strangers."""

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        rng = random.Random(0)
        usable, groups = cls.measured(
            examples, lambda profiles: _at_varied_lengths(profiles.case, rng), progress
        )
        sources = [example for example, group in zip(usable, groups, strict=True) for _ in group]
        comparisons = [comparison for group in groups for comparison in group]
        coav = cls.from_comparisons(comparisons, labels(sources))
        return coav, list(zip(sources, map(coav.rate, comparisons), strict=True))

    @classmethod
    def from_comparisons(cls, comparisons: Sequence[Comparison], same: Labels) -> Self:
        distances = np.array([comparison.distance for comparison in comparisons])
        terms = np.array([comparison.length_terms for comparison in comparisons])
        # Strangers only: one author's texts tend to have matching lengths, and a curve fitted on
        # both classes would absorb part of the difference between them.
        weights = np.linalg.lstsq(terms[~same], distances[~same])[0]
        return cls(weights.tolist(), fit_marks(distances - terms @ weights, same))

    def rate(self, comparison: Comparison) -> float:
        expected = float(np.dot(self.stranger_weights, comparison.length_terms))
        return mapped(comparison.distance - expected, self.marks)

    def compare(self, profiles: Profiles[Passage], seed: int) -> Score:
        return Score(self.rate(distance_of(profiles.questioned, profiles.known)))


def _at_varied_lengths(case: MaskedCase, rng: random.Random) -> list[Comparison]:
    """Compare the whole case, then excerpts, so that the fit covers every accepted length."""

    def excerpt(passage: Passage, least: int) -> Passage:
        size = len(passage.words)
        length = rng.randint(min(least, size), size)
        start = rng.randint(0, size - length)
        return passage.cut(start, start + length)

    return [distance_of(case.questioned, case.known)] + [
        distance_of(
            excerpt(case.questioned, MIN_QUESTIONED_WORDS), excerpt(case.known, MIN_KNOWN_WORDS)
        )
        for _ in range(_EXCERPTS_PER_CASE)
    ]
