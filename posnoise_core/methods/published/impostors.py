"""Ranking-based Impostors (Potha and Stamatatos 2017): the candidate in many random line-ups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from posnoise_core.methods.contract import Profiles, Score
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.masked_case import Impostor
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.pictures import Lineup
from posnoise_core.methods.published.threshold import ThresholdMethod

_ORDER, _FEATURES = 5, 1500
_LEAST_AUTHORS, _NEAREST, _ROUNDS, _PER_ROUND = 5, 300, 60, 30
_HASH_WEIGHTS = np.random.default_rng(0).integers(1, 2**62, _ORDER)


class HashedGrams(NamedTuple):
    hashes: NDArray[np.int64]
    """The hash of the n-gram at each character."""
    word_starts: NDArray[np.int64]
    """Where each word lies in them, and last the text's end."""


@dataclass(frozen=True)
class Impostors(ThresholdMethod[HashedGrams]):
    name = "impostors"
    label = "Impostors"
    idea = "The candidate keeps coming first among similar authors, whichever features are used."
    needs_population = True
    is_random = True

    @staticmethod
    def profile(passage: Passage) -> HashedGrams:
        codes = np.frombuffer(passage.text.encode("utf-32-le", "replace"), np.uint32)
        hashes = sliding_window_view(codes.astype(np.int64), _ORDER) @ _HASH_WEIGHTS
        return HashedGrams(hashes, np.cumsum([0, *(len(word) + 1 for word in passage.words)]))

    @classmethod
    def likeness(cls, profiles: Profiles[HashedGrams], seed: int) -> Score:
        return _line_up(profiles, seed)


def _line_up(profiles: Profiles[HashedGrams], seed: int) -> Score:
    """Return the candidate's mean reciprocal rank among the impostors."""
    words, impostors, note = profiles.case.matched_impostors(_LEAST_AUTHORS)
    names, rates = _rates(profiles, words, impostors)
    questioned, known, others = rates[0], rates[1], rates[2:]
    likeness = np.minimum(others, known).sum(axis=1) / np.maximum(others, known).sum(axis=1)
    nearest = np.argsort(-likeness, kind="stable")[:_NEAREST]
    rivals = np.vstack([known, others[nearest]])
    shared, either = np.minimum(rivals, questioned), np.maximum(rivals, questioned)

    rng = profiles.case.rng(seed)
    halves = rng.permuted(np.tile(np.arange(len(known)) % 2.0, (_ROUNDS, 1)), axis=1)
    similarity = (halves @ shared.T) / np.maximum(halves @ either.T, 1e-12)
    # A small pool is drawn with replacement, so that a rank means the same in every pool.
    drawn = [1 + rng.choice(len(nearest), _PER_ROUND, len(nearest) < _PER_ROUND) for _ in halves]
    ahead = np.take_along_axis(similarity, np.array(drawn), axis=1) >= similarity[:, :1]

    own, *distances = (1 - shared.sum(axis=1) / either.sum(axis=1)).tolist()
    rivals_named = [(names[at], far) for at, far in zip(nearest, distances, strict=True)]
    picture = Lineup("Distance from the questioned text", own, rivals_named)
    return Score(float((1 / (1 + ahead.sum(axis=1))).mean()), picture, note)


def _rates(
    profiles: Profiles[HashedGrams], words: int, impostors: Sequence[Impostor]
) -> tuple[list[str], Floats]:
    """Return impostors' names, and rates for the questioned, known and impostors' passages."""
    questioned, known = profiles.questioned, profiles.known
    names, rows = [], [questioned.hashes, known.hashes[: known.word_starts[words]]]
    for name, passage in impostors:
        grams, starts = passage.derive(Impostors.profile)
        edges = starts[::words]
        rows += np.split(grams, edges)[1:-1]
        names += [name] * (len(edges) - 1)
    distinct, column, counts = np.unique(
        np.concatenate(rows), return_inverse=True, return_counts=True
    )
    features = np.argsort(-counts, kind="stable")[:_FEATURES]
    feature_of = np.full(len(distinct), len(features))
    feature_of[features] = np.arange(len(features))
    lengths = np.array([len(row) for row in rows])
    cells = np.repeat(np.arange(len(rows)), lengths) * (len(features) + 1) + feature_of[column]
    table = np.bincount(cells, minlength=len(rows) * (len(features) + 1)).reshape(len(rows), -1)
    return names, table[:, :-1] / lengths[:, None]
