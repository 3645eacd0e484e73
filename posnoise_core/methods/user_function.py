"""A researcher's function as a method."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self, SupportsFloat

import numpy as np

from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.methods.contract import Method, MethodClass, Profiles, Score, TrainingScores
from posnoise_core.methods.learning import labels, rising_line
from posnoise_core.methods.masked_case import Example, LeastWords
from posnoise_core.methods.passage import Passage
from posnoise_core.progress import Progress

Function = Callable[[str, list[str]], float]
# Within so many median deviations, values stay about as they are.
_LINEAR_REACH = 10
_MOST_SPREADS = 1e300


@dataclass(frozen=True)
class _UserMethod(Method[None]):
    idea = "Your own function."
    least_words = LeastWords(1, 1)
    needs_training = True
    function: ClassVar[Function]

    middle: float
    spread: float
    slope: float
    shift: float

    @staticmethod
    def profile(passage: Passage) -> None:
        """Return no profile, since the function takes whole cases."""

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        usable, values = cls.measured(examples, cls._value, progress)
        middle = float(np.median(values))
        offsets = np.array(values) - middle
        usual = float(np.median(np.abs(offsets[offsets != 0]))) if offsets.any() else 1.0
        spread = _LINEAR_REACH * usual
        compressed = np.array([_compress_outliers(value, middle, spread) for value in values])
        method = cls(middle, spread, *rising_line(compressed, labels(usable)))
        return method, [(e, method._to_score(v)) for e, v in zip(usable, values, strict=True)]

    def compare(self, profiles: Profiles[None], seed: int) -> Score:
        return Score(self._to_score(self._value(profiles)))

    def _to_score(self, value: float) -> float:
        """Map the value to a score that never rounds to 0 or 1, which keeps the order."""
        log10_odds = self.slope * _compress_outliers(value, self.middle, self.spread) + self.shift
        reach = abs(log10_odds)
        odds = 10**reach if reach < 3 else 1000 * (reach - 2)
        return odds / (1 + odds) if log10_odds > 0 else 1 / (1 + odds)

    @classmethod
    def _value(cls, profiles: Profiles[None]) -> float:
        case = profiles.case
        value: object = cls.function(case.questioned.text, [p.text for p in case.known_texts])
        if not isinstance(value, SupportsFloat) or np.size(np.asarray(value)) != 1:
            raise InputError(f"{cls.name} returned a {type(value).__name__}, not one number.")
        if not math.isfinite(number := float(np.asarray(value).item())):
            raise CannotAssessError(f"{cls.name} returned {number}.")
        return number


def _compress_outliers(value: float, middle: float, spread: float) -> float:
    """Compress outliers, keeping the order, so that a value like -1e9 cannot flatten the rest."""
    return math.asinh(max(-_MOST_SPREADS, min(_MOST_SPREADS, (value - middle) / spread)))


def as_method(function: Function, name: str) -> MethodClass:
    return type(
        name, (_UserMethod,), {"name": name, "label": name, "function": staticmethod(function)}
    )
