"""Uploaders whose files go into the workspace."""

from collections.abc import Callable, Sequence
from typing import Literal

import streamlit as st
from streamlit.typing import UploadedFile

from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action, action_on_value, change
from posnoise_core.ui.widgets.notices import caution, reporting, show_reports
from posnoise_core.workspace import slots
from posnoise_core.workspace.upload import NamedBytes, Upload
from posnoise_core.workspace.workspace import Workspace

Take = Callable[[Sequence[NamedBytes]], None]


def upload_file(slot: str, label: str, take: Callable[[str, bytes], None], megabytes: int) -> None:
    _uploader(slot, label, lambda given: take(*given[0]), many=False, megabytes=megabytes)


def upload_many(slot: str, label: str, take: Take) -> None:
    """Take files, or a folder with its subfolders. A browser needs another widget for each."""
    with st.container(gap="xxsmall"):
        _uploader(slot, label, take, many=True)
        with st.popover("Add a folder", type="tertiary", key=f"{slot}_folder"):
            label = "Every file in the folder and its subfolders"
            _uploader(slot, label, take, many="directory")


def upload_narrow(slot: str, label: str, take: Take) -> None:
    with st.container(key="narrow_upload"):
        _uploader(slot, label, take, many=True)


def upload_to_slot(slot: str, label: str, take: Take, hint: str) -> Upload | None:
    """Show an uploader above what the slot holds, and return that."""
    with st.container(gap="xsmall"):
        upload_many(slot, label, take)
        show_in_use(slot, hint)
    return session.workspace().upload(slot)


def upload_files(slot: str, label: str, hint: str) -> Upload | None:
    """Show an uploader that adds to the slot, and return its files, unread."""

    def take(given: Sequence[NamedBytes]) -> None:
        with session.changing() as workspace:
            workspace.uploads[slot] = slots.with_files(workspace, slot, given)

    return upload_to_slot(slot, label, take, hint)


def put(slot: str, upload: Upload) -> None:
    """Fill a slot that holds just one thing, such as a model. Undo brings back what it held."""
    with session.changing() as workspace:
        workspace.uploads[slot] = upload


def show_in_use(slot: str, hint: str) -> None:
    workspace = session.workspace()
    if upload := workspace.uploads.get(slot):
        is_removed = upload.id in workspace.removed
        with st.container(horizontal=True, vertical_alignment="center"):
            removal_buttons(upload.id, is_removed=is_removed, undo_first=False)
            if not is_removed and len(upload.items) > 1:
                _offer_removing(slot, upload)
            st.text(f"{'Removed' if is_removed else 'In use'}: {upload.title}")
        if upload.notices and not is_removed:
            caution("How it was read", "\n".join(dict.fromkeys(upload.notices)))
    else:
        st.caption(hint)
    show_reports(slot, "This was not loaded")


def _offer_removing(slot: str, upload: Upload) -> None:
    def remove(items: Sequence[str]) -> None:
        with session.changing() as workspace:
            slots.remove_items(workspace, slot, items)

    with st.popover("Take out some", key=f"{slot}_some", on_change="rerun") as popover:
        if popover.open:  # a corpus can have thousands of names
            chosen = st.multiselect(
                "Files to take out", upload.items, key=f"some_{upload.id}", width=500
            )
            st.button("Take them out", on_click=action(remove, chosen), disabled=not chosen)


def removal_buttons(item_id: str, *, is_removed: bool, undo_first: bool) -> None:
    """Remove keeps its place and Undo appears beside it, so a double click removes one thing."""

    def undo() -> None:
        st.button("Undo", f"undo_{item_id}", on_click=change(Workspace.restore, item_id))

    if is_removed and undo_first:
        undo()
    remove = change(Workspace.remove, item_id)
    st.button("Remove", f"remove_{item_id}", on_click=remove, disabled=is_removed)
    if is_removed and not undo_first:
        undo()


def _uploader(
    slot: str,
    label: str,
    take: Take,
    *,
    many: bool | Literal["directory"],
    megabytes: int = MAX_MEGABYTES,
) -> None:
    # Streamlit drops uploads on a page switch, so they are copied at once.
    emptied = session.tab().times_emptied
    name = f"{slot}_folder" if many == "directory" else slot
    key = f"{name}_upload_{emptied[name]}"

    def uploaded(given: UploadedFile | list[UploadedFile] | None) -> None:
        if given:
            emptied[name] += 1
            files = given if isinstance(given, list) else [given]
            with reporting(slot):
                take([(file.name, file.getvalue()) for file in files])

    st.file_uploader(
        label,
        accept_multiple_files=many,
        key=key,
        on_change=action_on_value(key, uploaded),
        max_upload_size=megabytes,
    )
