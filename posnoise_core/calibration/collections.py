"""The numbers that turn a collection's scores into ratios, flags and groups.

The collection's own writers set each score's zero, so one set of numbers serves every kind of text.
`python -m tools.fit_collections` makes them.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from posnoise_core.calibration.decisions import LinkFits, ScanFit
from posnoise_core.calibration.validation import Rate
from posnoise_core.errors import InputError
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import Scorer, TextFeatures
from posnoise_core.methods.learning import Floats

PATH = Path(__file__).with_name("collections.json")
LEAST_MEMBERS = 10
"""From so many texts or students, a collection is its own population."""
_MOST_USUAL_STANDING = 6
_Fit = TypeVar("_Fit")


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


class CollectionFits(NamedTuple):
    screen: ScreenFit
    links: dict[str, LinkFits]
    scan: dict[str, ScanFit]
    """These two are by the language's code."""

    def links_in(self, language: Language) -> LinkFits:
        return _in_language(self.links, language, "Grouping")

    def scan_in(self, language: Language) -> ScanFit:
        return _in_language(self.scan, language, "Scanning")


def _in_language(fits: Mapping[str, _Fit], language: Language, job: str) -> _Fit:
    if language.code not in fits:
        raise InputError(
            f"{job} has no thresholds for {language.name}. Weigh single cases instead."
        )
    return fits[language.code]


@cache
def shipped_fits() -> CollectionFits:
    fits = json.loads(PATH.read_bytes())
    screen = fits["screen"] | {"errors": Errors(*starmap(Rate, fits["screen"]["errors"]))}
    return CollectionFits(
        ScreenFit(**screen),
        {code: LinkFits.read(own) for code, own in fits["links"].items()},
        {code: ScanFit(**own) for code, own in fits["scan"].items()},
    )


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


def screen_terms(own: Floats) -> Floats:
    """Return a row for each student. `own` is their standing above the classmates.

    Most of a class is honest, so its median says what an honest student reaches with such texts.
    """
    usual = np.full(len(own), np.clip(np.median(own), 0, _MOST_USUAL_STANDING))
    return np.column_stack([np.ones(len(own)), own, usual, own * usual])
