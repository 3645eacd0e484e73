"""A fitted model, and its file: NumPy arrays in a zip, with a format version. It holds no text."""

import io
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from posnoise_core.calibration.validation import Validation
from posnoise_core.documents.readers.archives import unzipped
from posnoise_core.errors import InputError
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.fusion import Fusion

BUILT_IN = Path(__file__).parents[1] / "languages/en/fitted/built_in.npz"
FORMAT_VERSION = 1
MAX_MEGABYTES = 50
_PER_GRAM = ("vocabulary", "mean", "variance", "telling", "rates")


@dataclass(frozen=True, eq=False)
class Model:
    background: Background
    fusion: Fusion
    validation: Validation
    familiar_fusion: Fusion
    """The starting point for a population's own calibration."""
    population: int = 0
    """How many of the user's authors it was calibrated on; 0 for the built-in model."""
    from_halves: bool = False
    """Whether its same-author validation cases were two halves of one text."""


@cache
def built_in() -> Model:
    return from_bytes("The built-in model", BUILT_IN.read_bytes())


def to_bytes(model: Model) -> bytes:
    background, validation = model.background, model.validation
    kinds = background.kinds / np.sqrt(background.variance)  # so that 16 bits will do
    arrays = {name: getattr(background, name) for name in _PER_GRAM} | {
        "format_version": FORMAT_VERSION,
        "kinds": (kinds / np.abs(kinds).max(axis=1, keepdims=True)).astype(np.float16),
        **{field.name: getattr(validation, field.name) for field in fields(validation)},
        "population": model.population,
        "from_halves": model.from_halves,
    }
    for prefix, fusion in (("", model.fusion), ("familiar_", model.familiar_fusion)):
        arrays |= {prefix + name: value for name, value in vars(fusion).items()}
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def from_bytes(name: str, data: bytes) -> Model:
    members = unzipped(name, data, MAX_MEGABYTES)
    try:
        arrays = {path[:-4]: np.load(io.BytesIO(content)) for path, content in members.items()}
        if int(arrays["format_version"]) > FORMAT_VERSION:
            raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
        return _assembled(arrays)
    except (EOFError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise InputError(
            f"{name}: is damaged, or is not a model made by 'posnoise calibrate' or the Case page."
        ) from error


def _assembled(arrays: dict[str, np.ndarray]) -> Model:
    grams, cases = arrays["vocabulary"].shape, arrays["same_author"].shape
    shapes = dict.fromkeys(_PER_GRAM, grams) | {"log10_lrs": cases, "tokens": (*cases, 2)}
    shapes |= {"strangers": (6, 5), "weights": (2, 7), "kinds": (len(arrays["kinds"]), *grams)}
    if any(arrays[name].shape != shape for name, shape in shapes.items()) or not all(
        array.size and np.isfinite(array).all() for array in arrays.values()
    ):
        raise ValueError("the arrays do not fit together")

    def fusion(prefix: str) -> Fusion:
        cap, discount = (float(arrays[prefix + name]) for name in ("cap", "discount"))
        return Fusion(arrays[f"{prefix}strangers"], cap, arrays[f"{prefix}weights"], discount)

    kinds = arrays["kinds"].astype(np.float32) * np.sqrt(arrays["variance"])
    return Model(
        Background(kinds=kinds, **{name: arrays[name] for name in _PER_GRAM}),
        fusion(""),
        Validation(
            arrays["log10_lrs"], arrays["same_author"], arrays["tokens"], int(arrays["writers"])
        ),
        fusion("familiar_"),
        int(arrays["population"]),
        bool(arrays["from_halves"]),
    )
