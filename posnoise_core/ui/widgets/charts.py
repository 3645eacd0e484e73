"""What all charts share. Series differ by pattern or line style as well as by colour."""

from collections.abc import Callable

import plotly.graph_objects as go
import streamlit as st

from posnoise_core.reporting.blocks import file_name
from posnoise_core.ui.widgets.components import component

# Mid tones, which stand out from the light and from the dark background.
TEAL, AMBER, GREY = "#1a8f8a", "#c4711c", "#7d8794"
_LEAST_HEIGHT_TO_SAVE = 100  # anything lower is a scale within a verdict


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
