"""One visitor's texts, which every page shares. They live in that visitor's session only."""

from dataclasses import replace
from itertools import count

import streamlit as st

from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_texts
from posnoise_core.documents.document import Document

# Session keys of each page's choice of texts.
COMPARED, QUESTIONED, KNOWN, SURVEYED = "compared", "questioned", "known", "surveyed"


def own_texts() -> dict[str, Document]:
    texts: dict[str, Document] = st.session_state.setdefault("texts", {})
    return texts


def all_texts() -> dict[str, Document]:
    return own_texts() | example_texts()


def add(document: Document) -> str:
    """Returns the name that the text is filed under. It never replaces another text."""
    texts = all_texts()
    for number in count(1):
        name = document.name if number == 1 else f"({number}) {document.name}"
        if name not in texts or _record(texts[name]) == _record(document):
            break
    if name not in texts:
        own_texts()[name] = replace(document, name=name)
    st.session_state[COMPARED] = name
    _choose_too(SURVEYED, name)
    return name


def revise(name: str, revised: Document) -> None:
    """An example stays as it is, and its revised copy takes its place."""
    if name in own_texts():
        own_texts()[name] = revised
        return
    copy = add(replace(revised, name=f"Edited {name}"))
    if st.session_state.get(QUESTIONED) == name:
        st.session_state[QUESTIONED] = copy
    st.session_state[KNOWN] = [copy if n == name else n for n in st.session_state.get(KNOWN, [])]


def remove(name: str) -> None:
    own_texts().pop(name, None)
    for key in (KNOWN, SURVEYED):
        st.session_state[key] = [other for other in st.session_state.get(key, []) if other != name]
    if not st.session_state[SURVEYED]:
        st.session_state[SURVEYED] = list(own_texts() or example_texts())
    if st.session_state.get(COMPARED) == name:
        st.session_state[COMPARED] = next(iter(all_texts()))
    if st.session_state.get(QUESTIONED) == name:
        st.session_state[QUESTIONED] = None


def open_case(example: Case) -> None:
    st.session_state[QUESTIONED] = example.questioned.name
    st.session_state[KNOWN] = [document.name for document in example.known]


def question(name: str) -> None:
    _close_example()
    st.session_state[QUESTIONED] = name


def attribute(name: str) -> None:
    _close_example()
    _choose_too(KNOWN, name)


def _record(document: Document) -> tuple[object, ...]:
    return document.text, document.as_received, document.changes, document.left_out, document.as_is


def _close_example() -> None:
    """A user's text must never be judged against a president who was left in the case."""
    if st.session_state.get(QUESTIONED) not in own_texts():
        st.session_state[QUESTIONED] = None
    st.session_state[KNOWN] = _own_choices(KNOWN)


def _choose_too(key: str, name: str) -> None:
    st.session_state[key] = list(dict.fromkeys([*_own_choices(key), name]))


def _own_choices(key: str) -> list[str]:
    return [name for name in st.session_state.get(key, []) if name in own_texts()]
