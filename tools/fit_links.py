"""Fit the thresholds of links and the ratios of pairs, on training authors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import QuantileRegressor

from posnoise_core.analysis.link.clustering import Tree
from posnoise_core.analysis.link.pairs import PairScores, pair_scores
from posnoise_core.calibration.decisions import LinkFit, LinkFits, eased, link_terms
from posnoise_core.calibration.validation import elub
from posnoise_core.methods.built_in import Profile, Scorer, TextFeatures
from posnoise_core.methods.learning import Floats, Positions, logistic_weights
from posnoise_core.methods.tokens import Tokens
from tools import data
from tools.collection_trials import USUAL_SET, masked_writers, share_by_genre

# The share of strangers' sets that may get a link. In a large set, one false link draws in more.
_FALSE_SMALL_SETS, _FALSE_LARGE_SETS = 0.16, 0.125
# The share of one writer's sets that may get no warning.
_UNNOTICED = 0.2
# By words a text: how many writers are drawn, and how many sets of each size are made of them.
_STRANGERS = {
    200: (60, {2: 6, 5: 4, 10: 3, 20: 3, 45: 1}),
    600: (200, {2: 10, 3: 6, 5: 6, 9: 6, 10: 6, 20: 14, 45: 3, 200: 1}),
    1800: (30, {2: 6, 5: 4, 10: 3, 20: 3}),
}
_MIXED = (*[USUAL_SET] * 3, *[(3, 2, 1, 1)] * 4)
_MOSTLY_ONE = ((8, 1, 1, 1, 1), (10,), (4, 1))
_Value = TypeVar("_Value", bound=np.generic)


class Scored(NamedTuple):
    genre: str
    pairs: PairScores
    writers: Positions
    is_mostly_one: bool = False

    @property
    def are_strangers(self) -> bool:
        return len(set(self.writers.tolist())) == len(self.writers)

    def of_pairs(self, matrix: NDArray[_Value]) -> NDArray[_Value]:
        return np.asarray(matrix[np.triu_indices(len(self.writers), 1)])

    def groups(self, threshold: float) -> Positions:
        tree, is_own = Tree.of(self.pairs.scores), self.pairs.is_own_population
        thresholds = eased(threshold, len(self.writers), is_own_population=is_own)
        return tree.labels(tree.merges_above(thresholds))


def measured(genre: str, scorer: Scorer) -> list[Scored]:
    writers = masked_writers(genre)

    def features(texts: Sequence[Tokens]) -> list[TextFeatures]:
        return [scorer.represent(Profile(text.numbered(0)), is_known=True) for text in texts]

    def of_strangers() -> Iterator[Scored]:
        for words, (count, sizes) in _STRANGERS.items():
            pool = features(writers.one_each(count, words))
            for size in (size for size, times in sizes.items() for _ in range(times)):
                if size <= len(pool):
                    drawn = writers.rng.permutation(len(pool))[:size]
                    yield Scored(genre, pair_scores([pool[at] for at in drawn], scorer), drawn)

    def of_counts(counts: Sequence[int]) -> Scored:
        pieces = writers.pieces(counts)
        texts = features([text for own in pieces for text in own])
        numbers = np.repeat(np.arange(len(pieces)), list(map(len, pieces)))
        return Scored(genre, pair_scores(texts, scorer), numbers, counts in _MOSTLY_ONE)

    return [*of_strangers(), *map(of_counts, (*_MIXED, *_MOSTLY_ONE))]


def fit(sets: Sequence[Scored]) -> dict[str, LinkFits]:
    """Return each language's fit. How a threshold grows with the set is learnt from all."""
    fits: dict[str, list[LinkFit]] = {_code(one): [] for one in sets}
    for is_own_population, rate in ((False, _FALSE_SMALL_SETS), (True, _FALSE_LARGE_SETS)):
        fitting = [s for s in sets if s.pairs.is_own_population == is_own_population]
        strangers = [one for one in fitting if one.are_strangers]
        line = QuantileRegressor(quantile=1 - rate, alpha=0, fit_intercept=False)
        line.fit(np.array(list(map(_terms, strangers))), list(map(_highest, strangers)))
        for code, own in fits.items():
            own.append(_fit_language([s for s in fitting if _code(s) == code], line.coef_, rate))
    levels = [one.pairs.likest_half_odds for one in sets if one.is_mostly_one]
    alike = float(np.quantile(levels, _UNNOTICED))
    return {code: LinkFits(few, many, alike) for code, (few, many) in fits.items()}


def _fit_language(sets: Sequence[Scored], common_weights: Floats, false_rate: float) -> LinkFit:
    strangers = [one for one in sets if one.are_strangers]
    mixed = [one for one in sets if not one.are_strangers and not one.is_mostly_one]
    margins = [_highest(one) - _terms(one) @ common_weights for one in strangers]
    weights = common_weights + np.array([np.quantile(margins, 1 - false_rate), 0, 0])

    wrong, missed = list[tuple[str, float]](), list[tuple[str, float]]()
    for one in mixed:
        groups = one.groups(float(_terms(one) @ weights))
        together, same = (one.of_pairs(np.equal.outer(x, x)) for x in (groups, one.writers))
        wrong += [(one.genre, not is_same) for is_same in same[together]]
        missed += [(one.genre, not is_linked) for is_linked in together[same]]

    scores = np.concatenate([one.of_pairs(one.pairs.scores) for one in mixed])
    same = np.concatenate([one.of_pairs(np.equal.outer(one.writers, one.writers)) for one in mixed])
    terms = np.column_stack([np.ones(len(scores)), scores])
    line = logistic_weights(terms, same, np.where(same, 1 - same.mean(), same.mean()))
    # A writer with several texts gives several pairs, which are no new evidence.
    writers = sum(int((np.bincount(one.writers) > 1).sum()) for one in mixed)
    return LinkFit(
        list(weights),
        list(line),
        list(elub(terms @ line, same, writers)),
        share_by_genre([(s.genre, _highest(s) > _terms(s) @ weights) for s in strangers]),
        share_by_genre(wrong),
        share_by_genre(missed),
    )


def _code(one: Scored) -> str:
    return data.language_in(one.genre).code


def _terms(one: Scored) -> Floats:
    return link_terms(len(one.writers), one.pairs.usual_tokens)


def _highest(one: Scored) -> float:
    return float(one.of_pairs(one.pairs.scores).max())
