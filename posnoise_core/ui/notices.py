"""Messages that may quote a user's text or file name. Streamlit's alerts would render Markdown."""

import streamlit as st


def problem(title: str, detail: str) -> None:
    """`title` is ours; `detail` is shown literally."""
    with st.container(border=True, gap="xsmall"):
        st.markdown(f":red[**✕ {title}**]")
        st.text(detail)
