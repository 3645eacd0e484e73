"""The stretches along a document, linked to their passages."""

import html
from collections.abc import Sequence
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from posnoise_core.analysis.scan.places import Place, where, word_range
from posnoise_core.analysis.scan.rolling import Rolling
from posnoise_core.analysis.scan.scanning import (
    Against,
    Scan,
    Unlike,
    by_suspicion,
    passage,
    without,
)
from posnoise_core.calibration import scale
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Document
from posnoise_core.jobs.scan import STRETCH_WORDS
from posnoise_core.reporting import rolling_report, scan_report
from posnoise_core.reporting.figures import DEEPEST_BAND
from posnoise_core.ui import session
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.actions import action_on_value
from posnoise_core.ui.widgets.binding import bound, showing
from posnoise_core.ui.widgets.charts import AMBER, GREY, TEAL, show_figure
from posnoise_core.workspace.saved_case import SavedCase

_SHOWN_CHARACTERS, _CASE_CHARACTERS = 900, 7000
_STRETCH_WORDS = (250, 400, 600, 1000, 1500, 2500, 5000)
_PICKED = "It was picked for its contrast, so this ratio leans towards two writers."


def choose_stretch_words() -> dict[str, Any]:
    """Let the user say how long a stretch is. Return that choice, if it was made."""
    words = st.selectbox(
        "Words in a stretch",
        _STRETCH_WORDS,
        index=None,
        placeholder="Choose it for me",
        help="Longer stretches give firmer answers. Shorter ones place a change more closely.",
        width=250,
        **bound(STRETCH_WORDS, None),
    )
    return {STRETCH_WORDS: words} if words else {}


def show_scans(scans: Sequence[Scan], against: Against) -> None:
    reports.show_result(
        scan_report.headline(scans),
        [*scan_report.reliability(scans), scan_report.NO_FINDING, scan_report.REACH],
        partial(scan_report.report, scans, language=session.language()),
        scans[0]["file"],
        "scan",
    )
    reports.show_table(scan_report.table(scans))
    if not (drawn := [scan for scan in by_suspicion(scans) if scan["curve"]]):
        return
    names = [scan["file"] for scan in drawn]
    numbers = range(len(drawn))
    scan = drawn[
        st.selectbox("Document", numbers, format_func=names.__getitem__) if drawn[1:] else 0
    ]
    if scan["rolling"]:
        _show_rolling(scan["rolling"])
    if scan["stretches"]:
        _show_stretches(scan, against.known)
    st.subheader("Where the style changes", anchor=False)
    for one in scan["unlike"]:
        words, (start, end) = (
            word_range(one["start"], one["words"]),
            scan_report.ends(one),
        )
        st.text(
            f"Flagged: words {words}, with a score of {one['score']:.2f}\nFrom {start}\nTo {end}"
        )
    if scan["unlike"]:
        st.caption(scan_report.ROUGH_ENDS)
    at = _choose_place(scan)["character"]
    left, right = st.columns(2, border=True)
    left.caption("Before this place")
    left.text("…" + scan["prose"][max(0, at - _SHOWN_CHARACTERS) : at].partition(" ")[2].strip())
    right.caption("After it")
    right.text(scan["prose"][at : at + _SHOWN_CHARACTERS].rpartition(" ")[0] + "…")
    if not scan["stretches"]:
        _offer_case(scan, at)


def _choose_place(scan: Scan) -> Place:
    """Return the place chosen on the curve, or from the list that serves a keyboard."""
    curve, memory = scan["curve"], session.tab().widget_memory
    edges = scan["places"] or ([scan["likeliest"]["start"]] if scan["likeliest"] else [])
    places = {place["character"]: place for place in (*curve, *edges)}
    first = max(edges or curve, key=lambda place: place["score"])
    name = f"place_{hash(scan['prose'])}"
    chosen = places.get(memory.get(f"{name}_chosen", -1), first)

    def choose(character: int) -> None:
        memory[f"{name}_chosen"] = character

    def clicked(state: dict[str, dict[str, list[dict[str, int]]]]) -> None:
        for point in state["selection"]["points"][:1]:
            choose(curve[point["point_index"]]["character"])

    figure = _curve(scan)
    figure.add_vline(chosen["word"], line_color=GREY)
    key = f"{name}_chart_{chosen['character']}"
    show_figure(figure, 260, "The style along the document", key, action_on_value(key, clicked))
    st.caption(scan_report.curve_caption(scan))
    st.selectbox(
        "A place: click the curve, or choose one",
        sorted(places),
        format_func=lambda at: _named(places[at]),
        **showing(name, chosen["character"], lambda _, after: choose(after)),
    )
    return chosen


def _named(place: Place) -> str:
    located = ", ".join(filter(None, (f"Word {place['word'] + 1:,}", where(place))))
    return f"{located}: “{place['opening']}…”"


def _curve(scan: Scan) -> go.Figure:
    figure = go.Figure()
    figure.add_scatter(
        x=scan_report.curve_words(scan),
        y=[place["score"] for place in scan["curve"]],
        mode="lines+markers",
        line_color=TEAL,
        marker_size=9,
        hovertext=[html.escape(_named(place), quote=False) for place in scan["curve"]],
        hoverinfo="text",
    )
    for band in scan_report.bands(scan):
        figure.add_vrect(*band, fillcolor=AMBER, opacity=0.22, line_width=0, layer="below")
    figure.add_hline(0, line={"color": GREY, "dash": "dash"})
    return figure.update_xaxes(title="Words of prose", range=[0, len(scan["prose"].split())])


def _offer_case(scan: Scan, at: int) -> None:
    if not scan["likeliest"]:
        reports.case_button(lambda: _case_across(scan, at))
        st.caption(f"The case sets what follows against what comes before. {_PICKED}")
        return
    stretches = sorted(scan["unlike"], key=lambda one: -one["score"]) or [scan["likeliest"]]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        one = st.selectbox("One stretch", stretches, format_func=scan_report.extent, width=600)
        reports.case_button(lambda: _case_against_rest(scan, one, stretches))
    st.caption(f"The case sets the stretch against the rest of the document. {_PICKED}")


def _case_against_rest(scan: Scan, stretch: Unlike, stretches: Sequence[Unlike]) -> SavedCase:
    questioned = passage(scan, stretch["start"]["character"], stretch["end"])
    return SavedCase(Case(questioned, (without(scan, stretches),)), _PICKED)


def _case_across(scan: Scan, at: int) -> SavedCase:
    prose = scan["prose"]
    start = prose.rfind(" ", 0, max(0, at - _CASE_CHARACTERS)) + 1
    end = f"{prose} ".find(" ", min(len(prose), at + _CASE_CHARACTERS))
    return SavedCase(Case(passage(scan, at, end), (passage(scan, start, at),)), _PICKED)


def _show_stretches(scan: Scan, known: Sequence[Document]) -> None:
    st.subheader("Which stretches fit the known writer", anchor=False)
    stretches = scan["stretches"]
    ratios = [one["log10_lr"] or 0 for one in stretches]
    figure = go.Figure()
    figure.add_bar(
        x=[one["start"]["word"] for one in stretches],
        y=ratios,
        width=[one["words"] for one in stretches],
        offset=0,
        marker_color=[AMBER if ratio > 0 else TEAL for ratio in ratios],
        hovertext=[html.escape(_named(one["start"]), quote=False) for one in stretches],
        hoverinfo="text",
    )
    reach = 1.1 * max(0.4, *map(abs, ratios))
    figure.update_xaxes(title="Words of prose", range=[0, len(scan["prose"].split())])
    figure.update_yaxes(title="Ratio", range=[-reach, reach])
    ticks = scale.TICKS | scale.POWERS
    figure.update_yaxes(tickvals=[*ticks], ticktext=[*ticks.values()])
    show_figure(figure, 260, "Each stretch against the known texts")
    st.caption(f"{scan_report.AGAINST_KNOWN} {scan_report.stretches_by_chance(scan)}")
    reports.show_table(scan_report.stretch_table(scan))
    names = [f"Words {word_range(one['start'], one['words'])}" for one in stretches]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("One stretch", names, ratios.index(min(ratios)), width=350)
        one = stretches[names.index(chosen)]
        questioned = passage(scan, one["start"]["character"], one["end"])
        notes = f"This is one of {len(stretches)} stretches that were tried."
        reports.case_button(lambda: SavedCase(Case(questioned, tuple(known)), notes))


def _show_rolling(rolling: Rolling) -> None:
    st.subheader("Which candidate each stretch fits", anchor=False)
    names = [html.escape(name, quote=False) for name in rolling_report.names(rolling)]
    ratios, ticks = rolling_report.ratios(rolling), {-1: "1/10", 0: "1", 1: "10"}
    bands = go.Heatmap(
        x=rolling_report.edges(rolling),
        z=ratios,
        text=[list(map(scale.written, row)) for row in ratios],
        hovertemplate="%{text}<extra></extra>",
        colorscale=[TEAL, "#f2f2f2", AMBER],
        zmin=-DEEPEST_BAND,
        zmax=DEEPEST_BAND,
        xgap=1,
        ygap=4,
        colorbar={"tickvals": [*ticks], "ticktext": [*ticks.values()], "thickness": 12},
    )
    figure = go.Figure(bands).update_xaxes(title="Words of prose")
    figure.update_yaxes(tickvals=[*range(len(names))], ticktext=names, autorange="reversed")
    show_figure(figure, 110 + 36 * len(names), "Each candidate along the document")
    st.caption(f"{rolling_report.BANDS} {rolling_report.ASSUMED}")
    reports.show_table(rolling_report.table(rolling))
