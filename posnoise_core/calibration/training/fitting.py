"""Fit the built-in model on measured trials, and validate it with each genre left out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.training.measuring import Familiarity, MeasuredTrials
from posnoise_core.calibration.trials import FOLDS
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.built_in.fusion import Fusion
from posnoise_core.methods.built_in.kinds import KindGauge
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.stranger_curves import StrangerCurves
from posnoise_core.methods.learning import Floats, Labels

# How much each counts in the fit. Most real cases are of a kind that the training lacks.
_WEIGHTS = {Familiarity.NOTHING: 0.2, Familiarity.ITS_GENRE: 1, Familiarity.NEAR_GENRES_TOO: 0.7}
# A kind's slope is for texts of that kind, and others that are only nearest to it count little.
_WEIGHTS_FOR_SLOPES = {Familiarity.NOTHING: 1, Familiarity.ITS_GENRE: 0.15}
_VALIDATED_NOVELTY = 0.98
Weighted = tuple[Measures, Labels, Floats]
"""Trials' measures, whether each is by one author, and how much it counts."""


class BorrowedTrials(NamedTuple):
    """A language with few genres cannot learn how a new one behaves, so it borrows from others."""

    trials: Sequence[Weighted]
    novelty_weights: Floats


def fit(
    trials: MeasuredTrials, without_genre: int | None = None, borrowed: BorrowedTrials | None = None
) -> Model:
    """A genre that is left out is in neither the background, the weights nor the validation."""
    borrowed_trials = borrowed.trials if borrowed else ()
    used = trials.genres != without_genre
    fusion = _fusion(trials, used, borrowed_trials)
    familiar, *unfamiliar = (fusion.strangers.excess(one.of(used)) for one in trials.measures)
    gauge = KindGauge.fit(
        familiar, Measures.join(unfamiliar), borrowed.novelty_weights if borrowed else None
    )
    background = trials.background if without_genre is None else trials.without_genre[without_genre]

    # Each draw enters the validation once, with each familiarity in turn.
    every = np.arange(len(used))
    turn = every // 2 % len(Familiarity)
    measures = Measures.join(trials.measures).of(turn * len(used) + every)
    validation = Validation(
        cross_validated(trials, used, borrowed_trials)[turn, every],
        same_author(trials),
        measures.questioned_tokens,
        measures.known_tokens,
        gauge.novelty(fusion.strangers.excess(measures)),
        trials.authors,
    )
    # The fusion's regression is calibrated already.
    calibrator = Calibrator(Line(), validation.of(used))
    if borrowed:
        most = float(np.quantile(calibrator.validation.novelty, _VALIDATED_NOVELTY))
        calibrator = replace(calibrator, most_novelty=most)
    return Model(BuiltIn(background, fusion, gauge), calibrator)


def cross_validated(
    trials: MeasuredTrials, used: Labels, borrowed_trials: Sequence[Weighted] = ()
) -> Floats:
    """A row for each `Familiarity`. No weights saw a trial's author, nor an unfamiliar genre."""
    log10_odds = np.zeros((len(Familiarity), len(used)))
    for own in (trials.genres == genre for genre in np.unique(trials.genres[used])):
        # A single genre leaves nothing else to fit the curves on.
        curves = None if (used & ~own).any() else _strangers(trials, used)
        fusion = _fusion(trials, used & ~own, borrowed_trials, curves)
        log10_odds[:, own] = [fusion.log10_odds(one.of(own)) for one in trials.measures]
    familiar = trials.measures[Familiarity.NOTHING]
    for own in (trials.authors % FOLDS == fold for fold in range(FOLDS)):
        fusion = _fusion(trials, used & ~own, borrowed_trials)
        log10_odds[Familiarity.NOTHING, own] = fusion.log10_odds(familiar.of(own))
    return log10_odds


def same_author(trials: MeasuredTrials) -> Labels:
    return np.asarray(np.arange(len(trials.genres)) % 2 == 0)


def for_borrowing(trials: MeasuredTrials, weight: float) -> Weighted:
    every = np.ones(len(trials.genres), bool)
    measures, same, weights = _weighted(trials, every, _WEIGHTS)
    return _strangers(trials, every).excess(measures), same, weight * weights


def _strangers(trials: MeasuredTrials, used: Labels) -> StrangerCurves:
    return StrangerCurves.fit(trials.measures[Familiarity.NOTHING].of(used & ~same_author(trials)))


def _weighted(
    trials: MeasuredTrials, used: Labels, weights: Mapping[Familiarity, float]
) -> Weighted:
    _, genre, sizes = np.unique(trials.genres[used], return_inverse=True, return_counts=True)
    evened = sizes.sum() / max(1, len(sizes)) / sizes[genre]
    return (
        Measures.join([trials.measures[familiarity].of(used) for familiarity in weights]),
        np.tile(same_author(trials)[used], len(weights)),
        np.concatenate([weight * evened for weight in weights.values()]),
    )


def _fusion(
    trials: MeasuredTrials,
    used: Labels,
    borrowed_trials: Sequence[Weighted],
    strangers: StrangerCurves | None = None,
) -> Fusion:
    strangers = strangers or _strangers(trials, used)
    own, own_same, own_weights = _weighted(trials, used, _WEIGHTS)
    excess, same, weights = zip(
        (strangers.excess(own), own_same, own_weights), *borrowed_trials, strict=True
    )
    fusion = Fusion.fit(
        strangers, Measures.join(excess), np.concatenate(same), np.concatenate(weights)
    )
    return (
        fusion.with_slopes(*_weighted(trials, used, _WEIGHTS_FOR_SLOPES)) if used.any() else fusion
    )
