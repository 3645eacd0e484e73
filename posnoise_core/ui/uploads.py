"""Uploaders whose files outlive the page, and the problems that they report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePath
from typing import Any, Generic, NamedTuple, TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from posnoise_core.corpora import files
from posnoise_core.corpora.files import Files
from posnoise_core.errors import InputError
from posnoise_core.texts import intake, reading, tables
from posnoise_core.texts.reading import Document
from posnoise_core.ui.actions import action, action_on_value, forget
from posnoise_core.ui.notices import problem

_Loaded = TypeVar("_Loaded")


class Upload(NamedTuple, Generic[_Loaded]):
    title: str
    loaded: _Loaded


def loaded(slot: str) -> Any:
    upload = st.session_state.get(slot)
    return upload.loaded if upload else None


def upload_file(slot: str, label: str, take: Callable[[str, bytes], None], megabytes: int) -> None:
    def one(uploads: list[tuple[str, bytes]]) -> None:
        with reporting(slot):
            take(*uploads[0])

    _uploader(slot, label, one, many=False, megabytes=megabytes)


def upload_texts(slot: str, label: str, take: Callable[[list[Document]], None]) -> None:
    """A file that cannot be read is reported, and the others are still taken."""

    def each(uploads: list[tuple[str, bytes]]) -> None:
        documents = []
        for name, data in uploads:
            with reporting(slot):
                columns = intake.is_table(name) and tables.column_names(name, data)
                if columns and not intake.usual_column(name, data):
                    st.session_state.setdefault(f"{slot}_tables", {})[name] = data, columns
                elif not reading.is_clutter(PurePath(name)):
                    for found in intake.read_all(name, data):
                        if isinstance(found, Document):
                            documents.append(found)
                        else:
                            report(slot, str(found))
        if documents:
            with reporting(slot):
                take(documents)

    _uploader(slot, label, each, many=True, megabytes=reading.MAX_MEGABYTES)


def ask_for_columns(slot: str, take: Callable[[list[Document]], None]) -> None:
    """For uploaded tables in which it is not plain which column holds the messages."""
    waiting: dict[str, tuple[bytes, list[str]]] = st.session_state.get(f"{slot}_tables", {})

    def chosen(name: str, data: bytes, column: str) -> None:
        with reporting(slot):
            take([intake.from_column(name, data, column)])
            waiting.pop(name, None)

    for name, (data, columns) in waiting.items():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text(name)
            label, key = "Which column holds the messages?", f"{slot}_column_{name}"
            choose = action_on_value(key, partial(chosen, name, data))
            st.selectbox(label, columns, index=None, key=key, on_change=choose)
            st.button("Cancel", f"{key}_cancel", on_click=action(waiting.pop, name, None))


def upload_corpus(
    slot: str, label: str, load: Callable[[Files], _Loaded], hint: str
) -> _Loaded | None:
    """It is read at once, so that a fault shows at once. A faulty one replaces nothing."""

    def take(uploads: list[tuple[str, bytes]]) -> None:
        with reporting(slot):
            found = files.from_uploads(uploads)
            st.session_state[slot] = Upload(found.title, load(found))

    with st.container(gap="xsmall"):
        _uploader(slot, label, take, many=True, megabytes=files.MAX_MEGABYTES)
        show_in_use(slot, hint)
    found: _Loaded | None = loaded(slot)
    return found


def show_in_use(slot: str, hint: str) -> None:
    if upload := st.session_state.get(slot):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"In use: {upload.title}")
            st.button("Remove", f"{slot}_remove", on_click=action(forget, slot))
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


def show_problems(slot: str, title: str) -> None:
    """Each is shown once. The container keeps the elements after it in place."""
    with st.container():
        if messages := st.session_state.pop(f"{slot}_problems", []):
            problem(title, "\n".join(dict.fromkeys(messages)))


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
