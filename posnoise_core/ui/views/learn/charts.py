"""The charts of the steps on the topic trap and on base rates."""

import math
from collections.abc import Mapping

import plotly.graph_objects as go

from posnoise_core.teaching.lessons import Flags
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure


def score_lines(scores: Mapping[str, Mapping[str, float]]) -> None:
    figure = go.Figure()
    lines = ({"color": TEAL, "dash": "dash"}, {"color": AMBER})
    for (name, by_masking), line in zip(scores.items(), lines, strict=True):
        figure.add_scatter(name=name, x=list(by_masking), y=list(by_masking.values()), line=line)
    figure.add_hline(0.5, line_color=GREY, line_width=1, annotation={"text": "undecided", "x": 0.5})
    figure.update_yaxes(title="Score", hoverformat=".2f")
    show_figure(figure, 300, "Line chart of two cases' scores under four maskings")


def show_class(flags: Flags) -> None:
    """Show a mark for each student."""
    figure, first, columns = go.Figure(), 0, math.ceil(math.sqrt(5 * sum(flags)))
    size = min(22, 500 / columns)
    for count, name, colour, symbol in (
        (flags.caught, "Not their own, flagged", AMBER, "square"),
        (flags.accused, "Honest, flagged", TEAL, "circle"),
        (flags.missed, "Not their own, missed", AMBER, "square-open"),
        (flags.cleared, "Honest, not flagged", GREY, "circle-open"),
    ):
        places = range(first, first := first + count)
        figure.add_scatter(
            name=f"{name}: {count}",
            x=[at % columns for at in places],
            y=[-(at // columns) for at in places],
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": size},
            hoverinfo="skip",
        )
    figure.update_xaxes(visible=False)
    figure.update_yaxes(visible=False)
    figure.update_layout(legend_font_size=16, showlegend=True)
    show_figure(figure, 270, "The students of a class, by whether they are honest and flagged")
