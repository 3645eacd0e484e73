"""A change of writer within a document."""

import streamlit as st

from posnoise_core.analysis.scan.scanning import LEAST_WORDS, scan_all
from posnoise_core.intake.reading import Text
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import job_bar
from posnoise_core.ui.inputs.text_choice import choose_texts
from posnoise_core.ui.views.scan import show_scans
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header("Scan a document", "Is a stretch of it by another writer?", ["flag", "prose"])
job_bar.show_bar("scan")
left, right = st.columns(2, border=True)
with left:
    label = f"Documents to scan, of at least {LEAST_WORDS} words"
    scanned = choose_texts("scan_documents", label, "a document")
with right:
    known_ids = choose_texts("scan_known", "Known texts by one writer (optional)", "a known text")
texts = session.workspace().all_texts
documents = [texts[text_id] for text_id in scanned] or [example_collections.joined()]
known = [texts[text_id] for text_id in known_ids]
choices = {"scan_documents": scanned, "scan_known": known_ids}
languages.settle(documents)
scans = Run("scan", [], choices, [*scanned, *known_ids] if scanned else []).analyse(
    "Scan",
    lambda tagger, progress: scan_all(
        [Text(d.name, d) for d in documents], known, tagger, progress=progress
    ),
    example=None if scanned else example_collections.JOINED_STORY,
)
if scans:
    show_scans(scans, known)
