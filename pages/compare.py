"""One text, as POSNoise and TextDistortion mask it."""

from pathlib import PurePath

import streamlit as st

from posnoise_core.masking.alignment import align, kept_by_category
from posnoise_core.masking.distortion import distort
from posnoise_core.ui import analysis, charts, controls, intake, library, loading, review, viewer
from posnoise_core.ui.state import bound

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
distorted = distort(document.text, masking.k, keep_length=masking.name == "dv-ma")
units = list(align(posnoise, distorted))

differences = st.toggle("Show only where the two differ", **bound("differences", False))
viewer.show_panes(document.text, units, masking, differences=differences)

total, *columns = st.columns(3)
total.metric(
    "Words where the two differ", f"{sum(unit.differs(document.text) for unit in units):,}"
)
for column, title, name, masked in zip(
    columns,
    ("POSNoise", "TextDistortion"),
    ("posnoise", masking.file_label),
    (posnoise, distorted),
    strict=True,
):
    column.metric(
        f"Kept by {title}",
        f"{masked.share_kept:.0%}",
        help=f"Of {len(masked.words):,} tokens, punctuation aside.",
    )
    # A pasted text is named "Pasted: " and its first words, which a masked file must not carry.
    file_name = f"{PurePath(document.name.partition(':')[0]).stem}.{name}.txt"
    column.download_button(f"Download the {title} text", masked.text, file_name, on_click="ignore")

st.subheader("Words kept, by category", anchor=False)
st.caption("The categories are POSNoise's. Those marked “topic” are the ones that it masks.")
charts.category_chart(*kept_by_category(units), masking.label)

review.review_texts([document.name])
intake.choose_word_list()
