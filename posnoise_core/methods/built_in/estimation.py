"""Estimate a background from many authors' texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background, mean_of
from posnoise_core.methods.built_in.measures import CountedPair
from posnoise_core.methods.built_in.ngrams import Keys, Positions, family_of, keys_of
from posnoise_core.methods.built_in.profile import Counts, Numbers
from posnoise_core.methods.tokens import Tokens

_LEAST_AUTHORS = 14
_GENRE_DIRECTIONS = 20
# An n-gram that this many authors use has its own estimate count half; its peers give the rest.
_AUTHORS_TO_TRUST = 300
_LEAST_AUTHOR_WEIGHT = 0.003


class Variation(NamedTuple):
    """For each n-gram, summed over trials. Their quotient estimates its author weight."""

    between_authors: Numbers
    """The product of the two sides' roots: for one author, minus that for two."""
    total: Numbers
    """Half the squared difference of two authors' roots."""


def vocabulary_of(samples: Sequence[Tokens]) -> Keys:
    """`samples` has one text for each author."""
    used = np.concatenate([np.unique(keys_of(sample)) for sample in samples])
    keys, authors = np.unique(used, return_counts=True)
    return keys[authors >= _LEAST_AUTHORS]


def variation(pairs: Sequence[CountedPair], same_author: Sequence[bool], size: int) -> Variation:
    (between, total), dense = np.zeros((2, size)), np.zeros(size, np.float32)
    for (questioned, known, *_), same in zip(pairs, same_author, strict=True):
        dense[questioned.columns] = questioned.roots
        product = dense[known.columns] * known.roots
        dense[questioned.columns] = 0
        between[known.columns] += product if same else -product
        if not same:
            total[known.columns] += known.roots**2 / 2 - product
            total[questioned.columns] += questioned.roots**2 / 2
    return Variation(between.astype(np.float32), total.astype(np.float32))


def estimate(
    vocabulary: Keys, genres: Sequence[Sequence[Counts]], variations: Sequence[Variation]
) -> Background:
    """The genre directions are the samples' principal components. Each genre counts the same."""
    size = len(vocabulary)
    mean, rates = (
        np.mean([mean_of(texts, size, power) for texts in genres], axis=0) for power in (1, 2)
    )
    samples = [text for texts in genres for text in texts]
    authors = np.bincount(np.concatenate([text.columns for text in samples]), minlength=size)
    variance = np.maximum(rates - mean**2, np.float32(1e-12))
    weights = _author_weights(vocabulary, authors, Variation(*np.sum(variations, axis=0)))

    scale = np.sqrt(weights / variance)
    rows = np.tile(-mean * scale, (len(samples), 1))
    shares = [1 / len(texts) for texts in genres for _ in texts]
    for row, text, share in zip(rows, samples, shares, strict=True):
        row[text.columns] += text.roots * scale[text.columns]
        row *= np.sqrt(share) / np.linalg.norm(row)
    leading = np.linalg.eigh(rows @ rows.T).eigenvectors[:, -_GENRE_DIRECTIONS:]
    directions = leading.T @ rows / np.where(scale > 0, scale, np.float32(1))
    return Background(vocabulary, mean, variance, weights, directions, rates)


def _author_weights(vocabulary: Keys, authors: Positions, summed: Variation) -> Numbers:
    """Shrunk towards the mean of an n-gram's peers: those of its family that are as common."""
    usable = authors >= _LEAST_AUTHORS
    own = np.clip(summed.between_authors / np.maximum(summed.total, 1e-12), -0.3, 0.8)
    peers = family_of(vocabulary) * 32 + np.log2(np.maximum(authors, 1)).astype(int)
    usual = np.bincount(peers, own * usable) / np.maximum(1, np.bincount(peers, usable))
    trust = authors / (authors + _AUTHORS_TO_TRUST)
    weights = np.maximum(trust * own + (1 - trust) * usual[peers], _LEAST_AUTHOR_WEIGHT)
    return np.asarray(weights * usable, np.float32)
