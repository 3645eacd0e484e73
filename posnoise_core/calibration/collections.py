"""The numbers that turn a collection's scores into groups and flags.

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
"""From so many texts, a collection is its own population."""
_USUAL_GROUPED_TEXTS = 27


class Errors(NamedTuple):
    """On the training authors, each in a genre that the model lacked."""

    false_flags: Rate
    misses: Rate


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
    group: GroupFit
    scan: ScanFit


@cache
def shipped_fits() -> CollectionFits:
    fits = json.loads(PATH.read_bytes())
    scan = fits["scan"] | {"errors": Errors(*starmap(Rate, fits["scan"]["errors"]))}
    return CollectionFits(GroupFit(**fits["group"]), ScanFit(**scan))


def file_sha256() -> str:
    return hashlib.sha256(PATH.read_bytes()).hexdigest()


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
