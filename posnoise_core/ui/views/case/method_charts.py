"""Each method's own picture of a case."""

import html

import plotly.graph_objects as go

from posnoise_core.analysis.verify.second_opinion import SecondOpinion
from posnoise_core.methods.pictures import Curves, Lineup
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, banded_scale, show_figure


def show_picture(opinion: SecondOpinion) -> None:
    if isinstance(opinion.score.picture, Curves):
        _curves(opinion.score.picture)
    elif opinion.score.picture:
        _lineup(opinion.score.picture)


def score_scale(opinion: SecondOpinion) -> None:
    low, high = opinion.bands.different_below, opinion.bands.same_above
    bands = (
        ("different", 0, low, TEAL, 0.35),
        ("inconclusive", low, high, GREY, 0.35),
        ("same", high, 1, AMBER, 0.35),
    )
    figure = banded_scale(bands, opinion.score.value)
    figure.update_xaxes(range=[0, 1], tickvals=[0, low, high, 1], tickformat=".2f")
    show_figure(
        figure, 80, f"The score, {opinion.score.value:.2f}, on a scale from 0 to 1", "score_scale"
    )


def _curves(curves: Curves) -> None:
    figure = go.Figure()
    for name, values, line in (
        (
            "Different authors, in training",
            curves.different_authors,
            {"color": TEAL, "dash": "dot"},
        ),
        ("One author, in training", curves.same_author, {"color": AMBER, "dash": "dash"}),
        ("This case", curves.case, {"color": GREY, "width": 4}),
    ):
        figure.add_scatter(name=name, x0=1, y=list(values), mode="lines", line=line)
    figure.update_xaxes(title="Round: each removes the most telling words", dtick=1)
    figure.update_yaxes(title="Sides told apart", tickformat=".0%")
    show_figure(figure, 300, "Line chart of how well the two sides are told apart in each round")


def _lineup(lineup: Lineup) -> None:
    figure = go.Figure()
    figure.add_scatter(
        name=lineup.others_are,
        x=[distance for _, distance in lineup.others],
        y=[1 + (at % 7 - 3) / 10 for at in range(len(lineup.others))],  # keeps equal dots apart
        hovertext=[html.escape(name, quote=False) for name, _ in lineup.others],
        hoverinfo="text+x",
        marker={"color": TEAL, "size": 9, "opacity": 0.7},
    )
    figure.add_scatter(
        name=lineup.candidate_is,
        x=[lineup.candidate],
        y=[1],
        hoverinfo="x",
        marker={"color": AMBER, "size": 18, "symbol": "diamond"},
    )
    figure.update_traces(mode="markers")
    figure.update_xaxes(title=f"{lineup.measure} (left is closer)")
    figure.update_yaxes(visible=False, range=[0.5, 1.5])
    show_figure(figure, 200, "Dot plot of the candidate's distance among the others")
