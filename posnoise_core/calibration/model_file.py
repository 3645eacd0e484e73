"""A model's file: NumPy arrays in a zip, with a format version. It holds no text."""

import io
from collections.abc import Iterable, Mapping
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
from posnoise_core.methods.built_in.fusion import Fusion
from posnoise_core.methods.built_in.gauge import KindGauge
from posnoise_core.methods.built_in.kinds import KINDS, KindJudge
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.built_in.standing import COMPARED, OthersLevel
from posnoise_core.methods.built_in.stranger_curves import CURVED, StrangerCurves
from posnoise_core.methods.built_in.terms import term_names

FORMAT_VERSION = 3

Arrays = Mapping[str, Any]
Shapes = Mapping[str, tuple[str | int, ...]]
# The shape of each array. A name stands for one size wherever it occurs.
BACKGROUND_SHAPES: Shapes = {
    **{f"background.{name}": ("ngrams",) for name in ("vocabulary", "rates")},
    **{f"background.{name}": ("scored",) for name in ("scored", "usual_rates", "variance")},
    "background.author_weights": ("scored",),
    "background.kinds": ("means",),
    "background.kind_means": ("means", "scored"),
    "curves": (len(CURVED), 6),
    "deviations": (len(CURVED),),
    "lines": ("lines", 2),
}
_SHAPES: Shapes = {
    **BACKGROUND_SHAPES,
    **{f"validation.{column.name}": ("cases",) for column in fields(Validation)},
    **{f"gauge.{name}": ("gauged",) for name in ("vocabulary", "rates")},
    "gauge.projection": ("gauged", "dimensions"),
    "gauge.means": ("genres", "dimensions"),
    "gauge.whiteners": ("genres", "dimensions", "dimensions"),
    "familiar_weights": (9,),
    "apart_weights": (4,),
    "weights": ("terms", 3),
    "genre_lines": (2, "genres", 2),
}
_POPULATION_SHAPES: Shapes = {
    **{f"general.{column.name}": ("general",) for column in fields(Validation)},
    "usual_others": (2, len(COMPARED)),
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
    size = int(arrays["population"])
    check_shapes(arrays, {**_SHAPES, **_POPULATION_SHAPES} if size else _SHAPES)
    weights = dict(zip(_names(arrays["terms"]), arrays["weights"], strict=True))
    kinds, gauge = _names(arrays["genre_kinds"]), _from_fields("gauge", KindGauge, arrays)
    if weights.keys() - term_names() or set(kinds) - KINDS.keys() or len(kinds) != len(gauge.means):
        raise ValueError("a term or a kind is unknown")
    background, strangers = read_background(arrays)
    scorer = Scorer(
        background,
        gauge,
        strangers,
        KindJudge(kinds, arrays["familiar_weights"], arrays["apart_weights"]),
        Fusion(weights, arrays["genre_lines"]),
        OthersLevel(arrays["usual_writers"], *arrays["usual_others"]) if size else None,
    )
    line, *resampled = (Line(*row) for row in arrays["lines"].tolist())
    general = _from_fields("general", Validation, arrays) if size else None
    calibrator = Calibrator(
        line, _from_fields("validation", Validation, arrays), general, resampled
    )
    (code,) = _names(arrays["language"])
    return Model(scorer, calibrator, size, bool(arrays["from_halves"]), code)


def read_background(arrays: Arrays) -> tuple[Background, StrangerCurves]:
    background = _from_fields("background", Background, arrays)
    if not np.isin(background.scored, np.arange(len(background.vocabulary))).all():
        raise ValueError("a scored n-gram is not in the vocabulary")
    curves, deviations = (
        dict(zip(CURVED, arrays[n], strict=True)) for n in ("curves", "deviations")
    )
    return background, StrangerCurves(curves, deviations)


def check_shapes(arrays: Arrays, shapes: Shapes) -> None:
    sizes: dict[str | int, int] = {}
    for name, shape in shapes.items():
        for wanted, size in zip(shape, arrays[name].shape, strict=True):
            if size != sizes.setdefault(wanted, wanted if isinstance(wanted, int) else size):
                raise ValueError("the arrays do not fit together")
    if not all(array.size and np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("an array is empty or holds no number")


def _arrays(model: Model) -> dict[str, Any]:
    scorer, calibrator = model.scorer, model.calibrator
    arrays = {
        "format_version": FORMAT_VERSION,
        **_of_fields("background", scorer.background),
        **_of_fields("gauge", scorer.gauge),
        "curves": [scorer.strangers.coefficients[name] for name in CURVED],
        "deviations": [scorer.strangers.deviations[name] for name in CURVED],
        "genre_kinds": _as_numbers(scorer.judge.genre_kinds),
        "familiar_weights": scorer.judge.familiar_weights,
        "apart_weights": scorer.judge.apart_weights,
        "terms": _as_numbers(scorer.fusion.weights),
        "weights": list(scorer.fusion.weights.values()),
        "genre_lines": scorer.fusion.genre_lines,
        "lines": [calibrator.line, *calibrator.resampled_lines],
        **_of_fields("validation", calibrator.validation),
        "population": model.population_size,
        "from_halves": model.from_halves,
        "language": _as_numbers([model.language_code]),
    }
    if not model.population_size:
        return arrays
    assert scorer.usual_others, "this model needs its population's texts"
    writers, *levels = scorer.usual_others
    general = _of_fields("general", calibrator.general.validation)
    return arrays | general | {"usual_writers": writers, "usual_others": levels}


def _as_numbers(names: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def _names(numbers: np.ndarray) -> tuple[str, ...]:
    return tuple(numbers.tobytes().decode().split("\n"))


def _of_fields(prefix: str, part: _Part) -> dict[str, Any]:
    return {f"{prefix}.{field.name}": getattr(part, field.name) for field in fields(part)}


def _from_fields(prefix: str, kind: type[_Part], arrays: Arrays) -> _Part:
    return kind(*(arrays[f"{prefix}.{field.name}"] for field in fields(kind)))
