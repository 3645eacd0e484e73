"""A set whose strangers fall into circles, as on social media, is not taken for a few writers."""

from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

from posnoise_core.analysis.link.pairs import pair_scores
from posnoise_core.calibration.collections import shipped_fits
from posnoise_core.languages import language_of

COUNT, TOKENS = 24, 700
THRESHOLD = shipped_fits().links_in(language_of("en")).many.threshold(COUNT, TOKENS)


class Text(NamedTuple):
    tokens: int
    segments: tuple = (SimpleNamespace(rarity=0, spread=0),)
    writer: int = 0


def scores_from(odds):
    """Score texts whose pairs have these log10 odds, whoever the other writers are."""
    scorer = SimpleNamespace(within_one_kind=lambda *_: odds.copy())
    return pair_scores([Text(TOKENS + at) for at in range(COUNT)], scorer).scores


def strangers_odds(seed, circle_gain):
    noise = np.triu(np.random.default_rng(seed).normal(0, 0.4, (COUNT, COUNT)), 1)
    circles = np.arange(COUNT) % 2
    return noise + noise.T - 1 + circle_gain * np.equal.outer(circles, circles)


@pytest.mark.parametrize("seed", range(5))
def test_strangers_of_one_circle_stay_under_the_threshold(seed):
    odds = strangers_odds(seed, circle_gain=3)
    odds[1::2, 1::2] -= 1.5  # the second circle is the looser one
    assert scores_from(odds)[np.triu_indices(COUNT, 1)].max() < THRESHOLD


@pytest.mark.parametrize("seed", range(5))
def test_one_writers_pair_passes_among_even_strangers(seed):
    odds = strangers_odds(seed, circle_gain=0)
    odds[0, 1] = odds[1, 0] = 2
    passed = np.argwhere(np.triu(scores_from(odds) > THRESHOLD, 1))
    assert passed.tolist() == [[0, 1]]
