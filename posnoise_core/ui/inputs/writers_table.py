"""The table of writers, in which the user splits, joins, renames and excludes."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from posnoise_core.intake.writers.table import Correction, WriterRow, as_records
from posnoise_core.plurals import counted
from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action
from posnoise_core.ui.widgets.notices import reporting, show_reports

Correct = Callable[[Mapping[str, Correction]], None]
_NOBODY = "(nobody)"
_HOW = (
    "To split a writer, give some files a new name. To join two or rename one, choose all of their "
    "files. To exclude a file, give it to nobody."
)


def show_writers(name: str, label: str, rows: Sequence[WriterRow], correct: Correct | None) -> None:
    """Show the rows under a `label` without users' words. Those in question come first."""
    doubts = [row for row in rows if row.question or row.needs_a_look]
    label += f", {len(doubts):,} to check" if doubts else ""
    # A new key opens it for new questions, and its contents are made only while it is open.
    key = f"{name}_writers_{bool(doubts)}"
    with st.expander(label, expanded=bool(doubts), key=key, on_change="rerun") as panel:
        if panel.open:
            ordered = sorted(rows, key=lambda row: (not row.question, not row.needs_a_look))
            height = min(300, 38 + 30 * len(rows))
            st.dataframe(as_records(ordered), hide_index=True, row_height=30, height=height)
            if correct:
                _offer_corrections(name, ordered, correct)
    show_reports(f"{name}_writers", "The correction was not made")


def _offer_corrections(name: str, rows: Sequence[WriterRow], correct: Correct) -> None:
    emptied, by_writer = session.tab().times_emptied, defaultdict(list)
    for row in rows:
        by_writer[row.writer].append(row)

    def apply(by_file: Mapping[str, Correction]) -> None:
        with reporting(f"{name}_writers"):
            correct(by_file)
            emptied[f"{name}_writers"] += 1

    key = f"{name}_{emptied[f'{name}_writers']}"
    if guesses := [
        row for row in rows if row.question and row.writer and (row.senders or not row.all_senders)
    ]:
        confirm = action(apply, {row.file: Correction(row.writer) for row in guesses})
        label = f"Confirm the writers of {counted(len(guesses), 'file')} as shown"
        st.button(label, f"confirm_{key}", on_click=confirm, type="primary")
    options = {row.file: [row] for row in rows}
    options |= {f"All of {w}": own for w, own in sorted(by_writer.items()) if w and len(own) > 1}
    which, whose, button = st.columns([4, 2, 1], vertical_alignment="bottom")
    picked = which.multiselect("Files to correct", options, key=f"files_{key}")
    chosen = [row for option in picked for row in options[option]]
    writers = [*sorted(filter(None, by_writer)), _NOBODY]
    writer = whose.selectbox(
        "They belong to",
        writers,
        None,
        accept_new_options=True,
        key=f"whose_{key}",
        placeholder="Choose, or type a name",
    )
    senders: list[str] = []
    if len(everyone := list(dict.fromkeys(s for row in chosen for s in row.all_senders))) > 1 or (
        everyone and not any(row.senders for row in chosen)
    ):
        senders = st.multiselect("Whose messages count?", everyone, key=f"senders_{key}")
    by_file = {
        row.file: Correction(
            "" if writer == _NOBODY else writer or row.writer,
            tuple(sender for sender in senders if sender in row.all_senders),
        )
        for row in chosen
    }
    is_ready = bool(chosen and (writer or senders))
    button.button(
        "Correct", f"correct_{key}", on_click=action(apply, by_file), disabled=not is_ready
    )
    st.caption(_HOW)
