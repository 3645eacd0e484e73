"""Each language's measured trials, kept in `.cache/` until the code that measures them changes."""

import hashlib
from functools import partial
from pathlib import Path

from posnoise_core.calibration import trials
from posnoise_core.languages import Language
from posnoise_core.methods.built_in import (
    background,
    capitals,
    features,
    gauge,
    measures,
    ngrams,
    standing,
    stranger_curves,
)
from posnoise_core.workers import start_workers
from tools import data
from tools.training import authors, estimation, gauges, measuring
from tools.training.measuring import Genre, MeasuredTrials

_MEASURING_CODE = (
    background,
    capitals,
    estimation,
    features,
    gauge,
    gauges,
    measures,
    measuring,
    ngrams,
    standing,
    stranger_curves,
    trials,
)


def measured_trials(language: Language) -> MeasuredTrials:
    code = b"".join(Path(str(module.__file__)).read_bytes() for module in _MEASURING_CODE)
    name = f"trials/{language.code}-{hashlib.sha256(code).hexdigest()[:16]}"
    return authors.cached(name, partial(_measured_trials, language))


def _measured_trials(language: Language) -> MeasuredTrials:
    names, is_english = data.genres_of(language), language == data.ENGLISH
    genres = [Genre(data.KIND_OF[name], partial(authors.masked, name)) for name in names]
    with start_workers(-1) as workers:
        list(workers.map(_mask, names))
        two_kinds = list(map(authors.masked_by_kind, data.SETS_OF_TWO_KINDS if is_english else ()))
        eras = authors.eras() if is_english else []
        return measuring.measure_trials(genres, two_kinds, eras, workers=workers)


def _mask(genre: str) -> None:
    authors.masked(genre)
