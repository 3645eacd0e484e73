"""Calibrate on the analyst's own population: other authors' texts of the case's kind."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import FOLDS, Draw, TrialAuthor
from posnoise_core.calibration.validation import Validation
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.contract import Lengths
from posnoise_core.methods.learning import Floats, Labels, Positions
from posnoise_core.methods.tokens import Tokens
from posnoise_core.progress import Progress, part, silent, tracked

WORDS_PER_AUTHOR = 4000
_DRAWS, _LEAST_DRAWS, _RESAMPLINGS = 300, 60, 200
# However many trials one author gives, they tell about as much as this many independent ones.
_TRIALS_WORTH_PER_AUTHOR = 4


def calibrate(
    base: Model,
    authors: Sequence[TrialAuthor[Tokens]],
    lengths: Lengths | None = None,
    progress: Progress = silent,
) -> Model:
    """Return the model for cases of about these lengths, or of any. Raises CannotAssessError.

    The population becomes one more kind of text in the background, and a line is fitted to the
    scores: a few dozen authors allow no more.
    """
    method, (authors, from_halves) = base.method, trials.usable(authors)
    folds = trials.in_folds(authors)
    samples = [[Profile(a.sample).counts(method.background.vocabulary) for a in f] for f in folds]
    by_draw, numbers = [], []
    for fold, drawn in enumerate(_draws(folds, lengths)):
        others = [sample for at, own in enumerate(samples) if at != fold for sample in own]
        background = method.background.adapted(others)
        for one in tracked(drawn, part(progress, fold, FOLDS), "Validating"):
            by_draw.append(
                Measures.against(
                    Profile(one.known), [Profile(one.own), Profile(one.strangers)], background
                )
            )
            numbers.append(one.candidate * FOLDS + fold)
    measures, candidates = Measures.join(by_draw), np.repeat(numbers, 2)
    scores, same = method.fusion.log10_odds(measures), np.arange(len(candidates)) % 2 == 0
    weight = _TRIALS_WORTH_PER_AUTHOR * len(set(numbers)) / len(same)
    novelty = method.gauge.novelty(method.fusion.strangers.excess(measures))
    lengths_of_trials = measures.questioned_tokens, measures.known_tokens
    calibrator = Calibrator.fit(
        Validation(scores, same, *lengths_of_trials, novelty, candidates),
        candidates % FOLDS,
        lambda scores, same, used: Line.fit(scores, same, np.where(used, weight, 0.0)),
    )
    _refuse_if_useless(scores[same].mean() - scores[~same].mean(), calibrator.validation.cllr)
    calibrator = replace(
        calibrator,
        general_validation=base.calibrator.validation,
        resampled_lines=_resampled_lines(scores, same, weight, candidates),
    )
    background = method.background.adapted([sample for own in samples for sample in own])
    adapted = replace(method, background=background)
    return Model(adapted, calibrator, len(authors), from_halves, base.language_code)


def _draws(
    folds: Sequence[Sequence[TrialAuthor[Tokens]]], lengths: Lengths | None
) -> list[list[Draw[Tokens]]]:
    wanted = _DRAWS * (1 if lengths else 2) // FOLDS
    drawn = [list(trials.draw(authors, wanted, lengths or trials.any_lengths)) for authors in folds]
    if sum(map(len, drawn)) < _LEAST_DRAWS or not all(drawn):
        raise CannotAssessError(
            "The reference texts are too short to make validation cases from. Each author needs "
            "about 100 words in one text and 200 in the others."
        )
    return drawn


def _resampled_lines(
    scores: Floats, same: Labels, weight: float, candidates: Positions
) -> list[Line]:
    """Fit a line on each bootstrap sample of the authors."""
    authors, author_of = np.unique(candidates, return_inverse=True)
    chances = np.ones(len(authors)) / len(authors)
    times = np.random.default_rng(trials.SEED).multinomial(len(authors), chances, _RESAMPLINGS)
    return [Line.fit(scores, same, weight * drawn[author_of]) for drawn in times]


def _refuse_if_useless(lead_of_one_author: float, cllr: float) -> None:
    advice = "Check that each author's texts are really theirs, and add authors or longer texts."
    if lead_of_one_author <= 0:
        raise CannotAssessError(
            "The calibration is inverted: in this population, strangers' texts look more alike "
            f"than one author's. {advice}"
        )
    if cllr >= 1:
        raise CannotAssessError(
            f"The calibration is no better than giving no answer (Cllr {cllr:.2f}, where 1 is "
            f"useless): the method cannot tell this population's authors apart. {advice}"
        )
