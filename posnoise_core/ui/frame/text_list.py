"""The user's texts, to rename, remove and bring back."""

import streamlit as st

from posnoise_core.documents.document import Document
from posnoise_core.plurals import counted
from posnoise_core.ui import session
from posnoise_core.ui.inputs.uploads import removal_buttons
from posnoise_core.ui.widgets.actions import action, action_on_value
from posnoise_core.ui.widgets.notices import reporting, show_reports
from posnoise_core.workspace.workspace import Workspace

_ROWS = 20
_RENAMING = "renaming"


def show_texts() -> None:
    workspace = session.workspace()
    rows, start = list(workspace.texts.items()), 0
    if not rows:
        st.caption("A text that you add on any page is there on all of them.")
    if len(rows) > _ROWS:
        start = st.selectbox(
            "Show",
            range(0, len(rows), _ROWS),
            format_func=lambda start: f"Texts {start + 1} to {min(start + _ROWS, len(rows))}",
        )
    for text_id, document in rows[start : start + _ROWS]:
        _show_row(text_id, document, is_removed=text_id in workspace.removed)
    show_reports(_RENAMING, "The name was not changed")
    if doomed := _describe_removed(workspace):
        st.button(f"Delete for good: {doomed}", type="tertiary", on_click=action(_delete_removed))


def _describe_removed(workspace: Workspace) -> str:
    """Return a count in words of the removed texts, closed cases and uploads."""
    kinds = {"removed text": set(workspace.texts), "closed case": set(workspace.cases)}
    kinds["upload"] = {upload.id for upload in workspace.uploads.values()}
    counts = {kind: sum(at in ids for at in workspace.removed) for kind, ids in kinds.items()}
    listed = [counted(number, kind) for kind, number in counts.items() if number]
    changes = (one for step in workspace.record.steps for one in step.changes)
    holds_more = workspace.record.undone or any(c.before and c.part != "cases" for c in changes)
    return ", ".join([*listed, "all that can be undone"] if listed or holds_more else [])


def _show_row(text_id: str, document: Document, *, is_removed: bool) -> None:
    memory = session.tab().widget_memory

    def rename(name: str) -> None:
        with reporting(_RENAMING), session.changing() as workspace:
            workspace.rename_text(text_id, name)
            memory.pop(_RENAMING, None)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if memory.get(_RENAMING) == text_id and not is_removed:
            key = f"name_{text_id}"
            label, renamed = "New name, then Enter", action_on_value(key, rename)
            st.text_input(label, document.name, key=key, on_change=renamed)
        else:
            st.text(f"Removed: {document.name}" if is_removed else document.name, width="stretch")
            if not is_removed:
                begin = action(memory.update, {_RENAMING: text_id})
                st.button("Rename", f"rename_{text_id}", on_click=begin)
        removal_buttons(text_id, is_removed=is_removed, undo_first=True)


def _delete_removed() -> None:
    session.visitor().keeper.on_record(Workspace.delete_removed)
    session.visitor().forget_analyses()
