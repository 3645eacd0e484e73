"""A whole class: which new submissions are unlike their student's earlier work?"""

from pathlib import PurePath

import streamlit as st

from posnoise_core.analysis.screen.screening import screen
from posnoise_core.jobs.screen import SLOTS, assignment_of
from posnoise_core.teaching.example_collections import CLASS_STORY
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import job_bar
from posnoise_core.ui.views.screen import class_book, class_intake, class_result
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header(
    "Screen a class",
    "Was each new submission written by the student who wrote their earlier work?",
    ["flag", "base rate", "likelihood ratio", "bounds"],
)
job_bar.show_bar("screen")
chosen = class_intake.choose_class()
results = st.container()
class_book.show_book()
if not chosen:
    st.stop()
matching, workspace = chosen.matching, session.workspace()
languages.settle((one.text.document for one in matching if one.text.document), "The class")
with results:
    screening = Run("screen", SLOTS, {}).analyse(
        "Screen the class",
        lambda tagger, progress: screen(
            matching, tagger, progress=progress, assignment=assignment_of(workspace)
        ),
        example=None if chosen.new else CLASS_STORY,
        is_confirmed=not any(one.is_guess for one in matching),
    )
    if screening:
        class_result.show_screening(screening, chosen)
    if screening and chosen.new:
        class_book.offer_keeping(PurePath(chosen.new.title).stem, matching, screening)
