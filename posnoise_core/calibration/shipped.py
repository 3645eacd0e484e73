"""The fitted numbers that ship with the package: a file for each method, a row for each masking."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from posnoise_core.calibration.banded import Fitted
from posnoise_core.calibration.bands import Bands
from posnoise_core.masking.maskings import DISTORTIONS, NO_MASKING, Masking
from posnoise_core.methods.coav import Coav
from posnoise_core.methods.contract import Verifier

STANDARD_MASKINGS = (Masking(NO_MASKING), Masking("posnoise"), Masking("dv-sa"))
_COAV_KS = (1, 2, 3, 5, 10, 20, 50, 100, 170, 300, 500, 1000, 2000, 5000, 10_000)


def maskings_of(method: type[Verifier]) -> list[Masking]:
    if method is Coav:
        return [*STANDARD_MASKINGS[:2], *(Masking(n, k) for n in DISTORTIONS for k in _COAV_KS)]
    return list(STANDARD_MASKINGS)


@cache
def load(method: type[Verifier], masking: Masking) -> Fitted | None:
    """Between two fitted values of k, every number is interpolated in log k."""
    rows = {
        row["k"] or masking.k: row["fitted"]
        for row in json.loads(_path(method).read_bytes())
        if row["masking"] == masking.name
    }
    if masking.k in rows:
        found = rows[masking.k]
    elif rows and min(rows) < masking.k < max(rows):
        below, above = max(k for k in rows if k < masking.k), min(k for k in rows if k > masking.k)
        found = _mixed(rows[below], rows[above], math.log(masking.k / below, above / below))
    else:
        return None
    verifier, bands = method(**found["verifier"]), Bands(**found["bands"])
    return Fitted(verifier, bands, found["usual_words"], found["most_words"])


def save(method: type[Verifier], fits: Mapping[Masking, Fitted]) -> None:
    rows = [
        {
            "masking": masking.name,
            "k": masking.k if masking.is_distortion else None,
            "fitted": asdict(fit),
        }
        for masking, fit in fits.items()
    ]
    rounded = json.loads(json.dumps(rows), parse_float=lambda number: round(float(number), 6))
    _path(method).write_text("[\n" + ",\n".join(map(json.dumps, rounded)) + "\n]\n", "utf-8")


def _mixed(low: Any, high: Any, share: float) -> Any:
    if isinstance(low, dict):
        return {key: _mixed(low[key], high[key], share) for key in low}
    return ((1 - share) * np.array(low) + share * np.array(high)).tolist()


def _path(method: type[Verifier]) -> Path:
    return Path(__file__).parents[1] / f"languages/en/fitted/{method.name}.json"
