"""Read a text as it was extracted, overrule what was left out of it, and edit it."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from posnoise_core.analysis.preparation import Prepared, for_review
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document, left_out_of
from posnoise_core.documents.editing import edited
from posnoise_core.documents.spans import Span, summary
from posnoise_core.intake import reading
from posnoise_core.plurals import counted
from posnoise_core.ui import library, session
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.actions import action_on_value
from posnoise_core.ui.widgets.binding import showing
from posnoise_core.ui.widgets.marked_text import show_marked_text
from posnoise_core.ui.widgets.notices import caution, reporting, show_reports

_CHANGES_SHOWN = 5


def review_text(text_id: str, document: Document) -> None:
    """Show the editor for a text that is to be masked whole."""
    with st.expander("Review and edit the text", key="reviewing", on_change="rerun") as panel:
        if panel.open:  # a long text is not sent to the browser a second time for nothing
            if session.workspace().cases_with(text_id):
                st.caption("This text is part of a case. A change to it changes that verdict too.")
            _edit(text_id, document)
            _show_file_facts(document)
    show_reports("review", "The change was not made")


def review_case(texts: Sequence[tuple[str, Document]], prepared: Prepared | None) -> None:
    """Show the editor for (id, text) pairs. `prepared` is their case, if it is complete."""
    if not texts:
        return
    with st.expander("Review and edit the texts", key="reviewing", on_change="rerun") as panel:
        if panel.open:
            text_ids = [text_id for text_id, _ in texts]
            text_id = st.selectbox("Text to review", text_ids, format_func=library.names())
            document = dict(texts)[text_id]
            if prepared:
                marked = for_review(prepared, text_ids.index(text_id))
            else:
                marked = searched(document, languages.of([document]))
            text, facts = st.columns([3, 1], gap="medium")
            with text:
                _show_text(text_id, document, marked)
            with facts:
                _show_counts(text_id, document, marked)
                _show_file_facts(document)
    show_reports("review", "The change was not made")


def _show_text(text_id: str, document: Document, marked: Document) -> None:
    """Show one text. `marked` also has the passages that recur in the case's other texts."""

    def decide(span: Span) -> None:
        current = session.workspace().all_texts.get(text_id)
        if current and current.text == document.text:
            library.revise(
                text_id, current, searched(current, languages.of([current])).deciding(span)
            )

    if session.workspace().cases_with(text_id) > 1:
        st.caption("This text is in several open cases. A change to it holds in all of them.")
    if st.toggle("Edit the text", key="editing"):
        _edit(text_id, document)
        return
    if not document.as_is:
        st.caption(
            "What is struck through is left out of the verdict. What has a dotted line under it is "
            "kept, but may be someone else's. Click either to reverse that."
        )
    show_marked_text(marked, decide)


def _show_counts(text_id: str, document: Document, marked: Document) -> None:
    def use_whole(_: bool, as_is: bool) -> None:
        current = session.workspace().all_texts.get(text_id, document)
        library.revise(
            text_id, current, searched(replace(current, as_is=as_is), languages.of([current]))
        )

    st.markdown("**What is compared**")
    st.text(f"{len(marked.prose.split()):,} of {counted(len(marked.text.split()), 'word')}")
    if counts := left_out_of([marked]):
        st.text("\n".join(f"− {summary({kind: tally})}" for kind, tally in counts.items()))
    st.checkbox(
        "Use the whole text as it is", **showing(f"as_is_{text_id}", document.as_is, use_whole)
    )


def _show_file_facts(document: Document) -> None:
    if document.unread:
        caution("Not all of it was read", "\n".join(document.unread))
    if document.metadata:
        st.markdown("**What the file says of itself**")
        facts = (f"{key.replace('_', ' ').capitalize()}: {v}" for key, v in document.metadata)
        st.text("\n".join(facts))
        st.caption("These facts are easily forged, and templates pass them on. They prove nothing.")
    if document.changes:
        st.markdown("**Changed so far**")
        earlier = len(document.changes) - _CHANGES_SHOWN
        lines = [f"{earlier:,} earlier changes, listed under Checks"] if earlier > 0 else []
        st.text("\n".join([*lines, *document.changes[-_CHANGES_SHOWN:]]))


def _edit(text_id: str, document: Document) -> None:
    def save(typed: str) -> None:
        with reporting("review"):
            text = reading.from_text(document.name, typed).text
            before, after = (len(t.split()) for t in (document.text, text))
            change = f"edited by the analyst, from {before:,} to {counted(after, 'word')}"
            library.revise(
                text_id, document, edited(document, text, change, languages.of([document]))
            )

    key, label = f"edit_{hash(document)}", "Changes apply when you click outside this box"
    st.text_area(label, document.text, 300, key=key, on_change=action_on_value(key, save))
