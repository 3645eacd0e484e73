"""One text, as POSNoise and TextDistortion mask it."""

import time

import streamlit as st

from posnoise_core.ui import analyses, library, session
from posnoise_core.ui.frame.header import page_header, show_purpose
from posnoise_core.ui.inputs import intake, review
from posnoise_core.ui.views.compare import figures, viewer
from posnoise_core.ui.widgets import controls, languages, loading
from posnoise_core.ui.widgets.binding import bound

page_header("Compare maskings")
# All in one row, so that the panes have the screen.
choice, paste, upload, settings = st.columns([2, 2, 1.2, 4.6])
intake.add_texts("compare", "a text", narrow=(paste, upload))
texts = session.workspace().all_texts
chosen = bound(library.COMPARED, next(iter(texts)), among=texts)
text_id = choice.selectbox("Text", texts, format_func=library.names(), **chosen)
document = texts[text_id]
with settings:
    masking = controls.choose_distortion()
languages.settle([document], document.name)
intake.word_list_notice()

loading.wait_for_tagger()
both = analyses.compared(document).under(masking)

viewer.show_panes(both, masking, differences=session.choice("differences", False))
st.toggle("Show only where the two differ", **bound("differences", False))
show_purpose(
    "Masking hides what a text is about and keeps how it is written. POSNoise replaces topic words "
    "by their part of speech; TextDistortion keeps only the commonest words.",
    ["masking", "POSNoise", "TextDistortion", "token"],
)

figures.show_figures(document, both, masking)

# The browser takes longer over the chart than over the panes, and would draw it first.
time.sleep(0.3)
st.subheader("Words kept, by category", anchor=False)
st.caption("The categories are POSNoise's. Those marked “topic” are the ones that it masks.")
figures.category_chart(*both.kept_by_category(), masking.label)

review.review_text(text_id, document)
intake.choose_word_list()
