"""What all charts share. Series differ by pattern or line style as well as by colour."""

from collections.abc import Callable, Iterable

import plotly.graph_objects as go
import streamlit as st

from posnoise_core.reporting.blocks import file_name
from posnoise_core.ui.widgets.components import component

# Mid tones, which stand out from the light and from the dark background.
TEAL, AMBER, GREY = "#1a8f8a", "#c4711c", "#7d8794"
SERIES = (TEAL, AMBER, "#7a68d6", "#d1558f", "#3f86d4", "#6b9430", GREY, "#b5524a")
_LEAST_HEIGHT_TO_SAVE = 100  # anything lower is a scale within a verdict


def banded_scale(bands: Iterable[tuple[str, float, float, str, float]], value: float) -> go.Figure:
    """Return a scale with the value marked. A band is a name, two ends, a colour and opacity."""
    figure = go.Figure()
    for name, start, end, colour, opacity in bands:
        figure.add_vrect(start, end, fillcolor=colour, opacity=opacity, line_width=0, layer="below")
        if name:
            figure.add_annotation(x=(start + end) / 2, y=1, yshift=10, text=name, showarrow=False)
    marker = {"symbol": "diamond", "size": 15, "color": "white", "line": {"width": 2}}
    figure.add_scatter(x=[value], y=[0.5], marker=marker, hoverinfo="skip", cliponaxis=False)
    figure.update_traces(marker_line_color="black")
    return figure.update_yaxes(range=[0, 1], visible=False)


def show_figure(
    figure: go.Figure,
    height: int,
    description: str,
    key: str | None = None,
    on_click: Callable[[], None] | None = None,
) -> None:
    figure.update_layout(
        margin={"l": 12, "r": 12, "t": 24, "b": 24},
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        dragmode=False,
    )
    with st.container(gap=None):
        st.plotly_chart(
            figure,
            height=height,
            config={"displayModeBar": False},
            alt=description,
            key=key,
            on_select=on_click or "ignore",
            selection_mode="points",
        )
        if height >= _LEAST_HEIGHT_TO_SAVE:
            file = {
                "name": file_name(description, ""),
                "description": description,
                "height": height,
            }
            component("figure_files")(data=file)
