"""The scores of a pair of passages. Balance and compression hold in any kind of text."""

from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.background import Background, Counts, Numbers, count
from posnoise_core.methods.built_in.ngrams import Keys, Positions, Tokens
from posnoise_core.methods.compression import cbc
from posnoise_core.methods.passage import Passage

# The most tokens that a calibration covers. Longer texts are compared in parts.
MOST_TOKENS = (1100, 2600)
_MOST_TURNS = 12


class Pair(NamedTuple):
    questioned: Counts
    known: Counts
    compression: float
    known_halves: tuple[Counts, Counts]


class Scores(NamedTuple):
    likeness: float
    balance: float
    compression: float
    rarity: float
    self_likeness: float
    questioned_tokens: float
    known_tokens: float


def measure(questioned: Tokens, known: Tokens, vocabulary: Keys) -> Pair:
    compression = 1 - cbc(Passage(questioned.text), Passage(known.text))
    texts = (questioned, known, known[: len(known) // 2], known[len(known) // 2 :])
    left, right, first, second = (count(text, vocabulary) for text in texts)
    return Pair(left, right, compression, (first, second))


def score(pair: Pair, background: Background) -> Scores:
    _, matched, possible = balance_terms(pair, background)
    likeness, rarity = background.likeness(pair.questioned, pair.known)
    return Scores(
        likeness,
        float(matched.sum() / max(possible.sum(), 1e-9)),
        pair.compression,
        rarity,
        background.likeness(*pair.known_halves)[0],
        pair.questioned.tokens,
        pair.known.tokens,
    )


def balance_terms(pair: Pair, background: Background) -> tuple[Positions, Numbers, Numbers]:
    """For each n-gram that occurs twice or more: how evenly the two sides use it, and at best."""
    counts = np.zeros((2, len(background.vocabulary)), np.float32)
    for row, side in zip(counts, pair[:2], strict=True):
        row[side.columns] = side.counts
    columns = np.flatnonzero(counts[0] + counts[1] >= 2)
    left = counts[0, columns] / np.float32(pair.questioned.tokens)
    right = counts[1, columns] / np.float32(pair.known.tokens)
    larger = np.maximum(left, right)
    possible = background.telling[columns] * np.sqrt(larger)
    return columns, possible * np.minimum(left, right) / larger, possible


def turns(questioned: int, known: int, most: tuple[int, int]) -> list[tuple[slice, slice]]:
    """Which stretches of two texts of these lengths to compare, spread evenly over both."""
    parts = [-(-size // limit) for size, limit in zip((questioned, known), most, strict=True)]
    number = min(_MOST_TURNS, max(parts))

    def stretch(turn: int, size: int, among: int) -> slice:
        part = turn * among // number
        return slice(part * size // among, (part + 1) * size // among)

    return [
        (stretch(turn, questioned, parts[0]), stretch(turn, known, parts[1]))
        for turn in range(number)
    ]
