"""The seminar's worksheet, with a button for each exercise."""

import streamlit as st

from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.seminar import exercises

page_header(
    "Seminar",
    "Eight exercises for 90 minutes, on US presidents' addresses. Each opens with its texts in "
    "place. Come back here for the next.",
)
exercises.follow_link()
with st.container(width=950):
    exercises.offer_handouts()
    exercises.show_exercises()
