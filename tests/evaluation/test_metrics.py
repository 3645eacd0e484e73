import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from posnoise_core.evaluation.metrics import intervals, measure_all


def test_every_measure_by_hand():
    # Two hits, a miss, a false alarm, a right rejection, and one unanswered case of each kind.
    scores, same = [0.9, 0.6, 0.2, 0.5, 0.7, 0.1, 0.5], [True] * 4 + [False] * 3
    auc, c_at_1, f1 = 7.5 / 12, (3 + 2 * 3 / 7) / 7, 4 / 6
    f05u, brier = 2.5 / (2.5 + 0.25 * 3 + 1), (0.01 + 0.16 + 0.64 + 0.25 + 0.49 + 0.01 + 0.25) / 7
    assert auc == roc_auc_score(same, scores)
    assert measure_all(scores, same) == pytest.approx(
        {
            "accuracy": 4 / 7,
            "auc": auc,
            "c_at_1": c_at_1,
            "f1": f1,
            "f05u": f05u,
            "brier": brier,
            "final": auc * c_at_1,
            "overall": (auc + c_at_1 + f1 + f05u + 1 - brier) / 5,
        }
    )


def test_the_accuracy_interval_is_near_the_binomial_one():
    same = np.resize([True, False], 400)
    scores = np.where((np.arange(400) < 320) == same, 0.9, 0.1)
    half = 1.96 * (0.8 * 0.2 / 400) ** 0.5
    assert intervals(scores, same)["accuracy"] == pytest.approx([0.8 - half, 0.8 + half], abs=0.006)
