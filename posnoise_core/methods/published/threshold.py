"""What methods share that measure one likeness, and learn only where to cut it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np

from posnoise_core.methods.contract import Method, Profiles, Score, TrainingScores
from posnoise_core.methods.learning import fit_marks, labels, mapped
from posnoise_core.methods.masked_case import Example
from posnoise_core.progress import Progress

_Profile = TypeVar("_Profile")


@dataclass(frozen=True)
class ThresholdMethod(Method[_Profile]):
    needs_training = True

    marks: Sequence[float]
    """The result of `fit_marks` on the negated likeness."""

    @classmethod
    @abstractmethod
    def likeness(cls, profiles: Profiles[_Profile], seed: int) -> Score:
        """Return a score on the method's own scale, where higher means more alike."""

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        usable, distances = cls.measured(
            examples, lambda profiles: -cls.likeness(profiles, 0).value, progress
        )
        marks = fit_marks(np.array(distances), labels(usable))
        return cls(marks), [(e, mapped(d, marks)) for e, d in zip(usable, distances, strict=True)]

    def compare(self, profiles: Profiles[_Profile], seed: int) -> Score:
        likeness = self.likeness(profiles, seed)
        return replace(likeness, value=mapped(-likeness.value, self.marks))
