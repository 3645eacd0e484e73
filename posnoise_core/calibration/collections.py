"""The numbers that turn a cohort's scores into ratios, flags and groups.

They are in standard deviations among a collection's own strangers, so one set serves every kind of
text. `python -m tools.fit_collections` makes them.
"""

import hashlib
import json
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.validation import Rate
from posnoise_core.methods.built_in import highest_by_chance
from posnoise_core.methods.learning import Floats

PATH = Path(__file__).with_name("collections.json")
_USUAL_GROUPED_TEXTS, _MOST_USUAL_STANDING = 27, 6


class Errors(NamedTuple):
    """On the training authors, each in a genre that the model lacked."""

    false_flags: Rate
    misses: Rate


class ScreenFit(NamedTuple):
    measure_weights: list[float]
    term_weights: list[float]
    """Of `screen_terms`. They give the log10 ratio."""
    threshold: float
    bounds: list[float]
    errors: Errors
    own_quantiles: list[float]
    outsider_quantiles: list[float]
    """Both are of the bounded log10 ratios, at even steps from the least to the greatest."""


class GroupFit(NamedTuple):
    measure_weights: list[float]
    usual_threshold: float
    threshold_growth: float
    links_right: dict[str, float]
    """By firmness, the share of the pairs so joined that were by one writer."""

    def threshold(self, texts: int) -> float:
        """More texts give more pairs of strangers that look alike by chance."""
        growth = self.threshold_growth * np.log(texts / _USUAL_GROUPED_TEXTS)
        return float(self.usual_threshold + growth)


class ScanFit(NamedTuple):
    intercept: float
    slope: float
    """The threshold is a line over `changes.highest_by_chance`."""
    errors: Errors

    def threshold(self, tokens: int) -> float:
        return self.intercept + self.slope * highest_by_chance(tokens)


class CollectionFits(NamedTuple):
    screen: ScreenFit
    group: GroupFit
    scan: ScanFit


@cache
def shipped_fits() -> CollectionFits:
    fits = json.loads(PATH.read_bytes())
    screen, scan = (
        fits[job] | {"errors": Errors(*starmap(Rate, fits[job]["errors"]))}
        for job in ("screen", "scan")
    )
    return CollectionFits(ScreenFit(**screen), GroupFit(**fits["group"]), ScanFit(**scan))


def file_sha256() -> str:
    return hashlib.sha256(PATH.read_bytes()).hexdigest()


def screen_terms(own: Floats) -> Floats:
    """A row for each student. `own` is their standing above the classmates.

    Most of a class is honest, so its median says what an honest student reaches with such texts.
    """
    usual = np.full(len(own), np.clip(np.median(own), 0, _MOST_USUAL_STANDING))
    return np.column_stack([np.ones(len(own)), own, usual, own * usual])
