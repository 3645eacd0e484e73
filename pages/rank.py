"""One questioned text, and several candidates."""

import streamlit as st

from posnoise_core.analysis.attribute.ranking import rank, summarised
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import candidates
from posnoise_core.ui.inputs.text_choice import choose_texts
from posnoise_core.ui.views.rank import show_ranking
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header(
    "Rank suspects",
    "Which of several candidates, if any, wrote the questioned text?",
    ["candidate", "likelihood ratio", "bounds"],
)
left, right = st.columns(2, border=True)
with left:
    chosen = choose_texts(
        "rank_questioned", "Questioned text", "the questioned text", only_one=True
    )
with right:
    given = candidates.upload_candidates("rank_candidates", "The candidates' known texts")
if bool(chosen) != bool(given):
    st.info(f"Now add {'the candidates' if chosen else 'the questioned text'}.")
    st.stop()
questioned, authors = (
    (session.workspace().all_texts[chosen[0]], given) if chosen else candidates.example()
)
languages.settle([questioned])
ranking = Run("rank", ["rank_candidates"], {"rank_questioned": chosen}, chosen).analyse(
    "Rank the candidates",
    lambda tagger, progress: summarised(rank(questioned, authors, Verifier(tagger), progress)),
    example=None if chosen else example_collections.CANDIDATES_STORY,
)
if ranking:
    show_ranking(ranking, questioned, authors, next(iter(chosen), "example ranking"))
