"""The candidates in order, and the way to one's evidence."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from posnoise_core.analysis.attribute.ranking import Ranking, Rankings
from posnoise_core.analysis.markers.concordance import searchable
from posnoise_core.analysis.markers.forms import Prose
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import Author, Document
from posnoise_core.jobs.rank import EACH, KIND_OF_TEXT, QUESTIONED
from posnoise_core.methods.built_in import KINDS, NamedKinds
from posnoise_core.reporting import rank_report, sections
from posnoise_core.reporting.blocks import Particulars
from posnoise_core.ui import session
from posnoise_core.ui.inputs import candidates
from posnoise_core.ui.inputs.text_choice import choose_texts
from posnoise_core.ui.views.rank.methods import show_method
from posnoise_core.ui.views.rank.text_map import show_map
from posnoise_core.ui.widgets import reports
from posnoise_core.ui.widgets.binding import bound, showing
from posnoise_core.ui.widgets.markers import offer_concordance, show_markers
from posnoise_core.workspace import jobs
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


def choose_questioned() -> list[str]:
    are_several = len(jobs.text_ids(session.workspace(), QUESTIONED)) > 1
    only_one = not (are_several or session.choice(EACH, False))
    chosen = choose_texts(QUESTIONED, "Questioned text", "the questioned text", only_one=only_one)
    label = "Judge several texts, each by itself"
    st.checkbox(label, disabled=are_several, **showing(EACH, not only_one, _choose_each))
    return chosen


def _choose_each(_: bool, is_wanted: bool) -> None:
    session.choose(**{EACH: is_wanted})


def show_rankings(
    rankings: Rankings, texts: Sequence[Document], authors: Sequence[Author], kinds: NamedKinds
) -> None:
    each, language, at = rankings["each"], session.language(), 0
    particulars = reports.show_result(
        _answer(rankings),
        partial(rank_report.report, rankings, language=language),
        texts[0].name,
        "rank",
    )
    if len(each) > 1:
        at = st.selectbox(
            "One text",
            range(len(each)),
            format_func=lambda n: f"{n + 1}. {texts[n].name}",
            width=450,
        )
        st.text(
            " ".join([each[at]["choice"], each[at]["conclusion"], _error_rate(each[at])]).strip()
        )
    ranking, questioned = each[at], texts[at]
    names = "Candidates", "How often it errs", "Habits and markers", "Map", "Published methods"
    ratios, errors, evidence, text_map, methods = st.tabs(names, key="rank_tab", on_change="rerun")
    if ratios.open:
        with ratios:
            candidates.show_ranks(ranking)
            _offer_case(ranking, questioned, authors, kinds, particulars)
    if errors.open:
        with errors:
            candidates.show_errors(ranking)
            st.caption(sections.NO_PROBABILITY)
    if evidence.open:
        with evidence:
            _show_evidence(ranking, texts, authors)
    if text_map.open:
        with text_map:
            show_map(rankings["map"])
    if methods.open:
        with methods:
            show_method(questioned, authors)


def _answer(rankings: Rankings) -> reports.Answer:
    (first, *others), headline = rankings["each"], rank_report.headline(rankings)
    lines, picture = [first["choice"], first["conclusion"]], partial(candidates.show_bars, first)
    if others:
        lines = [rank_report.EACH_BY_ITSELF]
        picture = partial(reports.show_table, rank_report.each_table(rankings["each"]))
    error_rate = "" if others else _error_rate(first)
    return reports.Answer(headline, lines, picture, error_rate, rank_report.next_step(first), ())


def _error_rate(ranking: Ranking) -> str:
    return ranking["among"]["track_record"] if ranking["among"] else ranking["chance"]


def _offer_case(
    ranking: Ranking,
    questioned: Document,
    authors: Sequence[Author],
    kinds: NamedKinds,
    particulars: Particulars,
) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("One candidate", [row["name"] for row in ranking["rows"]], width=350)
        (author,) = (one for one in authors if one.name == name)
        case = Case(questioned, author.documents, f"{questioned.name} and {name}")
        saved = SavedCase(case, candidates=authors, history=particulars.history).with_kinds(kinds)
        reports.case_button(lambda: saved, disabled=not author.documents)


def _show_evidence(ranking: Ranking, texts: Sequence[Document], authors: Sequence[Author]) -> None:
    language = session.language()

    def sides() -> list[Prose]:
        named = [("Questioned", texts), *((one.name, one.documents) for one in authors)]
        return [searchable(name, documents, language) for name, documents in named]

    candidates.show_habits(ranking)
    if ranking["markers"]:
        st.markdown("**Markers**")
        show_markers(ranking["markers"])
    key = *texts, *authors, language
    offer_concordance(lambda: session.visitor().remembered("searchable", key, sides, most=1))
