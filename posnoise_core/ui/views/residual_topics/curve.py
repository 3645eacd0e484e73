"""The share of residual words against k."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from posnoise_core.masking.distortion import MAX_K
from posnoise_core.masking.residual import Residue
from posnoise_core.ui.widgets.charts import AMBER, TEAL, show_figure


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
