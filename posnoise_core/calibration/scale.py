"""Ratios in words and in figures."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from posnoise_core.calibration.bands import Outcome

SOURCE = (
    "The grades of support are those commonly quoted from the guideline of the European Network "
    "of Forensic Science Institutes (ENFSI). “Inconclusive”, for under 2 times either way, is "
    "this program's own word. No compliance with the guideline is claimed."
)
# For charts: the edges of the grades in log10, and the grades around them.
EDGES = {-2: "100", -1: "10", -0.301: "2", 0.301: "2", 1: "10", 2: "100"}
TICKS = {at: f"{size} {'for' if at > 0 else 'against'}" for at, size in EDGES.items()}
POWERS = {at: f"{10 ** abs(at):,} {'for' if at > 0 else 'against'}" for at in range(-4, 5)}
POWERS[0] = "1"
BANDS = ("mod. strong", "moderate", "weak", "inconclusive", "weak", "moderate", "mod. strong")
# The ratio at which each wording begins.
WORDINGS = {
    2: "weak",
    10: "moderate",
    100: "moderately strong",
    1000: "strong",
    10_000: "very strong",
    1_000_000: "extremely strong",
}


def step(log10_lr: ArrayLike) -> NDArray[np.intp]:
    """Return the grade: 0 is inconclusive, 1 weak support for one author, -1 for two."""
    reached = np.searchsorted(np.log10(list(WORDINGS)), np.abs(log10_lr), side="right")
    return np.asarray(reached * np.sign(log10_lr), np.intp)


def outcome(log10_lr: float) -> Outcome:
    if not step(log10_lr):
        return "inconclusive"
    return "same" if log10_lr > 0 else "different"


def wording(log10_lr: float) -> str:
    if not step(log10_lr):
        return "Inconclusive"
    side = "the same author" if log10_lr > 0 else "different authors"
    return f"{grade(log10_lr).capitalize()} support for {side}"


def grade(log10_lr: float) -> str:
    """Return the word for the strength of a ratio that is not inconclusive."""
    return list(WORDINGS.values())[abs(int(step(log10_lr))) - 1]


def times(log10_lr: float) -> str:
    """Write the larger of the ratio and its inverse, rounded down to stay within its wording."""
    size = 10 ** abs(log10_lr) + 1e-9
    if size < 10:
        return f"{np.floor(size * 10) / 10:.1f}"
    unit = 10 ** (int(np.log10(size)) - 1)
    return f"{int(size // unit * unit):,}"


def written(log10_lr: float) -> str:
    """Write a ratio for a table or a sentence: how many times it speaks for or against."""
    size = times(log10_lr)
    return size if size == "1.0" else f"{size} times {'for' if log10_lr > 0 else 'against'}"


def as_number(log10_lr: float) -> str:
    """Write a ratio as one would reckon with it."""
    size = times(log10_lr)
    return size if log10_lr >= 0 or size == "1.0" else f"1/{size}"


def factor(log10_part: float) -> str:
    """Write one part of a ratio with four digits, to be multiplied with the others."""
    return np.format_float_positional(10**log10_part, 4, fractional=False, trim="-")


def between(bounds: Sequence[float]) -> str:
    return " to ".join(map(written, bounds))
