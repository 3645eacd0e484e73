"""Search a matrix of blocks' likeness for runs of blocks that stand apart from the others."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.learning import Floats, Positions

# The longest window is as long as the longest documents that set the thresholds.
LEAST_WINDOW_BLOCKS, _MOST_WINDOW_BLOCKS = 6, 30
_LEAST_BLOCKS = 3
# One interval is proposed between each two of these, by its shorter side's share of the window.
_SHARES = (0, 0.22, 0.38, 0.5)


class Window(NamedTuple):
    blocks: Positions
    stride: int
    end: int
    """The block after the last one that it stands for."""
    has_start: bool
    has_end: bool
    """Whether it reaches the text's start and end. A stretch cannot stop at any other edge."""


def windows(blocks: Positions) -> list[Window]:
    """Return one window, or for a long text overlapping ones of the longest length.

    Further windows take every second block, every fourth and so on, to find the longest stretches.
    """
    found: list[Window] = []
    stride = 1
    while len(blocks) >= LEAST_WINDOW_BLOCKS:
        taken = blocks[::stride]
        size = min(len(taken), _MOST_WINDOW_BLOCKS)
        count = 1 + -(-(len(taken) - size) // (size // 2))
        for start in np.linspace(0, len(taken) - size, count).astype(int).tolist():
            has_end = start + size == len(taken)
            end = blocks[-1] + 1 if has_end else taken[start + size]
            found.append(Window(taken[start : start + size], stride, int(end), not start, has_end))
        if count == 1:
            break
        stride *= 2
    return found


def sharpest(likeness: Floats, window: Window) -> Iterator[tuple[int, int, float]]:
    """Yield the start and end in the window, and the contrast, of the best interval of each length.

    The contrast is the likeness within each side less that across, in standard errors.
    """
    size = len(window.blocks)
    counts = _are_apart(size)
    centred = _centred(likeness[np.ix_(window.blocks, window.blocks)], counts)
    starts, ends = _intervals(window)
    sums, pairs = (_by_side(one, starts, ends) for one in (centred * counts, counts))
    weights = np.array([[1], [1], [-2]])
    contrasts = (weights * sums / pairs).sum(axis=0) / np.sqrt((2 * abs(weights) / pairs).sum(0))
    contrasts /= max(float(centred.std(where=counts > 0)), 1e-9)
    shares = np.minimum(ends - starts, size - (ends - starts)) / size
    for low, high in pairwise(_SHARES):
        (fitting,) = np.nonzero((low < shares) & (shares <= high))
        if len(fitting):
            best = fitting[contrasts[fitting].argmax()]
            yield int(starts[best]), int(ends[best]), float(contrasts[best])


def mean_likeness(likeness: Floats, window: Window, start: int, end: int) -> tuple[float, float]:
    """Return the blocks' mean likeness within the longer side of an interval, and across."""
    size, own = len(window.blocks), likeness[np.ix_(window.blocks, window.blocks)]
    counts, starts, ends = _are_apart(size), np.array([start]), np.array([end])
    sums, pairs = (_by_side(one, starts, ends) for one in (own * counts, counts))
    inside, outside, across = (sums / pairs).ravel().tolist()
    return inside if 2 * (end - start) > size else outside, across


def _are_apart(size: int) -> Floats:
    """Return 1 for each pair of blocks that counts. Neighbours share a subject, whoever wrote."""
    return (np.abs(np.subtract.outer(range(size), range(size))) > 1).astype(float)


def _centred(likeness: Floats, counts: Floats) -> Floats:
    """Take out how like all others each block is."""
    for _ in range(5):
        means = (likeness * counts).sum(axis=1) / counts.sum(axis=1)
        likeness = likeness - np.add.outer(means, means) / 2
    return likeness


def _intervals(window: Window) -> tuple[Positions, Positions]:
    size = len(window.blocks)
    starts, ends = np.triu_indices(size + 1, _LEAST_BLOCKS)
    lengths = ends - starts
    # An opening or a close differs from the rest in any writer, so one block is no side.
    is_inner = (starts > 1) & (ends < size - 1) & (size - lengths > _LEAST_BLOCKS)
    opens = (starts == 0) & window.has_start & (2 * lengths < size)
    closes = (ends == size) & window.has_end & (2 * lengths <= size)
    is_possible = is_inner | opens | closes
    return starts[is_possible], ends[is_possible]


def _by_side(matrix: Floats, starts: Positions, ends: Positions) -> Floats:
    """Return the matrix's sums inside each interval, outside it, and across."""
    table = np.pad(matrix.cumsum(axis=0).cumsum(axis=1), (1, 0))
    inside = table[ends, ends] - 2 * table[starts, ends] + table[starts, starts]
    rows = table[ends, -1] - table[starts, -1]
    return np.array([inside, table[-1, -1] - 2 * rows + inside, rows - inside])
