"""Take several candidates' texts, and show how they rank."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import streamlit as st

from posnoise_core.analysis.attribute.ranking import Ranking
from posnoise_core.documents.document import Author, Document
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers.candidates import read_candidates
from posnoise_core.reporting import rank_evidence, rank_report
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.inputs import corpora
from posnoise_core.ui.widgets.ratio_bars import show_ratios
from posnoise_core.ui.widgets.reports import show_table
from posnoise_core.workspace import slots
from posnoise_core.workspace.upload import Upload

_HINT = (
    "A folder, a file or a mailbox for each, named after them; or a table with author and text. "
    "From a mailbox, only what its owner sent is taken. Each upload adds."
)


def upload_candidates(slot: str, label: str) -> Upload | None:
    read = partial(slots.read_candidates, are_all=not session.workspace().upload(slot))
    return corpora.upload_writers(slot, label, read, _HINT)


@cache
def example() -> tuple[list[Document], Sequence[Author]]:
    questioned, files = example_collections.candidates()
    return [questioned], read_candidates(Files.uploaded(files), lambda notice: None)


def show_bars(ranking: Ranking) -> None:
    if ratios := rank_report.leading_ratios(ranking):
        axis = "Ratio against the others" if ranking["among"] else "Ratio against anyone"
        lines = {"Support for": np.log10(2), "Support against": -np.log10(2)}
        show_ratios(list(ratios), list(ratios.values()), lines, axis)


def show_ranks(ranking: Ranking) -> None:
    show_table(rank_report.table(ranking))
    st.caption(rank_report.TWO_RATIOS)
    if remarks := list(rank_report.remarks(ranking)):
        with st.expander(f"Remarks on the candidates' texts: {len(remarks):,}"):
            st.text("\n".join(f"{name}: {remark}" for name, remark in remarks))


def show_errors(ranking: Ranking) -> None:
    if among := ranking["among"]:
        st.text(rank_evidence.basis(among))
        if among["confusion"]:
            show_table(rank_evidence.confusion_table(among["confusion"]))
    st.text(ranking["chance"])


def show_habits(ranking: Ranking) -> None:
    if (among := ranking["among"]) and among["habits"]:
        st.markdown("**Habits that separate the first two**")
        show_table(rank_evidence.habit_table(ranking, among))
        st.caption(rank_evidence.HABITS_EXPLAINED)
