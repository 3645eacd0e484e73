"""Plotly figures. Series differ by pattern or line style as well as by colour."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.masking.residual import Residue

# Mid tones, which stand out from the light and from the dark background.
TEAL, AMBER, GREY = "#1a8f8a", "#c4711c", "#7d8794"


def category_chart(posnoise: Counter[Reason], distortion: Counter[Reason], label: str) -> None:
    reasons = [reason for reason in Reason if posnoise[reason] or distortion[reason]]
    names = [f"{r.value} (topic)" if r in SYMBOLS else r.value for r in reasons]
    figure = go.Figure()
    for name, counts, colour, pattern in (
        ("POSNoise", posnoise, TEAL, ""),
        (label, distortion, AMBER, "/"),
    ):
        marker = {"color": colour, "pattern_shape": pattern}
        values = [counts[reason] for reason in reasons]
        figure.add_bar(name=name, x=names, y=values, text=values, marker=marker)
    figure.update_traces(textposition="outside", cliponaxis=False)
    figure.update_layout(barmode="group", yaxis_title="Words kept")
    show_figure(figure, 380, "Bar chart of the words that each masking keeps, by category")


def residual_curve(residue: Residue, marked: Sequence[int]) -> None:
    ks = sorted({*np.geomspace(1, MAX_K, 150).round().astype(int).tolist(), *marked})
    figure = go.Figure()
    figure.add_scatter(
        name="TextDistortion",
        x=ks,
        y=[residue.share(k) for k in ks],
        mode="lines+markers",
        line_color=AMBER,
        marker={"size": [9 if k in marked else 0 for k in ks], "opacity": 1},
    )
    figure.add_scatter(
        name="POSNoise (has no k)",
        x=ks,
        y=[residue.share(None)] * len(ks),
        mode="lines",
        line={"color": TEAL, "dash": "dash"},
    )
    ticks = [1, 10, 100, 170, 300, 500, 1000, 3000, MAX_K]
    figure.update_xaxes(title="k (logarithmic)", type="log", tickvals=ticks, tickformat=",")
    figure.update_yaxes(title="Residual share of words", tickformat=".0%", hoverformat=".1%")
    figure.update_layout(hovermode="x unified")
    show_figure(figure, 340, "Line chart of the share of residual words against k")


def score_lines(scores: Mapping[str, Mapping[str, float]]) -> None:
    """A line for each of two cases, across the maskings."""
    figure = go.Figure()
    lines = ({"color": TEAL, "dash": "dash"}, {"color": AMBER})
    for (name, found), line in zip(scores.items(), lines, strict=True):
        figure.add_scatter(name=name, x=list(found), y=list(found.values()), line=line)
    figure.add_hline(0.5, line_color=GREY, line_width=1, annotation={"text": "undecided", "x": 0.5})
    figure.update_yaxes(title="Score", hoverformat=".2f")
    show_figure(figure, 300, "Line chart of two cases' scores under four maskings")


def show_figure(figure: go.Figure, height: int, description: str, key: str | None = None) -> None:
    figure.update_layout(
        margin={"l": 12, "r": 12, "t": 24, "b": 24},
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        dragmode=False,
    )
    st.plotly_chart(
        figure, height=height, config={"displayModeBar": False}, alt=description, key=key
    )
