"""Widgets that bring texts and word lists into the library, and take them out again."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from posnoise_core.documents import collection, reading
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.collection import Collection
from posnoise_core.documents.document import Document
from posnoise_core.languages import default_language
from posnoise_core.masking.vocabulary import foreign_notice, is_foreign
from posnoise_core.masking.word_list import built_in_list, parse_word_list
from posnoise_core.ui import analysis, library
from posnoise_core.ui.widgets import privacy, uploads
from posnoise_core.ui.widgets.actions import action, action_on_value, carry_out_actions, forget
from posnoise_core.ui.widgets.notices import caution
from posnoise_core.ui.widgets.receiving import Receiver
from posnoise_core.ui.widgets.uploads import reporting, show_problems

_UPLOAD = "Or upload (text, Word, PDF, mail, chat, zip)"


def page_header(title: str, purpose: str) -> None:
    """Every page begins with it."""
    carry_out_actions()
    privacy.guard_unsaved_work()
    heading, texts = st.columns([5, 1], vertical_alignment="center")
    heading.title(title, anchor=False)
    heading.caption(purpose)
    with texts.popover(f"Your texts ({len(library.own_texts())})", width="stretch"):
        st.caption("They are on every page, and are gone when you close or reload this tab.")
        for number, name in enumerate(library.own_texts()):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(name, width="stretch")
                st.button("Remove", key=f"remove_{number}", on_click=action(_remove, name))
        privacy.clear_button()


def add_texts(
    slot: str, what: str, on_added: Callable[[str], None] = lambda name: None, *, pool: bool = False
) -> None:
    """A paste box beside an uploader. `on_added` receives each new text's name."""

    def take(documents: list[Document]) -> None:
        is_one_text = pool or len(documents) > collection.MOST_SEPARATE_TEXTS
        documents = [searched(document, default_language()) for document in documents]
        for document in [collection.pool(documents)] if is_one_text else documents:
            on_added(library.add(document))
        for document in documents:
            if is_foreign(document.prose[:20_000], default_language()):
                uploads.report(
                    f"{slot}_language", foreign_notice(document.name, default_language())
                )
            for warning in document.unread:
                uploads.report(f"{slot}_unread", f"{document.name}: {warning}")

    receiving = Receiver(slot, take)

    def pasted(text: str) -> None:
        if text.strip():
            with reporting(slot):
                document = reading.from_text(f"Pasted: {_opening(text)}", text)
                document = replace(document, original=text.encode("utf-8", "replace"))
                receiving.receive([Collection(document.name, (document,))])
                st.session_state[f"{slot}_paste"] = ""

    paste, upload = st.columns(2)
    paste.text_area(
        f"Paste {what}",
        key=f"{slot}_paste",
        height=68,
        placeholder="Paste, then click outside this box",
        on_change=action_on_value(f"{slot}_paste", pasted),
        persist_state="session",
    )
    with upload:
        label = "Or upload; several files are pooled" if pool else _UPLOAD
        uploads.upload_many(slot, label, receiving.read, reading.MAX_MEGABYTES)
    receiving.ask()
    show_problems(slot, "Not added")
    show_problems(f"{slot}_language", "Added, but it cannot be analysed as it is")
    show_problems(f"{slot}_unread", "Added, but not all of it was read", caution)


def choose_word_list() -> None:
    def use(name: str, data: bytes) -> None:
        parse_word_list(document := reading.from_bytes(name, data))
        st.session_state[analysis.OWN_LIST] = document

    size = len(built_in_list(default_language()))
    with st.expander("Use your own word list"):
        st.caption(
            f"POSNoise keeps the {size:,} words and phrases of its built-in list. "
            "Yours replaces it on this page and on Residual topics. Verdicts keep to the built-in "
            "list, because their thresholds were fitted with it."
        )
        label = "A text file with one word or phrase on each line"
        uploads.upload_file("list", label, use, reading.MAX_MEGABYTES)
        show_problems("list", "This list was not loaded")
        if document := analysis.own_list():
            st.text(f"In use: {document.name}")


def word_list_notice() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if document := analysis.own_list():
            st.text(f"Word list: {document.name} ({len(parse_word_list(document)):,} entries)")
            st.button("Back to the built-in list", on_click=action(forget, analysis.OWN_LIST))


def _remove(name: str) -> None:
    library.remove(name)
    analysis.forget()


def _opening(text: str) -> str:
    return " ".join(text[:200].split()[:5])[:40] + "…"
