"""Estimate a background from many authors' texts."""

from collections.abc import Sequence

import numpy as np

from posnoise_core.methods.built_in.background import Background, Counts, Numbers, mean_of
from posnoise_core.methods.built_in.measures import Pair
from posnoise_core.methods.built_in.ngrams import Keys, Tokens, family_of

_LEAST_WRITERS = 14
_KINDS = 20
# An n-gram that this many writers use has its own estimate count half; its peers give the rest.
_WRITERS_TO_TRUST = 300
_LEAST_TELLING = 0.003


def vocabulary_of(samples: Sequence[Tokens]) -> Keys:
    used = np.concatenate([np.unique(sample.keys()) for sample in samples])
    keys, writers = np.unique(used, return_counts=True)
    return keys[writers >= _LEAST_WRITERS]


def variation(pairs: Sequence[Pair], same_author: Sequence[bool], size: int) -> Numbers:
    """Two rows of sums over trials: the variation between authors, and all variation."""
    sums, dense = np.zeros((2, size)), np.zeros(size, np.float32)
    for (questioned, known, *_), same in zip(pairs, same_author, strict=True):
        dense[questioned.columns] = questioned.roots
        product = dense[known.columns] * known.roots
        dense[questioned.columns] = 0
        sums[0, known.columns] += product if same else -product
        if not same:
            sums[1, known.columns] += known.roots**2 / 2 - product
            sums[1, questioned.columns] += questioned.roots**2 / 2
    return sums.astype(np.float32)


def estimate(vocabulary: Keys, genres: Sequence[Sequence[Counts]], varying: Numbers) -> Background:
    """Each genre counts the same, however many writers it has."""
    size = len(vocabulary)
    mean, rates = (
        np.mean([mean_of(texts, size, power) for texts in genres], axis=0) for power in (1, 2)
    )
    samples = [text for texts in genres for text in texts]
    writers = np.bincount(np.concatenate([text.columns for text in samples]), minlength=size)
    variance = np.maximum(rates - mean**2, np.float32(1e-12))
    telling = _telling(vocabulary, writers, varying)

    scale = np.sqrt(telling / variance)
    rows = np.tile(-mean * scale, (len(samples), 1))
    shares = [1 / len(texts) for texts in genres for _ in texts]
    for row, text, share in zip(rows, samples, shares, strict=True):
        row[text.columns] += text.roots * scale[text.columns]
        row *= np.sqrt(share) / np.linalg.norm(row)
    leading = np.linalg.eigh(rows @ rows.T)[1][:, -_KINDS:]
    kinds = leading.T @ rows / np.where(scale > 0, scale, np.float32(1))
    return Background(vocabulary, mean, variance, telling, kinds, rates)


def _telling(vocabulary: Keys, writers: np.ndarray, varying: Numbers) -> Numbers:
    usable = writers >= _LEAST_WRITERS
    own = np.clip(varying[0] / np.maximum(varying[1], 1e-12), -0.3, 0.8)
    peers = family_of(vocabulary) * 32 + np.log2(np.maximum(writers, 1)).astype(int)
    usual = np.bincount(peers, own * usable) / np.maximum(1, np.bincount(peers, usable))
    trust = writers / (writers + _WRITERS_TO_TRUST)
    telling = np.maximum(trust * own + (1 - trust) * usual[peers], _LEAST_TELLING)
    return np.asarray(telling * usable, np.float32)
