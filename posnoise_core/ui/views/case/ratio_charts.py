"""The likelihood ratio on its scale, among the validation cases, and in its parts."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from posnoise_core.calibration import scale
from posnoise_core.calibration.validation import Validation
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, banded_scale, show_figure

_CLASSES = (
    ("One author", True, AMBER, "solid", ""),
    ("Different authors", False, TEAL, "dash", "/"),
)


def ruler(log10_lr: float) -> None:
    """Show the ratio among the grades. Only the ends are named, so that it fits a phone."""
    edges, colours = [-3, *scale.EDGES, 3], [TEAL] * 3 + [GREY] + [AMBER] * 3
    bands = (
        ("", edges[at], edges[at + 1], colour, 0.18 + 0.14 * abs(at - 3))
        for at, colour in enumerate(colours)
    )
    figure = banded_scale(bands, log10_lr)
    for end, side, name in ((-3, "left", "← another writer"), (3, "right", "the candidate →")):
        figure.add_annotation(x=end, xanchor=side, y=1, yshift=10, text=name, showarrow=False)
    ticks = [f"{size}×" for size in scale.EDGES.values()]
    figure.update_xaxes(range=[-3, 3], tickvals=list(scale.EDGES), ticktext=ticks, tickangle=0)
    show_figure(figure, 80, f"The ratio, {scale.written(log10_lr)}, on the verbal scale", "ruler")


def tippett(validation: Validation, log10_lr: float) -> None:
    figure = go.Figure()
    for name, same, colour, dash, _ in _CLASSES:
        ratios = np.sort(validation.log10_lrs[validation.same_author == same])
        shares = 1 - np.arange(len(ratios)) / len(ratios)
        figure.add_scatter(
            name=name, x=ratios, y=shares, mode="lines", line={"color": colour, "dash": dash}
        )
    figure.update_yaxes(title="Cases with this ratio or more", tickformat=".0%")
    _show_with_case(figure, log10_lr, "Tippett plot of the validation cases")


def distributions(validation: Validation, log10_lr: float) -> None:
    figure = go.Figure()
    for name, same, colour, _, pattern in _CLASSES:
        figure.add_histogram(
            name=name,
            x=validation.log10_lrs[validation.same_author == same],
            xbins={"start": -3, "size": 0.15},
            marker={"color": colour, "pattern_shape": pattern},
            opacity=0.65,
        )
    figure.update_layout(barmode="overlay", yaxis_title="Cases")
    _show_with_case(figure, log10_lr, "Histogram of the validation cases' ratios")


def parts(log10_factors: Mapping[str, float]) -> None:
    figure = go.Figure()
    figure.add_bar(
        y=list(log10_factors),
        x=list(log10_factors.values()),
        text=[f"× {scale.factor(part)}" for part in log10_factors.values()],
        orientation="h",
        marker_color=[AMBER if part > 0 else TEAL for part in log10_factors.values()],
        textposition="outside",
        hoverinfo="skip",
    )
    reach = 1.4 * max(map(abs, log10_factors.values()))
    figure.update_xaxes(range=[-reach, reach], tickvals=[0], ticktext=["against ← → for"])
    figure.update_yaxes(autorange="reversed")
    show_figure(figure, 210, "Bar chart of the factors that make up the ratio")


def _show_with_case(figure: go.Figure, log10_lr: float, description: str) -> None:
    figure.add_vline(log10_lr, line_color=GREY, line_width=3, annotation_text="This case")
    figure.update_xaxes(
        title="Likelihood ratio", tickvals=list(scale.TICKS), ticktext=list(scale.TICKS.values())
    )
    show_figure(figure, 320, description)
