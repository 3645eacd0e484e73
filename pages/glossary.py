"""The manual's glossary, to which the other pages link."""

import streamlit as st

from posnoise_core.teaching import manual
from posnoise_core.ui.frame.header import page_header

page_header("Glossary", "The terms that the pages and the reports use.")
# A link must not leave its heading under the top bar. `st.html` would load after the jump.
st.markdown("<style>h3 { scroll-margin-top: 7rem !important }</style>", unsafe_allow_html=True)
with st.container(width=800, gap="xsmall"):
    for term, meaning in manual.sections("glossary").items():
        st.subheader(term, anchor=manual.anchor(term))
        st.markdown(meaning)
