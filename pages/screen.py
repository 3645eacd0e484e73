"""A whole class: which new submissions are unlike their student's earlier work?"""

import streamlit as st

from posnoise_core.analysis.screen.screening import screen
from posnoise_core.teaching.example_collections import CLASS_STORY
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.views.screen import class_intake, class_result
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.jobs import Run

page_header(
    "Screen a class",
    "Was each new submission written by the student who wrote their earlier work?",
    ["flag", "base rate", "likelihood ratio", "bounds"],
)
if not (chosen := class_intake.choose_class()):
    st.stop()
matching = chosen.matching
languages.settle((one.text.document for one in matching if one.text.document), "The class")
screening = Run("screen", chosen.slots, {}).analyse(
    "Screen the class",
    lambda tagger, progress: screen(matching, tagger, progress=progress),
    example=None if chosen.new else CLASS_STORY,
)
if screening:
    class_result.show_screening(screening, chosen)
