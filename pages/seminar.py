"""The seminar's worksheet, with a button for each exercise."""

import streamlit as st

from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.views import seminar

page_header(
    "Seminar",
    "Eight exercises for 90 minutes, on US presidents' addresses. Each opens with its texts in "
    "place. Come back here for the next.",
)
seminar.follow_link()
with st.container(width=950):
    seminar.offer_handouts()
    seminar.show_exercises()
