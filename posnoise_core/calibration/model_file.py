"""A model's file: NumPy arrays in a zip, with a format version. It holds no text."""

import io
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.validation import Validation
from posnoise_core.errors import InputError
from posnoise_core.intake.readers.archives import unzipped
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.fusion import Fusion, Terms
from posnoise_core.methods.built_in.kinds import KindGauge
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.stranger_curves import CURVED, StrangerCurves
from posnoise_core.stored.model_format1 import Format1

FORMAT_VERSION = 2
MAX_MEGABYTES = 50
# By format, the shape of each array. A name stands for one size wherever it occurs.
_SHAPES: dict[int, dict[str, tuple[str | int, ...]]] = {
    1: {
        **dict.fromkeys(("vocabulary", "mean", "variance", "rates", "telling"), ("ngrams",)),
        **dict.fromkeys(("log10_lrs", "same_author"), ("cases",)),
        **dict.fromkeys(("cap", "discount"), ()),
        "kinds": ("kinds", "ngrams"),
        "tokens": ("cases", 2),
        "strangers": (6, 5),
        "weights": (2, 7),
    },
    2: {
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
    },
}
_Arrays = Mapping[str, np.ndarray]
_Part = TypeVar("_Part", Background, KindGauge, Validation)


def shipped_path(language: Language) -> Path:
    return language.fitted_folder / "built_in.npz"


@cache
def shipped_model(language: Language) -> Model:
    return from_bytes("The built-in model", shipped_path(language).read_bytes())


def to_bytes(model: Model) -> bytes:
    method, file = model.method, io.BytesIO()
    arrays = method.arrays if isinstance(method, Format1) else _arrays(model)
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def from_bytes(name: str, data: bytes) -> Model:
    members = unzipped(name, data, MAX_MEGABYTES)
    try:
        arrays = {path[:-4]: np.load(io.BytesIO(content)) for path, content in members.items()}
        if (version := int(arrays["format_version"])) > FORMAT_VERSION:
            raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
        _check(arrays, _SHAPES[version])
        method, calibrator = _format1(arrays) if version == 1 else _format2(arrays)
        model = Model(method, calibrator, int(arrays["population"]), bool(arrays["from_halves"]))
        if "language" not in arrays:
            return model
        calibrator = replace(calibrator, most_novelty=float(arrays["most_novelty"]))
        return replace(
            model, calibrator=calibrator, language_code=arrays["language"].tobytes().decode()
        )
    except (EOFError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise InputError(
            f"{name}: is damaged, or is not a model made by 'posnoise calibrate' or the Case page."
        ) from error


def _arrays(model: Model) -> dict[str, Any]:
    method, calibrator = model.method, model.calibrator
    assert isinstance(method, BuiltIn)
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


def _check(arrays: _Arrays, shapes: Mapping[str, tuple[str | int, ...]]) -> None:
    sizes: dict[str | int, int] = {}
    for name, shape in shapes.items():
        for wanted, size in zip(shape, arrays[name].shape, strict=True):
            if size != sizes.setdefault(wanted, wanted if isinstance(wanted, int) else size):
                raise ValueError("the arrays do not fit together")
    if not all(array.size and np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("an array is empty or holds no number")


def _format2(arrays: _Arrays) -> tuple[BuiltIn, Calibrator]:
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
    general = _from_fields("general", Validation, arrays) if arrays["population"] else None
    return (
        BuiltIn(background, fusion, _from_fields("gauge", KindGauge, arrays)),
        Calibrator(line, _from_fields("validation", Validation, arrays), general, resampled),
    )


def _format1(arrays: _Arrays) -> tuple[Format1, Calibrator]:
    """Its weights have taken in its line. Of its validation's authors, only the number is known."""
    cases, (questioned, known) = len(arrays["log10_lrs"]), arrays["tokens"].T
    candidates = np.arange(cases) // 2 % int(arrays["writers"])
    validation = Validation(
        arrays["log10_lrs"], arrays["same_author"], questioned, known, np.zeros(cases), candidates
    )
    return Format1(arrays), Calibrator(Line(), validation, has_one_pair_of_bounds=True)
