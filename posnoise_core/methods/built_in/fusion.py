"""From a pair's measures to log10 odds, by logistic regressions that the kind of text chooses from.

Each genre has its own zero point, since writers vary more in some and strangers differ less in
others. In an unfamiliar kind, strangers share that kind's habits and look alike. Across two kinds,
one writer looks unlike themself. Where the kind is in doubt, the regressions are mixed.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from posnoise_core.methods.built_in.kinds import Belief
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.standing import OthersLevel
from posnoise_core.methods.built_in.terms import terms
from posnoise_core.methods.learning import Floats

KIND_TERM = "kind"


@dataclass(frozen=True, eq=False)
class Fusion:
    weights: Mapping[str, Floats]
    """By term: its weight in a familiar genre, in an unfamiliar kind, and across two kinds."""
    genre_lines: Floats
    """For familiar texts, and for unfamiliar ones of a named kind: each genre's correction.

    A correction is a further slope and a shift, of the log odds.
    """

    def by_term(self, excess: Measures, others: OthersLevel, belief: Belief) -> dict[str, Floats]:
        """Return each term's part of the log10 odds."""
        values, shares = terms(excess, others), regime_shares(belief)
        parts = {name: values[name] * (shares @ own) for name, own in self.weights.items()}
        lines = np.einsum("...rg,rgl->...l", genre_shares(belief), self.genre_lines)
        return parts | {KIND_TERM: lines[..., 0] * sum(parts.values()) + lines[..., 1]}


def regime_shares(belief: Belief) -> Floats:
    alike = 1 - belief.apart
    return np.stack([alike * belief.familiar, alike * (1 - belief.familiar), belief.apart], axis=-1)


def genre_shares(belief: Belief) -> Floats:
    """Return how far each of `Fusion.genre_lines` applies."""
    regimes = regime_shares(belief)[..., :2] * (1, belief.is_named)
    return np.asarray(regimes[..., None] * belief.genres[..., None, :])
