"""Take a class's files, and let the user correct who handed in what."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from posnoise_core.analysis.screen.screening import matching_row
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.roster import Submission
from posnoise_core.teaching import example_collections
from posnoise_core.ui import session
from posnoise_core.ui.inputs import uploads
from posnoise_core.ui.widgets.actions import action
from posnoise_core.ui.widgets.notices import problem
from posnoise_core.workspace.workspace import Upload

_NEW, _EARLIER, _NOBODY = "screen_new", "screen_earlier", "(nobody)"
_HINT = (
    "The zip that Moodle, Canvas or Blackboard exports; a folder or a file for each student; or a "
    "table with student and text."
)


class ChosenClass(NamedTuple):
    matching: list[Submission]
    slots: tuple[str, ...]
    """The slots of the uploads that it comes from. The last holds the corrections."""
    new: Upload | None
    """None for the example."""


def choose_class() -> ChosenClass | None:
    left, right = st.columns(2, border=True)
    with left:
        new = uploads.upload_files(_NEW, "The new submissions", _HINT)
    with right:
        hint = "In the same forms. Each upload adds to the ones before."
        earlier = uploads.upload_files(_EARLIER, "The students' earlier work", hint, adds=True)
    if bool(new) != bool(earlier):
        st.info(f"Now add {'the earlier work' if new else 'the new submissions'}.")
        return None
    sides = (new.files, earlier.files) if new and earlier else example_collections.a_class()

    def read() -> list[Submission]:
        with st.spinner("Reading the files…"):
            return roster.read_class(Files.uploaded(sides[0]), Files.uploaded(sides[1]))

    try:
        as_read = session.visitor().remembered("class", (new, earlier), read, most=1)
    except InputError as error:
        problem("This class cannot be read", str(error))
        return None
    slot = f"{new.id if new else 'example'}/matching"
    names = {one.text.name for one in as_read}
    corrections = {file: student for file, student in _corrections(slot).items() if file in names}
    matching = roster.corrected(as_read, corrections)
    _show_matching(matching, slot, is_example=not new)
    return ChosenClass(matching, (_NEW, _EARLIER, slot), new)


def _corrections(slot: str) -> dict[str, str]:
    upload = session.workspace().upload(slot)
    return dict(json.loads(upload.files[0][1])) if upload else {}


def _show_matching(matching: Sequence[Submission], slot: str, *, is_example: bool) -> None:
    new, earlier = (
        {one.student for one in matching if one.is_new == side} - {""} for side in (True, False)
    )
    matched, doubts, others = new & earlier, list[Submission](), list[Submission]()
    for one in matching:
        (others if one.student in matched and not one.text.fault else doubts).append(one)
    others.sort(key=lambda one: one.student)
    label = f"Who handed in what: {len(matched):,} students matched"
    label += f", {len(doubts):,} to check" if doubts else ""
    with st.expander(label, expanded=bool(doubts)):
        rows = [matching_row(one) for one in (*doubts, *others)]
        for row in rows[: len(doubts)]:
            lacks = "earlier work" if row["Is"] == "new" else "new submission"
            row["Note"] = row["Note"] or (f"No {lacks} has this name." if row["Student"] else "")
        st.dataframe(rows, hide_index=True, row_height=30, height=min(300, 38 + 30 * len(rows)))
        if not is_example:
            _correct([row["File"] for row in rows], sorted(new | earlier), slot)


def _correct(files: Sequence[str], students: Sequence[str], slot: str) -> None:
    emptied = session.tab().times_emptied

    def correct(chosen: Sequence[str], student: str) -> None:
        corrections = _corrections(slot) | dict.fromkeys(chosen, student.replace(_NOBODY, ""))
        with session.changing() as workspace:
            workspace.uploads[slot] = Upload("Matching", (("", json.dumps(corrections).encode()),))
        emptied[slot] += 1

    which, whose, button = st.columns([4, 2, 1], vertical_alignment="bottom")
    chosen = which.multiselect("Files to correct", files, key=f"files_{emptied[slot]}")
    student = whose.selectbox(
        "They belong to",
        [*students, _NOBODY],
        None,
        accept_new_options=True,
        key=f"whose_{emptied[slot]}",
    )
    button.button(
        "Correct", on_click=action(correct, chosen, student), disabled=not (chosen and student)
    )
