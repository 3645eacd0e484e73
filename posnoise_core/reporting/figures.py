"""The reports' charts. A user's name goes into one only if `can_draw` allows it."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from posnoise_core.calibration import scale
from posnoise_core.methods.learning import Floats
from posnoise_core.reporting.blocks import Figure

AMBER, TEAL, GREY = "#b05f10", "#0f6f6b", "#5d6672"
DEEPEST_BAND = 1.5
"""The log10 ratio at which a band has its full colour."""
_PALE = "#b4bac2"
_QUESTIONED = {"c": "black", "marker": "*", "s": 110}
_WIDTH_INCHES, _MOST_NAMED = 7, 60


class _Canvas:
    def __init__(self, height: float, panels: int = 1, **options: Any) -> None:
        from matplotlib.figure import Figure as Drawing

        self._drawing = Drawing((_WIDTH_INCHES, height), layout="constrained")
        self.panels = self._drawing.subplots(1, panels, squeeze=False, **options)[0]
        self.axes = self.panels[0]
        for axes in self.panels:
            axes.spines[["top", "right"]].set_visible(False)
            axes.tick_params(labelsize=8)

    def finished(self, caption: str, x: str = "", y: str = "") -> Figure:
        self.axes.set_xlabel(x, size=8)
        self.axes.set_ylabel(y, size=8)
        self._drawing.savefig(file := io.BytesIO(), format="png", dpi=170)
        return Figure(file.getvalue(), caption)


def ruler(log10_lr: float) -> Figure:
    canvas, edges = _Canvas(0.75), [-3, *scale.EDGES, 3]
    for at, name in enumerate(scale.BANDS):
        colour = GREY if at == 3 else TEAL if at < 3 else AMBER
        canvas.axes.axvspan(
            *edges[at : at + 2], color=colour, alpha=0.12 + 0.14 * abs(at - 3), lw=0
        )
        canvas.axes.text(sum(edges[at : at + 2]) / 2, 0.45, name, size=7, ha="center", va="center")
    canvas.axes.plot([log10_lr], [1.2], "kv", clip_on=False)
    ticks = {-2.6: "proposition 2", **scale.EDGES, 2.6: "proposition 1"}
    canvas.axes.set(
        xlim=(-3, 3), ylim=(0, 1), yticks=[], xticks=[*ticks], xticklabels=ticks.values()
    )
    canvas.axes.spines[:].set_visible(False)
    return canvas.finished(scale.SOURCE)


def tippett(own: Floats, strangers: Floats, mark: float, what: str) -> Figure:
    canvas = _Canvas(2.3)
    for ratios, name, style in (
        (own, "One writer", {"color": AMBER}),
        (strangers, "Two writers", {"color": TEAL, "ls": "--"}),
    ):
        shares = np.linspace(100, 0, len(ratios), endpoint=False)
        canvas.axes.step([*np.sort(ratios), max(ratios)], [*shares, 0], label=name, **style)
    canvas.axes.axvline(mark, color=GREY, label=what)
    canvas.axes.legend(fontsize=8, frameon=False, loc="lower left")
    _ratio_ticks(canvas.axes.xaxis)
    return canvas.finished(
        "Tippett plot of the validation cases. The further apart the curves, the better the method "
        "tells writers apart.",
        "Likelihood ratio",
        "Cases with this ratio or more (%)",
    )


def ratio_bars(
    ratios: Sequence[float],
    lines: Sequence[float],
    caption: str,
    flags: Sequence[bool] = (),
) -> Figure:
    """Return a bar chart of the ratios, numbered from 1 like the rows of their table."""
    canvas, numbers = _Canvas(1.25), range(1, len(ratios) + 1)
    by_flag = [TEAL if is_flagged else _PALE for is_flagged in flags]
    canvas.axes.bar(numbers, ratios, color=by_flag or [AMBER if r > 0 else TEAL for r in ratios])
    canvas.axes.axhline(0, color="black", lw=0.6)
    for line in lines:
        canvas.axes.axhline(line, color=GREY, ls="--", lw=0.9)
    canvas.axes.locator_params("x", integer=True, nbins=30)
    canvas.axes.set_xlim(0.3, len(ratios) + 0.7)
    _ratio_ticks(canvas.axes.yaxis)
    return canvas.finished(caption)


def curve(
    words: Sequence[int],
    scores: Sequence[float],
    length: int,
    bands: Sequence[tuple[int, int]],
    caption: str,
) -> Figure:
    """Return scores along a document, with a shaded band for each range of words."""
    canvas = _Canvas(1.9)
    canvas.axes.plot(words, scores, ".-", color=TEAL, ms=3)
    canvas.axes.axhline(0, color=GREY, ls="--", lw=0.9)
    for band in bands:
        canvas.axes.axvspan(*band, color=AMBER, alpha=0.22, lw=0)
    canvas.axes.set_xlim(0, length)
    return canvas.finished(caption, "Words of prose")


def ratios_along(stretches: Sequence[tuple[int, int, float]], caption: str) -> Figure:
    """Return a bar for each stretch, from its first word, its length and its log10 ratio."""
    canvas = _Canvas(1.7)
    starts, lengths, ratios = zip(*stretches, strict=True)
    colours = [AMBER if ratio > 0 else TEAL for ratio in ratios]
    canvas.axes.bar(starts, ratios, lengths, align="edge", color=colours, edgecolor="white", lw=0.4)
    canvas.axes.axhline(0, color="black", lw=0.6)
    reach = 1.1 * max(0.4, *map(abs, ratios))
    canvas.axes.set(xlim=(0, starts[-1] + lengths[-1]), ylim=(-reach, reach))
    _ratio_ticks(canvas.axes.yaxis)
    return canvas.finished(caption, "Words of prose", "Ratio")


def candidate_bands(
    names: Sequence[str], edges: Sequence[int], ratios: Sequence[Sequence[float]], caption: str
) -> Figure:
    """Return a band of log10 ratios for each name, along the words of a document."""
    from matplotlib.colors import LinearSegmentedColormap

    canvas, rows = _Canvas(0.7 + 0.3 * len(names)), np.arange(len(names) + 1)
    colours = LinearSegmentedColormap.from_list("", [TEAL, "#f2f2f2", AMBER])
    style = {"vmin": -DEEPEST_BAND, "vmax": DEEPEST_BAND, "edgecolors": "white", "lw": 0.5}
    canvas.axes.pcolormesh(edges, rows, ratios, cmap=colours, **style)
    canvas.axes.set_yticks(rows[:-1] + 0.5, names, parse_math=False)
    canvas.axes.invert_yaxis()
    return canvas.finished(caption, "Words of prose")


def can_draw(text: str) -> bool:
    """Tell whether the charts' font has all of a text's characters."""
    from matplotlib import font_manager

    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return text.isprintable() and all(font.get_char_index(ord(one)) for one in text)


def tree(
    links: Sequence[Sequence[float]],
    merges: int,
    heat: Sequence[Sequence[float]],
    names: Sequence[str],
    caption: str,
) -> Figure:
    ticks = names if len(names) <= _MOST_NAMED else []
    canvas = _Canvas(3.4 + len(ticks) / 12, 2, width_ratios=(1, 1.4), sharey=True)
    for at, (score, left, left_score, right, right_score) in enumerate(links):
        style = {"color": AMBER} if at < merges else {"color": GREY, "ls": ":"}
        path = [left_score, score, score, right_score], [left, left, right, right]
        canvas.axes.plot(*path, lw=1.2 if ticks else 0.4, **style)
    end = len(names) - 0.5
    canvas.panels[1].imshow(heat, "Oranges", aspect="auto", extent=(-0.5, end, end, -0.5))
    literal = {"size": 6.5 if len(ticks) < 30 else 5, "parse_math": False}
    canvas.axes.set_yticks(range(len(ticks)), ticks, **literal)
    canvas.panels[1].set_xticks(range(len(ticks)), ticks, rotation=90, **literal)
    return canvas.finished(caption, "Likeness")


def text_map(
    points: Sequence[Sequence[float]], writers: Sequence[str | None], explained: Sequence[float]
) -> Figure:
    canvas, named = _Canvas(3.6), list(dict.fromkeys(filter(None, writers)))
    for number, (point, writer) in enumerate(zip(points, writers, strict=True), start=1):
        at = named.index(writer) if writer else 0
        style = {"c": f"C{at % 10}", "marker": "os^Dv<>"[at % 7]} if writer else _QUESTIONED
        canvas.axes.scatter(*point, **style)
        canvas.axes.annotate(str(number), point, (4, 3), textcoords="offset points", size=7)
    return canvas.finished(
        "Each writer has a colour and a shape, and a questioned text is a black star. The numbers "
        "are those of the table.",
        *(f"Component {at} ({share:.0%})" for at, share in enumerate(explained, start=1)),
    )


def _ratio_ticks(axis: Any) -> None:
    low, high = axis.get_view_interval()
    ticks = {
        at: name
        for at, name in (scale.TICKS | scale.POWERS if high - low < 2.5 else scale.POWERS).items()
        if low <= at <= high
    }
    axis.set_ticks(list(ticks), list(ticks.values()))
