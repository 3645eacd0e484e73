import random
from types import SimpleNamespace

import pandas as pd
import pytest

from posnoise_core.errors import InputError
from posnoise_core.evaluation import description, tables, topics
from posnoise_core.evaluation.experiment import Result
from posnoise_core.evaluation.ranks import RankCurves, rank_curves
from posnoise_core.evaluation.scoring import median_run, score
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.contract import Score
from posnoise_core.methods.registry import METHODS
from posnoise_core.outputs import to_csv
from tests.english import ENGLISH, NoTagger
from tests.uploads import corpus_of

NONE, POSNOISE, DISTORTED = Masking("none"), Masking("posnoise"), Masking("dv-sa")


def test_the_run_of_median_accuracy_is_reported():
    right = {0: 4, 1: 1, 2: 3, 3: 0, 4: 2}  # by seed: how many of the four cases
    verifier = SimpleNamespace(
        is_random=True, score=lambda case, seed: Score(float((case < right[seed]) == (case % 2)))
    )
    (answers,) = score(range(4), [verifier], [None], 5)
    scores, _ = median_run(answers, [False, True] * 2)
    assert scores == [0, 1, 1, 0]


def test_wins_gains_and_medians():
    accuracies = {"coav": (0.8, 0.7), "occav": (0.6, 0.6), "nncd": (0.5, 0.9), "baff": (0.99,)}
    results = [
        Result("", METHODS[name], masking, {}, [], [], {"accuracy": a, "auc": 1 - a}, {})
        for name, found in accuracies.items()
        for masking, a in zip((POSNOISE, DISTORTED), found, strict=False)
    ]
    (line,) = tables.wins(results)
    assert line.endswith("accuracy in 1 of 3 comparisons (1 tied), and the higher AUC in 1.")
    assert tables.improvements(results)["Gain over DV-SA 170"].tolist() == pytest.approx(
        [10, 0, -40]
    )
    leaks = [topics.Leak(POSNOISE, 0.4), topics.Leak(DISTORTED, 0.5)]
    assert tables.trade_off(results, leaks)["Median verification accuracy"].tolist() == [0.6, 0.7]


def table(rows):
    text = "\n".join(map(",".join, [("label", "text"), *rows]))
    return corpus_of([("topics.csv", text.encode())])


def test_topic_words_leak_only_where_they_are_kept():
    rng = random.Random(0)
    rows = [
        (label, " ".join([noun, *rng.choices(["the", "of", "and", "it", "we"], k=12)]))
        for label, noun in [("zoo", "zebra"), ("town", "government")] * 40
    ]
    found = topics.read_topics(table(rows * 2))
    assert (len(found.texts), found.chance) == (80, 0.5)
    leaks = dict(
        topics.leaks(found, [NONE, Masking("dv-sa", 50), Masking("dv-sa", 1000)], NoTagger())
    )
    assert leaks[NONE] == leaks[Masking("dv-sa", 1000)] == 1
    assert max(leaks[Masking("dv-sa", 50)], leaks[None]) < 0.7
    with pytest.raises(InputError, match=r'"rare" has 1 text\.'):
        topics.read_topics(table([*rows, ("rare", "One.")]))


def test_the_rank_curves():
    assert RankCurves([1, 2, 2, 3, 3], [0, 0, 1, 1, 2]).best_k == 2
    curves = rank_curves(ENGLISH)
    assert (curves.style[19], curves.topic[19]) == (20, 0)
    assert curves.topic[-1] > curves.style[-1]


def test_a_spreadsheet_gets_no_formula():
    found = to_csv(pd.DataFrame({"=name": ["=1+1", " @x", "plain"], "gain": [-1.5, 0, 2]}))
    assert found.decode("utf-8-sig").split() == [
        '"\'=name","gain"', '"\'=1+1",-1.5', '"\'', '@x",0.0', '"plain",2.0'
    ]  # fmt: skip


def test_cases_that_are_too_short_are_counted_before_a_run():
    methods = [METHODS["coav"]]
    assert description.too_short([(20, 900), (500, 900)], methods).startswith(
        "1 of 2 cases are too short for COAV"
    )
    assert description.too_short([(500, 900)], methods) == ""
