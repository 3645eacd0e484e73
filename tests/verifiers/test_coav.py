import math
import random

import pyppmd
import pytest

from posnoise_core.evaluation.coav_fitting import Example, fit
from posnoise_core.evaluation.metrics import accuracy, auc
from posnoise_core.masking.maskings import Masking
from posnoise_core.verifiers import coav, thresholds
from posnoise_core.verifiers.coav import Coav, Comparison


def test_the_distance_is_the_compression_based_cosine(one_author):
    def size(text):
        encoder = pyppmd.Ppmd8Encoder(7, 16 << 20)
        return len(encoder.encode(text.encode()) + encoder.flush())

    questioned, known = one_author.questioned.text.split(), one_author.known[0].text.split()
    x, y = " ".join(questioned), " ".join(known)
    expected = 1 - (size(x) + size(y) - size(x + y)) / math.sqrt(size(x) * size(y))
    assert coav.compare(questioned, known) == (expected, len(questioned), len(known))


def test_a_long_text_is_compared_in_parts_of_the_fitted_length(one_author, two_authors):
    first, second = (case.questioned.text.split()[:500] for case in (one_author, two_authors))
    known = one_author.known[0].text.split()
    mean = (coav.compare(first, known).distance + coav.compare(second, known).distance) / 2
    assert coav.compare(first + second, known) == pytest.approx((mean, 500, len(known)))


@pytest.mark.parametrize(
    ("distance", "score"), [(0.5, 1), (0.6, 1), (0.7, 0.75), (0.8, 0.5), (0.85, 0.25), (0.95, 0)]
)
def test_the_threshold_map(distance, score):
    model = Coav((0.8, 0, 0, 0, 0, 0), lowest_excess=-0.2, threshold=0, highest_excess=0.1)
    assert model.score(Comparison(distance, 400, 900)) == pytest.approx(score)


def test_fitting_takes_length_out_and_bounds_errors_in_the_worst_genre():
    rng = random.Random(0)
    examples = []
    for genre, shift in (("varied", 0.0), ("formulaic", -0.01)):
        for same in (True, False) * 1000:
            known = rng.uniform(300, 1750)
            distance = 0.05 * math.log(known) + shift - 0.02 * same + rng.gauss(0, 0.01)
            examples.append(
                Example(Comparison(distance, rng.uniform(150, 700), known), same, genre)
            )
    fitted = fit(examples)
    assert fitted.coav.stranger_weights[2] == pytest.approx(0.05, abs=0.003)

    def share(outcome, genre, same):
        scores = [fitted.coav.score(e.comparison) for e in examples if e[1:] == (same, genre)]
        return [fitted.bands.outcome(score) for score in scores].count(outcome) / len(scores)

    assert share("same", "formulaic", False) == pytest.approx(0.05, abs=0.002)
    assert share("different", "varied", True) <= 0.151
    assert share("same", "varied", False) < 0.02


def test_shipped_numbers_are_interpolated_between_fitted_values_of_k():
    low, middle, high = (thresholds.shipped(Masking("dv-sa", k)).coav for k in (2000, 3162, 5000))
    halfway = (low.stranger_weights[0] + high.stranger_weights[0]) / 2
    assert low != high
    assert middle.stranger_weights[0] == pytest.approx(halfway, abs=1e-5)


def test_metrics_count_ties_as_defined():
    scores, truth = [0.9, 0.5, 0.5, 0.1], [True, True, False, False]
    assert auc(scores, truth) == 3.5 / 4
    assert accuracy(scores, truth) == 3 / 4
