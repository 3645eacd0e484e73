"""Unmasking (Koppel and Schler 2004), with the POSNoise paper's ranges for short texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.methods.contract import Method, Profiles, Score, TrainingScores
from posnoise_core.methods.learning import Floats, balanced_accuracy, labels
from posnoise_core.methods.masked_case import Example
from posnoise_core.methods.passage import Passage, tokenise
from posnoise_core.methods.pictures import Curves
from posnoise_core.methods.published import curves
from posnoise_core.progress import Progress, between


class Setting(NamedTuple):
    features: int = 50
    dropped: int = 3
    rounds: int = 7
    chunk_size: int = 25
    folds: int = 5


# Table 8, in the order in which they are searched. Fewer rounds are a curve's beginning.
_RANGES = {
    "chunk_size": (5, 15, 25, 35, 50, 75),
    "features": (5, 15, 25, 35, 50, 75, 100, 150),
    "dropped": (2, 3, 5),
    "folds": (3, 5, 7, 10),
}
_ROUNDS = (3, 5, 7)
_MOST_CHUNKS = 1000


@dataclass(frozen=True)
class Unmasking(Method[list[str]]):
    name = "unmasking"
    label = "Unmasking"
    idea = "One author's texts become hard to tell apart once a few telling words are removed."
    needs_training = True
    is_random = True
    is_flexible = True
    is_tied_to_length = True

    setting: Sequence[int]
    reader: Sequence[float]
    same_author_curve: Sequence[float]
    different_authors_curve: Sequence[float]

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        """Tune one setting at a time, since all 1,728 combinations would take hours."""
        usable, _ = cls.measured(examples, lambda profiles: None, between(progress, 0, 0))
        tried: dict[Setting, tuple[float, Self, TrainingScores]] = {}
        steps = [(field, value) for field, values in _RANGES.items() for value in values]
        best = Setting()
        for step, (field, value) in enumerate(steps):
            setting = best._replace(**{field: value, "rounds": max(_ROUNDS)})
            if setting not in tried:
                stage = between(progress, step / len(steps), (step + 1) / len(steps))
                tried |= cls._trials(usable, setting, stage)
            best = max(tried, key=lambda setting: tried[setting][0], default=best)
        return tried[best][1:]

    @classmethod
    def _trials(
        cls, examples: Sequence[Example], setting: Setting, progress: Progress
    ) -> dict[Setting, tuple[float, Self, TrainingScores]]:
        try:
            usable, drawn = cls.measured(examples, partial(curve, setting=setting), progress)
        except InputError:  # these texts are too short for the setting; the smallest always fits
            return {}
        same, trials = labels(usable), {}
        for rounds in _ROUNDS:
            shortened, all_curves = setting._replace(rounds=rounds), np.array(drawn)[:, :rounds]
            features = np.array([_curve_features(c) for c in all_curves])
            reader, scores = curves.fit_reader(features, same)
            # A case that is too short for the setting is a toss of a coin.
            gain = (balanced_accuracy(scores > 0.5, same) - 0.5) * len(usable)
            typical = (all_curves[side].mean(axis=0).tolist() for side in (same, ~same))
            verifier = cls(shortened, reader, *typical)
            trials[shortened] = (gain, verifier, list(zip(usable, scores, strict=True)))
        return trials

    @property
    def settings(self) -> dict[str, object]:
        return {f"U{number}": value for number, value in enumerate(self.setting, start=1)}

    @staticmethod
    def profile(passage: Passage) -> list[str]:
        return tokenise(passage.text.lower())

    def compare(self, profiles: Profiles[list[str]], seed: int) -> Score:
        accuracies = curve(profiles, Setting(*self.setting), seed)
        picture = Curves(accuracies.tolist(), self.same_author_curve, self.different_authors_curve)
        return Score(curves.read(_curve_features(accuracies), self.reader), picture)


def curve(profiles: Profiles[list[str]], setting: Setting, seed: int = 0) -> Floats:
    rng, size = profiles.case.rng(seed), setting.chunk_size
    sides, features = curves.as_features(profiles.questioned, profiles.known, setting.features)
    tables = []
    for name, side in zip(("questioned", "known"), sides, strict=True):
        if (count := len(side) // size) < setting.folds:
            raise CannotAssessError(
                f"Too little {name} text: Unmasking needs {setting.folds} chunks of {size} words."
            )
        start = rng.integers(len(side) % size + 1)
        chunks = rng.permutation(side[start : start + count * size].reshape(count, size))
        tables.append(curves.counted(chunks[:_MOST_CHUNKS], features) / size)
    return curves.unmask(tables[0], tables[1], setting.rounds, setting.dropped, setting.folds)


def _curve_features(curve: Floats) -> Floats:
    """Return the accuracies, their drops over one and two rounds, and those drops sorted."""
    drops = [curve[:-step] - curve[step:] for step in (1, 2)]
    return np.concatenate([curve, *drops, *map(np.sort, drops)])
