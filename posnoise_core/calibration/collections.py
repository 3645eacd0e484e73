"""The numbers that turn a collection's scores into ratios, flags and groups.

The collection's own writers set each score's zero, so one set of numbers serves every kind of text.
`python -m tools.fit_collections` makes them.
"""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.validation import Rate
from posnoise_core.methods.built_in import (
    MOST_OTHERS,
    Other,
    Scorer,
    TextFeatures,
    highest_by_chance,
)
from posnoise_core.methods.learning import Floats

PATH = Path(__file__).with_name("collections.json")
LEAST_MEMBERS = 10
"""From so many texts or students, a collection is its own population."""
_USUAL_GROUPED_TEXTS, _MOST_USUAL_STANDING = 27, 6


class Errors(NamedTuple):
    """On the training authors, each in a genre that the model lacked."""

    false_flags: Rate
    misses: Rate


class ScreenFit(NamedTuple):
    term_weights: list[float]
    """Of `screen_terms`. They give the log10 ratio."""
    threshold: float
    bounds: list[float]
    errors: Errors
    own_quantiles: list[float]
    outsider_quantiles: list[float]
    """Both are of the bounded log10 ratios, at even steps from the least to the greatest."""


class GroupFit(NamedTuple):
    usual_threshold: float
    threshold_growth: float
    links_right: dict[str, float]
    """By strength, the share of the pairs so joined that were by one writer."""

    def threshold(self, texts: int) -> float:
        """Return the least log10 odds of a link. More texts give more likeness by chance."""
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


def standings(
    new: Sequence[TextFeatures], earlier: Sequence[TextFeatures], scorer: Scorer
) -> Floats:
    """Return how far each pair scores above its row's and column's strangers, in deviations.

    The variance is half theirs and half the whole class's, since a row has few entries.
    """
    odds = scorer.within_one_kind(new, earlier)
    strangers = np.where(np.eye(len(odds), dtype=bool), np.nan, odds)
    shift = np.nanmean(strangers) - np.add.outer(*(np.nanmean(strangers, axis) for axis in (1, 0)))
    strangers += shift
    own_variance = np.add.outer(*(np.nanvar(strangers, axis) for axis in (1, 0))) / 2
    return np.asarray((odds + shift) / np.sqrt((own_variance + np.nanvar(strangers)) / 2 + 1e-12))


def pair_odds(texts: Sequence[TextFeatures], scorer: Scorer, *, among_themselves: bool) -> Floats:
    """Return each pair's log10 odds, with the shorter text as the questioned one.

    With `among_themselves`, some of the texts serve as the other writers.
    """
    order = np.lexsort(([one.segments[0].rarity for one in texts], [one.tokens for one in texts]))
    ordered = [texts[at]._replace(writer=at) for at in order.tolist()]
    spread = np.unique(np.linspace(0, len(texts) - 1, MOST_OTHERS).round().astype(int))
    others = [Other(ordered[at], ordered[at]) for at in spread if among_themselves]
    back = np.argsort(order)
    return scorer.within_one_kind(ordered, ordered, others)[np.ix_(back, back)]


def screen_terms(own: Floats) -> Floats:
    """Return a row for each student. `own` is their standing above the classmates.

    Most of a class is honest, so its median says what an honest student reaches with such texts.
    """
    usual = np.full(len(own), np.clip(np.median(own), 0, _MOST_USUAL_STANDING))
    return np.column_stack([np.ones(len(own)), own, usual, own * usual])
