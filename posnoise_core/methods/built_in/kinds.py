"""What kind of text a case is of, and whether the background knows that kind."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.measures import Measures, Pair
from posnoise_core.methods.built_in.profile import Numbers
from posnoise_core.methods.learning import Floats, logistic_weights

# Of the trials in a kind that the background has, these shares are called novel, and apart.
_FALSELY_NOVEL, _FALSELY_APART = 0.1, 0.02
_NEARLY_AS_NEAR = 0.75


class Kinds(NamedTuple):
    """A kind is its place in `Language.kinds`."""

    nearest: list[int]
    """To both sides together: one, or two that are about as near."""
    is_novel: bool
    questioned: int
    known: int
    are_apart: bool
    """Whether the sides lie further apart than two texts of one kind do."""
    has_imposed_capitals: bool


@dataclass(frozen=True, eq=False)
class KindGauge:
    """All its measures are excesses over strangers'."""

    novelty_weights: Floats
    most_novelty: float
    most_distance: float

    @classmethod
    def fit(
        cls, familiar: Measures, unfamiliar: Measures, weights: Floats | None = None
    ) -> "KindGauge":
        signs = np.vstack([_signs(familiar), _signs(unfamiliar)])
        is_novel = np.arange(len(signs)) >= len(familiar.likeness)
        evened = np.where(is_novel, 1 - is_novel.mean(), is_novel.mean())
        weights = logistic_weights(signs, is_novel, 0, evened) if weights is None else weights
        return cls(
            weights,
            float(np.quantile(_signs(familiar) @ weights, 1 - _FALSELY_NOVEL)),
            float(np.quantile(familiar.kind_distance, 1 - _FALSELY_APART)),
        )

    def novelty(self, excess: Measures) -> Floats:
        """It reads the known side alone, so that it cannot depend on who wrote the other."""
        return _signs(excess) @ self.novelty_weights

    def kinds(self, pair: Pair, excess: Measures) -> Kinds:
        background, places = pair.known.background, (pair.questioned.place, pair.known.place)
        return Kinds(
            _nearest(places[0] + places[1], background),
            bool(self.novelty(excess).mean() > self.most_novelty),
            _nearest(places[0], background)[0],
            _nearest(places[1], background)[0],
            bool(excess.kind_distance.mean() > self.most_distance),
            pair.has_imposed_capitals,
        )


def _signs(excess: Measures) -> Floats:
    signs = excess.self_likeness, excess.known_spread, excess.known_rarity, excess.known_fit
    return np.column_stack([np.ones_like(excess.known_fit), *signs])


def _nearest(place: Numbers, background: Background) -> list[int]:
    fits = background.kind_fits(place)
    order = np.argsort(-fits)
    near = [order[0], *order[fits[order] >= _NEARLY_AS_NEAR * fits.max()]]
    return list(dict.fromkeys(background.kinds[near].tolist()))[:2]
