"""Estimate the gauge that tells a text's genre."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.utils.extmath import randomized_svd

from posnoise_core.calibration import trials
from posnoise_core.methods.built_in import gauge
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.gauge import KindGauge
from posnoise_core.methods.built_in.ngrams import Keys
from posnoise_core.methods.built_in.profile import Numbers, Profile
from posnoise_core.methods.learning import Floats
from tools.training.authors import Authors

_NGRAMS, _EXCERPTS_PER_FOLD, _TOKENS = 3000, 150, (120, 3000)
# Beside the directions that tell the genres apart, those in which a new genre may stand out.
_PRINCIPAL_DIRECTIONS = 20
_SHRINKAGE, _OWN_SHAPE = 0.5, 0.6


class Excerpts(NamedTuple):
    departures: Numbers
    tokens: Floats

    @classmethod
    def of(cls, authors: Authors, vocabulary: Keys, rates: Numbers) -> "Excerpts":
        rng = np.random.default_rng(trials.SEED)
        sizes = np.exp(
            rng.uniform(np.log(_TOKENS[0]), np.log(_TOKENS[1]), _EXCERPTS_PER_FOLD)
        ).astype(int)
        texts = [
            trials.excerpt(trials.shuffled(authors[at % len(authors)], rng), size, rng)
            for at, size in enumerate(sizes)
        ]
        departures = [gauge.departure(Profile(text), vocabulary, rates) for text in texts]
        return cls(np.array(departures), np.array(list(map(len, texts)), float))

    @classmethod
    def join(cls, parts: Sequence["Excerpts"]) -> "Excerpts":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def commonest_ngrams(background: Background) -> tuple[Keys, Numbers]:
    commonest = np.sort(np.argsort(-background.rates)[:_NGRAMS])
    return background.vocabulary[commonest], background.rates[commonest]


def estimate(genres: Sequence[Excerpts], vocabulary: Keys, rates: Numbers) -> KindGauge:
    """Estimate linear discriminants, and then each genre's own mean and shape along them."""
    weights = [gauge.reliability(one.tokens).astype("f4") for one in genres]
    means = np.array([np.average(g.departures, 0, w) for g, w in zip(genres, weights, strict=True)])
    residuals = [
        (genre.departures - mean) * np.sqrt(own)[:, None]
        for genre, mean, own in zip(genres, means, weights, strict=True)
    ]
    spread = np.vstack(residuals).std(axis=0) + np.float32(1e-9)
    within = np.vstack(residuals) / spread
    covariance = (1 - _SHRINKAGE) * within.T @ within / len(within)
    covariance[np.diag_indices(len(spread))] += _SHRINKAGE
    discriminants = np.linalg.solve(covariance, ((means[1:] - means.mean(axis=0)) / spread).T)
    principal = randomized_svd(within, _PRINCIPAL_DIRECTIONS, random_state=trials.SEED)[2].T
    projection = np.hstack([discriminants, principal]) / spread[:, None]
    projection = projection @ _whitener(np.cov((np.vstack(residuals) @ projection).T))
    pooled = (1 - _OWN_SHAPE) * np.eye(projection.shape[1])
    shapes = (_OWN_SHAPE * np.cov((own @ projection).T) + pooled for own in residuals)
    return KindGauge(
        vocabulary,
        rates,
        projection.astype("f4"),
        means @ projection,
        np.array(list(map(_whitener, shapes))),
    )


def _whitener(covariance: Floats) -> Floats:
    return np.asarray(np.linalg.inv(np.linalg.cholesky(covariance)).T, float)
