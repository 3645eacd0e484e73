"""The model card's plot: do ratios of a given size turn out as that size says?"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.figures import Scored

_PATH = Path(__file__).parents[1] / "docs/calibration.png"
_EDGES = [-1, -0.6, -0.3, 0, 0.3, 0.6, 1]
_TICKS = {-2: "1/100", -1: "1/10", 0: "1", 1: "10", 2: "100"}


def draw(by_model: Mapping[str, Sequence[Scored]]) -> None:
    """Pool the genres' cases, of which each class has as many."""
    figure = Figure(figsize=(5.5, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.axline((0, 0), slope=1, color="grey", linewidth=1, label="Perfect calibration")
    for (label, by_genre), marker in zip(by_model.items(), "os", strict=True):
        log10_lrs, same = map(np.concatenate, zip(*(one[:2] for one in by_genre), strict=True))
        bins = np.digitize(log10_lrs, _EDGES)
        reported = np.bincount(bins, log10_lrs) / np.bincount(bins)
        own, strangers = np.bincount(bins, same) + 0.5, np.bincount(bins, ~same) + 0.5
        error = 1.96 * np.sqrt(1 / own + 1 / strangers) / np.log(10)
        axes.errorbar(reported, np.log10(own / strangers), error, marker=marker, label=label)
    axes.set_xticks(list(_TICKS), list(_TICKS.values()))
    axes.set_yticks(list(_TICKS), list(_TICKS.values()))
    axes.set_xlabel("Ratio reported")
    axes.set_ylabel("One-author cases for each stranger, with 95% interval")
    axes.legend(frameon=False)
    figure.savefig(_PATH, dpi=110)
