"""Put a case together: its texts and the analyst's notes."""

from functools import partial

import streamlit as st

from posnoise_core.documents.document import Document
from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.ui import analyses, library, session
from posnoise_core.ui.inputs import intake
from posnoise_core.ui.widgets.binding import showing
from posnoise_core.workspace import cases
from posnoise_core.workspace.cases import Edit


def choose_texts() -> None:
    workspace, case_id, least = session.workspace(), session.tab().case_id, BuiltIn.least_words
    questioned, known = cases.text_ids(workspace, case_id)
    left, right = st.container(key="case_texts").columns(2, border=True)
    with left:
        st.selectbox(
            f"Questioned text: the one in doubt, at least {least.questioned} words",
            workspace.all_texts,
            index=None,
            format_func=library.names(),
            placeholder="Choose a text, or add one below",
            **showing(_name("questioned"), questioned, partial(_edit, cases.question, case_id)),
        )
        intake.add_texts("questioned", "the questioned text", _question, pool=True)
    with right:
        st.multiselect(
            f"Known texts: by the candidate, at least {least.known} words in all",
            workspace.all_texts,
            format_func=library.names(),
            placeholder="Choose texts, or add some below",
            wrap=True,
            **showing(_name("known"), known, partial(_edit, cases.change_known, case_id)),
        )
        intake.add_texts("known", "a known text", _attribute)
    if workspace.upload(analyses.OWN_LIST):
        st.caption("Verdicts use the built-in word list, not yours: the calibration depends on it.")


def chosen_texts() -> list[tuple[str, Document]]:
    """Return the case's texts with their ids, the questioned text first."""
    workspace = session.workspace()
    questioned, known = cases.text_ids(workspace, session.tab().case_id)
    return [(at, workspace.all_texts[at]) for at in (questioned, *known) if at]


def write_notes() -> None:
    case = session.workspace().case(session.tab().case_id)
    title = showing(f"title_{case.id}", case.title, partial(_edit, cases.write_title, case.id))
    st.text_input("The case's title or number", **title)
    name = showing(
        f"examiner_{case.id}", case.examiner, partial(_edit, cases.write_examiner, case.id)
    )
    st.text_input("Examiner", **name)
    notes = showing(f"notes_{case.id}", case.notes, partial(_edit, cases.write_notes, case.id))
    st.text_area("Notes for the report, such as where each text came from", height=200, **notes)


def _name(side: str) -> str:
    return f"{side}_{session.tab().case_id}"


def _edit(operation: Edit, case_id: str, before: object, after: object) -> None:
    with session.changing() as workspace:
        operation(workspace, case_id, before, after)


def _question(text_ids: list[str]) -> None:
    tab = session.tab()
    with session.changing() as workspace:
        tab.case_id = cases.for_own_texts(workspace, tab.case_id)
        workspace.change_case(tab.case_id, questioned=text_ids[0])


def _attribute(text_ids: list[str]) -> None:
    tab = session.tab()
    with session.changing() as workspace:
        tab.case_id = cases.for_own_texts(workspace, tab.case_id)
        cases.change_known(workspace, tab.case_id, [], text_ids)
