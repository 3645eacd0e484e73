"""What two different authors measure at given lengths. Length moves a measure more than they do."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.learning import Floats

# The measures that have a curve, in the order of a model file's columns.
CURVED = ("likeness", "balance", "compression", "rarity", "self_likeness")
_USUAL_QUESTIONED_TOKENS, _USUAL_KNOWN_TOKENS = 450, 1000


class Quadratic(NamedTuple):
    """Coefficients in q and k, the `log_lengths` of the questioned and the known side."""

    constant: float
    q: float
    k: float
    qq: float
    kk: float
    qk: float


@dataclass(frozen=True, eq=False)
class StrangerCurves:
    by_measure: dict[str, Quadratic]

    @classmethod
    def fit(cls, strangers: Measures) -> "StrangerCurves":
        """By least squares."""
        powers = _powers(strangers)
        fits = (np.linalg.lstsq(powers, getattr(strangers, name))[0] for name in CURVED)
        return cls({name: Quadratic(*fit) for name, fit in zip(CURVED, fits, strict=True)})

    def excess(self, measures: Measures) -> Measures:
        """Each measure minus what strangers get at these lengths."""
        powers, curves = _powers(measures), self.by_measure.items()
        return measures._replace(
            **{n: getattr(measures, n) - powers @ curve for n, curve in curves}
        )

    def centred_on(self, strangers: Measures) -> "StrangerCurves":
        """Raised or lowered until these strangers have a mean excess of 0."""
        excess = self.excess(strangers)
        return StrangerCurves(
            {
                name: curve._replace(constant=curve.constant + getattr(excess, name).mean())
                for name, curve in self.by_measure.items()
            }
        )


def log_lengths(measures: Measures) -> tuple[Floats, Floats]:
    """Of the questioned and the known side. They are 0 at the usual lengths."""
    return (
        np.log(measures.questioned_tokens / _USUAL_QUESTIONED_TOKENS),
        np.log(measures.known_tokens / _USUAL_KNOWN_TOKENS),
    )


def _powers(measures: Measures) -> Floats:
    q, k = log_lengths(measures)
    return np.column_stack([np.ones_like(q), q, k, q * q, k * k, q * k])
