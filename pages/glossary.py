"""The manual's glossary, to which the other pages link."""

import streamlit as st

from posnoise_core.teaching import manual
from posnoise_core.ui.frame.header import page_header

page_header("Glossary", "The terms that the pages and the reports use.")
with st.container(width=800, gap="xsmall"):
    for term, meaning in manual.sections("glossary").items():
        st.subheader(term, anchor=manual.anchor(term))
        st.markdown(meaning)
