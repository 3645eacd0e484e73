"""Calibrate on the analyst's own population: other authors' texts of the case's kind."""

from collections.abc import Sequence

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import FOLDS, LEAST_TOKENS, AuthorTokens, Trial
from posnoise_core.calibration.validation import Validation
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.fusion import Fusion
from posnoise_core.methods.built_in.measures import Measures, measure
from posnoise_core.methods.built_in.method import BuiltIn, Lengths
from posnoise_core.methods.built_in.profile import Counts, Profile
from posnoise_core.methods.learning import Labels
from posnoise_core.progress import Progress, part, silent, tracked

LEAST_AUTHORS = 10
WORDS_PER_AUTHOR = 4000
HALVED = (
    "Few reference authors have two texts, so single texts were halved. Halves are more alike than "
    "separate texts: the validation flatters the method, and the ratio leans towards different "
    "authors."
)
_DRAWS, _LEAST_DRAWS = 300, 60


def calibrate(
    base: Model,
    authors: Sequence[AuthorTokens],
    lengths: Lengths | None = None,
    progress: Progress = silent,
) -> Model:
    """For cases of about these lengths, or of any. Raises CannotAssessError if it would mislead.

    The background takes in the population. The stranger curves are centred on its strangers, and
    a line is fitted to the scores: a few dozen authors allow no more.
    """
    authors, from_halves = _usable(authors)
    background, drawn = base.method.background, _trials(authors, lengths)
    samples = [(a.fold, Profile(a.sample).counts(background.vocabulary)) for a in authors]
    measures = _measured_by_fold(drawn, samples, background, progress)
    same, folds = np.array([t.same_author for t in drawn]), np.array([t.fold for t in drawn])

    log10_lrs = np.zeros(len(drawn))
    for own in (folds == fold for fold in range(FOLDS)):
        fusion, line = _refitted(base.familiar_fusion, measures.of(~own), same[~own])
        log10_lrs[own] = line.slope * fusion.log10_odds(measures.of(own)) + line.shift
    with_two_texts = sum(len(author.texts) > 1 for author in authors)
    validation = Validation(
        log10_lrs, same, measures.questioned_tokens, measures.known_tokens, with_two_texts
    )
    fusion, line = _refitted(base.familiar_fusion, measures, same)
    _refuse_if_useless(line.slope, validation.cllr)
    method = BuiltIn(background.adapted([sample for _, sample in samples]), fusion)
    return Model(
        method, Calibrator(line, validation), base.familiar_fusion, len(authors), from_halves
    )


def is_long_enough(author: AuthorTokens) -> bool:
    return bool(author.texts) and len(author.sample) >= sum(LEAST_TOKENS)


def _trials(authors: Sequence[AuthorTokens], lengths: Lengths | None) -> list[Trial]:
    choose = (lambda rng: lengths) if lengths else trials.any_lengths
    drawn = list(trials.draw(authors, _DRAWS * (1 if lengths else 2), choose))
    if len(drawn) < 2 * _LEAST_DRAWS or len({trial.fold for trial in drawn}) < FOLDS:
        raise CannotAssessError(
            "The reference texts are too short to make validation cases from. Each author needs "
            "about 100 words in one text and 200 in the others."
        )
    return drawn


def _measured_by_fold(
    drawn: Sequence[Trial],
    samples: Sequence[tuple[int, Counts]],
    background: Background,
    progress: Progress,
) -> Measures:
    """Each trial by a background that has taken in the other folds' authors only."""
    by_trial = {}
    for fold in range(FOLDS):
        adapted = background.adapted([sample for other, sample in samples if other != fold])
        own = [at for at, trial in enumerate(drawn) if trial.fold == fold]
        for at in tracked(own, part(progress, fold, FOLDS), "Validating"):
            by_trial[at] = measure([drawn[at].counted(background.vocabulary)], adapted)
    return Measures.join([by_trial[at] for at in range(len(drawn))])


def _refitted(fusion: Fusion, measures: Measures, same: Labels) -> tuple[Fusion, Line]:
    centred = fusion.centred_on(measures.of(~same))
    return centred, Line.fit(centred.log10_odds(measures), same)


def _usable(authors: Sequence[AuthorTokens]) -> tuple[list[AuthorTokens], bool]:
    """If too few have two texts, every single text is halved; the flag says so."""
    authors = list(filter(is_long_enough, authors))
    if len(authors) < LEAST_AUTHORS:
        raise CannotAssessError(
            f"Too few reference authors: {len(authors)} besides the case's own have about 300 "
            f"words or more, where a calibration needs {LEAST_AUTHORS}. Fifty are better."
        )
    from_halves = sum(len(author.texts) > 1 for author in authors) < LEAST_AUTHORS
    return trials.in_folds(list(map(_halved, authors)) if from_halves else authors), from_halves


def _halved(author: AuthorTokens) -> AuthorTokens:
    if len(author.texts) > 1:
        return author
    (text,) = author.texts
    return author._replace(texts=(text[: len(text) // 2], text[len(text) // 2 :]))


def _refuse_if_useless(slope: float, cllr: float) -> None:
    advice = "Check that each author's texts are really theirs, and add authors or longer texts."
    if slope <= 0:
        raise CannotAssessError(
            "The calibration is inverted: in this population, strangers' texts look more alike "
            f"than one author's. {advice}"
        )
    if cllr >= 1:
        raise CannotAssessError(
            f"The calibration is no better than giving no answer (Cllr {cllr:.2f}, where 1 is "
            f"useless): the method cannot tell this population's authors apart. {advice}"
        )
