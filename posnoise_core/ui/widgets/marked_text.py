"""A text with its apparatus struck through. It reaches the browser as data, never as markup."""

from collections.abc import Callable, Iterator
from typing import Any

import streamlit as st

from posnoise_core.documents.document import BETWEEN_MESSAGES, Document
from posnoise_core.documents.spans import Kind, Span, pieces
from posnoise_core.ui.widgets.actions import action_on_value
from posnoise_core.ui.widgets.components import component

_CHARACTERS_PER_PART = 60_000


def show_marked_text(document: Document, decide: Callable[[Span], None]) -> None:
    """Show the text with its spans. `decide` receives a clicked span, with the decision set."""
    spans = () if document.as_is else document.apparatus
    parts = list(_parts(document.text, spans))
    part = 0
    if len(parts) > 1:
        label = "This text is shown in parts"
        part = st.selectbox(label, range(len(parts)), format_func=lambda at: f"Part {at + 1}")

    def clicked(state: Any) -> None:
        # The click says what is wanted, so that one that arrives twice does no harm.
        start, leave_out = state.get("decision") or (None, None)
        for span in spans:
            if span.start == start and span.kind != Kind.SHARED:
                decide(span.decided(leave_out=bool(leave_out)))

    key = f"marked_{document.id}_{part}"
    component("marked_text")(
        key=key, data=parts[part], on_decision_change=action_on_value(key, clicked)
    )


def _parts(text: str, spans: tuple[Span, ...]) -> Iterator[list[dict[str, object]]]:
    part: list[dict[str, object]] = []
    size = 0
    for whole, span in pieces(text, spans):
        for start in range(0, len(whole), _CHARACTERS_PER_PART):
            if size >= _CHARACTERS_PER_PART:
                yield part
                part, size = [], 0
            piece = whole[start : start + _CHARACTERS_PER_PART]
            part.append({"messages": piece.split(BETWEEN_MESSAGES)} | (_mark(span) if span else {}))
            size += len(piece)
    yield part


def _mark(span: Span) -> dict[str, object]:
    decision = f": {'left out' if span.is_left_out else 'kept'} by you" if span.overruled else ""
    return {
        "start": span.start,
        "label": f"{span.kind}{decision}",
        "isLeftOut": span.is_left_out,
        "isFixed": span.kind == Kind.SHARED,
    }
