"""Both forms of Unmasking, against a plain loop over scikit-learn's SVM."""

from collections import Counter

import numpy as np
import pytest
from sklearn.svm import LinearSVC

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.masked_case import MaskedCase
from posnoise_core.methods.passage import Passage, tokenise
from posnoise_core.methods.published import curves, generalized_unmasking, svm, unmasking


def plain_curve(left, right, rounds, dropped, folds):
    samples, sides = np.vstack([left, right]), np.repeat([1, 0], [len(left), len(right)])
    fold = np.concatenate([np.arange(len(left)), np.arange(len(right))]) % folds
    share = {1: len(sides) / 2 / len(left), 0: len(sides) / 2 / len(right)}
    curve = []
    for _ in range(rounds):
        right_calls, weights = np.zeros(len(sides), bool), 0
        for held in range(folds):
            model = LinearSVC(class_weight=share, dual=False, tol=1e-12, max_iter=10_000)
            model.fit(samples[fold != held], sides[fold != held])
            right_calls[fold == held] = model.predict(samples[fold == held]) == sides[fold == held]
            weights += model.coef_[0]
        curve.append((right_calls[sides == 1].mean() + right_calls[sides == 0].mean()) / 2)
        samples = samples[:, np.argsort(weights)[dropped:-dropped]]
    return curve


@pytest.mark.parametrize("shape", [(40, 8), (20, 60)])
def test_the_svm_is_scikit_learns(shape):
    rng = np.random.default_rng(0)
    signs = np.resize([1.0, -1.0], shape[0])
    samples = rng.poisson(3 + (signs[:, None] > 0), shape).astype(float)
    costs = rng.choice([0, 1, 2.5], (3, shape[0]))
    for cost, weights, decisions in zip(costs, *svm.fit_folds(samples, signs, costs), strict=True):
        model = LinearSVC(dual=False, tol=1e-12).fit(samples, signs, sample_weight=cost)
        assert weights == pytest.approx(model.coef_[0], abs=1e-5)
        assert decisions == pytest.approx(model.decision_function(samples), abs=1e-4)


def tables(case, rng, chunks, features):
    """Counts of the words of highest mean relative frequency, in the chunks of both sides."""
    sides = [tokenise(side.text) for side in (case.questioned, case.known)]
    counts = list(map(Counter, sides))
    words = sorted(
        sorted(counts[0] | counts[1]),
        key=lambda word: -(counts[0][word] * len(sides[1]) + counts[1][word] * len(sides[0])),
    )[:features]
    found = [[Counter(chunk.tolist()) for chunk in chunks(np.array(side), rng)] for side in sides]
    return [np.array([[chunk[word] for word in words] for chunk in side]) for side in found]


def test_the_unmasking_curve(case):
    def chunks(words, rng):
        start, count = rng.integers(len(words) % 25 + 1), len(words) // 25
        return words[start : start + 25 * count].reshape(count, 25)[rng.permutation(count)]

    case = MaskedCase(Passage(case.questioned.text.lower()), (Passage(case.known.text.lower()),))
    left, right = tables(case, case.rng(0), chunks, 50)
    expected = plain_curve(left / 25, right / 25, 7, 3, 5)
    assert unmasking.curve(
        unmasking.Unmasking.profiles(case), unmasking.Setting()
    ) == pytest.approx(expected)


def test_the_generalized_curve(case, monkeypatch):
    monkeypatch.setattr(generalized_unmasking, "_RUNS", 1)
    monkeypatch.setattr(generalized_unmasking, "_ROUNDS", 12)
    sides = (
        " ".join(w for w in side.words if w.isalpha()) for side in (case.questioned, case.known)
    )
    case = MaskedCase(Passage(next(sides)), (Passage(next(sides)),))
    left, right = tables(case, case.rng(0), lambda words, rng: rng.choice(words, (30, 700)), 250)
    expected = np.maximum(plain_curve(left, right, 12, 5, 10), 0.5)
    assert generalized_unmasking.curve(
        generalized_unmasking.GeneralizedUnmasking.profiles(case)
    ) == pytest.approx(expected, abs=0.02)


def test_a_curve_stays_at_chance_once_features_run_out():
    assert curves.unmask(np.eye(5)[[0] * 6], np.eye(5)[[1] * 6], 4, 3, 3).tolist() == [
        1,
        0.5,
        0.5,
        0.5,
    ]


def test_the_reader_takes_a_fast_fall_for_one_author():
    same = np.array([True, False] * 20)
    drawn = np.random.default_rng(0).normal(np.where(same[:, None], [0.9, 0.5], [0.9, 0.9]), 0.05)
    reader, scores = curves.fit_reader(drawn, same)
    assert ((scores > 0.5) == same).all()
    assert curves.read([0.9, 0.5], reader) > 0.8 > 0.2 > curves.read([0.9, 0.9], reader)


def test_too_few_chunks_are_named(case):
    with pytest.raises(CannotAssessError, match="10 chunks of 75 words"):
        unmasking.curve(
            unmasking.Unmasking.profiles(case), unmasking.Setting(chunk_size=75, folds=10)
        )
