"""The language of the texts on a page: detected, shown, and open to correction."""

from collections.abc import Iterable

import streamlit as st

from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.languages import Language, all_languages, detection
from posnoise_core.ui import session
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.notices import problem

_CHOICE, _DETECT, _PLACE = "language", "detect", "language_place"


def show_choice() -> None:
    names = {_DETECT: "Detect the language"} | {one.code: one.name for one in all_languages()}
    binding = bound(_CHOICE, _DETECT, among=names)
    st.selectbox(
        "Language", names, format_func=names.__getitem__, label_visibility="collapsed", **binding
    )
    session.tab().widget_memory[_PLACE] = st.empty()


def of(documents: Iterable[Document], name: str = "") -> Language:
    code = session.choice(_CHOICE)
    texts = (document.text for document in documents)
    return detection.set_or_detected(None if code == _DETECT else code, texts, name)


def settle(documents: Iterable[Document], name: str = "") -> None:
    """Set the page's language. Given the texts' `name`, stop at an unsupported language."""
    try:
        session.tab().language = of(documents, name)
    except InputError as error:
        problem("This language cannot be read", str(error))
        st.stop()
    place = session.tab().widget_memory[_PLACE]
    place.caption(f"Read as {session.language().name}", text_alignment="center")
