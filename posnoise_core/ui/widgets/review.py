"""Read a text as it was extracted, overrule what was left out of it, and edit it."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from posnoise_core.analysis.preparation import Prepared, for_review
from posnoise_core.documents import reading
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document, left_out_of
from posnoise_core.documents.editing import edited
from posnoise_core.documents.spans import Span, summary
from posnoise_core.languages import default_language
from posnoise_core.ui import library
from posnoise_core.ui.widgets.actions import action_on_value
from posnoise_core.ui.widgets.marked_text import show_marked_text
from posnoise_core.ui.widgets.notices import caution
from posnoise_core.ui.widgets.uploads import reporting, show_problems

_CHANGES_SHOWN = 5


def review_text(name: str) -> None:
    """For masking, which sees the whole text."""
    with st.expander("Review and edit the text", key="reviewing", on_change="rerun") as panel:
        if panel.open:  # a long text is not sent to the browser a second time for nothing
            _edit(library.all_texts()[name])
            _show_file_facts(library.all_texts()[name])
    show_problems("review", "The change was not made")


def review_case(names: Sequence[str], prepared: Prepared | None) -> None:
    """`prepared` is the case of these texts, once it has both sides."""
    if not names:
        return
    with st.expander("Review and edit the texts", key="reviewing", on_change="rerun") as panel:
        if panel.open:
            name = st.selectbox("Text to review", names)
            document = searched(library.all_texts()[name], default_language())
            text, facts = st.columns([3, 1], gap="medium")
            with text:
                marked = for_review(prepared, names.index(name)) if prepared else document
                _show_text(document, marked)
            with facts:
                _show_counts(document, marked)
                _show_file_facts(document)
    show_problems("review", "The change was not made")


def _show_text(document: Document, marked: Document) -> None:
    """`marked` also has the passages that recur in the case's other texts."""

    def decide(span: Span) -> None:
        current = library.all_texts().get(document.name)
        if current and current.text == document.text:
            library.revise(document.name, searched(current, default_language()).deciding(span))

    if st.toggle("Edit the text", key="editing"):
        _edit(document)
        return
    if not document.as_is:
        st.caption(
            "What is struck through is left out of the verdict. What has a dotted line under it is "
            "kept, but may be someone else's. Click either to reverse that."
        )
    show_marked_text(marked, decide)


def _show_counts(document: Document, marked: Document) -> None:
    def use_whole(as_is: bool) -> None:
        library.revise(document.name, searched(replace(document, as_is=as_is), default_language()))

    st.markdown("**What is compared**")
    st.text(f"{len(marked.prose.split()):,} of {len(marked.text.split()):,} words")
    if counts := left_out_of([marked]):
        st.text("\n".join(f"− {summary({kind: tally})}" for kind, tally in counts.items()))
    key = f"as_is_{document.id}_{document.as_is}"
    choose = action_on_value(key, use_whole)
    st.checkbox("Use the whole text as it is", document.as_is, key=key, on_change=choose)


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
        lines = [f"{earlier:,} earlier changes, listed under Checks"] * (earlier > 0)
        st.text("\n".join([*lines, *document.changes[-_CHANGES_SHOWN:]]))


def _edit(document: Document) -> None:
    def save(typed: str) -> None:
        with reporting("review"):
            text = reading.from_text(document.name, typed).text
            before, after = (f"{len(t.split()):,}" for t in (document.text, text))
            change = f"edited by the analyst, from {before} to {after} words"
            library.revise(document.name, edited(document, text, change, default_language()))

    key, label = f"edit_{hash(document)}", "Changes apply when you click outside this box"
    st.text_area(label, document.text, 300, key=key, on_change=action_on_value(key, save))
