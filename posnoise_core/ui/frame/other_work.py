"""Open work that was kept with another browser, at another address, or with a key that is lost."""

import sys

import streamlit as st

from posnoise_core.stored import opening_code
from posnoise_core.stored.keeper import Keeper
from posnoise_core.stored.kept_folder import KeptFolder
from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action, action_on_value
from posnoise_core.ui.widgets.notices import reporting, show_reports

_WANTED = "other kept work"


def offer(keeper: Keeper, own: KeptFolder) -> None:
    memory = session.tab().widget_memory

    def ask(folder: KeptFolder) -> None:
        print(f"The code that opens kept work is {opening_code.issue()}", file=sys.stderr)
        memory[_WANTED] = folder

    def redeem(typed: str) -> None:
        with reporting(_WANTED):
            if folder := memory.pop(_WANTED, None):
                opening_code.redeem(typed)
                keeper.open_other(folder)

    for folder in own.others:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Open it here", f"open_{folder.path.name}", on_click=action(ask, folder))
            st.text(f"Other work is kept, last changed {folder.last_saved:%Y-%m-%d at %H:%M}.")
    if _WANTED in memory:
        st.text(
            "To show that you are this computer's user, give the code that now stands in the "
            f"window where the app was started, and in {opening_code.path()}"
        )
        key = "opening_code"
        st.text_input("The code, then Enter", key=key, on_change=action_on_value(key, redeem))
    show_reports(_WANTED, "It was not opened")
