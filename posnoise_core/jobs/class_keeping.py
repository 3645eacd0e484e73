"""Keep a screened assignment in the class's book, decide on submissions, and delete a student."""

from collections.abc import Sequence

from posnoise_core.analysis.screen.result import Screening
from posnoise_core.errors import InputError
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.jobs.screen import BOOK, EARLIER, NEW, SLOTS, book_of
from posnoise_core.plurals import counted
from posnoise_core.workspace.class_book import ClassBook
from posnoise_core.workspace.record import Ran, Record
from posnoise_core.workspace.upload import Upload, new_id
from posnoise_core.workspace.workspace import Workspace


def keep_assignment(
    workspace: Workspace, title: str, matching: Sequence[Submission], screening: Screening
) -> None:
    """Enter the assignment into the book, and clear the way for the next."""
    book = book_of(workspace).with_assignment(title, matching, screening)
    workspace.uploads = {slot: one for slot, one in workspace.uploads.items() if slot not in SLOTS}
    workspace.choices["screen/id"] = new_id()  # the next one's report lists only its own runs
    _store(workspace, book, f"kept {book.assignments[-1]} in the class's book")


def decide(
    workspace: Workspace, student: str, assignment: str, decision: str, note: str | None
) -> None:
    book = book_of(workspace).deciding(student, assignment, decision, note)
    _store(workspace, book, f"decided on a submission of {student}")


def delete_student(workspace: Workspace, student: str) -> None:
    """Delete their texts, results and name for good. Undo then holds nothing either."""
    if any(workspace.upload(slot) for slot in (NEW, EARLIER)):
        raise InputError("Keep the open assignment first, or remove its files: they may be in it.")
    label = book_of(workspace).label_of(student)
    _store(workspace, book_of(workspace).without_student(student), "")
    workspace.results.pop("screen", None)
    workspace.uploads = {
        s: one for s, one in workspace.uploads.items() if s == BOOK or s not in SLOTS
    }
    runs = []
    for subject, analysis in workspace.record.runs:
        others = tuple(name for name in analysis.singled_out if name != label)
        runs.append(Ran(subject, analysis._replace(singled_out=others)))
    workspace.record = Record(tuple(runs))


def _store(workspace: Workspace, book: ClassBook, change: str) -> None:
    title = (
        f"{counted(len(book.students), 'student')}, {counted(len(book.assignments), 'assignment')}"
    )
    workspace.uploads[BOOK] = Upload(title, last_change=change, book=book)
