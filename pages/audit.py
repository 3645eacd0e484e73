"""The bias paper as a tool."""

import streamlit as st

from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.views import audit

page_header(
    "Audit or build a corpus",
    "A benchmark can flatter a method in six ways (Bevendorff, Hagen, Stein and Potthast 2019). "
    "Check yours for each, and for length and topic, or build one that avoids them.",
    ["bias", "corpus", "AUC"],
)
st.subheader("Audit a corpus", anchor=False)
audit.audit_section()
st.subheader("Build a corpus", anchor=False)
audit.build_section()
