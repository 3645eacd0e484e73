"""A case as a method sees it: masked texts, and nothing of any other test case."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.passage import Passage
from posnoise_core.plurals import counted

_LEAST_IMPOSTOR_WORDS = 50


class LeastWords(NamedTuple):
    questioned: int
    known: int

    def shortfall(self, questioned: int, known: int) -> str | None:
        """Return why sides of so many words are too short, if they are."""
        for side, count, least in (
            ("questioned", questioned, self.questioned),
            ("known", known, self.known),
        ):
            if count < least:
                words = counted(count, "word")
                return f"Too little {side} text: {words}, where at least {least} are needed."
        return None


class Impostor(NamedTuple):
    """An author of the population, in a line-up beside the candidate. Their texts are joined."""

    name: str
    passage: Passage


class Matched(NamedTuple):
    words: int
    impostors: list[Impostor]
    """Those who have as many."""
    note: str
    """A notice, if the known texts had to be cut."""


@dataclass(frozen=True)
class MaskedCase:
    questioned: Passage
    known_texts: tuple[Passage, ...]
    impostors: tuple[Impostor, ...] = ()
    failed_text: str | None = None
    """The name of a text that could not be masked."""

    @cached_property
    def known(self) -> Passage:
        """The known texts end to end.

        They are sorted by their masked form, so neither file order nor topic words can matter.
        """
        if len(self.known_texts) == 1:
            return self.known_texts[0]
        return Passage.join(sorted(self.known_texts, key=lambda passage: passage.text))

    def rng(self, seed: int) -> np.random.Generator:
        """Return the case's own random draws, whatever was scored before it."""
        text = self.questioned.text.encode("utf-8", "replace")
        return np.random.default_rng([seed, zlib.crc32(text)])

    def usable_impostors(self, least: int) -> list[Impostor]:
        usable = [one for one in self.impostors if len(one.passage.words) >= _LEAST_IMPOSTOR_WORDS]
        if len(usable) < least:
            raise CannotAssessError(
                f"Too few reference authors: {len(usable)} besides the case's own have "
                f"{_LEAST_IMPOSTOR_WORDS} words or more, where at least {least} are needed."
            )
        return usable

    def matched_impostors(self, least: int) -> Matched:
        """Return the length to cut all sides to, since length moves every distance."""
        usable = self.usable_impostors(least)
        lengths = [len(other.passage.words) for other in usable]
        length = min(len(self.known.words), common_length(lengths, least))
        note = (
            f"Only the first {length:,} of the {len(self.known.words):,} known words were "
            "compared, since the reference authors are cut to the same length and few have more."
        )
        long_enough = [other for other in usable if len(other.passage.words) >= length]
        return Matched(length, long_enough, note if length < len(self.known.words) else "")


def common_length(lengths: list[int], least: int) -> int:
    """Return the greatest length that half of the impostors, and at least `least`, can fill."""
    return sorted(lengths, reverse=True)[max(least, len(lengths) // 2) - 1]


class Example(NamedTuple):
    """A training case."""

    case: MaskedCase
    same_author: bool
    genre: str = ""
