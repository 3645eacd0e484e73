"""The table of markers, and a concordance of any word."""

from collections.abc import Callable, Sequence

import streamlit as st

from posnoise_core.analysis.markers.concordance import concordance
from posnoise_core.analysis.markers.forms import Prose
from posnoise_core.analysis.markers.table import Markers
from posnoise_core.methods.built_in import Line
from posnoise_core.reporting import marker_evidence
from posnoise_core.ui.widgets.reports import show_table

_MOST_LINES, _MOST_COUNTS = 5000, 12


def show_markers(markers: Markers) -> None:
    st.text(marker_evidence.by_chance(markers))
    if markers["listed"]:
        show_table(marker_evidence.table(markers))
    st.caption(f"{marker_evidence.explained(markers)} {marker_evidence.BESIDE_THE_RATIO}")


def offer_concordance(sides: Callable[[], Sequence[Prose]]) -> None:
    typed = st.text_input(
        "**Every use of a word or a phrase**", placeholder="Type it, then Enter", width=450
    )
    if not typed.strip():
        return
    by_side = {side.name: concordance(typed, [side]) for side in sides()}
    counts = [f"{name}: {len(own):,}" for name, own in by_side.items()]
    st.text("; ".join(counts[:_MOST_COUNTS]) + ("; …" if counts[_MOST_COUNTS:] else ""))
    if lines := [line for own in by_side.values() for line in own]:
        show_lines(lines[:_MOST_LINES])
    if lines[_MOST_LINES:]:
        st.caption(f"Only the first {_MOST_LINES:,} of {len(lines):,} are listed.")


def show_lines(lines: Sequence[Line]) -> None:
    columns = ("Side", "Text", "Before", "Use", "After")
    st.dataframe(
        [dict(zip(columns, line, strict=True)) for line in lines],
        hide_index=True,
        height=min(250, 40 + 28 * len(lines)),
        row_height=28,
        column_config={"Before": st.column_config.TextColumn(alignment="right")},
    )
