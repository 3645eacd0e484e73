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
class _Own(Method[None]):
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
        """The function takes whole cases."""

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        usable, values = cls.measured(examples, cls._value, progress)
        middle = float(np.median(values))
        offsets = np.array(values) - middle
        usual = float(np.median(np.abs(offsets[offsets != 0]))) if offsets.any() else 1.0
        spread = _LINEAR_REACH * usual
        tamed = np.array([_tamed(value, middle, spread) for value in values])
        method = cls(middle, spread, *rising_line(tamed, labels(usable)))
        return method, [(e, method._rate(v)) for e, v in zip(usable, values, strict=True)]

    def compare(self, profiles: Profiles[None], seed: int) -> Score:
        return Score(self._rate(self._value(profiles)))

    def _rate(self, value: float) -> float:
        """Unlike a logistic curve, it never rounds to 0 or 1, so the function's order is kept."""
        log10_odds = self.slope * _tamed(value, self.middle, self.spread) + self.shift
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


def _tamed(value: float, middle: float, spread: float) -> float:
    """Keeps the order, while one value such as -1e9 for "no idea" cannot flatten all others."""
    return math.asinh(max(-_MOST_SPREADS, min(_MOST_SPREADS, (value - middle) / spread)))


def as_method(function: Function, name: str) -> MethodClass:
    return type(name, (_Own,), {"name": name, "label": name, "function": staticmethod(function)})
