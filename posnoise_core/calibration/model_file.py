"""A model's file: NumPy arrays in a zip, with a format version. It holds no text."""

import io
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.validation import Validation
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.fusion import Fusion, Terms
from posnoise_core.methods.built_in.kinds import KindGauge
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.stranger_curves import CURVED, StrangerCurves

FORMAT_VERSION = 2

Arrays = Mapping[str, np.ndarray]
Shapes = Mapping[str, tuple[str | int, ...]]
# The shape of each array. A name stands for one size wherever it occurs.
_SHAPES: Shapes = {
    **{f"background.{name}": ("ngrams",) for name in ("vocabulary", "rates")},
    **{f"background.{name}": ("scored",) for name in ("scored", "usual_rates", "variance")},
    **{f"validation.{column.name}": ("cases",) for column in fields(Validation)},
    **{f"general.{column.name}": ("general",) for column in fields(Validation)},
    **dict.fromkeys(("gauge.most_novelty", "gauge.most_distance"), ()),
    "background.author_weights": ("scored",),
    "background.kinds": ("kinds",),
    "background.kind_means": ("kinds", "scored"),
    "curves": (len(CURVED), 6),
    "deviations": (len(CURVED),),
    "weights": (len(Terms._fields),),
    "low_score_slopes": ("slopes",),
    "gauge.novelty_weights": (5,),
    "lines": ("lines", 2),
}

_Part = TypeVar("_Part", Background, KindGauge, Validation)


def shipped_path(language: Language) -> Path:
    return language.fitted_folder / "built_in.npz"


@cache
def shipped_model(language: Language) -> Model:
    with np.load(shipped_path(language)) as arrays:
        return from_arrays(dict(arrays))


def to_bytes(model: Model) -> bytes:
    np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **_arrays(model))
    return file.getvalue()


def from_arrays(arrays: Arrays) -> Model:
    """Build the model. Raises KeyError or ValueError if the arrays are faulty."""
    check_shapes(arrays, _SHAPES)
    background = _from_fields("background", Background, arrays)
    if not np.isin(background.scored, np.arange(len(background.vocabulary))).all():
        raise ValueError("a scored n-gram is not in the vocabulary")
    curves, deviations = (
        dict(zip(CURVED, arrays[n], strict=True)) for n in ("curves", "deviations")
    )
    fusion = Fusion(
        StrangerCurves(curves, deviations), Terms(*arrays["weights"]), arrays["low_score_slopes"]
    )
    line, *resampled = (Line(*row) for row in arrays["lines"].tolist())
    calibrator = Calibrator(
        line,
        _from_fields("validation", Validation, arrays),
        _from_fields("general", Validation, arrays) if arrays["population"] else None,
        resampled,
        most_novelty=float(arrays.get("most_novelty", np.inf)),
    )
    return Model(
        BuiltIn(background, fusion, _from_fields("gauge", KindGauge, arrays)),
        calibrator,
        int(arrays["population"]),
        bool(arrays["from_halves"]),
        arrays["language"].tobytes().decode() if "language" in arrays else "en",
    )


def _arrays(model: Model) -> dict[str, Any]:
    method, calibrator = model.method, model.calibrator
    strangers = method.fusion.strangers
    return {
        "format_version": FORMAT_VERSION,
        **_of_fields("background", method.background),
        **_of_fields("gauge", method.gauge),
        "curves": [strangers.coefficients[name] for name in CURVED],
        "deviations": [strangers.deviations[name] for name in CURVED],
        "weights": method.fusion.weights,
        "low_score_slopes": method.fusion.low_score_slopes,
        "lines": [calibrator.line, *calibrator.resampled_lines],
        **_of_fields("validation", calibrator.validation),
        **_of_fields("general", calibrator.general_validation or calibrator.validation),
        "population": model.population_size,
        "from_halves": model.from_halves,
        "most_novelty": min(calibrator.most_novelty, np.finfo(float).max),
        "language": np.frombuffer(model.language_code.encode(), np.uint8),
    }


def _of_fields(prefix: str, part: _Part) -> dict[str, Any]:
    return {f"{prefix}.{field.name}": getattr(part, field.name) for field in fields(part)}


def _from_fields(prefix: str, kind: type[_Part], arrays: Mapping[str, Any]) -> _Part:
    return kind(*(arrays[f"{prefix}.{field.name}"] for field in fields(kind)))


def check_shapes(arrays: Arrays, shapes: Shapes) -> None:
    sizes: dict[str | int, int] = {}
    for name, shape in shapes.items():
        for wanted, size in zip(shape, arrays[name].shape, strict=True):
            if size != sizes.setdefault(wanted, wanted if isinstance(wanted, int) else size):
                raise ValueError("the arrays do not fit together")
    if not all(array.size and np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("an array is empty or holds no number")
