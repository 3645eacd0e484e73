"""Estimate a background from many authors' texts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.ngrams import Keys, family_of, keys_of
from posnoise_core.methods.built_in.profile import Counts, Numbers
from posnoise_core.methods.tokens import Tokens

_SHARE_OF_AUTHORS, _LEAST_AUTHORS = 0.01, 6
_SCORED_NGRAMS = 30_000
# An n-gram that this many authors use has its own estimate count half; its peers give the rest.
_AUTHORS_TO_TRUST = 500
_LEAST_AUTHOR_WEIGHT, _OWN_ESTIMATE_RANGE = 0.003, (-0.3, 0.8)


class Sums(NamedTuple):
    """Sums over some authors of one genre. But for the first, each has an entry for each n-gram."""

    authors: int
    users: Numbers
    roots: Numbers
    rates: Numbers
    between_authors: Numbers
    """Over trials, the product of the two sides' roots: for one author, minus that for two."""
    between_texts: Numbers
    """Over trials, half the squared difference of two authors' roots."""

    @classmethod
    def of(
        cls, samples: Sequence[Counts], trials: Iterable[Sequence[Counts]], ngrams: int
    ) -> "Sums":
        """Sum a sample of each author, and trials: known, own and stranger's text."""
        users, roots, rates, between_authors, between_texts = np.zeros((5, ngrams), np.float32)
        for sample in samples:
            users[sample.columns] += 1
            roots[sample.columns] += sample.roots
            rates[sample.columns] += sample.rates
        known_roots = np.zeros(ngrams, np.float32)
        for known, own, stranger in trials:
            known_roots[known.columns] = known.roots
            between_authors[own.columns] += known_roots[own.columns] * own.roots
            product = known_roots[stranger.columns] * stranger.roots
            between_authors[stranger.columns] -= product
            between_texts[stranger.columns] += stranger.rates / 2 - product
            between_texts[known.columns] += known.rates / 2
            known_roots[known.columns] = 0
        return cls(len(samples), users, roots, rates, between_authors, between_texts)

    @classmethod
    def total(cls, parts: Iterable["Sums"]) -> "Sums":
        return cls(*(sum(field[1:], field[0]) for field in zip(*parts, strict=True)))


def candidate_ngrams(samples: Sequence[Tokens]) -> Keys:
    """Return all that a background of these authors, or of half of them, can know."""
    used = np.concatenate([np.unique(keys_of(sample), return_counts=True)[0] for sample in samples])
    keys, users = np.unique(used, return_counts=True)
    return keys[users >= _least_users(len(samples) // 2)]


def estimate(candidates: Keys, by_kind: Mapping[int, Sums]) -> Background:
    """Estimate a background. Each genre counts the same in the means and the variance."""
    total = Sums.total(by_kind.values())
    (known,) = (total.users >= _least_users(total.authors)).nonzero()
    means = np.array([sums.roots[known] / sums.authors for sums in by_kind.values()])
    rates = np.mean([sums.rates[known] / sums.authors for sums in by_kind.values()], axis=0)
    variance = np.maximum(rates - (means**2).mean(axis=0), np.float32(1e-12))
    shares = total.between_authors[known] / np.maximum(total.between_texts[known], 1e-12)
    weights = _shrunk(np.clip(shares, *_OWN_ESTIMATE_RANGE), candidates[known], total.users[known])

    scored = np.argsort(-weights * total.users[known], kind="stable")[:_SCORED_NGRAMS]
    genre_bound = means.var(axis=0) / (variance * weights)
    scored = scored[np.argsort(genre_bound[scored], kind="stable")]
    return Background(
        vocabulary=candidates[known],
        rates=rates,
        scored=scored,
        usual_rates=rates[scored],
        variance=variance[scored],
        author_weights=weights[scored],
        kind_means=np.ascontiguousarray(means[:, scored]),
        kinds=np.array(list(by_kind)),
    )


def _least_users(authors: int) -> float:
    return max(_LEAST_AUTHORS, _SHARE_OF_AUTHORS * authors)


def _shrunk(estimates: Numbers, keys: Keys, users: Numbers) -> Numbers:
    """Shrink towards the mean of an n-gram's peers: those of its family that are as common."""
    peers = family_of(keys) * 32 + np.log2(users).astype(int)
    usual = np.bincount(peers, estimates) / np.maximum(1, np.bincount(peers))
    trust = users / (users + _AUTHORS_TO_TRUST)
    shrunk = trust * estimates + (1 - trust) * usual[peers]
    return np.asarray(np.maximum(shrunk, _LEAST_AUTHOR_WEIGHT), np.float32)
