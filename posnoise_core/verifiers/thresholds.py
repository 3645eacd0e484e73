"""The fitted numbers that ship with the package: COAV and its verdict bands, for each masking."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from posnoise_core.masking.maskings import Masking
from posnoise_core.verifiers.coav import Coav

Outcome = Literal["same", "different", "inconclusive"]

SHIPPED = Path(__file__).with_name("coav.json")
FITTED_KS = (1, 2, 3, 5, 10, 20, 50, 100, 170, 300, 500, 1000, 2000, 5000, 10_000)
_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Bands:
    """The scores that give a verdict, and the shares of training pairs that reached them."""

    different_below: float
    same_above: float
    same_author_called_same: float
    strangers_called_same: float
    same_author_called_different: float
    strangers_called_different: float

    def outcome(self, score: float) -> Outcome:
        if score > self.same_above:
            return "same"
        return "different" if score < self.different_below else "inconclusive"


@dataclass(frozen=True)
class Fitted:
    coav: Coav
    bands: Bands


def shipped(masking: Masking) -> Fitted:
    """Between two fitted values of k, every number is interpolated in log k."""
    rows = [row for row in _shipped_rows() if row["masking"] == masking.name]
    positions = [math.log(row["k"] or masking.k) for row in rows]

    def interpolated(part: str, field: str) -> Any:
        values = np.array([row[part][field] for row in rows])
        found = np.apply_along_axis(
            lambda y: np.interp(math.log(masking.k), positions, y), 0, values
        )
        return tuple(found.tolist()) if found.ndim else float(found)

    return Fitted(
        Coav(**{field: interpolated("coav", field) for field in rows[0]["coav"]}),
        Bands(**{field: interpolated("bands", field) for field in rows[0]["bands"]}),
    )


def to_json(fits: Mapping[Masking, Fitted]) -> str:
    rows = [
        {"masking": masking.name, "k": masking.k if masking.is_distortion else None, **asdict(fit)}
        for masking, fit in fits.items()
    ]
    rounded = json.loads(json.dumps(rows), parse_float=lambda number: round(float(number), 6))
    return json.dumps({"format_version": _FORMAT_VERSION, "fits": rounded}, indent=1) + "\n"


@cache
def _shipped_rows() -> list[dict[str, Any]]:
    return list(json.loads(SHIPPED.read_bytes())["fits"])
