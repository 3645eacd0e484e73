"""How many of a text's markers a stranger has too, as `tools.fit_markers` fits it."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from posnoise_core.languages import Language
from posnoise_core.methods.learning import Floats

QUANTILES = 0.5, 0.9


def terms(forms: int, phrases: int, known_words: int) -> Floats:
    """Return what the number depends on: the questioned text's markers, and the other's length."""
    return np.append(1, np.log1p([forms, phrases, known_words]))


def shared_by_strangers(case_terms: Floats, language: Language) -> list[int]:
    """Return how many a typical stranger shares, and the most that nine in ten do."""
    typical, most = np.expm1(_weights(language) @ case_terms).clip(0)
    return [round(typical), int(np.ceil(max(typical, most)))]


def fit_path(language: Language) -> Path:
    return language.fitted_folder / "markers.json"


@cache
def _weights(language: Language) -> Floats:
    return np.array(json.loads(fit_path(language).read_bytes()))
