"""A POSNoise-masked text as a table with a row for each token."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagging.tagger import TaggedText


class Reading(StrEnum):
    """Ways to read a token, each a column of hashes. Of a masked word, they show only tags."""

    WORD = "word"
    """The word in lower case, or its mask."""
    WORD_OR_FORM = "word_or_form"
    """The same, but a masked word is read as its fine tag."""
    FORM = "form"
    """The fine tag, also of a word that is kept."""
    AS_TYPED = "as_typed"
    """The word with its capitals, or its mask, and any space before it."""


_ROW = np.dtype(
    [
        *((reading.value, "u4") for reading in Reading),
        ("typed", "O"),  # the string that AS_TYPED hashes
        ("fine_tag", "O"),
        ("kept", "?"),
        # Where the token stands: in which of the case's texts, and at which characters.
        ("text_number", "i4"),
        ("start", "i4"),
        ("end", "i4"),
    ]
)


@dataclass(frozen=True, eq=False)
class Tokens:
    rows: NDArray[np.void]

    @classmethod
    def read(cls, tagged: TaggedText) -> "Tokens":
        source, rows, unspaced = tagged.source, [], tagged.language.unspaced

        @cache  # which also leaves one string for each word, and so saves memory
        def columns(word: str, fine_tag: str, kept: bool, is_spaced: bool) -> tuple[object, ...]:
            typed = f" {word}" if is_spaced else word
            plain, form = code_of(word.lower()), code_of(f"<{fine_tag}>")
            return plain, plain if kept else form, form, code_of(typed), typed, fine_tag, kept, 0

        for token, masked in zip(tagged.tokens, posnoise(tagged).tokens, strict=True):
            word = masked.mask or source[token.start : token.end]
            is_spaced = not token.start or (
                source[token.start - 1].isspace() and word not in unspaced
            )
            rows.append(columns(word, token.fine_tag, masked.kept, is_spaced) + token[:2])
        return cls(np.array(rows, _ROW))

    @classmethod
    def join(cls, texts: Sequence["Tokens"]) -> "Tokens":
        return cls(np.concatenate([text.rows for text in texts]))

    def numbered(self, text_number: int) -> "Tokens":
        rows = self.rows.copy()
        rows["text_number"] = text_number
        return Tokens(rows)

    def retyped(self, typed: Sequence[str]) -> "Tokens":
        """Return the same tokens with other capitals."""
        rows = self.rows.copy()
        rows["typed"], rows[Reading.AS_TYPED.value] = typed, list(map(code_of, typed))
        return Tokens(rows)

    def of_words(self, start: int, end: int) -> "Tokens":
        """Return the tokens of a range of space-separated words, which can have several each."""
        word = np.cumsum([typed.startswith(" ") for typed in self.rows["typed"]]) - 1
        return Tokens(self.rows[(start <= word) & (word < end)])

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens.join([self, other])

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, stretch: slice) -> "Tokens":
        return Tokens(self.rows[stretch])

    @property
    def text(self) -> str:
        return "".join(self.rows["typed"])


def code_of(symbol: str) -> int:
    return zlib.crc32(symbol.encode("utf-8", "replace"))
