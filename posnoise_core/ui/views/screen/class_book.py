"""Keep an assignment, see each student's results over time, decide, and delete a student."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from posnoise_core.analysis.screen.result import Screening
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.jobs import class_keeping
from posnoise_core.jobs.screen import book_of
from posnoise_core.reporting import class_book_table
from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action, action_on_value
from posnoise_core.ui.widgets.binding import bound, showing
from posnoise_core.ui.widgets.notices import reporting, show_reports
from posnoise_core.ui.widgets.reports import show_table
from posnoise_core.workspace.class_book import Decision, Handed

_SLOT = "class book"


def offer_keeping(title: str, matching: Sequence[Submission], screening: Screening) -> None:
    def keep(typed: str) -> None:
        with session.changing() as workspace:
            class_keeping.keep_assignment(workspace, typed.strip() or title, matching, screening)

    st.subheader("Keep this assignment", anchor=False)
    st.caption(
        "Its results go into the class's book, and its texts become earlier work. A flagged or "
        "shared submission stays out of that until you decide that it is the student's own. "
        "Download the reports first: the page then waits for the next assignment."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = "assignment_title"
        st.text_input("The assignment's title", key=key, placeholder=title, width=350)
        st.button("Keep it in the class's book", on_click=action_on_value(key, keep))


def show_book() -> None:
    if not (book := book_of(session.workspace())).entries:
        return
    st.subheader("The class's book", anchor=False)
    show_table(class_book_table.table(book))
    # What waits for a decision comes first, and then the latest.
    entries = sorted(book.entries, key=lambda one: one.decision == Decision.OPEN)[::-1]
    by_label = {f"{one.student}: {one.assignment}": one for one in entries}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        binding = bound("book_entry", next(iter(by_label)), among=by_label)
        label = st.selectbox("One submission", by_label, width=350, **binding)
        _offer_deciding(label, by_label[label])
    st.caption(
        "Only what is decided as own, or was neither flagged nor shared, counts as earlier work. "
        "**Save the class**, at the top, keeps the book as a file."
    )
    show_reports(_SLOT, "Nothing was changed")


def _offer_deciding(label: str, entry: Handed) -> None:
    def decide(decision: str, note: str | None) -> None:
        session.choose(book_entry=label)  # or the next open one would take its place
        with reporting(_SLOT), session.changing() as workspace:
            class_keeping.decide(workspace, entry.student, entry.assignment, decision, note)

    def delete() -> None:
        with reporting(_SLOT):
            visitor = session.visitor()
            visitor.keeper.on_record(partial(class_keeping.delete_student, student=entry.student))
            visitor.jobs.pop("screen", None)
            visitor.forget_analyses()
            session.choose(student="", book_entry="")

    binding = showing(f"decision_{label}", entry.decision or None, lambda _, now: decide(now, None))
    st.radio(
        "Decision",
        list(Decision)[1:],
        index=None,
        format_func=str.capitalize,
        horizontal=True,
        **binding,
    )
    binding = showing(f"note_{label}", entry.note, lambda _, now: decide("", now))
    st.text_input("Note on the decision", width=350, **binding)
    with st.popover("Delete this student"):
        st.text(f"Delete all texts and results of {entry.student}? It cannot be undone.")
        st.button("Yes, delete the student", on_click=action(delete), type="primary")
