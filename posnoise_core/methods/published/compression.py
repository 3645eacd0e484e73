"""Dissimilarity by compression, with PPMd of order 7 as in the POSNoise paper."""

import math

import pyppmd

from posnoise_core.methods.contract import Method
from posnoise_core.methods.passage import Passage


class CompressionMethod(Method[Passage]):
    @staticmethod
    def profile(passage: Passage) -> Passage:
        """Return the passage itself, which caches its compressed length."""
        return passage


def cbc(first: Passage, second: Passage) -> float:
    """Return the compression-based cosine: near 0 for equal texts, near 1 for unrelated."""
    a, b, joined = _lengths(first, second)
    return 1 - (a + b - joined) / math.sqrt(a * b)


def cdm(first: Passage, second: Passage) -> float:
    """Return the compression-based dissimilarity: from about 0.5 for equal texts to 1."""
    a, b, joined = _lengths(first, second)
    return joined / (a + b)


def _lengths(first: Passage, second: Passage) -> tuple[int, int, int]:
    joined = Passage(first.text + second.text)
    return first.derive(_length), second.derive(_length), _length(joined)


def _length(passage: Passage) -> int:
    # The paper leaves variant and memory open. Both change lengths, so fitted numbers need these.
    data = passage.text.encode("utf-8", "replace")
    return len(pyppmd.compress(data, max_order=7, mem_size=16 << 20, variant="I"))
