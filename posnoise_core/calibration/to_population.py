"""Calibrate on the analyst's own population: other authors' texts of the case's kind."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from posnoise_core.calibration import trials
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.trials import FOLDS, LEAST_TOKENS, Writer
from posnoise_core.calibration.validation import Validation
from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.built_in.background import count
from posnoise_core.methods.built_in.fusion import LIKENESS
from posnoise_core.methods.built_in.measures import Scores, measure, score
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
    writers: Sequence[Writer],
    tokens: tuple[int, int] | None = None,
    progress: Progress = silent,
) -> Model:
    """For cases of about these lengths, or of any. Raises CannotAssessError if it would mislead."""
    writers, from_halves = _usable(writers)
    background = base.background
    lengths = (lambda rng: tokens) if tokens else trials.any_lengths
    drawn = list(trials.draw(writers, _DRAWS * (1 if tokens else 2), lengths))
    folds = np.array([trial.fold for trial in drawn])
    if len(drawn) < 2 * _LEAST_DRAWS or len(set(folds)) < FOLDS:
        raise CannotAssessError(
            "The reference texts are too short to make validation cases from. Each author needs "
            "about 100 words in one text and 200 in the others."
        )
    samples = [(writer.fold, count(writer.sample, background.vocabulary)) for writer in writers]
    scores, same = (
        np.zeros((len(drawn), len(Scores._fields))),
        np.array([trial.same_author for trial in drawn]),
    )
    for fold in range(FOLDS):
        adapted = background.adapted([sample for other, sample in samples if other != fold])
        stage = part(progress, fold, FOLDS)
        for at in tracked(np.flatnonzero(folds == fold).tolist(), stage, "Validating"):
            scores[at] = score(measure(*drawn[at][:2], background.vocabulary), adapted)

    log10_lrs = np.zeros(len(drawn))
    for own in (folds == fold for fold in range(FOLDS)):
        log10_lrs[own] = base.familiar_fusion.recalibrated(scores[~own], same[~own]).log10_lr(
            scores[own]
        )
    independent = sum(len(writer.texts) > 1 for writer in writers)
    validation = Validation(log10_lrs, same, scores[:, -2:], independent)
    fusion = base.familiar_fusion.recalibrated(scores, same)
    _refuse_if_useless(fusion.weights[0, LIKENESS], validation.cllr)
    return replace(
        base,
        background=background.adapted([sample for _, sample in samples]),
        fusion=fusion,
        validation=validation,
        population=len(writers),
        from_halves=from_halves,
    )


def _usable(writers: Sequence[Writer]) -> tuple[list[Writer], bool]:
    """If too few have two texts, every single text is halved; the flag says so."""
    writers = [writer for writer in writers if len(writer.sample) >= sum(LEAST_TOKENS)]
    if len(writers) < LEAST_AUTHORS:
        raise CannotAssessError(
            f"Too few reference authors: {len(writers)} besides the case's own have about 300 "
            f"words or more, where a calibration needs {LEAST_AUTHORS}. Fifty are better."
        )
    from_halves = sum(len(writer.texts) > 1 for writer in writers) < LEAST_AUTHORS
    return trials.in_folds(list(map(_halved, writers)) if from_halves else writers), from_halves


def _halved(writer: Writer) -> Writer:
    if len(writer.texts) > 1:
        return writer
    (text,) = writer.texts
    return writer._replace(texts=(text[: len(text) // 2], text[len(text) // 2 :]))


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
