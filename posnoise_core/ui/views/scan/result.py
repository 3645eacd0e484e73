"""The stretches along a document, linked to their passages."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from posnoise_core.analysis.scan.places import word_range
from posnoise_core.analysis.scan.scanning import (
    Against,
    Scan,
    Unlike,
    by_suspicion,
    passage,
    without,
)
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Document
from posnoise_core.jobs.scan import STRETCH_WORDS
from posnoise_core.reporting import rolling_report, scan_report
from posnoise_core.ui import session
from posnoise_core.ui.views.scan import charts
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.workspace.saved_case import SavedCase

_SHOWN_CHARACTERS, _CASE_CHARACTERS = 900, 7000
_STRETCH_WORDS = (250, 400, 600, 1000, 1500, 2500, 5000)
_DOCUMENT = "scanned_document"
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
    drawn = [scan for scan in by_suspicion(scans) if scan["curve"]]
    rates = scan_report.reliability(scans)
    reports.show_result(
        reports.Answer(
            scan_report.headline(scans),
            [scan["reason"] or "" for scan in scans if not scans[1:]],
            partial(_show_picture, drawn),
            " ".join(rates[:1]),
            scan_report.next_step(scans) if drawn else "",
            [*rates[1:], scan_report.NO_FINDING, scan_report.REACH],
        ),
        partial(scan_report.report, scans, language=session.language()),
        scans[0]["file"],
        "scan",
    )
    reports.show_table(scan_report.table(scans))
    if not drawn:
        return
    scan = _chosen(drawn)
    if scan["rolling"]:
        st.subheader("Which candidate each stretch fits", anchor=False)
        reports.show_table(rolling_report.table(scan["rolling"]))
        st.caption(rolling_report.ASSUMED)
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
    if scan["rolling"] or scan["stretches"]:
        charts.show_curve(scan)
    at = charts.choose_place(scan)["character"]
    left, right = st.columns(2, border=True)
    left.caption("Before this place")
    left.text("…" + scan["prose"][max(0, at - _SHOWN_CHARACTERS) : at].partition(" ")[2].strip())
    right.caption("After it")
    right.text(scan["prose"][at : at + _SHOWN_CHARACTERS].rpartition(" ")[0] + "…")
    if not scan["stretches"]:
        _offer_case(scan, at)


def _chosen(drawn: Sequence[Scan]) -> Scan:
    """Return the document that the user chose, or else the most suspicious."""
    name = session.choice(_DOCUMENT)
    return next((scan for scan in drawn if scan["file"] == name), drawn[0])


def _show_picture(drawn: Sequence[Scan]) -> None:
    """Show the chart of what decided a document's result."""
    if len(drawn) > 1:
        names = [scan["file"] for scan in drawn]
        st.selectbox("Document", names, width=500, **bound(_DOCUMENT, names[0], among=names))
    for scan in [_chosen(drawn)] if drawn else []:
        if scan["rolling"]:
            charts.show_bands(scan["rolling"])
        elif scan["stretches"]:
            charts.show_bars(scan)
        else:
            charts.show_curve(scan)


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
    reports.show_table(scan_report.stretch_table(scan))
    names = [f"Words {word_range(one['start'], one['words'])}" for one in stretches]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("One stretch", names, ratios.index(min(ratios)), width=350)
        one = stretches[names.index(chosen)]
        questioned = passage(scan, one["start"]["character"], one["end"])
        notes = f"This is one of {len(stretches)} stretches that were tried."
        reports.case_button(lambda: SavedCase(Case(questioned, tuple(known)), notes))
