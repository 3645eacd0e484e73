"""The n-grams that the built-in method counts, as hashed keys."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.tokens import Reading, Tokens

Keys = NDArray[np.uint64]
Positions = NDArray[np.intp]


class Family(NamedTuple):
    reading: Reading | None
    """None for n-grams of characters."""
    length: int


# A family's place here is part of every key in a stored model.
FAMILIES = (
    *(Family(Reading.WORD, length) for length in (1, 2, 3, 4)),
    *(Family(Reading.WORD_OR_FORM, length) for length in (1, 2, 3)),
    *(Family(Reading.FORM, length) for length in (2, 3)),
    *(Family(Reading.AS_TYPED, length) for length in (1, 2, 3)),
    *(Family(None, length) for length in (3, 4)),
)
_FAMILY_BITS = np.uint64(4)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Occurrences(NamedTuple):
    """Each n-gram in a text, with the first and the last token that it touches."""

    keys: Keys
    first: Positions
    last: Positions


def keys_of(tokens: Tokens) -> Keys:
    return np.concatenate(list(_keys_by_family(tokens)))


def occurrences(tokens: Tokens) -> Occurrences:
    each_token = np.arange(len(tokens))
    token_of_character = np.repeat(each_token, [len(typed) for typed in tokens.rows["typed"]])
    families, first, last = list(_keys_by_family(tokens)), [], []
    for (reading, length), keys in zip(FAMILIES, families, strict=True):
        positions = each_token if reading else token_of_character
        first.append(positions[: len(keys)])
        last.append(positions[length - 1 :])
    return Occurrences(np.concatenate(families), np.concatenate(first), np.concatenate(last))


def family_of(keys: Keys) -> Positions:
    """The place in `FAMILIES`."""
    return (keys % 2**_FAMILY_BITS).astype(np.intp)


def _keys_by_family(tokens: Tokens) -> Iterator[Keys]:
    characters = np.frombuffer(tokens.text.encode("utf-32-le", "replace"), "<u4")
    for family, (reading, length) in enumerate(FAMILIES):
        codes = tokens.rows[reading.value] if reading else characters
        keys = np.zeros(max(0, len(codes) - length + 1), np.uint64)
        for offset in range(length):
            keys = (keys + codes[offset : offset + len(keys)]) * _MIXER
            keys ^= keys >> np.uint64(29)
        yield keys << _FAMILY_BITS | np.uint64(family)
