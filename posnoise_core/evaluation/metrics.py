"""Measures of a verifier's scores against the truth."""

from collections.abc import Sequence

import numpy as np


def auc(scores: Sequence[float], same_author: Sequence[bool]) -> float:
    """The share of (same, different) pairs that the scores put in order; a tie counts half."""
    values, same = np.asarray(scores), np.asarray(same_author)
    different = np.sort(values[~same])
    below = np.searchsorted(different, values[same], "left")
    not_above = np.searchsorted(different, values[same], "right")
    return float((below + not_above).mean() / 2 / len(different))


def accuracy(scores: Sequence[float], same_author: Sequence[bool]) -> float:
    """A score of exactly 0.5 counts as "different", as in the POSNoise paper."""
    return float(((np.asarray(scores) > 0.5) == np.asarray(same_author)).mean())
