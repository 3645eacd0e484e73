"""A verdict on one case, and the same case under each masking."""

import streamlit as st

from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import example_cases, example_reference
from posnoise_core.corpora.loading import load_reference
from posnoise_core.ui import analysis, intake, library, loading, method_panel, uploads
from posnoise_core.ui.state import bound
from posnoise_core.verifiers.coav import MIN_KNOWN_WORDS, MIN_QUESTIONED_WORDS

intake.page_header(
    "Verify a case", "Did the author of the known texts also write the questioned text?"
)
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("Examples, picked to show each outcome:", width="content")
    for title, example in example_cases().items():
        st.button(title, on_click=library.open_case, args=[example])

texts = library.all_texts()
left, right = st.columns(2, border=True)
with left:
    questioned = st.selectbox(
        f"Questioned text: the one in doubt, at least {MIN_QUESTIONED_WORDS} words",
        texts,
        index=None,
        placeholder="Choose a text, or add one below",
        **bound(library.QUESTIONED, None),
    )
    intake.add_texts("questioned", "the questioned text", library.question, many=False)
with right:
    known = st.multiselect(
        f"Known texts: by the candidate, at least {MIN_KNOWN_WORDS} words in all",
        texts,
        placeholder="Choose texts, or add some below",
        wrap=True,
        **bound(library.KNOWN, []),
    )
    intake.add_texts("known", "a known text", library.attribute)

if questioned is None or not known:
    st.info("The verdict appears here once there is a questioned text and a known text.")
    st.stop()

case = Case(texts[questioned], tuple(texts[name] for name in known))
result = st.container()
uploaded = uploads.upload_corpus(
    "case_reference",
    "Reference texts (optional)",
    load_reference,
    "Texts of the same kind by other authors: a zip with a folder for each, one file for each, or "
    "a CSV file with author and text. The examples use the other presidents nearest in time.",
)
if analysis.own_list():
    st.caption("Verdicts use the built-in word list, not yours: the thresholds depend on it.")
with result:
    loading.wait_for_tagger()
    method_panel.show_methods(case, uploaded.loaded if uploaded else example_reference(case))
