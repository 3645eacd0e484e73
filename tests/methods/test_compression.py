"""COAV, OCCAV and NNCD, against lengths taken straight from the compressor."""

import math
import random
from dataclasses import replace

import numpy as np
import pyppmd
import pytest

from posnoise_core.calibration import published_fits
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.published import coav
from posnoise_core.methods.published.coav import Coav, Comparison
from posnoise_core.methods.published.nncd import Nncd
from posnoise_core.methods.published.occav import Occav
from tests.english import ENGLISH


def size(text):
    encoder = pyppmd.Ppmd8Encoder(7, 16 << 20)
    return len(encoder.encode(text.encode()) + encoder.flush())


def cbc(x, y):
    return 1 - (size(x) + size(y) - size(x + y)) / math.sqrt(size(x) * size(y))


def test_coav_maps_the_compression_based_cosine(case):
    distance = cbc(case.questioned.text, case.known.text)
    model = Coav([0] * 6, [0, 1, 2])
    assert model.score(case).value == pytest.approx(0.5 + 0.5 * (1 - distance))


def test_coav_compares_a_long_text_in_parts_of_the_fitted_length(case):
    first, second = case.questioned.cut(0, 500), case.impostors[0].passage.cut(0, 500)
    mean = (cbc(first.text, case.known.text) + cbc(second.text, case.known.text)) / 2
    found = coav.distance_of(Passage(f"{first.text} {second.text}"), case.known)
    assert found == pytest.approx((mean, 500, len(case.known.words)))


def test_coav_takes_length_out():
    rng, same = random.Random(0), [True, False] * 1000
    lengths = [(rng.uniform(150, 700), rng.uniform(300, 1750)) for _ in same]
    comparisons = [
        Comparison(0.05 * math.log(known) - 0.02 * own + rng.gauss(0, 0.01), questioned, known)
        for (questioned, known), own in zip(lengths, same, strict=True)
    ]
    model = Coav.from_comparisons(comparisons, np.array(same))
    assert model.stranger_weights[2] == pytest.approx(0.05, abs=0.003)
    assert model.marks[1] == pytest.approx(-0.01, abs=0.002)


def test_coav_is_interpolated_between_fitted_values_of_k():
    low, middle, high = (
        published_fits.load(Coav, Masking("dv-sa", k), ENGLISH).method.stranger_weights[0]
        for k in (2000, 3162, 5000)
    )
    assert low != high
    assert middle == pytest.approx((low + high) / 2, abs=1e-5)


def test_occav_sets_the_nearest_known_text_against_the_others(case):
    texts = [*(known.text for known in case.known_texts), case.impostors[0].passage.text]
    nearest = min(texts, key=lambda text: cbc(case.questioned.text, text))
    s = cbc(case.questioned.text, nearest)
    t = sum(cbc(text, nearest) for text in texts if text != nearest) / 2
    found = Occav().score(replace(case, known_texts=tuple(map(Passage, texts))))
    assert (found.value, found.note) == (pytest.approx(t / (s + t)), "")


def test_occav_halves_a_single_known_text_and_says_so(case):
    whole = case.known.cut(0, 800)
    found = Occav().score(replace(case, known_texts=(whole,)))
    halves = replace(case, known_texts=(whole.cut(0, 400), whole.cut(400, 800)))
    assert found.value == Occav().score(halves).value
    assert "halved" in found.note


def test_nncd_sets_the_candidate_against_the_nearest_impostor_of_equal_length(case):
    def cdm(words):
        x, y = " ".join(words[:600]), case.questioned.text
        return size(x + y) / (size(x) + size(y))

    a, b = cdm(case.known.words), min(cdm(other.passage.words) for other in case.impostors)
    found = Nncd().score(replace(case, known_texts=(case.known.cut(0, 600),)))
    assert found.value == pytest.approx(b / (a + b))
