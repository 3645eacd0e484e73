"""Clear a visitor's data on request, and warn before it is lost by accident."""

import streamlit as st

from posnoise_core.ui import analysis, case_state
from posnoise_core.ui.widgets.actions import action, clear_session
from posnoise_core.ui.widgets.jobs import Job

_GUARD = """
export default ({ data }) => {
  window.onbeforeunload = data.unsaved ? (event) => event.preventDefault() : null;
};
"""


def guard_unsaved_work() -> None:
    """The browser then asks before the tab is closed or reloaded."""
    guard = st.components.v2.component("unsaved_guard", js=_GUARD)
    st.html("<style>.st-key-guard { position: absolute }</style>")
    guard(key="guard", data={"unsaved": case_state.is_unsaved()})


def clear_button() -> None:
    if case_state.is_unsaved():
        st.caption(":orange[Your work is not saved.] A case can be saved on its page.")
    st.button(
        "Clear everything", help="Texts, notes, uploads and results.", on_click=action(_clear)
    )


def _clear() -> None:
    for value in st.session_state.values():
        if isinstance(value, Job):
            value.cancel()
    analysis.forget()
    clear_session()
