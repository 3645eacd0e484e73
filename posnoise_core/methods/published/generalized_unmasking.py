"""Generalized unmasking (Bevendorff, Stein, Hagen and Potthast 2019): chunks drawn at random."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Method, Profiles, Score, TrainingScores
from posnoise_core.methods.learning import Floats, labels
from posnoise_core.methods.masked_case import Example
from posnoise_core.methods.passage import Passage, tokenise
from posnoise_core.methods.pictures import Curves
from posnoise_core.methods.published import curves
from posnoise_core.progress import Progress

_CHUNKS, _CHUNK_SIZE, _FEATURES = 30, 700, 250
_ROUNDS, _DROPPED, _FOLDS, _RUNS = 24, 5, 10, 10
_WORD_OR_MASK = re.compile(r"[\w#§@©$¥*]")


@dataclass(frozen=True)
class GeneralizedUnmasking(Method[list[str]]):
    name = "generalized-unmasking"
    label = "Generalized unmasking"
    idea = "Unmasking on random samples of words, so that shorter texts will do."
    needs_training = True
    is_random = True
    is_flexible = True
    is_tied_to_length = True

    reader: Sequence[float]
    same_author_curve: Sequence[float]
    different_authors_curve: Sequence[float]

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        usable, drawn = cls.measured(examples, curve, progress)
        same, all_curves = labels(usable), np.array(drawn)
        reader, scores = curves.fit_reader(np.array([_curve_features(c) for c in all_curves]), same)
        typical = (all_curves[side].mean(axis=0).tolist() for side in (same, ~same))
        return cls(reader, *typical), list(zip(usable, scores, strict=True))

    @staticmethod
    def profile(passage: Passage) -> list[str]:
        words = [token for token in tokenise(passage.text) if _WORD_OR_MASK.search(token)]
        if not words:
            raise CannotAssessError("One side of the case has punctuation only.")
        return words

    def compare(self, profiles: Profiles[list[str]], seed: int) -> Score:
        accuracies = curve(profiles, seed)
        picture = Curves(accuracies.tolist(), self.same_author_curve, self.different_authors_curve)
        return Score(curves.read(_curve_features(accuracies), self.reader), picture)


def curve(profiles: Profiles[list[str]], seed: int = 0) -> Floats:
    """Return the mean curve of several runs. An accuracy below chance counts as chance."""
    rng = profiles.case.rng(seed)
    sides, features = curves.as_features(profiles.questioned, profiles.known, _FEATURES)
    runs = []
    for _ in range(_RUNS):
        questioned, known = (
            curves.counted(rng.choice(side, (_CHUNKS, _CHUNK_SIZE)), features) for side in sides
        )
        runs.append(curves.unmask(questioned, known, _ROUNDS, _DROPPED, _FOLDS))
    return np.asarray(np.maximum(runs, 0.5).mean(axis=0))


def _curve_features(accuracies: Floats) -> Floats:
    """Return the curve from 0 at chance to 1, its two gradients, and those sorted."""
    curve = 2 * accuracies - 1
    gradients = [np.gradient(curve, edge_order=1), np.gradient(curve, edge_order=2)]
    return np.concatenate([curve, *gradients, *map(np.sort, gradients)])
