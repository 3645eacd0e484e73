"""A result's tables and downloads, and the way from one of its rows to a case."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from posnoise_core.jobs import KINDS
from posnoise_core.reporting import formats
from posnoise_core.reporting.blocks import Cell, Particulars, Report, Table, file_name
from posnoise_core.ui import session
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.downloads import fresh_download_button
from posnoise_core.workspace import cases, jobs
from posnoise_core.workspace.saved_case import SavedCase

FOLDED = "What this rests on, and its limits"
_LONGEST_IN_A_GRID, _MOST_WRAPPED_ROWS = 45, 2000
_FILES = {
    "Download the report": " report.pdf",
    "As a Word file": " report.docx",
    "As a spreadsheet": " tables.xlsx",
}


class Answer(NamedTuple):
    """What a result leads with. Any of it may quote the user."""

    headline: str
    lines: Sequence[str]
    show_picture: Callable[[], None]
    error_rate: str
    next_step: str
    rest: Sequence[str]
    """What is folded away."""


def show_table(table: Table) -> None:
    """Show a table. One with long notes is drawn so that they wrap, which a data grid cannot do."""
    longest = max((len(str(cell)) for row in table.rows for cell in row), default=0)
    if longest > _LONGEST_IN_A_GRID and len(table.rows) <= _MOST_WRAPPED_ROWS:
        st.html(_as_html(table))
        return
    # A writer can have a column's name, and must not take its place.
    titles = [one + " " * table.header[:at].count(one) for at, one in enumerate(table.header)]
    rows = [dict(zip(titles, row, strict=True)) for row in table.rows]
    decimals = {
        title: st.column_config.NumberColumn(format="%.2f")
        for row in rows
        for title, cell in row.items()
        if isinstance(cell, float)
    }
    st.dataframe(rows, hide_index=True, column_config=decimals, row_height=30, placeholder="")


def _as_html(table: Table) -> str:
    def cells(tag: str, row: Sequence[Cell]) -> str:
        texts = (f"{c:.2f}" if isinstance(c, float) else "" if c is None else str(c) for c in row)
        return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

    rows = "".join(f"<tr>{cells('td', row)}</tr>" for row in table.rows)
    return (
        f'<div class="wrapped" tabindex="0" role="group" aria-label="{html.escape(table.name)}">'
        f"<table><thead><tr>{cells('th', table.header)}</tr></thead>"
        f"<tbody>{rows}</tbody></table></div>"
    )


def download_buttons(make: Callable[[], Report], subject: str) -> None:
    for label, ending in _FILES.items():
        name, is_main = file_name(subject, ending), ending.endswith(".pdf")
        if reason := formats.why_unavailable(name):
            st.caption(reason)
            continue
        as_bytes = partial(_file, make, name)
        fresh_download_button(label, as_bytes, name, type="primary" if is_main else "secondary")


def show_result(
    answer: Answer, make: Callable[[Particulars], Report], subject: str, job: str
) -> Particulars:
    """Show a job's result, and return what its reports need to know beside that."""
    is_own = jobs.has_inputs(session.workspace(), job)
    basis = job if is_own else f"example {job}"  # an example's notes must not pass to a case
    recorded = KINDS[job].particulars(session.workspace()) if is_own else Particulars()
    with st.container(border=True, key="result"):
        words, files = st.columns([4, 1], gap="medium")
    with words, st.container(gap="xsmall"):
        show_headline(answer.headline)
        for line in filter(None, answer.lines):
            st.text(line)
        answer.show_picture()
        if answer.error_rate:
            st.text(answer.error_rate)
        show_next_step(answer.next_step)
        show_folded(answer.rest)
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


def show_headline(headline: str) -> None:
    """Show a heading that may hold a user's words, which a subheader would read as Markdown."""
    st.html(f'<h3 style="margin: 0; font-weight: 600">{html.escape(headline)}</h3>')


def show_next_step(step: str) -> None:
    if step:
        st.html(f'<p style="margin: 0"><b>To firm it up:</b> {html.escape(step)}</p>')


def show_folded(lines: Sequence[str], label: str = FOLDED) -> None:
    if any(lines):
        with st.expander(label):
            for line in filter(None, lines):
                st.text(line)


def case_button(make: Callable[[], SavedCase], *, disabled: bool = False) -> None:
    if st.button("Open as a case", disabled=disabled):
        with st.spinner("Opening…"):
            saved = make()
        with session.changing() as workspace:
            session.tab().case_id = cases.open_file(workspace, "the collection", saved)
        st.switch_page("pages/case.py")


def _file(make: Callable[[], Report], name: str) -> bytes:
    return formats.to_bytes(make(), name)
