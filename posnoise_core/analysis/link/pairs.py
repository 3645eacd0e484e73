"""Score every pair in a set of texts, starting from "most have different writers"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.analysis.link.clustering import Tree
from posnoise_core.calibration.collections import LEAST_MEMBERS
from posnoise_core.methods.built_in import MOST_OTHERS, Other, Scorer, TextFeatures
from posnoise_core.methods.learning import Floats, Positions

_SAMPLED_TEXTS, _LEAST_OUTSIDE, _LEAST_CORE = 60, 3, 4
# In log10 odds, and in deviations of the other pairs. Few of the training's sets of strangers have
# a third that stands out so far.
_CORE_CONTRAST, _CORE_DEVIATIONS = 1.2, 3
# In log10 odds. Where pairs vary more, as on social media, the set holds circles that each write in
# their own way, and strangers of one circle look like one writer.
_USUAL_DEVIATION, _DEVIATION_WEIGHT = 0.6, 3
# The three nearest are passed over, since they may be the text's own writer's.
_NEIGHBOURS, _CROWDING_WEIGHT = slice(3, 6), 0.5


class PairScores(NamedTuple):
    scores: Floats
    """A symmetric matrix. Higher speaks for one writer."""
    usual_tokens: float
    likest_half: Positions
    """The half of the texts, or more, that are most alike against the built-in population."""
    likest_half_odds: float
    """The mean log10 odds of their pairs."""

    @property
    def is_own_population(self) -> bool:
        return len(self.scores) >= LEAST_MEMBERS


def pair_scores(texts: Sequence[TextFeatures], scorer: Scorer) -> PairScores:
    """Return the scores in the order of the texts, which has no part in them.

    In a small set they are the scorer's log10 odds. A larger one gives the other writers, and each
    pair also gains how far it stands above the other pairs of its two texts. It loses where those
    have many close neighbours, as the texts on one task or in one house style do. All pairs
    lose in a set whose strangers' odds vary widely.
    """
    # The shorter text of a pair is the questioned one.
    order = np.array(sorted(range(len(texts)), key=lambda at: _sort_key(texts[at])))
    ordered = [texts[at]._replace(writer=number) for number, at in enumerate(order.tolist())]
    sample = _spread(np.arange(len(texts)), _SAMPLED_TEXTS)
    sampled = [ordered[at] for at in sample]
    scores = alone = scorer.within_one_kind(sampled, sampled)
    branches = Tree.of(alone).branches()
    if len(texts) >= LEAST_MEMBERS:
        core = _core(alone, branches)
        strangers = np.delete(sample, core) if core else np.arange(len(texts))
        others = [Other(ordered[at], ordered[at]) for at in _spread(strangers, MOST_OTHERS)]
        scores = scorer.within_one_kind(ordered, ordered, others)
        scores += _standings(scores, strangers)
        scores -= _CROWDING_WEIGHT * _crowding(scores, strangers)
        scores -= _DEVIATION_WEIGHT * max(0, _deviation(alone, core) - _USUAL_DEVIATION)
    halves = (one for one in branches if 2 * len(one) >= len(sample))
    half = max(halves, key=lambda one: _among(alone, one).mean())
    back = np.argsort(order)
    return PairScores(
        scores[np.ix_(back, back)],
        float(np.median([text.tokens for text in texts])),
        order[sample[half]],
        float(_among(alone, half).mean()),
    )


def _sort_key(text: TextFeatures) -> tuple[float, ...]:
    return text.tokens, text.segments[0].rarity, text.segments[0].spread


def _spread(places: Positions, most: int) -> Positions:
    return places.take(np.unique(np.linspace(0, len(places) - 1, most).round().astype(int)))


def _among(scores: Floats, texts: Sequence[int]) -> Floats:
    return scores[np.ix_(texts, texts)][np.triu_indices(len(texts), 1)]


def _core(odds: Floats, branches: Sequence[list[int]]) -> list[int]:
    """Return a third of the texts or more that seem one writer's, among others who differ.

    Taken for strangers, they would hide their own likeness and make all the rest look alike.
    """
    best: tuple[float, list[int]] = _CORE_CONTRAST, []
    for branch in branches:
        rest = [at for at in range(len(odds)) if at not in branch]
        if len(branch) >= max(_LEAST_CORE, len(odds) / 3) and len(rest) >= _LEAST_OUTSIDE:
            strangers = max(odds[np.ix_(branch, rest)].mean(), np.median(_among(odds, rest)))
            best = max(best, (float(_among(odds, branch).mean() - strangers), branch))
    contrast, core = best
    return core if contrast > _CORE_DEVIATIONS * _deviation(odds, core) else []


def _deviation(odds: Floats, core: list[int]) -> float:
    """Return the deviation of the pairs outside the core, from their quartiles.

    The few pairs by one writer hardly move those.
    """
    is_counted = np.triu(np.ones(odds.shape, bool), 1)
    is_counted[np.ix_(core, core)] = False
    low, high = np.quantile(odds[is_counted], (0.25, 0.75))
    return float(high - low) / 1.35  # a normal law's quartiles are 1.35 deviations apart


def _standings(odds: Floats, strangers: Positions) -> Floats:
    """Return how far each pair lies above its two texts' pairs with strangers, in deviations."""
    is_pair = np.not_equal.outer(np.arange(len(odds)), strangers)
    means = odds[:, strangers].mean(axis=1, where=is_pair)
    excess = odds - np.add.outer(means, means - means[strangers].mean())
    variances = (excess[:, strangers] ** 2).mean(axis=1, where=is_pair)
    excess /= np.sqrt(np.add.outer(variances, variances) / 2 + 1e-12)
    return np.asarray(excess)


def _crowding(scores: Floats, strangers: Positions) -> Floats:
    """Return for each pair how high its two texts score with their next-nearest neighbours."""
    is_pair = np.not_equal.outer(np.arange(len(scores)), strangers)
    ranked = -np.sort(np.where(is_pair, -scores[:, strangers], np.inf), axis=1)[:, :-1]
    near = ranked[:, _NEIGHBOURS] if ranked.shape[1] > _NEIGHBOURS.start else ranked[:, -1:]
    return np.asarray(np.add.outer(near.mean(axis=1), near.mean(axis=1)) / 2)
