"""Read a text as it was extracted, edit it, and leave out what is someone else's."""

from collections.abc import Sequence

import streamlit as st

from posnoise_core.texts import borrowed, reading
from posnoise_core.texts.reading import Document
from posnoise_core.ui import library
from posnoise_core.ui.actions import action, action_on_value
from posnoise_core.ui.uploads import reporting, show_problems

_SHOWN_CHARACTERS = 300


def review_texts(names: Sequence[str]) -> None:
    if not names:
        return
    title = "Review and edit the text" + "s" * (len(names) > 1)
    with st.expander(title, key="reviewing", on_change="rerun") as panel:
        if panel.open:  # a long text is not sent to the browser a second time for nothing
            name = st.selectbox("Text to review", names) if len(names) > 1 else names[0]
            document = library.all_texts()[name]
            _choose_borrowed(document)
            _edit(document)
            if document.changes:
                st.text("Changed so far: " + "; ".join(document.changes[-5:]))
    show_problems("review", "The change was not made")


def _choose_borrowed(document: Document) -> None:
    if not (found := borrowed.find_borrowed(document.text)):
        return

    def leave_out(ticked: Sequence[bool]) -> None:
        with reporting("review"):
            chosen = [passage for passage, tick in zip(found, ticked, strict=True) if tick]
            library.revise(document.name, borrowed.leave_out(document, chosen))

    st.caption(
        "These passages may be someone else's words. Untick those that are the writer's own."
    )
    rows = [
        {"Leave out": True, "Kind": kind, "Passage": document.text[start:end][:_SHOWN_CHARACTERS]}
        for start, end, kind in found
    ]
    rows = st.data_editor(rows, disabled=["Kind", "Passage"], key=f"borrowed_{hash(document)}")
    ticked = [bool(row["Leave out"]) for row in rows]
    st.button(
        "Leave out the ticked passages",
        on_click=action(leave_out, ticked),
        disabled=not any(ticked),
    )


def _edit(document: Document) -> None:
    def save(edited: str) -> None:
        with reporting("review"):
            text = reading.from_text(document.name, edited).text
            before, after = (f"{len(t.split()):,}" for t in (document.text, text))
            change = f"edited by the analyst, from {before} to {after} words"
            library.revise(document.name, document.changed(text, change))

    key, label = f"edit_{hash(document)}", "Changes apply when you click outside this box"
    st.text_area(label, document.text, 300, key=key, on_change=action_on_value(key, save))
