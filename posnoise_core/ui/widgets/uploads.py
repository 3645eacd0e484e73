"""Uploaders whose files outlive the page, and the problems that they report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from posnoise_core.corpora import files
from posnoise_core.corpora.files import Files
from posnoise_core.errors import InputError
from posnoise_core.ui.widgets.actions import action, action_on_value, forget
from posnoise_core.ui.widgets.notices import caution, problem

_Loaded = TypeVar("_Loaded")
Take = Callable[[list[tuple[str, bytes]]], None]


class Upload(NamedTuple, Generic[_Loaded]):
    title: str
    loaded: _Loaded
    unread: Sequence[str] = ()


def loaded(slot: str) -> Any:
    upload = st.session_state.get(slot)
    return upload.loaded if upload else None


def upload_file(slot: str, label: str, take: Callable[[str, bytes], None], megabytes: int) -> None:
    def one(uploads: list[tuple[str, bytes]]) -> None:
        with reporting(slot):
            take(*uploads[0])

    _uploader(slot, label, one, many=False, megabytes=megabytes)


def upload_many(slot: str, label: str, take: Take, megabytes: int) -> None:
    """Files, or a folder with its subfolders. A browser needs another widget for each."""
    with st.container(gap="xxsmall"):
        _uploader(slot, label, take, many=True, megabytes=megabytes)
        with st.popover("Add a folder", type="tertiary", key=f"{slot}_folder"):
            label = "Every file in the folder and its subfolders"
            _uploader(f"{slot}_folder", label, take, many="directory", megabytes=megabytes)


def upload_corpus(
    slot: str, label: str, load: Callable[[Files], _Loaded], hint: str
) -> _Loaded | None:
    """It is read at once, so that a fault shows at once. A faulty one replaces nothing."""

    def take(uploads: list[tuple[str, bytes]]) -> None:
        with reporting(slot):
            unread: list[str] = []
            found = files.from_uploads(uploads, unread.append)
            st.session_state[slot] = Upload(found.title, load(found), unread)

    with st.container(gap="xsmall"):
        upload_many(slot, label, take, files.MAX_MEGABYTES)
        show_in_use(slot, hint)
    found: _Loaded | None = loaded(slot)
    return found


def show_in_use(slot: str, hint: str) -> None:
    if upload := st.session_state.get(slot):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"In use: {upload.title}")
            st.button("Remove", f"{slot}_remove", on_click=action(forget, slot))
        if upload.unread:
            caution("How it was read", "\n".join(dict.fromkeys(upload.unread)))
    else:
        st.caption(hint)
    show_problems(slot, "This was not loaded")


@contextmanager
def reporting(slot: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        report(slot, str(error))


def report(slot: str, message: str) -> None:
    st.session_state.setdefault(f"{slot}_problems", []).append(message)


def show_problems(slot: str, title: str, show: Callable[[str, str], None] = problem) -> None:
    """Each is shown once. The container keeps the elements after it in place."""
    with st.container():
        if messages := st.session_state.pop(f"{slot}_problems", []):
            show(title, "\n".join(dict.fromkeys(messages)))


def _uploader(
    slot: str,
    label: str,
    take: Take,
    *,
    many: bool | Literal["directory"],
    megabytes: int,
) -> None:
    # Uploads are lost on a page switch, so they are copied at once. A new key empties the widget.
    key = f"{slot}_upload_{st.session_state.setdefault(f'{slot}_uploads', 0)}"

    def uploaded(given: UploadedFile | list[UploadedFile] | None) -> None:
        if given:
            take([(f.name, f.getvalue()) for f in (given if isinstance(given, list) else [given])])
            st.session_state[f"{slot}_uploads"] += 1

    st.file_uploader(
        label,
        accept_multiple_files=many,
        key=key,
        on_change=action_on_value(key, uploaded),
        max_upload_size=megabytes,
    )
