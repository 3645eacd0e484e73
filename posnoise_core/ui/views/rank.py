"""The candidates in order, and the way to one's evidence."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from posnoise_core.analysis.attribute.ranking import Ranking
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Author, Document
from posnoise_core.reporting import rank_report, sections
from posnoise_core.ui import session
from posnoise_core.ui.inputs import candidates
from posnoise_core.ui.widgets import reports
from posnoise_core.workspace.saved_case import SavedCase


def show_ranking(
    ranking: Ranking, questioned: Document, authors: Sequence[Author], basis: str
) -> None:
    reports.show_result(
        rank_report.headline(ranking),
        [ranking["conclusion"], ranking["chance"], sections.NO_PROBABILITY],
        partial(rank_report.report, ranking, language=session.language()),
        questioned.name,
        basis,
    )
    candidates.show_gaps(ranking)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("One candidate", [row["name"] for row in ranking["rows"]], width=350)
        (author,) = (one for one in authors if one.name == name)
        case = Case(questioned, author.documents, f"{questioned.name} and {name}")
        reports.case_button(lambda: SavedCase(case, candidates=authors))
