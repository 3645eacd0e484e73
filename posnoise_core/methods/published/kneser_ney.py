"""Interpolated Kneser-Ney language models, many at once, evaluated on one text.

Only contexts that occur in that text matter. Going from the empty context to the longest, each
step drops the training positions whose context the text lacks, and counts the rest by sorting.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.learning import Floats

Sentence = Sequence[str]
_Integers = NDArray[np.int64]
_START, _END = 0, 1
_DISCOUNT = 0.75


def probabilities(
    corpora: Sequence[Sequence[Sentence]], text: Sequence[Sentence], order: int
) -> Floats:
    """Return a row for each corpus's model, and a column for each token and sentence end."""
    ids: defaultdict[str, int] = defaultdict(count(2).__next__)
    asked_tokens, asked, _ = _encoded(text, ids, order)
    tokens, seen, sentence = _encoded(list(chain.from_iterable(corpora)), ids, order)
    model = np.repeat(np.arange(len(corpora)), [len(corpus) for corpus in corpora])[sentence]
    types = len(ids) + 2

    # Below the empty context: the model's own types, the end mark among them, and "unknown".
    vocabulary = np.bincount(_distinct(model * types + tokens[seen]) // types) + 1
    result = np.repeat(1 / vocabulary[:, None], len(asked), axis=1)
    contexts, asked_context, context = 1, np.zeros_like(asked), np.zeros_like(seen)
    for length in range(order):
        if length:
            known, asked_context = np.unique(
                asked_context * types + asked_tokens[asked - length], return_inverse=True
            )
            context = _index_in(known, context * types + tokens[seen - length])
            matches = context >= 0
            contexts, seen, model, context = (
                len(known),
                seen[matches],
                model[matches],
                context[matches],
            )
        grams, gram, counts = np.unique(
            (model * contexts + context) * types + tokens[seen],
            return_inverse=True,
            return_counts=True,
        )
        if length < order - 1:  # shorter n-grams count the distinct tokens seen before them
            counts = np.bincount(_distinct(gram * types + tokens[seen - length - 1]) // types)
        slots = np.arange(len(corpora))[:, None] * contexts + asked_context
        total = np.bincount(grams // types, counts, len(corpora) * contexts)[slots]
        followers = np.bincount(grams // types, minlength=len(corpora) * contexts)[slots]
        own = np.append(counts - _DISCOUNT, 0)[
            _index_in(grams, slots * types + asked_tokens[asked])
        ]
        np.divide(own + _DISCOUNT * followers * result, total, out=result, where=total > 0)
    return result


def _encoded(
    sentences: Sequence[Sentence], ids: defaultdict[str, int], order: int
) -> tuple[_Integers, _Integers, _Integers]:
    """Return the padded tokens, the predicted positions, and each position's sentence."""
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences)) + 1
    sentence = np.repeat(np.arange(len(sentences)), lengths)
    positions = np.arange(len(sentence)) + (sentence + 1) * (order - 1)
    is_word = np.ones(len(positions), bool)
    is_word[np.cumsum(lengths) - 1] = False
    tokens = np.full(positions[-1] + 1, _START)
    tokens[positions] = _END
    tokens[positions[is_word]] = np.fromiter(
        map(ids.__getitem__, chain.from_iterable(sentences)), np.int64
    )
    return tokens, positions, sentence


def _distinct(keys: _Integers) -> _Integers:
    """Return the sorted distinct keys. np.unique hashes, which is several times slower here."""
    keys = np.sort(keys)
    return keys[np.diff(keys, prepend=-1) > 0]


def _index_in(ordered: _Integers, keys: _Integers) -> _Integers:
    """Return each key's index, or -1 if it is absent."""
    places = np.searchsorted(ordered, keys)
    return np.where(np.append(ordered, -1)[places] == keys, places, -1)
