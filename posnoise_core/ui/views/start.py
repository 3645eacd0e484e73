"""What a user may want to find out, and the page for each."""

import streamlit as st

from posnoise_core.intake.readers.archives import zipped
from posnoise_core.teaching import practice
from posnoise_core.ui import session
from posnoise_core.ui.inputs import intake

_QUESTIONS = {
    "Who wrote it?": {
        "case": "Did this person write this text?",
        "screen": "Did my students write their essays?",
        "rank": "Which of several suspects fits best?",
        "group": "Which of these texts share a writer?",
        "scan": "Does the writer change within a text?",
    },
    "How does it work?": {
        "compare": "What does masking hide and keep?",
        "residual_topics": "Which topic words still show? (clouds)",
        "learn": "Can I learn this in ten minutes?",
        "seminar": "How do I teach it?",
        "glossary": "What does this term mean?",
    },
    "How good is it?": {
        "benchmark": "Which method is right most often?",
        "audit": "Does my corpus flatter a method?",
    },
}
_ADDED = "added on the start page"


def show_questions() -> None:
    for column, (heading, pages) in zip(
        st.columns(3, border=True), _QUESTIONS.items(), strict=True
    ):
        with column, st.container(gap="xxsmall"):
            st.subheader(heading, anchor=False)
            for page, question in pages.items():
                st.page_link(
                    f"pages/{page}.py",
                    label=question,
                    icon=":material/arrow_forward:",
                )


def take_a_text() -> None:
    """Ask for a text, then switch to the page that shows its maskings."""
    memory = session.tab().widget_memory
    if memory.pop(_ADDED, False):
        st.switch_page("pages/compare.py")
    intake.add_texts("compare", "a text to see it masked", lambda _: memory.update({_ADDED: True}))


def offer_practice_files() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download the practice files",
            lambda: zipped(practice.practice_files()),
            practice.FILE_NAME,
            on_click="ignore",
        )
        st.caption(
            "A case, a class and a choice to try, as in the guides. Unpack the download first."
        )
