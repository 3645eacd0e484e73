"""The fitted numbers that ship with a language, and what a method needs where there are none.

A published method has a file with a row for each masking.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from posnoise_core.calibration.banded import Banded
from posnoise_core.calibration.bands import Bands
from posnoise_core.calibration.calibrator import Calibrator
from posnoise_core.calibration.model_file import shipped_model
from posnoise_core.errors import InputError, MissingCorpusError
from posnoise_core.languages import Language
from posnoise_core.masking.maskings import DISTORTIONS, NO_MASKING, POSNOISE, Masking
from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.methods.contract import Method, MethodClass
from posnoise_core.methods.published.coav import Coav

STANDARD_MASKINGS = (Masking(NO_MASKING), POSNOISE, Masking("dv-sa"))
_COAV_KS = (1, 2, 3, 5, 10, 20, 50, 100, 170, 300, 500, 1000, 2000, 5000, 10_000)


def check_needs(
    method: MethodClass,
    masking: Masking,
    language: Language,
    *,
    has_training: bool,
    has_population: bool,
) -> None:
    """Raise InputError if the method cannot run."""
    if method.reads_tags and masking != POSNOISE:
        raise InputError(f"{method.label} runs under POSNoise only.")
    if method.needs_population and not has_population:
        raise MissingCorpusError(
            f"{method.label} needs reference texts: texts of the same kind by other authors.",
            "reference",
        )
    if method.needs_training and not has_training and not load(method, masking, language):
        fitted = " It comes fitted for no masking, POSNoise, and DV-SA with k = 170."
        raise MissingCorpusError(
            f"{method.label} needs a training corpus for {masking.label}."
            + (fitted if _path(method, language).exists() else ""),
            "train",
        )


def ready(method: MethodClass, masking: Masking, language: Language) -> Method[Any]:
    """Return the method with its shipped numbers, once `check_needs` has passed."""
    if method is BuiltIn:
        return BuiltIn(shipped_model(language).scorer)
    banded = method.needs_training and load(method, masking, language)
    return banded.method if banded else method()


def calibrator_of(method: MethodClass, language: Language) -> Calibrator | None:
    """Return the built-in calibrator, or None: published methods have verdict bands."""
    return shipped_model(language).calibrator if method is BuiltIn else None


def maskings_of(method: MethodClass) -> list[Masking]:
    if method is Coav:
        return [*STANDARD_MASKINGS[:2], *(Masking(n, k) for n in DISTORTIONS for k in _COAV_KS)]
    return list(STANDARD_MASKINGS)


@cache
def load(method: MethodClass, masking: Masking, language: Language) -> Banded | None:
    """Return a shipped fit. Between two fitted values of k, it is interpolated in log k."""
    path = _path(method, language)
    rows = {
        row["k"] or masking.k: row["fitted"]
        for row in (json.loads(path.read_bytes()) if path.exists() else ())
        if row["masking"] == masking.name
    }
    if masking.k in rows:
        fitted = rows[masking.k]
    elif rows and min(rows) < masking.k < max(rows):
        below, above = max(k for k in rows if k < masking.k), min(k for k in rows if k > masking.k)
        fitted = _mixed(rows[below], rows[above], math.log(masking.k / below, above / below))
    else:
        return None
    lengths = fitted["usual_words"], fitted["most_words"]
    return Banded(method(**fitted["method"]), Bands(**fitted["bands"]), *lengths)


def save(method: MethodClass, fits: Mapping[Masking, Banded], language: Language) -> None:
    rows = [
        {
            "masking": masking.name,
            "k": masking.k if masking.is_distortion else None,
            "fitted": asdict(fit),
        }
        for masking, fit in fits.items()
    ]
    rounded = json.loads(json.dumps(rows), parse_float=lambda number: round(float(number), 6))
    lines = ",\n".join(map(json.dumps, rounded))
    _path(method, language).write_text(f"[\n{lines}\n]\n", "utf-8")


def _mixed(low: Any, high: Any, share: float) -> Any:
    if isinstance(low, dict):
        return {key: _mixed(low[key], high[key], share) for key in low}
    return ((1 - share) * np.array(low) + share * np.array(high)).tolist()


def _path(method: MethodClass, language: Language) -> Path:
    return language.fitted_folder / f"{method.name}.json"
