"""The fitted models: each language's, and those that lack one genre."""

from dataclasses import replace
from functools import cache, lru_cache

from posnoise_core.calibration.model import Model
from posnoise_core.languages import Language
from tools import data
from tools.training import fitting
from tools.training.cached import measured_trials


def fitted(language: Language, without_genre: int | None = None) -> Model:
    lender = None if language == data.ENGLISH else _english_lender()
    model = fitting.fit(measured_trials(language), _kinds(language), without_genre, lender)
    return replace(model, language_code=language.code)


@lru_cache(maxsize=1)
def without(genre: str) -> Model:
    language = data.language_in(genre)
    return fitted(language, data.genres_of(language).index(genre))


@cache
def _english_lender() -> fitting.Lender:
    return fitting.Lender.of(measured_trials(data.ENGLISH), _kinds(data.ENGLISH))


def _kinds(language: Language) -> list[str]:
    return [data.KIND_OF[genre] for genre in data.genres_of(language)]
