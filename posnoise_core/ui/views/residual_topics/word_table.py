"""Every residual word with its counts and contexts: a cloud hides the name that occurs once."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd
import streamlit as st

from posnoise_core.masking.residual import Occurrence, Residue
from posnoise_core.plurals import counted
from posnoise_core.ui import session
from posnoise_core.ui.views.residual_topics.clouds import masking_title
from posnoise_core.ui.widgets.binding import bound


def show_table(residue: Residue, ks: Sequence[int]) -> None:
    maskings = {masking_title(k): [k] for k in (None, *ks)}
    maskings = {"Any of the maskings above": [None, max(ks)], **maskings}
    binding = bound("left_by", next(iter(maskings)), among=maskings)
    title = st.selectbox("Left by", maskings, width=320, **binding)
    chosen = maskings[title]

    by_word: dict[str, dict[tuple[str, int], Occurrence]] = defaultdict(dict)
    for k in chosen:
        for occurrence in residue.left_by(k):
            by_word[occurrence.word][occurrence.text_name, occurrence.token.start] = occurrence
    if not by_word:
        st.text("Nothing is left.")
        return
    groups = [[by_place[place] for place in sorted(by_place)] for by_place in by_word.values()]
    groups.sort(key=lambda group: (-group[0].is_listed, -group[0].is_name, -len(group)))

    by_posnoise = {occurrence.word: occurrence for occurrence in residue.posnoise}
    table = pd.DataFrame(
        {
            "Word": group[0].word,
            "Count": len(group),
            "POSNoise": "keeps it" if group[0].word in by_posnoise else "masks it",
            "TextDistortion": _describe_least_k(group[0].word),
            "Kind": _kind(by_posnoise.get(group[0].word, group[0])),
            "First context": residue.context(group[0]),
        }
        for group in groups
    )
    st.caption(
        f"{counted(len(groups), 'word')}. Tick a row to see each place where its word occurs."
    )
    picked = st.dataframe(table, hide_index=True, on_select="rerun", selection_mode="single-row")
    for row in picked.selection.rows:
        places = [{"Text": o.text_name, "Context": residue.context(o)} for o in groups[row]]
        st.dataframe(pd.DataFrame(places), hide_index=True)


def _describe_least_k(word: str) -> str:
    rank = session.language().ranks.get(word.lower())
    return f"keeps it from k = {rank:,}" if rank else "masks it at any k"


def _kind(occurrence: Occurrence) -> str:
    if occurrence.is_listed:
        return "Listed word, perhaps a name"
    return "Name" if occurrence.is_name else occurrence.token.reason.value
