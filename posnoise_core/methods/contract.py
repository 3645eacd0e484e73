"""A verifier is fitted, then frozen, and scores one case at a time.

It never sees other test cases, which rules out the bias paper's B1, B2 and B6.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, TypeVar, final

import numpy as np

from posnoise_core.errors import CannotAssessError, InputError
from posnoise_core.methods.passage import Passage
from posnoise_core.methods.pictures import Picture
from posnoise_core.progress import Progress, tracked

MIN_WORDS = 50
MIN_TRAINING_CASES = 3
_Measure = TypeVar("_Measure")


class Impostor(NamedTuple):
    """An author who wrote neither side of the case, with their texts end to end."""

    name: str
    passage: Passage


@dataclass(frozen=True)
class MaskedCase:
    questioned: Passage
    known_texts: tuple[Passage, ...]
    impostors: tuple[Impostor, ...] = ()

    @cached_property
    def known(self) -> Passage:
        """The known texts end to end, sorted so that the order of the files cannot matter."""
        if len(self.known_texts) == 1:
            return self.known_texts[0]
        return Passage(" ".join(sorted(passage.text for passage in self.known_texts)))

    def rng(self, seed: int) -> np.random.Generator:
        """Each case has its own draws, whatever was scored before it."""
        text = self.questioned.text.encode("utf-8", "replace")
        return np.random.default_rng([seed, zlib.crc32(text)])

    def check_length(self, least: int = MIN_WORDS) -> None:
        for side, passage in (("questioned", self.questioned), ("known", self.known)):
            if (count := len(passage.words)) < least:
                raise CannotAssessError(too_little(side, count, least))

    def matched_impostors(self, least: int) -> tuple[int, list[Impostor]]:
        """A number of words, and the impostors who have as many. Length moves every distance."""
        usable = [other for other in self.impostors if len(other.passage.words) >= MIN_WORDS]
        if len(usable) < least:
            raise CannotAssessError(
                f"Too few reference authors: {len(usable)} besides the case's own have "
                f"{MIN_WORDS} words or more, where at least {least} are needed."
            )
        lengths = sorted((len(other.passage.words) for other in usable), reverse=True)
        length = min(len(self.known.words), lengths[max(least, len(usable) // 2) - 1])
        return length, [other for other in usable if len(other.passage.words) >= length]


def too_little(side: str, count: int, least: int) -> str:
    return f"Too little {side} text: {count} words, where at least {least} are needed."


class Score(NamedTuple):
    value: float
    """From 0 to 1. Above 0.5 means the same author."""
    picture: Picture | None = None
    note: str = ""


class Example(NamedTuple):
    case: MaskedCase
    same_author: bool
    genre: str = ""


TrainingScores = list[tuple[Example, float]]


class Verifier(ABC):
    """Subclasses are frozen dataclasses of plain numbers and strings, so JSON can hold them."""

    name: ClassVar[str]
    label: ClassVar[str]
    idea: ClassVar[str]
    needs_training: ClassVar[bool] = False
    needs_reference: ClassVar[bool] = False
    is_random: ClassVar[bool] = False
    is_tied_to_length: ClassVar[bool] = False
    """Whether what it learns holds only for texts as long as the training texts."""

    @classmethod
    def fit(cls, examples: Sequence[Example], progress: Progress) -> tuple[Self, TrainingScores]:
        """Also returns the examples' scores, cross-validated where the learner is flexible."""
        verifier = cls()
        usable, scores = cls.measured(examples, lambda case: verifier.score(case).value, progress)
        return verifier, list(zip(usable, scores, strict=True))

    @final
    def score(self, case: MaskedCase, seed: int = 0) -> Score:
        """Raises CannotAssessError, with the reason, where a number would mean nothing."""
        case.check_length()
        return self._score(case, seed)

    @abstractmethod
    def _score(self, case: MaskedCase, seed: int) -> Score: ...

    @property
    def settings(self) -> dict[str, object]:
        """What the search on the training cases chose: the POSNoise paper's Table 9."""
        return {}

    @classmethod
    def measured(
        cls,
        examples: Sequence[Example],
        measure: Callable[[MaskedCase], _Measure],
        progress: Progress,
    ) -> tuple[list[Example], list[_Measure]]:
        """The examples that can be assessed, and the measure of each."""
        usable, measures = [], []
        for example in tracked(examples, progress):
            with suppress(CannotAssessError):
                example.case.check_length()
                measures.append(measure(example.case))
                usable.append(example)
        same = sum(example.same_author for example in usable)
        if min(same, len(usable) - same) < MIN_TRAINING_CASES:
            raise InputError(
                f"{cls.label} can assess {same} same-author and {len(usable) - same} "
                f"different-author training cases, and needs {MIN_TRAINING_CASES} of each. "
                "Add cases, longer texts or, if it uses them, reference authors."
            )
        return usable, measures
