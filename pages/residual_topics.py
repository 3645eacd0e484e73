"""What each masking leaves of the topic."""

import streamlit as st

from posnoise_core.corpora.examples import example_texts
from posnoise_core.masking.vocabulary import is_foreign
from posnoise_core.ui import analyses, library, session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import intake
from posnoise_core.ui.views.residual_topics import clouds, curve, word_table
from posnoise_core.ui.widgets import controls, languages, loading
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.notices import caution

PAPER_KS = (100, 170, 300, 500, 1000)

page_header(
    "Residual topics",
    "The words that each masking leaves, once POSNoise's list of style words is subtracted. "
    "The more topic shows here, the more a verdict can lean on it.",
    ["residual word", "TextDistortion"],
)
st.warning(
    "**Masking is not anonymisation.** Names can slip through, and the style that masking keeps "
    "is what identifies an author. Treat a masked text as confidential too."
)
workspace = session.workspace()
texts = workspace.all_texts
choice, settings = st.columns([3, 2], gap="medium")
chosen = bound(library.SURVEYED, list(workspace.own_texts or example_texts()), among=texts)
text_ids = choice.multiselect("Texts", texts, format_func=library.names(), **chosen)
with settings:
    ks = sorted({*PAPER_KS, controls.choose_k("own_k", "One more k of your own", 2000)})
with st.expander("Add texts"):
    intake.add_texts("residual", "a text")
intake.word_list_notice()
if not text_ids:
    st.info("Choose or add a text to see what masking leaves of it.")
    st.stop()

documents = [texts[text_id] for text_id in text_ids]
languages.settle(documents, "The chosen text")
if others := [d.name for d in documents if is_foreign(d.text[:5000], session.language())]:
    caution(f"Not {session.language().name} prose, so these are masked badly", "; ".join(others))
loading.wait_for_tagger()
residue = analyses.residue(documents)
clouds.show_clouds(residue, ks)

st.subheader("How much is left as k grows", anchor=False)
curve.residual_curve(residue, ks)

st.subheader("Every residual word", anchor=False)
st.caption(
    "Names come first, led by listed words such as Will, May or US. The tagger can miss a name."
)
word_table.show_table(residue, ks)
