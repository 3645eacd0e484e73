"""Fit the numbers for grouping and scanning, on training authors.

Each genre's texts are measured by a model that lacks that genre, as a user's mostly are.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import QuantileRegressor

from posnoise_core.analysis.link import clustering
from posnoise_core.analysis.link.clustering import Tree
from posnoise_core.calibration import collections
from posnoise_core.calibration.collections import (
    CollectionFits,
    Errors,
    GroupFit,
    ScanFit,
)
from posnoise_core.calibration.validation import Rate
from posnoise_core.methods.built_in import TextFeatures, changes
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.learning import Floats, Labels, Positions
from posnoise_core.methods.tokens import Tokens
from posnoise_core.workers import start_workers
from tools import data
from tools.collection_trials import OTHER_SETS, USUAL_SET, Writers, bcubed
from tools.training import authors as training_authors
from tools.training import models
from tools.training.cached import measured_trials

_TOKENS_PER_WORD = 1.17
# A little under what is promised, since other kinds of text scatter about it.
_FALSE_ALARMS = 0.08
_USUAL_SETS, _OTHER_SETS = 12, 2
# By the number of texts that are joined, how many such documents a genre gives.
_JOINED = {1: 10, 2: 30, 4: 8, 7: 4}


class _Set(NamedTuple):
    odds: Floats
    writers: Positions


class _Scan(NamedTuple):
    peak: float
    by_chance: float
    is_one_writer: bool


def _joined(texts: Sequence[Tokens], words: float) -> Tokens:
    return Tokens.join(texts)[: round(words * _TOKENS_PER_WORD)]


def measured(genre: str) -> tuple[list[_Set], list[_Scan]]:
    scorer = models.without(genre).scorer
    authors = [author.texts for author in training_authors.masked(genre)]
    writers = Writers(authors, lambda text: len(text) / _TOKENS_PER_WORD, _joined)

    def features(texts: Sequence[Tokens]) -> list[TextFeatures]:
        return [scorer.represent(Profile(text), is_known=True) for text in texts]

    def a_set(counts: Sequence[int]) -> _Set:
        pieces = writers.pieces(counts)
        texts = features([text for own in pieces for text in own])
        numbers = np.repeat(np.arange(len(pieces)), list(map(len, pieces)))
        return _Set(collections.pair_odds(texts, scorer, among_themselves=True), numbers)

    def a_scan(texts: Sequence[Tokens], *, is_one_writer: bool) -> _Scan:
        whole = Tokens.join(texts).numbered(0)  # one document, whose joins do not show
        peak = changes.contrasts(whole, scorer).values.max()
        return _Scan(peak, changes.highest_by_chance(len(whole)), is_one_writer)

    scans = []
    for count, times in _JOINED.items():
        own = [p for p in writers.full_pieces(count) if sum(map(len, p)) > 2 * changes.LEAST_TOKENS]
        order = writers.rng.permutation(len(own))[:times]
        scans += [a_scan(own[at], is_one_writer=True) for at in order]
        if count == 2:
            scans += [a_scan([own[at][0], own[at - 1][1]], is_one_writer=False) for at in order]
    counts = [*[USUAL_SET] * _USUAL_SETS, *[*OTHER_SETS.values()] * _OTHER_SETS]
    return list(map(a_set, counts)), scans


def _errors(flagged: Labels, is_one_writer: Labels, authors: int) -> Errors:
    wrong = flagged[is_one_writer], ~flagged[~is_one_writer]
    return Errors(*(Rate(int(side.sum()), len(side), authors) for side in wrong))


def fit_group(sets: Sequence[_Set]) -> GroupFit:
    scores = [one.odds for one in sets]
    trees = list(map(Tree.of, scores))
    divisions = list(map(clustering.clear_division, trees, scores))

    def merges(fit: GroupFit, at: int) -> int:
        return max(divisions[at], trees[at].merges_above(fit.threshold(len(scores[at]))))

    def quality(fit: GroupFit) -> float:
        labels = (tree.labels(merges(fit, at)).tolist() for at, tree in enumerate(trees))
        return sum(bcubed(s.writers.tolist(), g)[0] for s, g in zip(sets, labels, strict=True))

    grid = np.arange(0.3, 1.21, 0.1), np.arange(0, 0.61, 0.1)
    best = max((GroupFit(a, b, {}) for a in grid[0] for b in grid[1]), key=quality)
    right: dict[str, list[float]] = {name: [] for name in clustering.LINK_STRENGTHS}
    for at, (one, tree) in enumerate(zip(sets, trees, strict=True)):
        nodes = [[writer] for writer in one.writers.tolist()]
        for (left, other), score in list(zip(*tree, strict=True))[: merges(best, at)]:
            strength = clustering.link_strength(score - best.threshold(len(one.writers)))
            right[strength].append(np.equal.outer(nodes[left], nodes[other]).mean())
            nodes.append(nodes[left] + nodes[other])
    return best._replace(links_right={name: float(np.mean(own)) for name, own in right.items()})


def fit_scan(scans: Sequence[_Scan]) -> ScanFit:
    peaks, lengths, is_one = (np.array(column) for column in zip(*scans, strict=True))
    line = QuantileRegressor(quantile=1 - _FALSE_ALARMS, alpha=0)
    line.fit(lengths[is_one, None], peaks[is_one])
    flagged = peaks > line.predict(lengths[:, None])
    return ScanFit(line.intercept_, line.coef_[0], _errors(flagged, is_one, int((~is_one).sum())))


def main() -> None:
    genres = [*data.TEN_GENRES, "students"]
    measured_trials(data.ENGLISH)
    with start_workers(-1) as workers:
        by_genre = list(workers.map(measured, genres))
    sets, scans = ([one for own in job for one in own] for job in zip(*by_genre, strict=True))
    fits = CollectionFits(fit_group(sets), fit_scan(scans))
    text = json.dumps({job: fit._asdict() for job, fit in fits._asdict().items()})
    rounded = json.loads(text, parse_float=lambda number: round(float(number), 3))
    collections.PATH.write_text(json.dumps(rounded).replace("}, ", "},\n") + "\n", "utf-8")


if __name__ == "__main__":
    main()
