"""Take a class's files, and let the user correct who handed in what."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.intake.writers.table import Correction, WriterRow
from posnoise_core.jobs import screen
from posnoise_core.plurals import counted
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.inputs.writers_table import show_writers
from posnoise_core.ui.widgets.notices import problem
from posnoise_core.workspace import jobs
from posnoise_core.workspace.upload import NamedBytes, Upload

_HINT = (
    "What Moodle, Canvas, Blackboard, Brightspace, Turnitin, Autolab or Google exports; a folder "
    "or a file for each student; or a table with student and text."
)
_OF_THE_ASSIGNMENT = {
    screen.PROMPT: ("The prompt", "Its wording is left out of every text."),
    screen.RIVALS: (
        "A rival's samples",
        "About eight answers to your prompt by one chatbot or essay mill, in a folder or zip named "
        "after it. A submission that is clearly more like them than like its student is flagged.",
    ),
}


class ChosenClass(NamedTuple):
    matching: list[Submission]
    new: Upload | None
    """None for the example."""


def choose_class() -> ChosenClass | None:
    left, right = st.columns(2, border=True)
    with left:
        take = partial(_add, screen.NEW)
        new = uploads.upload_to_slot(screen.NEW, "The new submissions", take, _HINT)
    with right:
        take = partial(_add, screen.EARLIER)
        hint = "In the same forms. Each upload adds, and so does each assignment that you keep."
        earlier = uploads.upload_to_slot(screen.EARLIER, "The students' earlier work", take, hint)
    workspace = session.workspace()
    book, is_example = workspace.upload(screen.BOOK), not jobs.has_inputs(workspace, "screen")
    _choose_assignment()
    if not is_example and not (new and (earlier or book)):
        st.info(f"Now add {'the earlier work' if new else 'the new submissions'}.")
        return None

    def read() -> list[Submission]:
        with st.spinner("Reading the files…"):
            if is_example:
                files, before = map(Files.uploaded, example_collections.a_class())
                return roster.read_class(files, before)
            return screen.as_read(workspace)

    def correct(by_file: Mapping[str, Correction]) -> None:
        with session.changing() as workspace:
            screen.correct(workspace, as_read, by_file)

    try:
        as_read = session.visitor().remembered("class", (new, earlier, book), read, most=1)
    except InputError as error:
        problem("This class cannot be read", str(error))
        return None
    matching = screen.as_corrected(session.workspace(), as_read) if new else as_read
    sides = [{one.student for one in matching if one.is_new == side} for side in (True, False)]
    matched = sides[0] & sides[1] - {""}
    rows = sorted((_row(one, matched) for one in matching), key=lambda row: row.writer)
    label = f"Who handed in what: {counted(len(matched), 'student')} matched"
    show_writers("screen", label, rows, correct if new else None)
    return ChosenClass(matching, new)


def _choose_assignment() -> None:
    def add(slot: str, given: Sequence[NamedBytes]) -> None:
        with session.changing() as workspace:
            screen.add_to_assignment(workspace, slot, given)

    with st.expander("The prompt, and a chatbot's answers to it (optional)"):
        for column, (slot, (label, hint)) in zip(
            st.columns(2), _OF_THE_ASSIGNMENT.items(), strict=True
        ):
            with column:
                uploads.upload_to_slot(slot, label, partial(add, slot), hint)


def _add(slot: str, given: Sequence[NamedBytes]) -> None:
    with session.changing() as workspace:
        screen.add_files(workspace, slot, given)


def _row(one: Submission, matched: set[str]) -> WriterRow:
    """Return the file's row, marked for checking if it leads to no result."""
    row, lacks = one.row, "earlier work" if one.is_new else "new submission"
    if one.student and one.student not in matched and not row.note:
        row = row._replace(note=f"No {lacks} has this name.")
    is_unused = one.student not in matched or one.text.fault
    return row._replace(needs_a_look=bool(is_unused and not one.note))
