"""Take a class's files, and let the user correct who handed in what."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from posnoise_core.errors import InputError
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.intake.writers.table import Correction, WriterRow
from posnoise_core.jobs import screen
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.inputs.writers_table import show_writers
from posnoise_core.ui.widgets.notices import problem
from posnoise_core.workspace.upload import NamedBytes, Upload

_HINT = (
    "What Moodle, Canvas, Blackboard, Brightspace, Turnitin, Autolab or Google exports; a folder "
    "or a file for each student; or a table with student and text."
)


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
        take, hint = (
            partial(_add, screen.EARLIER),
            "In the same forms. On both sides, each upload adds.",
        )
        earlier = uploads.upload_to_slot(screen.EARLIER, "The students' earlier work", take, hint)
    if bool(new) != bool(earlier):
        st.info(f"Now add {'the earlier work' if new else 'the new submissions'}.")
        return None

    def read() -> list[Submission]:
        with st.spinner("Reading the files…"):
            if new and earlier:
                return screen.as_read(new, earlier)
            return screen.as_read(*(Upload("", side) for side in example_collections.a_class()))

    def correct(by_file: Mapping[str, Correction]) -> None:
        with session.changing() as workspace:
            screen.correct(workspace, as_read, by_file)

    try:
        as_read = session.visitor().remembered("class", (new, earlier), read, most=1)
    except InputError as error:
        problem("This class cannot be read", str(error))
        return None
    matching = screen.as_corrected(session.workspace(), as_read) if new else as_read
    sides = [{one.student for one in matching if one.is_new == side} for side in (True, False)]
    matched = sides[0] & sides[1] - {""}
    rows = sorted((_row(one, matched) for one in matching), key=lambda row: row.writer)
    label = f"Who handed in what: {len(matched):,} students matched"
    show_writers("screen", label, rows, correct if new else None)
    return ChosenClass(matching, new)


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
