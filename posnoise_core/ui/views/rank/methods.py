"""The candidates in the order that a published method gives them."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from posnoise_core.analysis.attribute.published import CAUTION, PublishedRanker
from posnoise_core.documents.document import Author, Document
from posnoise_core.errors import InputError
from posnoise_core.masking.maskings import NO_MASKING, Masking
from posnoise_core.methods.registry import PUBLISHED
from posnoise_core.reporting import rank_report
from posnoise_core.ui import session
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.notices import problem
from posnoise_core.ui.widgets.reports import show_table
from posnoise_core.workspace import jobs
from posnoise_core.workspace.history import Analysis

_MASKINGS = {"POSNoise": Masking("posnoise"), "Unmasked": Masking(NO_MASKING)}


def show_method(questioned: Document, authors: Sequence[Author]) -> None:
    with st.container(horizontal=True):
        binding = bound("ranking_method", "delta", among=PUBLISHED)
        name = st.selectbox(
            "Method", PUBLISHED, format_func=lambda n: PUBLISHED[n].label, width=300, **binding
        )
        chosen = st.radio(
            "Masking", _MASKINGS, horizontal=True, **bound("ranking_masking", "POSNoise")
        )
    method, masking, visitor = PUBLISHED[name], _MASKINGS[chosen], session.visitor()
    key = *authors, session.language()
    ranker = visitor.remembered(
        "ranker", key, partial(PublishedRanker, authors, session.tagger()), most=1
    )
    try:
        with st.spinner("Comparing the candidates…"):
            rank = partial(ranker.rank, questioned, method, masking)
            placed = visitor.remembered("placed", (ranker, questioned, name, chosen), rank, most=20)
    except InputError as error:
        problem(f"{method.label} cannot run", str(error))
        return
    analysis, workspace = (
        Analysis.of_placed(questioned, placed, method, masking),
        session.workspace(),
    )
    if jobs.has_inputs(workspace, "rank") and analysis not in jobs.history(workspace, "rank"):
        with session.changing() as changed:
            changed.note_analyses(jobs.subject(changed, "rank"), [analysis])
    show_table(rank_report.placed_table(placed))
    st.caption(f"{method.idea} {CAUTION} The report lists every order that was shown here.")
