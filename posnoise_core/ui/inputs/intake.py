"""Widgets that bring texts and word lists into the workspace."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document
from posnoise_core.intake import collection, reading
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.listing import MAX_TEXT_MEGABYTES
from posnoise_core.intake.saved_files import check_place
from posnoise_core.masking.vocabulary import foreign_notice, is_foreign
from posnoise_core.masking.word_list import built_in_list, parse_word_list
from posnoise_core.ui import analyses, library, session
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.inputs.receiving import Receiver
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.actions import action, action_on_value, change
from posnoise_core.ui.widgets.notices import caution, remark, report, reporting, show_reports
from posnoise_core.workspace.upload import Upload
from posnoise_core.workspace.workspace import Workspace

_UPLOAD = "Or upload (text, Word, PDF, mail, chat, zip)"
# A list of more is of no use to a reader, and slows every page.
_MOST_SEPARATE_UPLOADS = 200


def add_texts(
    slot: str,
    what: str,
    on_added: Callable[[list[str]], None] = lambda text_ids: None,
    *,
    pool: bool = False,
    narrow: Sequence[DeltaGenerator] = (),
) -> None:
    """Show a paste box beside an uploader, and pass the new texts' ids to `on_added`.

    Given two `narrow` columns, they stand there, and their messages here.
    """
    emptied = session.tab().times_emptied
    receiving = Receiver(slot, lambda documents: on_added(_add(slot, documents, pool=pool)), pool)

    def pasted(text: str) -> None:
        if text.strip():
            with reporting(slot):
                document = reading.from_text(f"Pasted: {_opening(text)}", text)
                document = replace(document, original=text.encode("utf-8", "replace"))
                receiving.receive([Collection(document.name, (document,))])
                emptied[f"{slot}_paste"] += 1

    paste, upload = narrow or st.columns(2)
    key = f"{slot}_paste_{emptied[f'{slot}_paste']}"
    paste.text_area(
        f"Paste {what}",
        key=key,
        height=68,
        placeholder="Paste, then click outside this box",
        on_change=action_on_value(key, pasted),
    )
    with upload:
        label = "Or upload; several files are pooled" if pool else _UPLOAD
        if narrow:
            uploads.upload_narrow(slot, "Or upload", receiving.read)
        else:
            uploads.upload_many(slot, label, receiving.read)
    receiving.ask()
    show_reports(slot, "Not added")
    show_reports(f"{slot}_language", "Added, but it cannot be analysed as it is")
    show_reports(f"{slot}_unread", "Added, but not all of it was read", caution)
    show_reports(f"{slot}_merged", "How it was added", remark)


def _add(slot: str, documents: list[Document], *, pool: bool) -> list[str]:
    texts = documents = [searched(document, languages.of([document])) for document in documents]
    if len(documents) > (1 if pool else _MOST_SEPARATE_UPLOADS):
        texts = [collection.pool(documents)]
        why = "" if pool else f", because they are over {_MOST_SEPARATE_UPLOADS}"
        pooled = f"{len(documents):,} files were pooled into one text{why}: {texts[0].name}"
        report(f"{slot}_merged", pooled)
    for text in filter(session.workspace().id_of, texts):
        report(f"{slot}_merged", f"{text.name} was among your texts already, and is there once.")
    for document in documents:
        prose, language = document.prose[:20_000], languages.of([document])
        if is_foreign(prose, language):
            report(f"{slot}_language", foreign_notice(document.name, prose, language))
        for warning in document.unread:
            report(f"{slot}_unread", f"{document.name}: {warning}")
    return library.add(texts)


def choose_word_list() -> None:
    def use(name: str, data: bytes) -> None:
        check_place(name, data)
        parse_word_list(reading.from_bytes(name, data))
        uploads.put(analyses.OWN_LIST, Upload(name, ((name, data),)))
        session.choose(**{analyses.SETS_LIST_ASIDE: False})

    size = len(built_in_list(session.language()))
    with st.expander("Use your own word list"):
        st.caption(
            f"POSNoise keeps the {size:,} words and phrases of its built-in list. "
            "Yours replaces it on this page and on Residual topics. Verdicts keep to the built-in "
            "list, because their thresholds were fitted with it."
        )
        label = "A text file with one word or phrase on each line"
        uploads.upload_file(analyses.OWN_LIST, label, use, MAX_TEXT_MEGABYTES)
        uploads.show_in_use(analyses.OWN_LIST, "")


def word_list_notice() -> None:
    if not (upload := session.workspace().upload(analyses.OWN_LIST)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if session.choice(analyses.SETS_LIST_ASIDE):
            st.text(f"The seminar uses the built-in word list, and set yours aside: {upload.title}")
            resume = action(lambda: session.choose(**{analyses.SETS_LIST_ASIDE: False}))
            st.button("Use my list again", on_click=resume)
        else:
            st.text(f"Word list: {upload.title} ({len(analyses.word_list()):,} entries)")
            st.button("Back to the built-in list", on_click=change(Workspace.remove, upload.id))


def _opening(text: str) -> str:
    return " ".join(text[:200].split()[:5])[:40] + "…"
