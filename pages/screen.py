"""A whole class: which new submissions are unlike their student's earlier work?"""

import streamlit as st

from posnoise_core.analysis.screen.screening import screen
from posnoise_core.jobs.screen import SLOTS
from posnoise_core.teaching.example_collections import CLASS_STORY
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import job_bar
from posnoise_core.ui.views.screen import class_intake, class_result
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header(
    "Screen a class",
    "Was each new submission written by the student who wrote their earlier work?",
    ["flag", "base rate", "likelihood ratio", "bounds"],
)
job_bar.show_bar("screen")
if not (chosen := class_intake.choose_class()):
    st.stop()
matching = chosen.matching
languages.settle((one.text.document for one in matching if one.text.document), "The class")
screening = Run("screen", SLOTS if chosen.new else (), {}).analyse(
    "Screen the class",
    lambda tagger, progress: screen(matching, tagger, progress=progress),
    example=None if chosen.new else CLASS_STORY,
    is_confirmed=not any(one.is_guess for one in matching),
)
if screening:
    class_result.show_screening(screening, chosen)
