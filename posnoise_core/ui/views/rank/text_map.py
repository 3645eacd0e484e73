"""All the texts as a map and as a tree, labelled by name and coloured by writer."""

import html
from collections import defaultdict

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from posnoise_core.analysis.attribute.text_map import TextMap, branches
from posnoise_core.outputs import to_csv
from posnoise_core.reporting import rank_evidence
from posnoise_core.ui.widgets.charts import GREY, SERIES, show_figure

_SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")
_QUESTIONED = {
    "symbol": "star",
    "size": 16,
    "color": "white",
    "line": {"width": 1.5, "color": "black"},
}
_LONGEST_LABEL = 28


def show_map(texts: TextMap | None) -> None:
    if not texts:
        st.text("A map needs three texts that can be assessed.")
        return
    left, right = st.columns(2, gap="medium")
    height = max(460, 60 + 16 * len(texts["names"]))
    with left:
        figure = _points(texts, texts["points"], "top center")
        titles = (f"Component {n} ({share:.0%})" for n, share in enumerate(texts["explained"], 1))
        figure.update_xaxes(title=next(titles)).update_yaxes(title=next(titles))
        show_figure(figure, 460, "Map of the texts, by principal components")
    with right:
        show_figure(_tree(texts), height, "Dendrogram of the texts")
    st.caption(f"{rank_evidence.map_explained(texts)} The tree joins by average linkage.")
    table = rank_evidence.distance_table(texts)
    st.download_button(
        "Download the distances",
        lambda: to_csv(pd.DataFrame(table.rows, columns=table.header)),
        "distances.csv",
        on_click="ignore",
    )


def _tree(texts: TextMap) -> go.Figure:
    order, joins = branches(texts["distances"])
    figure = _points(texts, [[0, order.index(at)] for at in range(len(order))], "middle right")
    for heights, places in joins:
        line = {"color": GREY, "width": 1.2}
        figure.add_scatter(
            x=heights,
            y=places,
            mode="lines",
            line=line,
            showlegend=False,
            hoverinfo="skip",
            zorder=-1,
        )
    top = max(max(heights) for heights, _ in joins)
    ticks = [step / 4 for step in range(9) if step / 4 <= top]
    figure.update_xaxes(
        title="Distance", range=[1.03 * top, -0.6 * top], tickvals=ticks, zeroline=False
    )
    return figure.update_yaxes(visible=False)


def _points(texts: TextMap, points: list[list[float]], label_position: str) -> go.Figure:
    figure, by_writer = go.Figure(), defaultdict(list)
    for name, writer, (x, y) in zip(texts["names"], texts["writers"], points, strict=True):
        by_writer[writer].append((x, y, _label(name), html.escape(name, quote=False)))
    # The questioned texts come last, to be drawn on top.
    for at, writer in enumerate(sorted(by_writer, key=lambda one: (one is None, one or ""))):
        xs, ys, labels, names = zip(*by_writer[writer], strict=True)
        own = {
            "symbol": _SYMBOLS[at % len(_SYMBOLS)],
            "size": 10,
            "color": SERIES[at % len(SERIES)],
        }
        figure.add_scatter(
            x=xs,
            y=ys,
            text=labels,
            hovertext=names,
            hoverinfo="text",
            name=html.escape(writer or "Questioned", quote=False),
            mode="markers+text",
            marker=own if writer else _QUESTIONED,
            textposition=label_position,
            textfont={"size": 11} | ({"color": own["color"]} if writer else {}),
            cliponaxis=False,
        )
    return figure


def _label(name: str) -> str:
    last = name.replace("\\", "/").rpartition("/")[2]
    return html.escape(
        last if len(last) <= _LONGEST_LABEL else f"…{last[1 - _LONGEST_LABEL :]}", quote=False
    )
