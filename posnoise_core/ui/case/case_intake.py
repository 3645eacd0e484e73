"""Put a case together: its texts, a saved file or an example, and the analyst's notes."""

import streamlit as st

from posnoise_core.analysis.admission import LEAST_KNOWN_WORDS, LEAST_QUESTIONED_WORDS
from posnoise_core.corpora.examples import example_cases
from posnoise_core.corpora.files import MAX_MEGABYTES
from posnoise_core.ui import analysis, case_state, library
from posnoise_core.ui.widgets import intake, uploads
from posnoise_core.ui.widgets.actions import action
from posnoise_core.ui.widgets.binding import bound


def choose_texts() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Examples, picked to show each outcome:", width="content")
        for title, example in example_cases().items():
            st.button(title, on_click=action(library.open_case, example))
        st.space("stretch")
        st.button(
            "New case",
            help="Also drops the notes, population and candidates.",
            on_click=action(case_state.start_anew),
        )
        with st.popover("Open a saved case"):
            label = "A .posnoise file. It takes the place of the open case"
            uploads.upload_file("case_file", label, case_state.open_file, MAX_MEGABYTES)
    uploads.show_problems("case_file", "This case was not opened")

    texts = library.all_texts()
    left, right = st.columns(2, border=True)
    with left:
        st.selectbox(
            f"Questioned text: the one in doubt, at least {LEAST_QUESTIONED_WORDS} words",
            texts,
            index=None,
            placeholder="Choose a text, or add one below",
            **bound(library.QUESTIONED, None),
        )
        intake.add_texts("questioned", "the questioned text", library.question, pool=True)
    with right:
        st.multiselect(
            f"Known texts: by the candidate, at least {LEAST_KNOWN_WORDS} words in all",
            texts,
            placeholder="Choose texts, or add some below",
            wrap=True,
            **bound(library.KNOWN, []),
        )
        intake.add_texts("known", "a known text", library.attribute)
    if analysis.own_list():
        st.caption("Verdicts use the built-in word list, not yours: the calibration depends on it.")


def write_notes() -> None:
    st.text_input("The case's title or number", **bound(case_state.TITLE, ""))
    st.text_area(
        "Notes for the report, such as where each text came from",
        height=200,
        **bound(case_state.NOTES, ""),
    )
