import numpy as np
import pytest

from posnoise_core.evaluation.paired import paired_test

SAME = [True] * 4 + [False] * 4


def test_a_case_worked_out_by_hand():
    perfect = [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1]
    worse = [0.9, 0.8, 0.7, 0.25, 0.6, 0.3, 0.2, 0.1]
    tested = paired_test(perfect, worse, SAME)
    # The placements differ by (0, 0, 0, 1/2) and (1/4, 1/4, 0, 0).
    error = (1 / 16 / 4 + 1 / 48 / 4) ** 0.5
    assert tested.auc_difference == pytest.approx(2 / 16)
    assert tested.auc_high - tested.auc_difference == pytest.approx(1.96 * error)
    assert tested[4:] == (0.25, 2, 0, 0.5)


def test_equal_results_do_not_differ():
    scores = [0.9, 0.5, 0.5, 0.1, 0.5, 0.6, 0.2, 0.1]
    tested = paired_test(scores, scores, SAME)
    assert (tested.auc_p, tested.accuracy_p) == (1, 1)
    assert "+0.000" in tested.in_words("a", "b")[0]


def test_equally_good_methods_pass_once_in_twenty():
    rng, same = np.random.default_rng(0), np.arange(100) % 2 == 0
    passes = 0
    for _ in range(400):
        first, second = same + rng.normal(size=100) + rng.normal(size=(2, 100))
        passes += paired_test(first, second, same).auc_p < 0.05
    assert 10 <= passes <= 32
