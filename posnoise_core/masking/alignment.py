"""Line up POSNoise and TextDistortion on one text, although they cut it into different tokens."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from posnoise_core.languages import Language
from posnoise_core.masking.distortion import cuts_at, distort_stretch
from posnoise_core.masking.masked_text import MaskedText, Token
from posnoise_core.masking.maskings import Masking


class Unit(NamedTuple):
    """The shortest stretch of text that neither masking cuts through, such as "don't"."""

    start: int
    end: int
    posnoise: list[Token]
    distortion: list[Token]

    def posnoise_at(self, position: int) -> Token:
        return self.posnoise[bisect_right(self.posnoise, position, key=lambda token: token.end)]

    def differs(self, source: str) -> bool:
        """Tell whether one masking shows a letter or digit that the other hides."""
        return _shown(source, self.posnoise) != _shown(source, self.distortion)


def stretches(posnoise: MaskedText) -> Iterator[list[Token]]:
    """Yield POSNoise's tokens, grouped by unit."""
    joined: list[Token] = []
    for token in posnoise.tokens:
        if joined and (joined[-1].end < token.start or cuts_at(posnoise.source, token.start)):
            yield joined
            joined = []
        joined.append(token)
    if joined:
        yield joined


def unit_of(source: str, stretch: list[Token], distortion: Masking, language: Language) -> Unit:
    start, end, k = stretch[0].start, stretch[-1].end, distortion.k
    tokens = distort_stretch(source, start, end, k, language, keep_length=distortion.keeps_length)
    return Unit(start, end, stretch, tokens)


def _shown(source: str, tokens: list[Token]) -> str:
    kept = "".join(
        source[token.start : token.end] for token in tokens if token.kept and token.is_word
    )
    return "".join(filter(str.isalnum, kept))
