"""One text, as POSNoise and TextDistortion mask it."""

import time
from pathlib import PurePath

import streamlit as st

from posnoise_core.ui import analysis, library
from posnoise_core.ui.compare import viewer
from posnoise_core.ui.widgets import charts, controls, intake, loading, review
from posnoise_core.ui.widgets.binding import bound

intake.page_header(
    "Compare maskings",
    "Masking hides what a text is about and keeps how it is written. POSNoise replaces topic words "
    "by their part of speech; TextDistortion keeps only the commonest words.",
)
intake.add_texts("compare", "a text")

choice, settings = st.columns([2, 5], gap="medium")
texts = library.all_texts()
document = texts[choice.selectbox("Text", texts, **bound(library.COMPARED, next(iter(texts))))]
with settings:
    masking = controls.choose_distortion()
intake.word_list_notice()

loading.wait_for_tagger()
posnoise = analysis.masked(document)
both = analysis.compared(document).under(masking)

differences = st.toggle("Show only where the two differ", **bound("differences", False))
viewer.show_panes(both, masking, differences=differences)

by_category = both.kept_by_category()
total, *columns = st.columns(3)
total.metric("Words where the two differ", f"{both.differing:,}")
for column, title, name, kept, words, text in zip(
    columns,
    ("POSNoise", "TextDistortion"),
    ("posnoise", masking.file_label),
    by_category,
    both.words(),
    (lambda: posnoise.text, lambda: masking.apply(document.text, loading.tagger())),
    strict=True,
):
    column.metric(
        f"Kept by {title}",
        f"{kept.total() / max(1, words):.0%}",
        help=f"Of {words:,} tokens, punctuation aside.",
    )
    # A pasted text is named "Pasted: " and its first words, which a masked file must not carry.
    file_name = f"{PurePath(document.name.partition(':')[0]).stem}.{name}.txt"
    column.download_button(
        f"Download the {title} text", text, file_name, "text/plain", on_click="ignore"
    )

# The browser takes longer over the chart than over the panes, and would draw it first.
time.sleep(0.3)
st.subheader("Words kept, by category", anchor=False)
st.caption("The categories are POSNoise's. Those marked “topic” are the ones that it masks.")
charts.category_chart(*by_category, masking.label)

review.review_text(document.name)
intake.choose_word_list()
