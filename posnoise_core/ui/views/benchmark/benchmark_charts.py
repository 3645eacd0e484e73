"""The figures of an experiment."""

from collections.abc import Sequence
from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from posnoise_core.evaluation.experiment import Result
from posnoise_core.evaluation.ranks import RankCurves
from posnoise_core.evaluation.topics import CONTROL
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure

_DASHES = ("dash", "dashdot", "longdash", "longdashdot", "dot")


def roc_curves(results: Sequence[Result], same_author: Sequence[bool]) -> None:
    from sklearn.metrics import roc_curve

    figure = go.Figure()
    figure.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line={"color": GREY, "width": 0.5})
    dashes = cycle(_DASHES)
    for result in results:
        masking = result.masking
        line: dict[str, object]
        if masking.is_distortion:
            line = {"color": AMBER, "dash": next(dashes)}
        else:
            line = {"color": TEAL, "width": 4} if masking.name == "posnoise" else {"color": GREY}
        false_accepts, true_accepts, _ = roc_curve(same_author, result.scores)
        name = f"{masking.short_label} (AUC {result.measures['auc']:.3f})"
        figure.add_scatter(name=name, x=false_accepts, y=true_accepts, mode="lines", line=line)
    figure.update_xaxes(title="Different authors called the same", tickformat=".0%")
    figure.update_yaxes(title="One author called the same", tickformat=".0%")
    figure.update_layout(showlegend=True)
    show_figure(figure, 440, "ROC curves, one for each masking")


def trade_off(table: pd.DataFrame) -> None:
    figure = go.Figure()
    for name, topic, verification in table.itertuples(index=False):
        if name == CONTROL:
            figure.add_hline(topic, line={"color": GREY, "dash": "dash"}, annotation_text=CONTROL)
            continue
        colour, symbol = {"POSNoise": (TEAL, "star"), "Unmasked": (GREY, "square")}.get(
            name, (AMBER, "circle")
        )
        figure.add_scatter(
            x=[verification],
            y=[topic],
            text=name,
            mode="markers+text",
            textposition="top center",
            marker={"color": colour, "symbol": symbol, "size": 14},
            cliponaxis=False,
            name=name,
        )
    figure.update_xaxes(title="Median verification accuracy (right is better)", tickformat=".1%")
    figure.update_yaxes(title="Topic accuracy (lower is better)", tickformat=".0%")
    figure.update_layout(showlegend=False)
    show_figure(figure, 420, "Scatter plot of topic accuracy against verification accuracy")


def words_by_rank(curves: RankCurves) -> None:
    figure = go.Figure()
    figure.add_scatter(name="Style words", x0=1, y=curves.style, line_color=TEAL)
    figure.add_scatter(
        name="Topic words", x0=1, y=curves.topic, line={"color": AMBER, "dash": "dash"}
    )
    figure.add_vline(curves.best_k, line_color=GREY, annotation_text=f"k = {curves.best_k}")
    figure.update_xaxes(title="k")
    figure.update_yaxes(title="Among the k commonest words")
    figure.update_layout(hovermode="x unified")
    show_figure(figure, 340, "Line chart of style words and topic words along the frequency ranks")
