"""The maskings that a user can choose, behind one call."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from posnoise_core.errors import InputError, TextError, isolating
from posnoise_core.masking.distortion import DEFAULT_K, MAX_K, distort
from posnoise_core.masking.masked_text import MaskedText
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.masking.word_list import WordList
from posnoise_core.progress import Progress, silent, tracked
from posnoise_core.workers import IN_PROCESS, Workers, each

DISTORTIONS = ("dv-sa", "dv-ma")
MASKINGS = ("posnoise", *DISTORTIONS)
NO_MASKING = "none"
_TEXTS_PER_TASK = 25
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Masking:
    name: str
    k: int = DEFAULT_K
    """Used by TextDistortion only."""

    def __post_init__(self) -> None:
        if self.name not in (*MASKINGS, NO_MASKING):
            names = ", ".join((*MASKINGS, NO_MASKING))
            raise InputError(f"There is no masking called {self.name!r}. There are: {names}.")
        if not 1 <= self.k <= MAX_K:
            raise InputError(f"k is {self.k}, but must be from 1 to {MAX_K:,}.")
        if not self.is_distortion:  # so that equal maskings compare equal
            object.__setattr__(self, "k", DEFAULT_K)

    @property
    def is_distortion(self) -> bool:
        return self.name in DISTORTIONS

    @property
    def keeps_length(self) -> bool:
        return self.name == "dv-ma"

    @property
    def label(self) -> str:
        if self.is_distortion:
            return f"TextDistortion {self.name.upper()}, k = {self.k:,}"
        return "POSNoise" if self.name == "posnoise" else "Unmasked"

    @property
    def short_label(self) -> str:
        return f"{self.name.upper()} {self.k}" if self.is_distortion else self.label

    @property
    def file_label(self) -> str:
        return f"{self.name}-{self.k}" if self.is_distortion else self.name

    def apply(self, text: str, tagger: Tagger, word_list: WordList | None = None) -> str:
        """Return the masked text. Only POSNoise loads the tagger's model."""
        return text if self.name == NO_MASKING else self.decided(text, tagger, word_list).text

    def decided(self, text: str, tagger: Tagger, word_list: WordList | None = None) -> MaskedText:
        if self.is_distortion:
            return distort(text, tagger.language, self.k, keep_length=self.keeps_length)
        return posnoise(tagger(text), word_list)


POSNOISE = Masking("posnoise")


def mask_all(
    texts: Sequence[str],
    masking: Masking,
    tagger: Tagger,
    word_list: WordList | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
) -> Iterator[str | None]:
    mask = partial(masking.apply, tagger=tagger, word_list=word_list)
    return map_texts(mask, texts, workers, progress)


def map_texts(
    function: Callable[[str], _Result], texts: Sequence[str], workers: Workers, progress: Progress
) -> Iterator[_Result | None]:
    """Yield each text's result, or None for a text that brings out a fault of ours."""
    size = 1 if workers is IN_PROCESS else min(_TEXTS_PER_TASK, 1 + len(texts) // workers.number)
    tasks = [texts[start : start + size] for start in range(0, len(texts), size)]
    batches = workers.map(partial(each, partial(_or_none, function)), tasks)
    for _, batch in zip(tracked(tasks, progress, "masking"), batches, strict=True):
        yield from batch


def _or_none(function: Callable[[str], _Result], text: str) -> _Result | None:
    with suppress(TextError), isolating(""):
        return function(text)
    return None
