"""What two different authors measure at given lengths. Length moves a measure more than they do."""

from dataclasses import dataclass

import numpy as np

from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.learning import Floats

CURVED = tuple(name for name in Measures._fields if not name.endswith(("_tokens", "several_known")))
_USUAL_QUESTIONED_TOKENS, _USUAL_KNOWN_TOKENS = 450, 1000


@dataclass(frozen=True, eq=False)
class StrangerCurves:
    """Both fields are by measure."""

    coefficients: dict[str, Floats]
    """The weights of 1, q, k, q², k² and qk, where q and k are the `log_lengths`."""
    deviations: dict[str, float]

    @classmethod
    def fit(cls, strangers: Measures) -> "StrangerCurves":
        """Fit the curves by least squares."""
        powers, values = _powers(strangers), strangers._asdict()
        fits = {name: np.linalg.lstsq(powers, values[name])[0].astype(float) for name in CURVED}
        return cls(fits, {n: float(np.std(values[n] - powers @ fit)) for n, fit in fits.items()})

    def usual(self, measures: Measures) -> Measures:
        powers = _powers(measures)
        return measures._replace(**{name: powers @ c for name, c in self.coefficients.items()})

    def excess(self, measures: Measures) -> Measures:
        """Return how far each measure lies above strangers', in standard deviations."""
        usual, values = self.usual(measures)._asdict(), measures._asdict()
        return measures._replace(**{n: (values[n] - usual[n]) / self.deviations[n] for n in CURVED})


def log_lengths(measures: Measures) -> tuple[Floats, Floats]:
    """Return the log lengths of the two sides, which are 0 at the usual lengths."""
    return (
        np.log(measures.questioned_tokens / _USUAL_QUESTIONED_TOKENS),
        np.log(measures.known_tokens / _USUAL_KNOWN_TOKENS),
    )


def _powers(measures: Measures) -> Floats:
    q, k = log_lengths(measures)
    return np.stack([np.ones_like(q), q, k, q * q, k * k, q * k], axis=-1)


def levelled(excess: Floats) -> Floats:
    """Level an excess off at a few standard deviations, so that no product can run away."""
    return np.asarray(3 * np.tanh(excess / 3))
