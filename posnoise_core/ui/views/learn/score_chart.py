"""The chart of the step on the topic trap."""

from collections.abc import Mapping

import plotly.graph_objects as go

from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure


def score_lines(scores: Mapping[str, Mapping[str, float]]) -> None:
    figure = go.Figure()
    lines = ({"color": TEAL, "dash": "dash"}, {"color": AMBER})
    for (name, by_masking), line in zip(scores.items(), lines, strict=True):
        figure.add_scatter(name=name, x=list(by_masking), y=list(by_masking.values()), line=line)
    figure.add_hline(0.5, line_color=GREY, line_width=1, annotation={"text": "undecided", "x": 0.5})
    figure.update_yaxes(title="Score", hoverformat=".2f")
    show_figure(figure, 300, "Line chart of two cases' scores under four maskings")
