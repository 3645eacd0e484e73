"""The chart of the step on base rates: a mark for each student."""

import math

import plotly.graph_objects as go

from posnoise_core.teaching.lessons import Flags
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure


def show_class(flags: Flags) -> None:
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
