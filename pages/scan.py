"""A change of writer within a document."""

import streamlit as st

from posnoise_core.analysis.scan.scanning import LEAST_WORDS, scan_all
from posnoise_core.intake.reading import Text
from posnoise_core.jobs import scan as job
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import candidates, corpora, job_bar
from posnoise_core.ui.inputs.text_choice import choose_texts
from posnoise_core.ui.views.scan.result import choose_stretch_words, show_scans
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header("Scan a document", "Is a stretch of it by another writer?", ["flag", "prose"])
job_bar.show_bar("scan")
left, right = st.columns(2, border=True)
with left:
    label = f"Documents to scan, of at least {LEAST_WORDS} words"
    scanned = choose_texts(job.DOCUMENTS, label, "a document")
with right:
    known_ids = choose_texts(job.KNOWN, "Known texts by one writer (optional)", "a known text")
    with st.expander("Or several candidates"):
        upload = candidates.upload_candidates(job.CANDIDATES, "The candidates' known texts")
corpora.show_writers_of(job.CANDIDATES)
choices = {job.DOCUMENTS: scanned, job.KNOWN: known_ids}
if known_ids or upload:
    choices |= choose_stretch_words()
workspace = session.workspace()
documents = [workspace.all_texts[at] for at in scanned] or [example_collections.joined()]
against = job.against(workspace)
if upload and not scanned:
    st.info("Now add a document to scan.")
    st.stop()
languages.settle(documents)
slots, text_ids = ([job.CANDIDATES], [*scanned, *known_ids]) if scanned else ([], [])
scans = Run("scan", slots, choices, text_ids).analyse(
    "Scan",
    lambda tagger, progress: scan_all(
        [Text(d.name, d) for d in documents], against, tagger, progress=progress
    ),
    example=None if scanned else example_collections.JOINED_STORY,
    is_confirmed=not (upload and any(one.question for one in upload.matches)),
)
if scans:
    show_scans(scans, against)
