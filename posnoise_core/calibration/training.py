"""Fit the built-in model on measured trials, and validate it with each genre left out."""

from collections.abc import Mapping

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.measuring import Familiarity, MeasuredTrials
from posnoise_core.calibration.model import Model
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


def fit(trials: MeasuredTrials, without_genre: int | None = None) -> Model:
    """A genre that is left out is in neither the background, the weights nor the validation."""
    used = trials.genres != without_genre
    fusion = _fusion(trials, used)
    familiar, *unfamiliar = (fusion.strangers.excess(one.of(used)) for one in trials.measures)
    gauge = KindGauge.fit(familiar, Measures.join(unfamiliar))
    background = trials.background if without_genre is None else trials.without_genre[without_genre]

    # Each draw enters the validation once, with each familiarity in turn.
    every = np.arange(len(used))
    turn = every // 2 % len(Familiarity)
    measures = Measures.join(trials.measures).of(turn * len(used) + every)
    validation = Validation(
        cross_validated(trials, used)[turn, every],
        same_author(trials),
        measures.questioned_tokens,
        measures.known_tokens,
        gauge.novelty(fusion.strangers.excess(measures)),
        trials.authors,
    )
    # The fusion's regression is calibrated already.
    return Model(BuiltIn(background, fusion, gauge), Calibrator(Line(), validation.of(used)))


def cross_validated(trials: MeasuredTrials, used: Labels) -> Floats:
    """A row for each `Familiarity`. No weights saw a trial's author, nor an unfamiliar genre."""
    log10_odds = np.zeros((len(Familiarity), len(used)))
    for own in (trials.genres == genre for genre in np.unique(trials.genres[used])):
        fusion = _fusion(trials, used & ~own)
        log10_odds[:, own] = [fusion.log10_odds(one.of(own)) for one in trials.measures]
    familiar = trials.measures[Familiarity.NOTHING]
    for own in (trials.authors % FOLDS == fold for fold in range(FOLDS)):
        fusion = _fusion(trials, used & ~own)
        log10_odds[Familiarity.NOTHING, own] = fusion.log10_odds(familiar.of(own))
    return log10_odds


def same_author(trials: MeasuredTrials) -> Labels:
    return np.asarray(np.arange(len(trials.genres)) % 2 == 0)


def _fusion(trials: MeasuredTrials, used: Labels) -> Fusion:
    same = same_author(trials)
    strangers = StrangerCurves.fit(trials.measures[Familiarity.NOTHING].of(used & ~same))
    _, genre, sizes = np.unique(trials.genres[used], return_inverse=True, return_counts=True)
    evened = sizes.mean() / sizes[genre]

    def weighted(weights: Mapping[Familiarity, float]) -> tuple[Measures, Labels, Floats]:
        return (
            Measures.join([trials.measures[familiarity].of(used) for familiarity in weights]),
            np.tile(same[used], len(weights)),
            np.concatenate([weight * evened for weight in weights.values()]),
        )

    return Fusion.fit(strangers, *weighted(_WEIGHTS)).with_slopes(*weighted(_WEIGHTS_FOR_SLOPES))
