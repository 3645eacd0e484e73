"""The groups and the likeliest pairs, with a dendrogram and a heat map."""

import html
from collections.abc import Callable, Sequence
from functools import partial

import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from posnoise_core.analysis.link import accounts
from posnoise_core.analysis.link.grouping import Grouping
from posnoise_core.corpora.case import Case
from posnoise_core.intake.files import Files
from posnoise_core.reporting import group_report
from posnoise_core.ui import session
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.charts import AMBER, GREY, show_figure
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.upload import Upload

_MOST_LABELS = 60
_POOLINGS = {
    "": "Each file or row, and each sender in a chat or mailbox",
    accounts.BY_TEXT: "Each file, row or mail",
    accounts.BY_WRITER: "All that one sender or author wrote",
    accounts.BY_FOLDER: "All in one folder",
}


def choose_pooling(files: Sequence[tuple[str, bytes]], upload: Upload) -> str | None:
    """Return what the texts are pooled by, or None for the usual way."""
    titles = session.visitor().remembered(
        "group columns", upload, lambda: accounts.columns_of(Files.uploaded(files)), most=1
    )
    options = _POOLINGS | {title: f"All rows with the same “{title}”" for title in titles}
    by: str = st.selectbox(
        "What counts as one text",
        options,
        format_func=options.__getitem__,
        width=500,
        **bound("group_by", "", among=options),
    )
    return by or None


def show_grouping(
    grouping: Grouping, files: Sequence[tuple[str, bytes]], upload: Upload | None, by: str | None
) -> None:
    reports.show_result(
        reports.Answer(
            group_report.headline(grouping),
            group_report.warnings(grouping),
            partial(_show_tree, grouping),
            group_report.reliability(grouping),
            group_report.next_step(grouping),
            [group_report.LIMITS],
        ),
        partial(group_report.report, grouping, language=session.language()),
        upload.title if upload else "Example texts",
        "group",
    )
    reports.show_table(group_report.table(grouping))
    if grouping["errors"]:
        st.caption(group_report.LINKS)
    if grouping["leaves"]:
        _show_pairs(grouping, partial(_case, files, by))


def _show_pairs(grouping: Grouping, case: Callable[[str, str], SavedCase]) -> None:
    st.subheader("The likeliest pairs", anchor=False)
    if grouping["pairs"]:
        st.caption(group_report.PAIRS)
        reports.show_table(group_report.pair_table(grouping))
    # An earlier version's result has no pairs, but has each text's nearest.
    pairs = [(pair["first"], pair["second"]) for pair in grouping["pairs"]] or [
        (row["file"], row["nearest"]) for row in grouping["rows"] if row["nearest"]
    ]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pair = st.selectbox("One pair", pairs, format_func=" and ".join, width=600)
        reports.case_button(lambda: case(*pair))
    st.caption(
        "The case shows the habits that the two share. They were picked for their likeness, so "
        "its ratio flatters the link."
    )


def _case(files: Sequence[tuple[str, bytes]], by: str | None, *pair: str) -> SavedCase:
    read = accounts.read_texts(Files.uploaded(files), session.language(), by=by)
    texts = {text.name: text.document for text in read if text.document}
    if not texts.keys() >= set(pair):  # an earlier version did not pool a mailbox's senders
        read = accounts.read_texts(Files.uploaded(files), session.language(), by=accounts.BY_TEXT)
        texts = {text.name: text.document for text in read if text.document}
    shorter, longer = sorted((texts[name] for name in pair), key=lambda one: len(one.prose))
    notes = f"These two were picked from {len(texts):,} texts for their likeness."
    return SavedCase(Case(shorter, (longer,)), notes)


def _show_tree(grouping: Grouping) -> None:
    if not grouping["leaves"]:
        return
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
    shown = group_report.labels(grouping) if len(leaves) <= _MOST_LABELS else []
    labels = [html.escape(label, quote=False) for label in shown]
    ticks = list(range(len(shown)))
    figure.update_yaxes(
        tickvals=ticks,
        ticktext=labels,
        range=[len(leaves) - 0.5, -0.5],
        showgrid=False,
        zeroline=False,
    )
    figure.update_xaxes(title="Likeness", col=1)
    figure.update_xaxes(tickvals=ticks, ticktext=labels, tickangle=-90, col=2)
    figure.update_layout(showlegend=False)
    show_figure(figure, max(320, 170 + 15 * len(shown)), "Dendrogram and heat map of the texts")
    st.caption(group_report.TREE)
