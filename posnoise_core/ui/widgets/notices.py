"""Messages that may quote a user's text or file name. Streamlit's alerts would render Markdown."""

import streamlit as st


def problem(title: str, detail: str) -> None:
    """`title` is ours; `detail` is shown literally."""
    _notice(f":red[**✕ {title}**]", detail)


def caution(title: str, detail: str) -> None:
    _notice(f":orange[**⚠ {title}**]", detail)


def _notice(title: str, detail: str) -> None:
    with st.container(border=True, gap="xsmall"):
        st.markdown(title)
        st.text(detail)
