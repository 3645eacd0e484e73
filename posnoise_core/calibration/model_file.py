"""A model's file: NumPy arrays in a zip, with a format version. It holds no text.

Only this module knows the arrays' names, and what their rows and columns mean.
"""

import io
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from posnoise_core.calibration.calibrator import Calibrator, Line
from posnoise_core.calibration.model import Model
from posnoise_core.calibration.validation import Validation
from posnoise_core.documents.readers.archives import unzipped
from posnoise_core.errors import InputError
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.fusion import Fusion, Terms
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.stranger_curves import CURVED, Quadratic, StrangerCurves

FORMAT_VERSION = 1
MAX_MEGABYTES = 50
# The arrays with an entry for each n-gram, and the background's name for each.
_PER_NGRAM = {name: name for name in ("vocabulary", "mean", "variance", "rates")} | {
    "telling": "author_weights"
}
_Arrays = dict[str, np.ndarray]


def shipped_path(language: Language) -> Path:
    return language.fitted_folder / "built_in.npz"


@cache
def shipped_model(language: Language) -> Model:
    return from_bytes("The built-in model", shipped_path(language).read_bytes())


def to_bytes(model: Model) -> bytes:
    background, validation = model.method.background, model.calibrator.validation
    directions = background.genre_directions / np.sqrt(background.variance)  # to fit 16 bits
    arrays: dict[str, Any] = {
        **{stored: getattr(background, name) for stored, name in _PER_NGRAM.items()},
        "format_version": FORMAT_VERSION,
        "kinds": (directions / np.abs(directions).max(axis=1, keepdims=True)).astype(np.float16),
        # The file has no place for the calibrator's line, so the weights take it in.
        **_fusion_arrays("", model.method.fusion.rescaled(*model.calibrator.line)),
        **_fusion_arrays("familiar_", model.familiar_fusion),
        "log10_lrs": validation.log10_lrs,
        "same_author": validation.same_author,
        "tokens": np.column_stack([validation.questioned_tokens, validation.known_tokens]),
        "writers": validation.authors,
        "population": model.population_size,
        "from_halves": model.from_halves,
    }
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def from_bytes(name: str, data: bytes) -> Model:
    members = unzipped(name, data, MAX_MEGABYTES)
    try:
        arrays = {path[:-4]: np.load(io.BytesIO(content)) for path, content in members.items()}
        if int(arrays["format_version"]) > FORMAT_VERSION:
            raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
        _check_shapes(arrays)
        return _model(arrays)
    except (EOFError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise InputError(
            f"{name}: is damaged, or is not a model made by 'posnoise calibrate' or the Case page."
        ) from error


def _check_shapes(arrays: _Arrays) -> None:
    ngrams, cases = arrays["vocabulary"].shape, arrays["same_author"].shape
    shapes = dict.fromkeys(_PER_NGRAM, ngrams) | {"log10_lrs": cases, "tokens": (*cases, 2)}
    shapes["kinds"] = (len(arrays["kinds"]), *ngrams)
    if any(arrays[name].shape != shape for name, shape in shapes.items()) or not all(
        array.size and np.isfinite(array).all() for array in arrays.values()
    ):
        raise ValueError("the arrays do not fit together")


def _model(arrays: _Arrays) -> Model:
    background = Background(
        genre_directions=arrays["kinds"].astype(np.float32) * np.sqrt(arrays["variance"]),
        **{name: arrays[stored] for stored, name in _PER_NGRAM.items()},
    )
    questioned, known = arrays["tokens"].T
    validation = Validation(
        arrays["log10_lrs"], arrays["same_author"], questioned, known, int(arrays["writers"])
    )
    return Model(
        BuiltIn(background, _fusion("", arrays)),
        Calibrator(Line(), validation),
        _fusion("familiar_", arrays),
        int(arrays["population"]),
        bool(arrays["from_halves"]),
    )


def _fusion_arrays(prefix: str, fusion: Fusion) -> dict[str, object]:
    return {
        f"{prefix}strangers": np.column_stack([fusion.strangers.by_measure[n] for n in CURVED]),
        f"{prefix}cap": fusion.likeness_cap,
        f"{prefix}weights": np.array([fusion.familiar_weights, fusion.novel_weights]),
        f"{prefix}discount": fusion.discount,
    }


def _fusion(prefix: str, arrays: _Arrays) -> Fusion:
    columns = zip(CURVED, arrays[f"{prefix}strangers"].T, strict=True)
    familiar, novel = arrays[f"{prefix}weights"]
    return Fusion(
        StrangerCurves({name: Quadratic(*column) for name, column in columns}),
        float(arrays[f"{prefix}cap"]),
        Terms(*familiar),
        Terms(*novel),
        float(arrays[f"{prefix}discount"]),
    )
