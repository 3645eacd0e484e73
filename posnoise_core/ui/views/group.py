"""The groups as a dendrogram, a heat map and a table."""

import html
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath

import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from posnoise_core.analysis.link.grouping import Grouping, Row, read_texts
from posnoise_core.corpora.case import Case
from posnoise_core.intake.files import Files
from posnoise_core.reporting import group_report
from posnoise_core.ui import session
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.charts import AMBER, GREY, show_figure
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.upload import Upload

_MOST_LABELS, _LONGEST_LABEL = 60, 30


def show_grouping(
    grouping: Grouping, files: Sequence[tuple[str, bytes]], upload: Upload | None
) -> None:
    reports.show_result(
        group_report.headline(grouping),
        [
            *group_report.warnings(grouping),
            group_report.link_strength(grouping),
            group_report.LEAD,
            group_report.reliability(grouping),
        ],
        partial(group_report.report, grouping, language=session.language()),
        upload.title if upload else "Example texts",
        "group",
    )
    _show_tree(grouping)
    st.caption(
        "Left: solid links make the groups, and a link is firmer the further right it stands. "
        "Right: the darker a pair, the more alike."
    )
    reports.show_table(group_report.table(grouping))
    rows = {row["file"]: row for row in grouping["rows"] if row["nearest"]}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        row = rows[st.selectbox("One text", rows, width=500)]
        reports.case_button(lambda: _case(row, grouping, files))
    st.caption(
        "The case sets it against the rest of its group, or against the text most like it. Those "
        "were picked for their likeness, so the case's ratio flatters the link."
    )


def _case(row: Row, grouping: Grouping, files: Sequence[tuple[str, bytes]]) -> SavedCase:
    texts = {
        t.name: t.document
        for t in read_texts(Files.uploaded(files), session.language())
        if t.document
    }
    others = [r["file"] for r in grouping["rows"] if r["group"] == row["group"] and r is not row]
    known = tuple(texts[name] for name in others or [row["nearest"] or ""])
    notes = (
        f"The known texts were picked from {len(texts):,} for their likeness to the questioned one."
    )
    return SavedCase(Case(texts[row["file"]], known), notes)


def _show_tree(grouping: Grouping) -> None:
    figure = make_subplots(
        1, 2, shared_yaxes=True, column_widths=[0.45, 0.55], horizontal_spacing=0.01
    )
    links, merges, leaves = grouping["links"], grouping["merges"], grouping["leaves"]
    for some, line in (
        (links[:merges], {"color": AMBER}),
        (links[merges:], {"color": GREY, "dash": "dot"}),
    ):
        x = [at for score, _, left, _, right in some for at in (left, score, score, right, None)]
        y = [at for _, left, _, right, _ in some for at in (left, left, right, right, None)]
        figure.add_trace(go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip"), 1, 1)
    step = len(leaves) / len(grouping["heat"])
    places = [(at + 0.5) * step - 0.5 for at in range(len(grouping["heat"]))]
    heat = go.Heatmap(
        z=grouping["heat"],
        x=places,
        y=places,
        colorscale="Oranges",
        showscale=False,
        hovertemplate="%{z}<extra></extra>",
    )
    figure.add_trace(heat, 1, 2)
    number_of, shown = group_report.numbers(grouping), leaves if len(leaves) <= _MOST_LABELS else []
    labels = [
        f"{html.escape(PurePosixPath(name).name[-_LONGEST_LABEL:], quote=False)} "
        f"({number_of[name]})"
        for name in shown
    ]
    ticks = list(range(len(shown)))
    figure.update_yaxes(
        tickvals=ticks,
        ticktext=labels,
        range=[len(leaves) - 0.5, -0.5],
        showgrid=False,
        zeroline=False,
    )
    figure.update_xaxes(title="Likeness", col=1)
    figure.update_xaxes(tickvals=ticks, ticktext=[number_of[name] for name in shown], col=2)
    figure.update_layout(showlegend=False)
    show_figure(figure, max(380, 90 + 17 * len(shown)), "Dendrogram and heat map of the texts")
