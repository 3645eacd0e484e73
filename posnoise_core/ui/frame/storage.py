"""Where the user's work is: say so, keep it on this computer, and delete it."""

import streamlit as st

from posnoise_core.stored.keeper import Keeper
from posnoise_core.stored.kept_folder import KeptFolder
from posnoise_core.ui import session
from posnoise_core.ui.frame import other_work
from posnoise_core.ui.visitors import HOURS_IN_MEMORY
from posnoise_core.ui.widgets.actions import action
from posnoise_core.ui.widgets.binding import showing

_ASKED_TO_CLEAR = "asked to clear"
# Streamlit sends what was typed only when its box loses the focus.
_GUARD = """
export default ({ data }) => {
  const isTyping = () => document.querySelector("[data-testid=InputInstructions]")?.textContent;
  document.onvisibilitychange = () => document.hidden && document.activeElement?.blur();
  window.onbeforeunload = (event) => {
    const wasTyping = document.activeElement?.matches("textarea, input[type=text]") && isTyping();
    if (wasTyping) document.activeElement.blur();
    if (data.wouldLose || wasTyping) event.preventDefault();
  };
};
"""


def guard_leaving() -> None:
    """Make the browser ask before a reload or a close that would lose work."""
    workspace = session.workspace()
    would_lose = any(session.tab().questions.values()) or (
        not session.tab().is_remembered and bool(workspace.texts or workspace.uploads)
    )
    guard = st.components.v2.component("leaving_guard", js=_GUARD)
    st.html("<style>.st-key-guard { position: absolute }</style>")
    guard(key="guard", data={"wouldLose": would_lose})


def whereabouts() -> str:
    keeper = session.visitor().keeper
    if keeper.is_keeping and not keeper.problem:
        return "Kept on this computer"
    has_other = keeper.folder and keeper.folder.others
    return "In memory only. Kept work can be opened here" if has_other else "In memory only"


def show_storage() -> None:
    keeper = session.visitor().keeper
    st.markdown("**Where your work is**")
    if not session.tab().is_remembered:
        st.caption("In the app's memory, until you close or reload this tab: site data is blocked.")
    elif not keeper.is_keeping:
        st.caption(
            "In the app's memory, for this browser only. It survives a reload, and is gone when "
            f"the app stops or {HOURS_IN_MEMORY} hours after you close the last tab. Anyone who "
            "uses this browser meanwhile can see it."
        )
    if keeper.folder:
        _offer_keeping(keeper, keeper.folder)
    _offer_clearing(keeper)


def _offer_keeping(keeper: Keeper, folder: KeptFolder) -> None:
    def switch(_: bool, keep: bool) -> None:
        (keeper.start_keeping if keep else keeper.delete_kept)()

    binding = showing("keeping", keeper.is_keeping, switch)
    st.checkbox("Keep my work on this computer", disabled=keeper.has_unopened_work, **binding)
    if keeper.is_keeping or keeper.has_unopened_work:
        st.caption(
            "It is saved after each change, not encrypted, in this folder. This browser opens it "
            "at this address. Any other needs a code that only this computer's user can read."
        )
        st.text(str(folder.path))
    if keeper.is_keeping:
        st.button("Delete the copy on this computer", on_click=action(keeper.delete_kept))
    elif keeper.has_unopened_work:  # it is the only copy, so only clearing deletes it, and asks
        st.button("Try again to open it", on_click=action(keeper.open_kept))
    other_work.offer(keeper, folder)


def _offer_clearing(keeper: Keeper) -> None:
    memory = session.tab().widget_memory
    is_asked = memory.get(_ASKED_TO_CLEAR, False)
    ask = action(memory.update, {_ASKED_TO_CLEAR: True})
    st.button("Clear everything", on_click=ask, disabled=is_asked)
    if is_asked:
        copy = ", and the copy on this computer" if keeper.folder and keeper.folder.exists() else ""
        st.warning(
            f"Delete all texts, cases, notes, uploads and results{copy}? It cannot be undone."
        )
        with st.container(horizontal=True):
            st.button(
                "Yes, delete it all", on_click=action(session.visitor().clear), type="primary"
            )
            st.button("Cancel", "keep_all", on_click=action(memory.pop, _ASKED_TO_CLEAR, None))
