"""What every method does: it makes a profile of each text, once, and compares profiles.

A method is fitted, then frozen, and scores one case at a time. It never sees other test cases,
which rules out the bias paper's B1, B2 and B6.
"""

import hashlib
import json
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, final

import numpy as np

from posnoise_core.errors import OUR_FAULT, CannotAssessError, InputError, TextError
from posnoise_core.methods.masked_case import Example, LeastWords, MaskedCase
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.pictures import Picture
from posnoise_core.progress import Progress, tracked

MIN_TRAINING_CASES = 3
ANY_KIND, UNKNOWN_KIND, TWO_KINDS = -1, -2, -3
"""Values of `Circumstances.stratum`. A familiar or a named kind has one from 0."""
_NEAR_CERTAINTY = 1e-15
_Profile = TypeVar("_Profile")
_Measure = TypeVar("_Measure")

TrainingScores = list[tuple[Example, float]]


class Lengths(NamedTuple):
    """The sizes of a case's two sides: in tokens, or for a published method in words."""

    questioned: int
    known: int

    def rounded(self, step: float) -> "Lengths":
        """Round to powers of `step`, so that cases of like lengths can share a calibration."""
        return Lengths(*(round(step ** round(math.log(length, step))) for length in self))


class Circumstances(NamedTuple):
    """What makes one case like another, whoever wrote its texts."""

    questioned_tokens: float
    known_tokens: float
    novelty: float = 0.0
    """How likely its kind of text is one that the method was not fitted on."""
    stratum: int = ANY_KIND
    """A number for the kind that it was taken for, and on what grounds."""
    other_writers: float = 0.0


@dataclass(frozen=True)
class Score:
    """A method's own answer. Only a calibration can say how much evidence it is."""

    value: float
    """From 0 to 1. Above 0.5 means the same author."""
    picture: Picture | None = None
    note: str = ""
    circumstances: Circumstances | None = None
    """A calibration takes its bounds from cases with like ones."""

    @classmethod
    def of_odds(cls, log10_odds: float, circumstances: Circumstances, **workings: Any) -> Self:
        return cls(1 / (1 + 10**-log10_odds), circumstances=circumstances, **workings)

    @property
    def log10_odds(self) -> float:
        value = np.clip(self.value, _NEAR_CERTAINTY, 1 - _NEAR_CERTAINTY)
        return float(np.log10(value / (1 - value)))


class Profiles(NamedTuple, Generic[_Profile]):
    questioned: _Profile
    known: _Profile
    """The profile of the known texts, read end to end."""
    case: MaskedCase
    """The whole case, with its impostors and its single known texts."""


@dataclass(frozen=True, eq=False)
class Method(ABC, Generic[_Profile]):
    """A subclass is a frozen dataclass whose fields are what it learnt, as JSON can hold them."""

    name: ClassVar[str]
    label: ClassVar[str]
    idea: ClassVar[str]
    least_words: ClassVar[LeastWords] = LeastWords(50, 50)
    needs_training: ClassVar[bool] = False
    needs_population: ClassVar[bool] = False
    reads_tags: ClassVar[bool] = False
    """Whether it reads `Passage.tokens`, which only POSNoise gives."""
    is_random: ClassVar[bool] = False
    is_flexible: ClassVar[bool] = False
    """Whether it learns more than a threshold, and so does better on its own training cases."""
    is_tied_to_length: ClassVar[bool] = False
    """Whether what it learns holds only for texts as long as the training texts."""

    @staticmethod
    @abstractmethod
    def profile(passage: Passage) -> _Profile:
        """Return what the method reads in one text. It is kept for as long as the passage is."""

    @abstractmethod
    def compare(self, profiles: Profiles[_Profile], seed: int) -> Score: ...

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        """Return the fitted method and the examples' scores, cross-validated if it is flexible."""
        method = cls()
        usable, scores = cls.measured(
            examples, lambda pair: method.compare(pair, 0).value, progress
        )
        return method, list(zip(usable, scores, strict=True))

    @property
    def settings(self) -> dict[str, object]:
        """What the search on the training cases chose: the POSNoise paper's Table 9."""
        return {}

    @property
    def fingerprint(self) -> str:
        """A hash that changes with any fitted number."""
        fields = json.dumps([self.name, asdict(self)], default=lambda array: array.tobytes().hex())
        return hashlib.sha256(fields.encode()).hexdigest()

    @final
    def score(self, case: MaskedCase, seed: int = 0) -> Score:
        """Score a case. Raises CannotAssessError where a number would mean nothing."""
        return self.compare(self.profiles(case), seed)

    @final
    @classmethod
    def profiles(cls, case: MaskedCase) -> Profiles[_Profile]:
        if case.failed_text is not None:
            raise TextError(f"{case.failed_text}: {OUR_FAULT}.")
        if reason := cls.least_words.shortfall(len(case.questioned.words), len(case.known.words)):
            raise CannotAssessError(reason)
        return Profiles(case.questioned.derive(cls.profile), case.known.derive(cls.profile), case)

    @final
    @classmethod
    def measured(
        cls,
        examples: Sequence[Example],
        measure: Callable[[Profiles[_Profile]], _Measure],
        progress: Progress,
    ) -> tuple[list[Example], list[_Measure]]:
        """Return the examples that can be assessed, and the measure of each."""
        usable, measures, first_refusal = [], [], ""
        for example in tracked(examples, progress):
            try:
                measures.append(measure(cls.profiles(example.case)))
                usable.append(example)
            except CannotAssessError as reason:
                first_refusal = first_refusal or f" The first that it cannot: {reason}"
        same = sum(example.same_author for example in usable)
        if min(same, len(usable) - same) < MIN_TRAINING_CASES:
            raise InputError(
                f"{cls.label} can assess {same} same-author and {len(usable) - same} "
                f"different-author training cases, and needs {MIN_TRAINING_CASES} of each. "
                f"Add cases, longer texts or, if it uses them, reference authors.{first_refusal}"
            )
        return usable, measures


MethodClass = type[Method[Any]]
