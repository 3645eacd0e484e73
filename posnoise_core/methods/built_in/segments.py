"""Texts that are longer than any in the training are compared in segments."""

from typing import NamedTuple

import numpy as np

from posnoise_core.methods.contract import Lengths

_MOST_SEGMENT_PAIRS = 12


MOST_TOKENS = Lengths(4000, 12_000)


class SegmentPair(NamedTuple):
    questioned: slice
    known: slice

    @property
    def lengths(self) -> Lengths:
        return Lengths(*(side.stop - side.start for side in self))


def segment_pairs(lengths: Lengths, most: Lengths = MOST_TOKENS) -> list[SegmentPair]:
    """Spread evenly over both sides. They may overlap, so more text never makes one shorter."""
    needed = max(-(-size // limit) for size, limit in zip(lengths, most, strict=True))

    def segments(size: int, limit: int) -> list[slice]:
        starts = np.linspace(0, max(0, size - limit), min(needed, _MOST_SEGMENT_PAIRS), dtype=int)
        return [slice(start, start + min(size, limit)) for start in starts.tolist()]

    return list(map(SegmentPair, *map(segments, lengths, most)))
