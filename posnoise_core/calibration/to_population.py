"""Calibrate on the analyst's own population: other authors' texts of the case's kind."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import FOLDS, LEAST_TOKENS, AuthorTokens, Draw
from posnoise_core.calibration.validation import Validation
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.ngrams import Positions
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.segments import Lengths
from posnoise_core.methods.learning import Floats, Labels
from posnoise_core.progress import Progress, part, silent, tracked

LEAST_AUTHORS = 10
WORDS_PER_AUTHOR = 4000
HALVED = (
    "Few reference authors have two texts, so single texts were halved. Halves are more alike than "
    "separate texts: the validation flatters the method, and the ratio leans towards different "
    "authors."
)
_DRAWS, _LEAST_DRAWS, _RESAMPLINGS = 300, 60, 200
# However many trials one author gives, they tell about as much as this many independent ones.
_TRIALS_WORTH_PER_AUTHOR = 4


def calibrate(
    base: Model,
    authors: Sequence[AuthorTokens],
    lengths: Lengths | None = None,
    progress: Progress = silent,
) -> Model:
    """For cases of about these lengths, or of any. Raises CannotAssessError if it would mislead.

    The population becomes one more kind of text in the background, and a line is fitted to the
    scores: a few dozen authors allow no more.
    """
    method = base.method
    authors, from_halves = _usable(authors)
    folds = trials.in_folds(authors)
    samples = [[Profile(a.sample).counts(method.background.vocabulary) for a in f] for f in folds]
    by_draw, numbers = [], []
    for fold, drawn in enumerate(_draws(folds, lengths)):
        others = [sample for at, own in enumerate(samples) if at != fold for sample in own]
        background = method.background.adapted(others)
        while_validating = part(progress, fold, FOLDS)
        by_draw += [
            one.measures(background) for one in tracked(drawn, while_validating, "Validating")
        ]
        numbers += [one.author * FOLDS + fold for one in drawn]

    measures, candidates = Measures.join(by_draw), np.repeat(numbers, 2)
    scores, same = method.fusion.log10_odds(measures), np.arange(len(candidates)) % 2 == 0
    weights = _TRIALS_WORTH_PER_AUTHOR * len(set(numbers)) / len(same) * np.ones(len(same))
    log10_lrs = np.zeros(len(same))
    for own in (candidates % FOLDS == fold for fold in range(FOLDS)):
        log10_lrs[own] = Line.fit(scores, same, weights * ~own)(scores[own])
    novelty = method.gauge.novelty(method.fusion.strangers.excess(measures))
    validation = Validation(
        log10_lrs, same, measures.questioned_tokens, measures.known_tokens, novelty, candidates
    )
    _refuse_if_useless(scores[same].mean() - scores[~same].mean(), validation.cllr)
    calibrator = Calibrator(
        Line.fit(scores, same, weights),
        validation,
        base.calibrator.validation,
        _resampled_lines(scores, same, weights, candidates),
    )
    background = method.background.adapted([sample for own in samples for sample in own])
    adapted = replace(method, background=background)
    return Model(adapted, calibrator, len(authors), from_halves, base.language_code)


def is_long_enough(author: AuthorTokens) -> bool:
    return bool(author.texts) and len(author.sample) >= sum(LEAST_TOKENS)


def _draws(folds: Sequence[Sequence[AuthorTokens]], lengths: Lengths | None) -> list[list[Draw]]:
    choose = (lambda rng: lengths) if lengths else trials.any_lengths
    wanted = _DRAWS * (1 if lengths else 2) // FOLDS
    drawn = [list(trials.draw(authors, wanted, choose)) for authors in folds]
    if sum(map(len, drawn)) < _LEAST_DRAWS or not all(drawn):
        raise CannotAssessError(
            "The reference texts are too short to make validation cases from. Each author needs "
            "about 100 words in one text and 200 in the others."
        )
    return drawn


def _resampled_lines(
    scores: Floats, same: Labels, weights: Floats, candidates: Positions
) -> list[Line]:
    """A bootstrap over the authors."""
    authors, author_of = np.unique(candidates, return_inverse=True)
    chances = np.ones(len(authors)) / len(authors)
    times = np.random.default_rng(trials.SEED).multinomial(len(authors), chances, _RESAMPLINGS)
    return [Line.fit(scores, same, weights * drawn[author_of]) for drawn in times]


def _usable(authors: Sequence[AuthorTokens]) -> tuple[list[AuthorTokens], bool]:
    """If too few have two texts, every single text is halved; the flag says so."""
    authors = list(filter(is_long_enough, authors))
    if len(authors) < LEAST_AUTHORS:
        raise CannotAssessError(
            f"Too few reference authors: {len(authors)} besides the case's own have about 300 "
            f"words or more, where a calibration needs {LEAST_AUTHORS}. Fifty are better."
        )
    from_halves = sum(len(author.texts) > 1 for author in authors) < LEAST_AUTHORS
    return list(map(_halved, authors)) if from_halves else authors, from_halves


def _halved(author: AuthorTokens) -> AuthorTokens:
    if len(author.texts) > 1:
        return author
    (text,) = author.texts
    return author._replace(texts=(text[: len(text) // 2], text[len(text) // 2 :]))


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
