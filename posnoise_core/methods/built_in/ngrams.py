"""A POSNoise-masked text as arrays of tokens, and the hashed n-grams that are counted in it."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.masking.posnoise import posnoise
from posnoise_core.masking.tagger import TaggedText

Keys = NDArray[np.uint64]
Positions = NDArray[np.intp]

# Four ways to read a token. A masked word shows its word class in all of them, and nothing else.
WORD, WORD_OR_FORM, FORM, AS_TYPED = range(4)
CHARACTERS = -1
# A family is a reading and a length. Its place here is part of every key in a stored model.
FAMILIES = (
    *((WORD, length) for length in (1, 2, 3, 4)),
    *((WORD_OR_FORM, length) for length in (1, 2, 3)),
    *((FORM, length) for length in (2, 3)),
    *((AS_TYPED, length) for length in (1, 2, 3)),
    *((CHARACTERS, length) for length in (3, 4)),
)
_FAMILY_BITS = np.uint64(4)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_TOKEN = np.dtype(
    [("readings", "u4", 4), ("typed", "O"), ("form", "O"), ("kept", "?"), ("place", "i4", 3)]
)


class Grams(NamedTuple):
    """One entry for each occurrence, with the first and the last token that it touches."""

    keys: Keys
    first: Positions
    last: Positions


@dataclass(frozen=True, eq=False)
class Tokens:
    rows: NDArray[np.void]
    """`typed` has the space before the token. `place` is a text's number, a start and an end."""

    @classmethod
    def read(cls, tagged: TaggedText) -> "Tokens":
        source, rows = tagged.source, []
        for token, masked in zip(tagged.tokens, posnoise(tagged).tokens, strict=True):
            word = masked.mask or source[token.start : token.end]
            typed = f" {word}" if token.start == 0 or source[token.start - 1].isspace() else word
            plain, form = _code(word.lower()), _code(f"<{token.fine_tag}>")
            readings = (plain, plain if masked.kept else form, form, _code(typed))
            rows.append((readings, typed, token.fine_tag, masked.kept, (0, *token[:2])))
        return cls(np.array(rows, _TOKEN))

    @classmethod
    def join(cls, texts: Sequence["Tokens"]) -> "Tokens":
        return cls(np.concatenate([text.rows for text in texts]))

    def numbered(self, number: int) -> "Tokens":
        rows = self.rows.copy()
        rows["place"][:, 0] = number
        return Tokens(rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, stretch: slice) -> "Tokens":
        return Tokens(self.rows[stretch])

    @property
    def text(self) -> str:
        return "".join(self.rows["typed"])

    def keys(self) -> Keys:
        return np.concatenate(list(self._keys_by_family()))

    def grams(self) -> Grams:
        owners = np.repeat(np.arange(len(self)), [len(typed) for typed in self.rows["typed"]])
        families, first, last = list(self._keys_by_family()), [], []
        for (reading, length), keys in zip(FAMILIES, families, strict=True):
            tokens = owners if reading == CHARACTERS else np.arange(len(self))
            first.append(tokens[: len(keys)])
            last.append(tokens[length - 1 :])
        return Grams(np.concatenate(families), np.concatenate(first), np.concatenate(last))

    def _keys_by_family(self) -> Iterator[Keys]:
        characters = np.frombuffer(self.text.encode("utf-32-le", "replace"), "<u4")
        for family, (reading, length) in enumerate(FAMILIES):
            codes = characters if reading == CHARACTERS else self.rows["readings"][:, reading]
            keys = np.zeros(max(0, len(codes) - length + 1), np.uint64)
            for offset in range(length):
                keys = (keys + codes[offset : offset + len(keys)]) * _MIXER
                keys ^= keys >> np.uint64(29)
            yield keys << _FAMILY_BITS | np.uint64(family)


def family_of(keys: Keys) -> Positions:
    return (keys % 2**_FAMILY_BITS).astype(np.intp)


def _code(symbol: str) -> int:
    return zlib.crc32(symbol.encode("utf-8", "replace"))
