"""Calibrate on the analyst's own population: other authors' texts of the case's kind."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import (
    FOLDS,
    Draw,
    TooFewTrialsError,
    TrialAuthor,
    any_lengths,
)
from posnoise_core.calibration.validation import Validation
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.built_in import (
    MOST_OTHERS,
    ONE_KIND,
    Other,
    OthersLevel,
    Profile,
    Scorer,
    Scores,
)
from posnoise_core.methods.contract import Lengths, Score
from posnoise_core.methods.learning import Floats, Labels, Positions
from posnoise_core.methods.tokens import Tokens

WORDS_PER_AUTHOR = 4000
_DRAWS, _LEAST_DRAWS, _DRAWS_AT_ONCE, _RESAMPLINGS = 240, 60, 30, 200
_USUAL_LENGTHS = Lengths(600, 1500)
# However many trials one author gives, they tell about as much as this many independent ones.
_TRIALS_WORTH_PER_AUTHOR = 4


class Calibrated(NamedTuple):
    beside_texts: Model
    """For cases that get the authors' texts as their other writers."""
    savable: Model
    """It has the authors' mean level in their place, and so needs no text."""


def calibrate(
    base: Model, authors: Sequence[TrialAuthor[Tokens]], lengths: Lengths | None = None
) -> Calibrated:
    """Fit a line for cases of about these lengths, or of any. Raises CannotAssessError."""
    authors, from_halves = trials.usable(authors)
    drawn = list(trials.draw(authors, _DRAWS if lengths else 2 * _DRAWS, lengths or any_lengths))
    if len(drawn) < _LEAST_DRAWS or len({one.candidate % FOLDS for one in drawn}) < 2:
        raise TooFewTrialsError(
            "The reference texts are too short to make validation cases from. Each author needs "
            "about 100 words in one text and 100 in the others."
        )
    samples = [Profile(author.sample) for author in authors]
    scorer = base.scorer.with_rates_of(samples)
    others = [
        scorer.other(sample, lengths or _USUAL_LENGTHS, at)
        for at, sample in enumerate(samples[:MOST_OTHERS])
    ]
    blocks = [
        _scored(drawn[start : start + _DRAWS_AT_ONCE], scorer, others)
        for start in range(0, len(drawn), _DRAWS_AT_ONCE)
    ]
    level = OthersLevel.mean([scores.others for scores in blocks])
    candidates = np.repeat([one.candidate for one in drawn], 2)

    def model(own: Scorer, scored: Iterable[Scores]) -> Model:
        own_pairs = [
            one.score(row, row // 2) for one in scored for row in range(len(one.excess[0]))
        ]
        calibrator = _calibrator(own_pairs, candidates, base.calibrator.validation)
        return Model(own, calibrator, len(authors), from_halves, base.language_code)

    at_level = (scorer.rescored(scores, level) for scores in blocks)
    return Calibrated(model(scorer, blocks), model(replace(scorer, usual_others=level), at_level))


def _scored(drawn: Sequence[Draw[Tokens]], scorer: Scorer, others: Sequence[Other]) -> Scores:
    """Return a column for each draw, and two rows: the candidate's text, then the stranger's."""
    rows = [
        scorer.represent(Profile(text), is_known=False, writer=writer)
        for one in drawn
        for text, writer in ((one.own, one.candidate), (one.strangers, one.stranger))
    ]
    columns = [scorer.represent(Profile(d.known), is_known=True, writer=d.candidate) for d in drawn]
    return scorer.compare(rows, columns, others, ONE_KIND)


def _calibrator(scored: Sequence[Score], candidates: Positions, general: Validation) -> Calibrator:
    odds, same = np.array([one.log10_odds for one in scored]), np.arange(len(scored)) % 2 == 0
    weight = _TRIALS_WORTH_PER_AUTHOR * len(set(candidates)) / len(same)
    questioned, known, novelty, *_ = np.array([one.circumstances for one in scored]).T
    calibrator = Calibrator.fit(
        Validation(odds, same, questioned, known, novelty, candidates),
        candidates % FOLDS,
        lambda odds, same, used: Line.fit(odds, same, np.where(used, weight, 0.0)),
    )
    _refuse_if_useless(odds[same].mean() - odds[~same].mean(), calibrator.validation.cllr)
    resampled = _resampled_lines(odds, same, weight, candidates)
    return replace(calibrator, general_validation=general, resampled_lines=resampled)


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
