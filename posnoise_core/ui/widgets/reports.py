"""A result's tables and downloads, and the way from one of its rows to a case."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from posnoise_core.jobs import KINDS
from posnoise_core.reporting import formats
from posnoise_core.reporting.blocks import Particulars, Report, Table, file_name
from posnoise_core.ui import session
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.downloads import fresh_download_button
from posnoise_core.workspace import cases, jobs
from posnoise_core.workspace.saved_case import SavedCase

_FILES = {
    "Download the report": " report.pdf",
    "As a Word file": " report.docx",
    "As a spreadsheet": " tables.xlsx",
}


def show_table(table: Table) -> None:
    rows = [dict(zip(table.header, row, strict=True)) for row in table.rows]
    decimals = {
        title: st.column_config.NumberColumn(format="%.2f")
        for row in rows
        for title, cell in row.items()
        if isinstance(cell, float)
    }
    st.dataframe(rows, hide_index=True, column_config=decimals, row_height=30, placeholder="")


def download_buttons(make: Callable[[], Report], subject: str) -> None:
    for label, ending in _FILES.items():
        name, is_main = file_name(subject, ending), ending.endswith(".pdf")
        if reason := formats.why_unavailable(name):
            st.caption(reason)
            continue
        as_bytes = partial(_file, make, name)
        fresh_download_button(label, as_bytes, name, type="primary" if is_main else "secondary")


def show_result(
    headline: str, lines: list[str], make: Callable[[Particulars], Report], subject: str, job: str
) -> Particulars:
    """Show a job's result, and return what its reports need to know beside that."""
    is_own = jobs.has_inputs(session.workspace(), job)
    basis = job if is_own else f"example {job}"  # an example's notes must not pass to a case
    recorded = KINDS[job].particulars(session.workspace()) if is_own else Particulars()
    with st.container(border=True, key="result"):
        words, files = st.columns([4, 1], gap="medium")
    with words, st.container(gap="xsmall"):
        st.subheader(headline, anchor=False)
        for line in filter(None, lines):
            st.text(line)
        with st.expander("Title, examiner and notes for the report"):
            particulars = Particulars(
                st.text_input("The case's title or number", **bound(f"{basis}/title", "")) or "",
                st.text_input("Examiner", **bound(f"{basis}/examiner", "")) or "",
                st.text_area("Notes", **bound(f"{basis}/notes", "")) or "",
                session.tab().computed_by,
                recorded.history,
                recorded.matching,
            )
    with files:
        download_buttons(partial(make, particulars), particulars.title or subject)
    return particulars


def case_button(make: Callable[[], SavedCase], *, disabled: bool = False) -> None:
    if st.button("Open as a case", disabled=disabled):
        with st.spinner("Opening…"):
            saved = make()
        with session.changing() as workspace:
            session.tab().case_id = cases.open_file(workspace, "the collection", saved)
        st.switch_page("pages/case.py")


def _file(make: Callable[[], Report], name: str) -> bytes:
    return formats.to_bytes(make(), name)
