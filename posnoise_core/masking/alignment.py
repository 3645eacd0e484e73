"""Line up POSNoise and TextDistortion on one text, although they cut it into different tokens."""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from posnoise_core.masking.masked_text import MaskedText, Reason, Token


class Unit(NamedTuple):
    """The shortest stretch of text that neither masking cuts through, such as "don't"."""

    start: int
    end: int
    posnoise: list[Token]
    distortion: list[Token]

    def posnoise_at(self, position: int) -> Token:
        return self.posnoise[bisect_right(self.posnoise, position, key=lambda token: token.end)]

    def differs(self, source: str) -> bool:
        """Whether one masking shows a letter or digit that the other hides."""
        return _shown(source, self.posnoise) != _shown(source, self.distortion)


def align(posnoise: MaskedText, distortion: MaskedText) -> Iterator[Unit]:
    merged = heapq.merge(
        ((token, 0) for token in posnoise.tokens),
        ((token, 1) for token in distortion.tokens),
        key=lambda pair: pair[0].start,
    )
    start = end = 0
    sides: tuple[list[Token], list[Token]] = ([], [])
    for token, side in merged:
        if token.start >= end:
            if end:
                yield Unit(start, end, *sides)
            start, sides = token.start, ([], [])
        sides[side].append(token)
        end = max(end, token.end)
    if end:
        yield Unit(start, end, *sides)


def kept_by_category(units: Iterable[Unit]) -> tuple[Counter[Reason], Counter[Reason]]:
    """Words kept by POSNoise and by TextDistortion, which has no categories and so borrows them."""
    posnoise: Counter[Reason] = Counter()
    distortion: Counter[Reason] = Counter()
    for unit in units:
        posnoise.update(token.reason for token in _kept_words(unit.posnoise))
        distortion.update(
            unit.posnoise_at(token.start).reason for token in _kept_words(unit.distortion)
        )
    return posnoise, distortion


def _kept_words(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kept and token.is_word]


def _shown(source: str, tokens: list[Token]) -> str:
    kept = "".join(source[token.start : token.end] for token in _kept_words(tokens))
    return "".join(filter(str.isalnum, kept))
