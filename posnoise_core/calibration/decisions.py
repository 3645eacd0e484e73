"""The thresholds of links and of scans, each with its error rates for the whole job.

A result keeps the rates that held for it, so they are plain data.
"""

from typing import Any, NamedTuple, TypedDict

import numpy as np

from posnoise_core.methods.built_in import highest_by_chance
from posnoise_core.methods.learning import Floats

# Once a set has shown that some of its texts share a writer, the next link needs less: so much for
# ten times as many links, up to a number. A set of strangers still has to pass the first threshold.
_EASING, _MOST_EASED_LINKS = 1.5, 8
_USUAL_TOKENS = 700
MOST_VALIDATED_TEXTS = 200
SCAN_LENGTHS = (800, 1600, 3500, 7000, 12_000)
"""In tokens."""


class Share(TypedDict):
    """How often something happened to training authors, in a genre that the model lacked."""

    mean: float
    trials: int
    genres: int
    worst: float
    worst_genre: str


class LinkFit(NamedTuple):
    threshold_weights: list[float]
    """Of `link_terms`. They give the score that a set's first link must pass."""
    ratio_line: list[float]
    """The shift and the slope that turn a pair's score into a log10 ratio."""
    bounds: list[float]
    false_sets: Share
    """The sets that got a link, although all their texts had different writers."""
    wrong_pairs: Share
    """The pairs that were put into one group, although they had two writers."""
    missed_pairs: Share
    """The pairs by one writer that were not put into one group."""

    def threshold(self, texts: int, usual_tokens: float) -> float:
        return float(link_terms(texts, usual_tokens) @ self.threshold_weights)

    def strength(self, margin: float) -> str:
        """Name a link by its score less the first link's threshold.

        A firm link would pass among ten times as many pairs, and a tentative one needed the easing.
        """
        return (
            "firm"
            if margin > self.threshold_weights[1]
            else "likely"
            if margin > 0
            else "tentative"
        )

    def log10_lr(self, score: float) -> float:
        (shift, slope), (low, high) = self.ratio_line, self.bounds
        return float(np.clip(shift + slope * score, low, high))


class LinkFits(NamedTuple):
    few: LinkFit
    many: LinkFit
    """For sets that are too small to be their own population, and for the others."""
    alike_odds: float
    """Above this, the likest half of a set may have one writer."""

    @classmethod
    def read(cls, fits: dict[str, Any]) -> "LinkFits":
        return cls(LinkFit(**fits["few"]), LinkFit(**fits["many"]), fits["alike_odds"])


def link_terms(texts: int, usual_tokens: float) -> Floats:
    """Return what a threshold grows with: more pairs give more likeness by chance."""
    return np.array([1, np.log10(texts * (texts - 1) / 2), np.log10(usual_tokens / _USUAL_TOKENS)])


def eased(threshold: float, texts: int, *, is_own_population: bool) -> Floats:
    """Return the threshold of each link in turn."""
    turns = np.minimum(np.arange(1, texts), _MOST_EASED_LINKS)
    # A small set's scores lack the standing, and spread half as far.
    return np.asarray(threshold - _EASING * (1 if is_own_population else 0.5) * np.log10(turns))


class ScanErrors(TypedDict):
    least_words: int
    most_words: int
    """The lengths of the documents on which they were measured."""
    false_alarms: Share
    foreign_words: int
    misses: Share | None
    """Of documents with a stretch of `foreign_words` by another writer, if any were tried."""


class ScanFit(NamedTuple):
    term_weights: list[float]
    """Of a stretch's terms. Their sum speaks for another writer."""
    thresholds: list[float]
    """For a window of each of the `SCAN_LENGTHS`."""
    tail: float
    """How much higher a threshold is passed e times less often."""
    errors: list[ScanErrors]

    def threshold(self, window_tokens: int, windows: int) -> float:
        """Return what a stretch must pass, so that all windows together err as one would."""
        return float(length_shares(window_tokens) @ self.thresholds + self.tail * np.log(windows))

    def score(self, terms: Floats, window_tokens: int, windows: int) -> float:
        """Return how far a stretch lies above its threshold."""
        return float(terms @ self.term_weights) - self.threshold(window_tokens, windows)

    def errors_at(self, words: int) -> ScanErrors:
        """Return the rates of the validation documents that are nearest in length."""
        return min(
            self.errors, key=lambda one: max(one["least_words"] / words, words / one["most_words"])
        )


def length_shares(tokens: int) -> Floats:
    """Return the weights that interpolate between the thresholds of the `SCAN_LENGTHS`."""
    place, places = highest_by_chance(tokens), list(map(highest_by_chance, SCAN_LENGTHS))
    return np.array([np.interp(place, places, unit) for unit in np.eye(len(places))])
