"""The measures of every questioned text against every known text, as matrices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.features import Segment, TextFeatures
from posnoise_core.methods.built_in.profile import Numbers
from posnoise_core.methods.learning import Floats, Labels, Positions

_TINY = np.float32(1e-12)
# Arrays of this size stay in the processor's cache, which makes many pairs several times as quick.
_CACHED_NUMBERS = 60_000


class Measures(NamedTuple):
    """Each field has an entry for each pair of texts."""

    likeness: Floats
    """The sum of the products of the two departures, over the root of their summed squares.

    Many small agreements make it large. A few large ones, as a shared genre gives, do not.
    """
    personal_likeness: Floats
    """The departures' cosine, among the n-grams that vary least between genres."""
    balance: Floats
    """How evenly the two sides use each n-gram, from 0 to 1. No usual rate enters it."""
    personal_balance: Floats
    rare_overlap: Floats
    """The root of the share of rare n-grams that the sides have in common."""
    self_likeness: Floats
    """The cosine of the known text's halves. In a kind that the background lacks, it is high."""
    spread: Floats
    """How much the two departures lie in n-grams where any stranger's may be large."""
    rarity: Floats
    """How many rare n-grams the two sides have."""
    known_spread: Floats
    known_rarity: Floats
    known_fit: Floats
    """How well the known text fits the nearest genre."""
    kind_distance: Floats
    """The log distance between the two sides' places among the genres."""
    several_known: Floats
    """How far the known side's halves come from different texts, from 0 to 1."""
    questioned_tokens: Floats
    known_tokens: Floats

    @classmethod
    def join(cls, parts: Sequence["Measures"]) -> "Measures":
        """Return the pairs of all parts in one row."""
        return cls(
            *(np.concatenate([one.ravel() for one in own]) for own in zip(*parts, strict=True))
        )

    def of(self, pairs: Labels | Positions | slice) -> "Measures":
        return Measures(*(column[pairs] for column in self))


def measure(
    rows: Sequence[TextFeatures], columns: Sequence[TextFeatures], background: Background
) -> Measures:
    """Return a matrix for each measure. Long texts get the mean over their segments."""
    left, right = ([one for text in side for one in text.segments] for side in (rows, columns))
    matrices = _of_segments(left, right, background)
    # Where neither side had a choice of capitals, both are compared with the usual ones.
    i, j = (
        [at for at, one in enumerate(side) if one.with_usual_capitals] for side in (left, right)
    )
    if i and j:
        restored = (
            [s.with_usual_capitals for s in side if s.with_usual_capitals] for side in (left, right)
        )
        matrices[:, np.array(i)[:, None], j] = _of_segments(
            next(restored), next(restored), background
        )
    for axis, side in ((1, rows), (2, columns)):
        if (sizes := np.array([len(text.segments) for text in side])).max() > 1:
            sums = np.add.reduceat(matrices, np.cumsum(sizes) - sizes, axis)
            matrices = sums / (sizes[:, None] if axis == 1 else sizes)
    return Measures(*matrices)


def _of_segments(
    rows: Sequence[Segment], columns: Sequence[Segment], background: Background
) -> Floats:
    counts = [np.array([one.dense_counts(background) for one in side]) for side in (rows, columns)]
    tokens = [np.array([one.tokens for one in side], np.float32) for side in (rows, columns)]
    (left, left_places), (right, right_places) = map(background.departures, counts, tokens)
    left_personal, right_personal = (side[:, background.personal_ngrams] for side in (left, right))
    norms = (np.linalg.norm(side, axis=1) for side in (left_personal, right_personal))

    def of(side: Sequence[Segment], name: str) -> Floats:
        return np.array([getattr(one, name) for one in side], float)

    balances = _balances(counts[0], tokens[0], counts[1], tokens[1], background)
    distances = np.linalg.norm(left_places[:, None] - right_places, axis=2)
    measures = Measures(
        likeness=left @ right.T / np.sqrt(left**2 @ (right**2).T),
        personal_likeness=left_personal @ right_personal.T / np.outer(*norms),
        balance=balances[:, 0],
        personal_balance=balances[:, 1],
        rare_overlap=_rare_overlaps(rows, columns),
        self_likeness=of(columns, "self_likeness"),
        spread=np.add.outer(of(rows, "spread"), of(columns, "spread")),
        rarity=np.add.outer(of(rows, "rarity"), of(columns, "rarity")),
        known_spread=of(columns, "spread"),
        known_rarity=of(columns, "rarity"),
        known_fit=background.kind_fits(right_places).max(axis=1).astype(float),
        kind_distance=np.log(distances + _TINY),
        several_known=of(columns, "several_texts"),
        questioned_tokens=of(rows, "tokens")[:, None],
        known_tokens=of(columns, "tokens"),
    )
    return np.array(np.broadcast_arrays(*measures), float)


def _balances(
    left: Numbers,
    left_tokens: Numbers,
    right: Numbers,
    right_tokens: Numbers,
    background: Background,
) -> Floats:
    """Return, for each row and column, the balance of all n-grams and of the personal ones.

    An n-gram that occurs twice or more scores its smaller rate over its larger. It counts with its
    author weight, times the root of the larger rate. The larger of two is their sum less the
    smaller, so only the n-grams that a row has need to be looked at pair by pair.
    """
    weights = np.tile(background.author_weights, (2, 1))
    weights[1, background.personal_ngrams.stop :] = 0
    left_roots = np.sqrt(left / left_tokens[:, None])
    right_roots = np.ascontiguousarray(np.sqrt(right / right_tokens[:, None]).T)
    matched, possible = np.zeros((2, len(left), 2, len(right)), np.float32)
    for at, end in enumerate((left.shape[1], background.personal_ngrams.stop)):
        own, theirs, counts = (
            left_roots[:, :end] * weights[0, :end],
            right_roots[:end],
            right.T[:end],
        )
        possible[:, at] = (
            (own * (left[:, :end] > 1)).sum(axis=1, keepdims=True)
            + weights[0, :end] @ (theirs * (counts > 1))
            + (own * (left[:, :end] == 1)) @ np.sign(counts)
            + (np.sign(own) * weights[0, :end]) @ (theirs * (counts == 1))
        )
    step = max(1, _CACHED_NUMBERS // len(right))
    for row, roots in enumerate(left_roots):
        (used,) = roots.nonzero()
        for some in np.split(used, range(step, len(used), step)):
            own, theirs, some_weights = roots[some, None], right_roots[some], weights[:, some]
            smaller = np.minimum(own, theirs)
            possible[row] -= some_weights @ smaller
            smaller *= smaller
            smaller /= np.maximum(own, theirs, out=theirs)
            matched[row] += some_weights @ smaller
    return np.asarray(matched / (possible + _TINY), float)


def _rare_overlaps(rows: Sequence[Segment], columns: Sequence[Segment]) -> Floats:
    sizes = [[len(one.rare_ngrams) for one in side] for side in (rows, columns)]
    keys = np.concatenate([one.rare_ngrams for one in columns])
    order = np.argsort(keys, kind="stable")
    keys, owners = keys[order], np.repeat(np.arange(len(columns)), sizes[1])[order]

    def shared_with(row: Segment) -> NDArray[np.intp]:
        first, end = (keys.searchsorted(row.rare_ngrams, side) for side in ("left", "right"))
        hits = end - first
        places = np.repeat(end - np.cumsum(hits), hits) + np.arange(hits.sum())
        return np.bincount(owners[places], minlength=len(columns))

    most_shared = np.maximum(1, np.sqrt(np.outer(sizes[0], sizes[1])))
    return np.asarray(np.sqrt(np.array(list(map(shared_with, rows))) / most_shared))
