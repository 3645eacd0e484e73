"""The curve along a document, linked to the passages."""

import html
from collections.abc import Sequence
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from posnoise_core.analysis.scan.scanning import Place, Scan, passage
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Document
from posnoise_core.reporting import scan_report
from posnoise_core.ui import session
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.actions import action_on_value
from posnoise_core.ui.widgets.binding import showing
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure
from posnoise_core.ui.widgets.ratio_bars import show_ratios
from posnoise_core.workspace.saved_case import SavedCase

_SHOWN_CHARACTERS, _CASE_CHARACTERS = 900, 7000
_PICKED = "The place was picked for its contrast, so this ratio leans towards two writers."


def show_scans(scans: Sequence[Scan], known: Sequence[Document]) -> None:
    reports.show_result(
        scan_report.headline(scans),
        [scan_report.NO_FINDING, scan_report.reliability(), scan_report.REACH],
        partial(scan_report.report, scans, language=session.language()),
        scans[0]["file"],
        "scan",
    )
    reports.show_table(scan_report.table(scans))
    if not (drawn := {scan["file"]: scan for scan in scans if scan["curve"]}):
        return
    scan = drawn[st.selectbox("Document", drawn) if len(drawn) > 1 else next(iter(drawn))]
    place = _choose_place(scan)
    at = place["character"]
    left, right = st.columns(2, border=True)
    left.caption("Before this place")
    left.text("…" + scan["prose"][max(0, at - _SHOWN_CHARACTERS) : at].partition(" ")[2].strip())
    right.caption("After it")
    right.text(scan["prose"][at : at + _SHOWN_CHARACTERS].rpartition(" ")[0] + "…")
    if scan["stretches"]:
        _show_stretches(scan, known, at)
    else:
        reports.case_button(lambda: _case_across(scan, at))
        st.caption(f"The case sets what follows against what comes before. {_PICKED}")


def _choose_place(scan: Scan) -> Place:
    """Return the place chosen on the curve, or from the list that serves a keyboard."""
    curve, memory = scan["curve"], session.tab().widget_memory
    name = f"place_{hash(scan['prose'])}"
    chosen: int = memory.get(
        f"{name}_chosen", max(range(len(curve)), key=lambda at: curve[at]["score"])
    )

    def choose(number: int) -> None:
        memory[f"{name}_chosen"] = number

    def clicked(state: dict[str, dict[str, list[dict[str, int]]]]) -> None:
        for point in state["selection"]["points"][:1]:
            choose(point["point_index"])

    figure = go.Figure()
    figure.add_scatter(
        x=[place["word"] for place in curve],
        y=[place["score"] for place in curve],
        mode="lines+markers",
        line_color=TEAL,
        marker={"size": 9, "color": [AMBER if place["score"] > 0 else TEAL for place in curve]},
        hovertext=[html.escape(place["opening"], quote=False) for place in curve],
        hoverinfo="text",
    )
    figure.add_hline(0, line={"color": GREY, "dash": "dash"}, annotation_text="Flagged above")
    figure.add_vline(curve[chosen]["word"], line_color=GREY)
    figure.update_xaxes(title="Words of prose", range=[0, len(scan["prose"].split())])
    figure.update_yaxes(title="Score")
    key = f"{name}_chart_{chosen}"
    show_figure(figure, 260, "The contrast at each place", key, action_on_value(key, clicked))
    st.selectbox(
        "A place: click the curve, or choose one",
        range(len(curve)),
        format_func=lambda at: scan_report.where(curve[at]),
        **showing(name, chosen, lambda _, after: choose(after)),
    )
    return curve[chosen]


def _case_across(scan: Scan, at: int) -> SavedCase:
    prose = scan["prose"]
    start = prose.rfind(" ", 0, max(0, at - _CASE_CHARACTERS)) + 1
    end = f"{prose} ".find(" ", min(len(prose), at + _CASE_CHARACTERS))
    return SavedCase(Case(passage(scan, at, end), (passage(scan, start, at),)), _PICKED)


def _show_stretches(scan: Scan, known: Sequence[Document], at: int) -> None:
    st.subheader("Which stretches fit the known writer", anchor=False)
    st.text(scan_report.stretches_by_chance(scan))
    table, stretches = scan_report.stretch_table(scan), scan["stretches"]
    names = [f"Words {row[0]}" for row in table.rows]
    show_ratios(names, [one["log10_lr"] or 0 for one in stretches], {}, "Ratio")
    reports.show_table(table)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        here = sum(one["end"] <= at for one in stretches)
        one = stretches[names.index(st.selectbox("One stretch", names, here, width=350))]
        questioned = passage(scan, one["start"]["character"], one["end"])
        notes = f"This is one of {len(stretches)} stretches that were tried."
        reports.case_button(lambda: SavedCase(Case(questioned, tuple(known)), notes))
