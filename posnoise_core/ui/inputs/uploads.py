"""Uploaders whose files go into the workspace."""

from collections.abc import Callable
from typing import Literal, TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from posnoise_core.corpora.loading import as_corpus
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action_on_value, change
from posnoise_core.ui.widgets.notices import caution, reporting, show_reports
from posnoise_core.workspace.workspace import Upload, Workspace

CORPUS_HINT = (
    "A zip of PAN folders (with train and test folders, if you have both), PAN pairs with "
    "their truth file, a zip with a folder for each author, or a CSV or JSON Lines file "
    "with author and text. Without one, the presidents' addresses are used."
)
_NAMES_IN_A_TITLE = 3
_Loaded = TypeVar("_Loaded")
Take = Callable[[list[tuple[str, bytes]]], None]


def upload_file(slot: str, label: str, take: Callable[[str, bytes], None], megabytes: int) -> None:
    _uploader(slot, label, lambda given: take(*given[0]), many=False, megabytes=megabytes)


def upload_many(slot: str, label: str, take: Take) -> None:
    """Take files, or a folder with its subfolders. A browser needs another widget for each."""
    with st.container(gap="xxsmall"):
        _uploader(slot, label, take, many=True)
        with st.popover("Add a folder", type="tertiary", key=f"{slot}_folder"):
            label = "Every file in the folder and its subfolders"
            _uploader(slot, label, take, many="directory")


def upload_to_slot(slot: str, label: str, take: Take, hint: str) -> Upload | None:
    """Show an uploader above what the slot holds, and return that."""
    with st.container(gap="xsmall"):
        upload_many(slot, label, take)
        show_in_use(slot, hint)
    return session.workspace().upload(slot)


def upload_corpus(
    slot: str, label: str, load: Callable[[Files], _Loaded], hint: str
) -> _Loaded | None:
    """Show an uploader and return the loaded corpus. A faulty upload replaces nothing."""

    def take(given: list[tuple[str, bytes]]) -> None:
        notices: list[str] = []
        corpus = as_corpus(Files.uploaded(given), notices.append)
        loaded = load(corpus)
        if isinstance(loaded, Population):
            upload = Upload(corpus.title, (), loaded, tuple(notices))
        else:
            upload = Upload(corpus.title, tuple(given), None, tuple(notices))
        session.visitor().remembered(slot, upload.id, lambda: loaded, most=1)
        put(slot, upload)

    if not (upload := upload_to_slot(slot, label, take, hint)):
        return None

    def read_again() -> _Loaded:
        return upload.authors or load(as_corpus(Files.uploaded(upload.files), lambda _: None))  # type: ignore[return-value]

    return session.visitor().remembered(slot, upload.id, read_again, most=1)


def upload_files(slot: str, label: str, hint: str, *, adds: bool = False) -> Upload | None:
    """Show an uploader and return its files, unread. A faulty zip replaces nothing."""

    def take(given: list[tuple[str, bytes]]) -> None:
        if not any(Files.uploaded(given)):
            raise InputError("The upload holds no texts. Check that it is the right one.")
        before = session.workspace().upload(slot) if adds else None
        all_files = tuple(dict.fromkeys([*(before.files if before else ()), *given]))
        tops = list(dict.fromkeys(name.partition("/")[0] for name, _ in all_files))
        more = len(tops) - _NAMES_IN_A_TITLE
        title = ", ".join(tops[:_NAMES_IN_A_TITLE])
        title += f" and {more:,} more" if more > 0 else ""
        with session.changing() as workspace:
            if before:  # it is not replaced, so there is nothing to bring back
                workspace.uploads.pop(slot, None)
            workspace.put_upload(slot, Upload(title, all_files))

    return upload_to_slot(slot, label, take, hint)


def put(slot: str, upload: Upload) -> None:
    with session.changing() as workspace:
        workspace.put_upload(slot, upload)


def show_in_use(slot: str, hint: str) -> None:
    workspace = session.workspace()
    if upload := workspace.uploads.get(slot):
        is_removed = upload.id in workspace.removed
        with st.container(horizontal=True, vertical_alignment="center"):
            removal_buttons(upload.id, is_removed=is_removed, undo_first=False)
            st.text(f"{'Removed' if is_removed else 'In use'}: {upload.title}")
        if earlier := workspace.replaced_upload(slot):
            with st.container(horizontal=True, vertical_alignment="center"):
                back = change(Workspace.undo_replacing, slot)
                st.button("Use it again", f"again_{earlier.id}", on_click=back)
                st.text(f"Replaced: {earlier.title}")
        if upload.notices and not is_removed:
            caution("How it was read", "\n".join(dict.fromkeys(upload.notices)))
    else:
        st.caption(hint)
    show_reports(slot, "This was not loaded")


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
