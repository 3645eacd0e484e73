"""The manual's glossary, to which the other pages link."""

import streamlit as st

from posnoise_core.teaching import manual
from posnoise_core.ui.frame.header import page_header

page_header("Glossary", "The terms that the pages and the reports use.")
with st.container(width=800, gap="xsmall"):
    for term, meaning in manual.sections("glossary").items():
        st.subheader(term, anchor=manual.anchor(term))
        st.markdown(meaning)
# Streamlit jumps to a link's heading before the page above it has settled, and under the top bar.
st.html(
    "<script>setTimeout(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), "
    "300)</script>",
    unsafe_allow_javascript=True,
)
