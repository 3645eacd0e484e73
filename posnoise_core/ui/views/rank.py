"""The candidates in order, and the way to one's evidence."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from posnoise_core.analysis.attribute.ranking import Ranking
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Author, Document
from posnoise_core.jobs.rank import KIND_OF_TEXT
from posnoise_core.methods.built_in import KINDS, NamedKinds
from posnoise_core.reporting import rank_report, sections
from posnoise_core.ui import session
from posnoise_core.ui.inputs import candidates
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.workspace.saved_case import SavedCase


def choose_kind() -> dict[str, Any]:
    """Let the user name the kind of the texts. Return that choice, if it was made."""
    kind = st.selectbox(
        "Kind of the texts",
        KINDS,
        index=None,
        format_func=lambda kind: KINDS[kind].capitalize(),
        placeholder="Judge it from the texts",
        width=350,
        **bound(KIND_OF_TEXT, None),
    )
    return {KIND_OF_TEXT: kind} if kind else {}


def show_ranking(
    ranking: Ranking, questioned: Document, authors: Sequence[Author], kinds: NamedKinds
) -> None:
    particulars = reports.show_result(
        rank_report.headline(ranking),
        [ranking["conclusion"], ranking["chance"], sections.NO_PROBABILITY],
        partial(rank_report.report, ranking, language=session.language()),
        questioned.name,
        "rank",
    )
    candidates.show_gaps(ranking)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("One candidate", [row["name"] for row in ranking["rows"]], width=350)
        (author,) = (one for one in authors if one.name == name)
        case = Case(questioned, author.documents, f"{questioned.name} and {name}")
        saved = SavedCase(case, candidates=authors, history=particulars.history).with_kinds(kinds)
        reports.case_button(lambda: saved, disabled=not author.documents)
