"""Widgets that bring texts and word lists into the library, and take them out again."""

from collections.abc import Callable

import streamlit as st

from posnoise_core.masking.word_list import built_in_list, parse_word_list
from posnoise_core.texts import reading
from posnoise_core.ui import analysis, library
from posnoise_core.ui.uploads import reporting, show_problems, upload_texts


def page_header(title: str, purpose: str) -> None:
    heading, texts = st.columns([5, 1], vertical_alignment="center")
    heading.title(title, anchor=False)
    heading.caption(purpose)
    with texts.popover(f"Your texts ({len(library.own_texts())})", width="stretch"):
        st.caption("They are on every page, and are gone when you close or reload this tab.")
        for number, name in enumerate(library.own_texts()):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(name, width="stretch")
                st.button("Remove", key=f"remove_{number}", on_click=_remove, args=[name])


def add_texts(
    slot: str, what: str, on_added: Callable[[str], None] = lambda name: None, *, many: bool = True
) -> None:
    """A paste box beside an uploader. `on_added` receives each new text's name."""

    def pasted() -> None:
        if (text := st.session_state[f"{slot}_paste"]).strip():
            with reporting(slot):
                on_added(library.add(reading.from_text(f"Pasted: {_opening(text)}", text)))
                st.session_state[f"{slot}_paste"] = ""

    paste, upload = st.columns(2)
    paste.text_area(
        f"Paste {what}",
        key=f"{slot}_paste",
        height=68,
        placeholder="Paste, then click outside this box",
        on_change=pasted,
        persist_state="session",
    )
    with upload:
        label = "Or upload text files (.txt)" if many else "Or upload a text file (.txt)"
        upload_texts(slot, label, lambda document: on_added(library.add(document)), many=many)
    show_problems(slot, "This text was not added")


def edit_text(name: str) -> None:
    def save() -> None:
        with reporting("edit"):
            edited = reading.from_text(name, st.session_state[key])
            if name in library.own_texts():
                library.own_texts()[name] = edited
            else:
                library.add(reading.Document(f"Edited {name}", edited.text))

    text = library.all_texts()[name].text
    key = f"edit_{hash((name, text))}"
    with st.expander("Edit this text", key="editing", on_change="rerun") as panel:
        if panel.open:  # a long text is not sent to the browser a second time for nothing
            label = "Changes apply when you click outside this box"
            st.text_area(label, text, 300, key=key, on_change=save)
    show_problems("edit", "The change was not saved")


def choose_word_list() -> None:
    def use(document: reading.Document) -> None:
        parse_word_list(document)
        st.session_state[analysis.OWN_LIST] = document

    with st.expander("Use your own word list"):
        st.caption(
            f"POSNoise keeps the {len(built_in_list()):,} words and phrases of its built-in list. "
            "Yours replaces it on this page and on Residual topics. Verdicts keep to the built-in "
            "list, because their thresholds were fitted with it."
        )
        upload_texts("list", "A text file with one word or phrase on each line", use, many=False)
        show_problems("list", "This list was not loaded")
        if document := analysis.own_list():
            st.text(f"In use: {document.name}")


def word_list_notice() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if document := analysis.own_list():
            st.text(f"Word list: {document.name} ({len(parse_word_list(document)):,} entries)")
            st.button(
                "Back to the built-in list", on_click=st.session_state.pop, args=[analysis.OWN_LIST]
            )


def _remove(name: str) -> None:
    library.remove(name)
    analysis.forget()


def _opening(text: str) -> str:
    return " ".join(text[:200].split()[:5])[:40] + "…"
