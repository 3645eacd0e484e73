"""Take back the last change to texts, cases or uploads, on any page."""

import streamlit as st

from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action
from posnoise_core.workspace.step_wording import described
from posnoise_core.workspace.workspace import Workspace

_STEPS_SHOWN = 5


def show_button() -> None:
    workspace, keeper = session.workspace(), session.visitor().keeper
    steps, undone = workspace.record.steps, workspace.record.undone
    is_idle = not (steps or undone)
    with (
        st.popover("Undo a change", width="stretch", key="changes", disabled=is_idle),
        st.container(width=480),
    ):
        for label, operation, step in (
            ("Take back", Workspace.undo, steps[-1] if steps else None),
            ("Do again", Workspace.redo, undone[-1] if undone else None),
        ):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button(label, on_click=action(keeper.on_record, operation), disabled=not step)
                st.text(described(step, workspace) if step else "")
        if earlier := steps[-2 : -2 - _STEPS_SHOWN : -1]:
            st.caption("Before that")
            st.text("\n".join(described(step, workspace) for step in earlier))
        st.caption("An analysis cannot be taken back: reports list all that were run.")
