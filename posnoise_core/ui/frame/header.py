"""What every page begins with: its title, the user's texts, and where the work is."""

from collections.abc import Sequence

import streamlit as st

from posnoise_core.paths import ASSETS
from posnoise_core.teaching import manual
from posnoise_core.ui import session
from posnoise_core.ui.frame import storage, text_list, undo
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.actions import action
from posnoise_core.ui.widgets.notices import problem


def page_header(title: str, purpose: str = "", terms: Sequence[str] = ()) -> None:
    """Start the run and show the header. `terms` are glossary headings to link to."""
    session.begin_run()
    storage.guard_leaving()
    st.html(ASSETS / "pages.css")
    heading, changes, language, work = st.columns([3.4, 1, 1.2, 1.1])
    heading.title(title, anchor=False)
    with heading:
        show_purpose(purpose, terms)
    with changes:
        undo.show_button()
    with language, st.container(gap="xxsmall"):
        languages.show_choice()
    with work, st.container(gap="xxsmall"):
        label = f"Your texts ({len(session.workspace().own_texts)})"
        with st.popover(label, width="stretch", key="your_texts"), st.container(width=560):
            text_list.show_texts()
            storage.show_storage()
        st.caption(storage.whereabouts(), text_alignment="center")
    with st.container():
        if message := session.visitor().keeper.problem:
            problem("Keeping your work on this computer", message)
        if lost := session.visitor().keeper.lost:
            problem("A part of your kept work is damaged", "\n".join(lost))
            st.button("Understood", on_click=action(lost.clear))


def show_purpose(purpose: str, terms: Sequence[str]) -> None:
    links = ", ".join(f"[{term}](glossary#{manual.anchor(term)})" for term in terms)
    if purpose:
        st.caption(f"{purpose} Terms: {links}." if terms else purpose)
