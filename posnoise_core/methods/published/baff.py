"""BAFF (Bevendorff et al. 2019) without the flaws that its authors planted.

The TF-IDF measure is left out (bias B1), and the scaling is frozen on the training cases (B2).
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from posnoise_core.methods.contract import Method, Profiles, Score, TrainingScores
from posnoise_core.methods.learning import balanced_accuracy, folds, labels
from posnoise_core.methods.masked_case import Example
from posnoise_core.methods.passage import Passage
from posnoise_core.progress import Progress

CLASSIFIERS = ("naive Bayes", "SVM", "decision tree", "random forest")
_SKEW = 0.99


class Trigrams(NamedTuple):
    counts: Counter[str]
    words_per_sentence: float


@dataclass(frozen=True)
class Baff(Method[Trigrams]):
    """The BAFF method, which stores its training measures and fits a classifier on first use."""

    name = "baff"
    label = "BAFF"
    idea = "A classifier weighs differences in three-character runs and in sentence length."
    needs_training = True
    is_flexible = True
    is_tied_to_length = True

    classifier: str
    training_measures: Sequence[Sequence[float]]
    training_labels: Sequence[bool]

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        from sklearn.model_selection import cross_val_predict

        usable, rows = cls.measured(examples, measures, progress)
        same = labels(usable)
        held_out = {
            name: cross_val_predict(
                _scaled(name), np.array(rows), same, cv=folds(same), method="predict_proba"
            )[:, 1]
            for name in CLASSIFIERS
        }
        best = max(held_out, key=lambda name: balanced_accuracy(held_out[name] > 0.5, same))
        return cls(best, rows, same.tolist()), list(zip(usable, held_out[best], strict=True))

    @property
    def settings(self) -> dict[str, object]:
        return {"classifier": self.classifier}

    @cached_property
    def _model(self) -> Any:
        return _scaled(self.classifier).fit(self.training_measures, self.training_labels)

    @staticmethod
    def profile(passage: Passage) -> Trigrams:
        return Trigrams(passage.character_grams(3), len(passage.words) / len(passage.sentences))

    def compare(self, profiles: Profiles[Trigrams], seed: int) -> Score:
        return Score(float(self._model.predict_proba([measures(profiles)])[0, 1]))


def measures(profiles: Profiles[Trigrams]) -> list[float]:
    """Return cosine, KL, skew and JS divergence, Hellinger distance and sentence length."""
    from scipy.special import rel_entr

    sides = (profiles.known, profiles.questioned)
    counts = [side.counts for side in sides]
    grams = counts[0] | counts[1]
    a, u = (np.array([side[gram] for gram in grams], float) for side in counts)
    p, q = a / a.sum(), u / u.sum()
    known_sentence, questioned_sentence = (side.words_per_sentence for side in sides)
    return [
        float(measure)
        for measure in (
            a @ u / math.sqrt((a @ a) * (u @ u)),
            rel_entr((a + 1) / (a + 1).sum(), (u + 1) / (u + 1).sum()).sum(),
            rel_entr(p, _SKEW * q + (1 - _SKEW) * p).sum(),
            (rel_entr(p, (p + q) / 2).sum() + rel_entr(q, (p + q) / 2).sum()) / 2,
            math.sqrt(((np.sqrt(p) - np.sqrt(q)) ** 2).sum() / 2),
            abs(math.log(known_sentence / questioned_sentence)),
        )
    ]


def classifier(name: str) -> Any:
    """Return scikit-learn's nearest match to a WEKA classifier, with balanced classes."""
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.naive_bayes import GaussianNB
    from sklearn.svm import LinearSVC
    from sklearn.tree import DecisionTreeClassifier

    common = {"class_weight": "balanced", "random_state": 0}
    return {
        "naive Bayes": GaussianNB(priors=[0.5, 0.5]),
        "SVM": CalibratedClassifierCV(LinearSVC(**common), cv=2, ensemble=False),
        # WEKA prunes its tree; a least leaf size stands in for that.
        "decision tree": DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=0.05, **common
        ),
        "random forest": RandomForestClassifier(**common),
    }[name]


def _scaled(name: str) -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler

    return make_pipeline(MinMaxScaler(), classifier(name))
