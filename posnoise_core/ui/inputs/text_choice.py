"""Choose some of the user's texts for a page, or add new ones."""

from collections.abc import Sequence

import streamlit as st

from posnoise_core.ui import library, session
from posnoise_core.ui.inputs import intake
from posnoise_core.ui.widgets.binding import bound


def choose_texts(slot: str, label: str, what: str, *, only_one: bool = False) -> list[str]:
    """Let the user choose or add texts, and return their ids."""
    texts = session.workspace().all_texts

    def added(text_ids: Sequence[str]) -> None:
        kept = [] if only_one else session.choice(slot, [])
        session.choose(**{slot: list(dict.fromkeys([*kept, *text_ids]))})

    chosen = st.multiselect(
        label,
        texts,
        format_func=library.names(),
        placeholder="Choose, or add below",
        max_selections=1 if only_one else None,
        **bound(slot, [], among=texts),
    )
    intake.add_texts(slot, what, added, pool=only_one)
    return chosen
