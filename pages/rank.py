"""One questioned text, and several candidates."""

import streamlit as st

from posnoise_core.analysis.attribute.ranking import rank, summarised
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.jobs import rank as job
from posnoise_core.methods.built_in import UNNAMED
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import candidates, corpora, job_bar
from posnoise_core.ui.inputs.text_choice import choose_texts
from posnoise_core.ui.views.rank import choose_kind, show_ranking
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header(
    "Rank suspects",
    "Which of several candidates, if any, wrote the questioned text?",
    ["candidate", "likelihood ratio", "bounds"],
)
job_bar.show_bar("rank")
left, right = st.columns(2, border=True)
with left:
    chosen = choose_texts(job.QUESTIONED, "Questioned text", "the questioned text", only_one=True)
with right:
    upload = candidates.upload_candidates(job.CANDIDATES, "The candidates' known texts")
corpora.show_writers_of(job.CANDIDATES)
given = upload.authors.authors if upload and upload.authors else ()
if bool(chosen) != bool(given):
    st.info(f"Now add {'the candidates' if chosen else 'the questioned text'}.")
    st.stop()
workspace = session.workspace()
questioned, authors = (workspace.all_texts[chosen[0]], given) if chosen else candidates.example()
choices = {job.QUESTIONED: chosen} | (choose_kind() if chosen else {})
kinds = job.kinds(workspace) if chosen else UNNAMED
languages.settle([questioned])
ranking = Run("rank", [job.CANDIDATES] if chosen else [], choices, chosen).analyse(
    "Rank the candidates",
    lambda tagger, progress: summarised(
        rank(questioned, authors, Verifier(tagger), progress, kinds)
    ),
    example=None if chosen else example_collections.CANDIDATES_STORY,
    is_confirmed=not (upload and any(one.question for one in upload.matches)),
)
if ranking:
    show_ranking(ranking, questioned, authors, kinds)
