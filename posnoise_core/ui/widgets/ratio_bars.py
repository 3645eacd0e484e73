"""Ratios side by side, so that the gaps between them show."""

import html
from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from posnoise_core.calibration import scale
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure

_LONGEST_LABEL, _MOST_LABELS = 24, 60


def show_ratios(
    names: Sequence[str],
    log10_lrs: Sequence[float],
    lines: Mapping[str, float],
    axis: str,
    flags: Sequence[bool] = (),
) -> None:
    figure, places = go.Figure(), list(range(len(names)))
    by_flag = [TEAL if is_flagged else GREY for is_flagged in flags]
    figure.add_bar(
        x=places,
        y=log10_lrs,
        marker_color=by_flag or [AMBER if ratio > 0 else TEAL for ratio in log10_lrs],
        hovertext=[
            f"{html.escape(name, quote=False)}: {scale.written(ratio)}"
            for name, ratio in zip(names, log10_lrs, strict=True)
        ],
        hoverinfo="text",
    )
    for label, height in lines.items():
        figure.add_hline(
            height,
            line={"color": GREY, "dash": "dash"},
            annotation_text=label,
            annotation_position="right",
        )
    short = (n if len(n) <= _LONGEST_LABEL else f"{n[: _LONGEST_LABEL - 1]}…" for n in names)
    labels = [html.escape(name, quote=False) for name in short]
    figure.update_xaxes(tickvals=places, ticktext=labels, visible=len(names) <= _MOST_LABELS)
    figure.update_yaxes(title=axis, tickvals=[*scale.POWERS], ticktext=[*scale.POWERS.values()])
    figure.update_xaxes(domain=[0, 0.9])
    show_figure(figure, 220, f"Bar chart. {axis}")
