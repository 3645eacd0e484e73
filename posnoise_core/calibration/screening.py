"""The numbers that turn a class's standings into ratios and flags.

`python -m tools.fit_screening` makes them, for each language.
"""

import json
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.class_standing import ClassScores, Spreads
from posnoise_core.calibration.validation import Rate
from posnoise_core.languages import Language
from posnoise_core.methods.learning import Floats, Labels

_MOST_USUAL_STANDING = 6
# In deviations: how high a rival must stand, and how far above the student.
_LEAST_FOR_A_RIVAL, _LEAD_OF_A_RIVAL = 2.25, 1.5
# Where the whole class is the rival's, none stands out. Such log10 odds tell even then.
_PLAIN_ODDS, _PLAIN_LEAD = 1.2, 2.3


class Standings(NamedTuple):
    """A class as the fitted numbers read it."""

    to_columns: Floats
    """Each new text's standing with each student's earlier work, and then with each rival."""
    terms: Floats
    """A row for each student, which `ScreenFit.term_weights` make a log10 ratio."""
    class_terms: Floats
    """What `ScreenFit.threshold_weights` make the threshold."""

    @classmethod
    def of(cls, scores: ClassScores, usual: Spreads, is_norm: Labels) -> "Standings":
        by_odds, by_personal = scores.standings(usual, is_norm)
        both, size = (by_odds + by_personal) / 2, len(is_norm)
        # Most of a class is honest, so its median says what an honest student reaches.
        level = np.clip(np.median(np.diag(both)[is_norm]), 0, _MOST_USUAL_STANDING)
        fewness = 1 / np.sqrt(is_norm.sum())
        own = np.column_stack([np.ones(size), *map(np.diag, (by_odds, by_personal, scores.odds))])
        terms = np.hstack([own, own * fewness, own[:, :3] * level])
        return cls(both, terms, np.array([1, level, fewness, level * fewness]))

    @property
    def level(self) -> float:
        return float(self.class_terms[1])


def fitting_rivals(scores: ClassScores, usual: Spreads) -> list[int | None]:
    """Return, for each new text, the rival that it fits clearly better than its student."""
    size = len(scores.tasks)
    if scores.odds.shape[1] == size:
        return [None] * size
    standings = Standings.of(scores, usual, np.ones(size, bool)).to_columns
    odds, own_odds = scores.odds[:, size:], np.diag(scores.odds)[:, None]
    least = np.maximum(_LEAST_FOR_A_RIVAL, np.diag(standings) + _LEAD_OF_A_RIVAL)[:, None]
    fits = (standings[:, size:] > least) & (odds > own_odds)
    fits |= odds > np.maximum(_PLAIN_ODDS, own_odds + _PLAIN_LEAD)
    best = np.where(fits, odds, -np.inf).argmax(axis=1)
    return [int(rival) if fits[at].any() else None for at, rival in enumerate(best)]


class ScreenFit(NamedTuple):
    spreads: Spreads
    term_weights: list[float]
    threshold_weights: list[float]
    bounds: list[float]
    least_own_fit: float
    """Below this standing with its student's other texts, an earlier text is named."""
    false_flags: Rate
    misses: Rate
    """Both are of the training's classes."""
    own_quantiles: list[float]
    outsider_quantiles: list[float]
    """Both are of the bounded log10 ratios, at even steps from the least to the greatest."""
    texts: str
    """What it was fitted on, in words."""


def fit_path(language: Language) -> Path:
    return language.fitted_folder / "screening.json"


@cache
def shipped_fit(language: Language) -> ScreenFit:
    fit = ScreenFit(**json.loads(fit_path(language).read_bytes()))
    false_flags, misses = starmap(Rate, (fit.false_flags, fit.misses))
    return fit._replace(spreads=Spreads(*fit.spreads), false_flags=false_flags, misses=misses)
