"""Uploaders whose files outlive the page, and the problems that they report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

import streamlit as st

from posnoise_core.corpora import files
from posnoise_core.corpora.files import Files
from posnoise_core.errors import InputError
from posnoise_core.texts import reading
from posnoise_core.texts.reading import Document
from posnoise_core.ui.notices import problem

_Loaded = TypeVar("_Loaded")


class Upload(NamedTuple, Generic[_Loaded]):
    files: Files
    loaded: _Loaded


def upload_texts(slot: str, label: str, take: Callable[[Document], None], *, many: bool) -> None:
    def each(uploads: list[tuple[str, bytes]]) -> None:
        for name, data in uploads:
            with reporting(slot):
                take(reading.from_bytes(name, data))

    _uploader(slot, label, each, many=many, megabytes=reading.MAX_BYTES // 10**6)


def upload_corpus(
    slot: str, label: str, load: Callable[[Files], _Loaded], hint: str
) -> Upload[_Loaded] | None:
    """It is read at once, so that a fault shows at once. A faulty one replaces nothing."""

    def take(uploads: list[tuple[str, bytes]]) -> None:
        with reporting(slot):
            found = files.from_uploads(uploads)
            st.session_state[slot] = Upload(found, load(found))

    with st.container(gap="xsmall"):
        _uploader(slot, label, take, many=True, megabytes=files.MAX_MEGABYTES)
        upload: Upload[_Loaded] | None = st.session_state.get(slot)
        if upload:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"In use: {upload.files.title}")
                st.button("Remove", f"{slot}_remove", on_click=st.session_state.pop, args=[slot])
        else:
            st.caption(hint)
        show_problems(slot, "This was not loaded")
    return upload


@contextmanager
def reporting(slot: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        st.session_state.setdefault(f"{slot}_problems", []).append(str(error))


def show_problems(slot: str, title: str) -> None:
    """Each is shown once. The container keeps the elements after it in place."""
    with st.container():
        for message in st.session_state.pop(f"{slot}_problems", []):
            problem(title, message)


def _uploader(
    slot: str,
    label: str,
    take: Callable[[list[tuple[str, bytes]]], None],
    *,
    many: bool,
    megabytes: int,
) -> None:
    # Uploads are lost on a page switch, so they are copied at once. A new key empties the widget.
    key = f"{slot}_upload_{st.session_state.setdefault(f'{slot}_uploads', 0)}"

    def uploaded() -> None:
        if given := st.session_state[key]:
            take([(f.name, f.getvalue()) for f in (given if isinstance(given, list) else [given])])
            st.session_state[f"{slot}_uploads"] += 1

    st.file_uploader(
        label, accept_multiple_files=many, key=key, on_change=uploaded, max_upload_size=megabytes
    )
