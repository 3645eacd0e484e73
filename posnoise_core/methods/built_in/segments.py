"""Texts that are longer than any in the training are compared in segments."""

import numpy as np

from posnoise_core.methods.contract import Lengths

MOST_TOKENS = Lengths(4000, 12_000)
_MOST_SEGMENTS = 12


def segments(size: int, limit: int, count: int = 0) -> list[slice]:
    """Spread segments evenly over a text. They may overlap, so more text makes none shorter."""
    count = min(_MOST_SEGMENTS, count or -(-size // limit))
    starts = np.linspace(0, max(0, size - limit), count, dtype=int)
    return [slice(start, start + min(size, limit)) for start in starts.tolist()]
