"""COAV (Halvani, Winter and Graner 2017): one author's texts compress well together.

The distance moves more with the texts' lengths than with their authors, so the threshold follows
the distance that strangers have at the case's lengths.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from posnoise_core.verifiers.compression import cbc

# The lengths that the thresholds hold for. Longer texts are compared in parts.
MIN_QUESTIONED_WORDS, MAX_QUESTIONED_WORDS = 150, 700
MIN_KNOWN_WORDS, MAX_KNOWN_WORDS = 300, 1750


class Comparison(NamedTuple):
    distance: float
    questioned_words: float
    known_words: float

    @property
    def length_terms(self) -> tuple[float, ...]:
        """A quadratic in the log lengths, centred so that its weights stay small."""
        q, k = math.log(self.questioned_words / 350), math.log(self.known_words / 700)
        return (1.0, q, k, q * q, k * k, q * k)


def pooled_words(known: Sequence[str]) -> list[str]:
    """The known texts end to end, sorted so that the order of the files cannot matter."""
    return " ".join(sorted(known)).split()


def compare(questioned: Sequence[str], known: Sequence[str]) -> Comparison:
    """The distance between two masked texts, each given as its words."""
    left, right = _parts(questioned, MAX_QUESTIONED_WORDS), _parts(known, MAX_KNOWN_WORDS)
    distance = fmean(
        cbc(left[turn % len(left)], right[turn % len(right)])
        for turn in range(max(len(left), len(right)))
    )
    return Comparison(distance, len(questioned) / len(left), len(known) / len(right))


def _parts(words: Sequence[str], most: int) -> list[str]:
    count = math.ceil(len(words) / most)
    return [
        " ".join(words[part * len(words) // count : (part + 1) * len(words) // count])
        for part in range(count)
    ]


@dataclass(frozen=True)
class Coav:
    """COAV as fitted for one masking. An excess is a distance minus that of strangers."""

    stranger_weights: tuple[float, ...]
    lowest_excess: float
    threshold: float
    highest_excess: float

    def excess(self, comparison: Comparison) -> float:
        terms = zip(self.stranger_weights, comparison.length_terms, strict=True)
        return comparison.distance - sum(weight * term for weight, term in terms)

    def score(self, comparison: Comparison) -> float:
        """0.5 at the threshold, and linear from there to 1 and 0 at the training extremes."""
        margin = self.threshold - self.excess(comparison)
        extreme = self.lowest_excess if margin > 0 else self.highest_excess
        return min(1.0, max(0.0, 0.5 + 0.5 * margin / abs(self.threshold - extreme)))
