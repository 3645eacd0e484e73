"""The n-grams that the built-in method counts, as hashed keys."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.learning import Positions
from posnoise_core.methods.tokens import Reading, Tokens, code_of

Keys = NDArray[np.uint64]


class Unit(Enum):
    """What a family's n-grams are made of, if not of neighbouring tokens."""

    CHARACTER = auto()
    MARK = auto()
    """A punctuation mark, whatever words lie between it and the next."""


class Family(NamedTuple):
    unit: Reading | Unit
    length: int


# A family's place here is part of every key in a stored model.
FAMILIES = (
    *(Family(Reading.WORD, length) for length in (1, 2, 3, 4)),
    *(Family(Reading.WORD_OR_FORM, length) for length in (1, 2, 3)),
    *(Family(Reading.FORM, length) for length in (2, 3)),
    *(Family(Reading.AS_TYPED, length) for length in (1, 2, 3)),
    *(Family(Unit.CHARACTER, length) for length in (3, 4)),
    *(Family(Unit.MARK, length) for length in (2, 3)),
)
_MARKS = [code_of(mark) for mark in (*".?!,;:()\"'-", "--", "...")]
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
    token_of: dict[Reading | Unit, Positions] = {
        Unit.CHARACTER: np.repeat(each_token, list(map(len, tokens.rows["typed"]))),
        Unit.MARK: each_token[_is_mark(tokens)],
    }
    families, first, last = list(_keys_by_family(tokens)), [], []
    for (unit, length), keys in zip(FAMILIES, families, strict=True):
        positions = token_of.get(unit, each_token)
        first.append(positions[: len(keys)])
        last.append(positions[length - 1 :])
    return Occurrences(np.concatenate(families), np.concatenate(first), np.concatenate(last))


def family_of(keys: Keys) -> Positions:
    """Return each key's place in `FAMILIES`."""
    return (keys % 2**_FAMILY_BITS).astype(np.intp)


def keys_in(family: Family, tokens: Tokens) -> Keys:
    """Return one family's n-grams, in the order of the text."""
    keys = keys_of(tokens)
    return np.compress(family_of(keys) == FAMILIES.index(family), keys)


def columns_of(keys: Keys, vocabulary: Keys) -> Positions:
    """Return each key's place in the sorted vocabulary, or -1."""
    columns = np.minimum(np.searchsorted(vocabulary, keys), len(vocabulary) - 1)
    return np.where(vocabulary[columns] == keys, columns, -1)


def _is_mark(tokens: Tokens) -> NDArray[np.bool_]:
    return np.isin(tokens.rows[Reading.WORD.value], _MARKS)


def _keys_by_family(tokens: Tokens) -> Iterator[Keys]:
    codes_of: dict[Reading | Unit, NDArray[np.uint32]] = {r: tokens.rows[r.value] for r in Reading}
    codes_of[Unit.CHARACTER] = np.frombuffer(tokens.text.encode("utf-32-le", "replace"), "<u4")
    codes_of[Unit.MARK] = codes_of[Reading.WORD][_is_mark(tokens)]
    for family, (unit, length) in enumerate(FAMILIES):
        codes = codes_of[unit]
        keys = np.zeros(max(0, len(codes) - length + 1), np.uint64)
        for offset in range(length):
            keys = (keys + codes[offset : offset + len(keys)]) * _MIXER
            keys ^= keys >> np.uint64(29)
        yield keys << _FAMILY_BITS | np.uint64(family)
