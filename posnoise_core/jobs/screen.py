"""A class in the workspace: its files, the user's corrections, and its screening."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from posnoise_core.analysis import records
from posnoise_core.analysis.screen import students
from posnoise_core.analysis.screen.result import Row, Screening
from posnoise_core.analysis.screen.screening import Assignment, screen
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.texts import sample, whole_text
from posnoise_core.intake.writers import roster
from posnoise_core.intake.writers.rivals import read_rivals
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.intake.writers.student_names import ClassFile
from posnoise_core.intake.writers.table import Correction, Corrections
from posnoise_core.jobs.contract import JobKind
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress
from posnoise_core.reporting import screen_report
from posnoise_core.workspace import corrections, slots
from posnoise_core.workspace.class_book import ClassBook
from posnoise_core.workspace.corrections import StoredCorrection
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.upload import NamedBytes
from posnoise_core.workspace.workspace import Workspace

NEW, EARLIER, MATCHING = "screen_new", "screen_earlier", "screen_matching"
PROMPT, RIVALS, BOOK = "screen_prompt", "screen_rivals", "screen_book"
SLOTS = NEW, EARLIER, MATCHING, PROMPT, RIVALS, BOOK
_OTHER_TEXT = "This match was made for another text of its name. Confirm or correct it."


def add_files(workspace: Workspace, slot: str, given: Sequence[NamedBytes]) -> None:
    """Add to one side. Raises InputError for what would keep the class from being read."""
    upload = slots.with_files(workspace, slot, given)
    roster.check_tables(Files.uploaded(given))
    if other := workspace.upload(EARLIER if slot == NEW else NEW):
        roster.check_apart(Files.uploaded(given), Files.uploaded(other.files))
    workspace.uploads[slot] = upload


def add_to_assignment(workspace: Workspace, slot: str, given: Sequence[NamedBytes]) -> None:
    """Add prompts or rivals. Raises InputError if they cannot be read."""
    workspace.uploads[slot] = slots.with_files(workspace, slot, given)
    assignment_of(workspace)


def assignment_of(workspace: Workspace) -> Assignment:
    prompts, rivals = (
        Files.uploaded(u.files if u else ()) for u in map(workspace.upload, (PROMPT, RIVALS))
    )
    return read_assignment(prompts, rivals, lambda notice: None)


def read_assignment(prompts: Files, rivals: Files, warn: Warn) -> Assignment:
    return Assignment(
        [whole_text(file) for file in prompts.telling(warn)],
        read_rivals(rivals, warn) if rivals.listed else (),
    )


def book_of(workspace: Workspace) -> ClassBook:
    upload = workspace.upload(BOOK)
    return upload.book if upload and upload.book else ClassBook()


def from_book(book: ClassBook) -> Callable[[list[Document]], Iterable[ClassFile]]:
    """Return what `roster.read_class` takes as `kept`."""
    return lambda new: book.without_assignment(book.repeated_by(new)).as_earlier_work()


def as_read(workspace: Workspace) -> list[Submission]:
    new, earlier = workspace.upload(NEW), workspace.upload(EARLIER)
    if not (new and (earlier or book_of(workspace).entries)):
        raise InputError("There is nothing to screen: add new submissions, and earlier work.")
    sides = Files.uploaded(new.files), Files.uploaded(earlier.files if earlier else ())
    return roster.read_class(*sides, kept=from_book(book_of(workspace)))


def as_corrected(workspace: Workspace, matching: Sequence[Submission]) -> list[Submission]:
    """Apply the stored corrections. One follows its text into an upload of another name."""
    stored, present = corrections.read(workspace, MATCHING), {one.text.name for one in matching}
    moved = {
        (PurePosixPath(file).name, one.text_id): one
        for file, one in stored.items()
        if file not in present
    }
    applied, doubtful = {}, set()
    for submission in matching:
        name, text_id = submission.text.name, _text_id(submission)
        if one := stored.get(name) or moved.get((PurePosixPath(name).name, text_id)):
            applied[name] = one.correction
            doubtful |= {name} if one.text_id not in ("", text_id) else set()
    return [
        one._replace(question=_OTHER_TEXT) if one.text.name in doubtful else one
        for one in roster.corrected(matching, Corrections(applied))
    ]


def correct(
    workspace: Workspace, matching: Sequence[Submission], by_file: Mapping[str, Correction]
) -> None:
    ids = {one.text.name: _text_id(one) for one in matching if one.text.name in by_file}
    stored = {file: StoredCorrection(by_file[file], text_id) for file, text_id in ids.items()}
    corrections.add(workspace, MATCHING, stored)


def matching_of(workspace: Workspace) -> list[Submission]:
    return as_corrected(workspace, as_read(workspace))


def case_of(
    row: Row,
    screening: Screening,
    matching: Sequence[Submission],
    language: Language,
    prompts: Sequence[Document] = (),
) -> SavedCase:
    """Return one student's case, with the nameless classmates as its population."""
    everyone = students.students_of(matching, language, prompts=prompts)
    (student,) = (one for one in everyone if one.label == row["student"])
    flagged = {one["student"] for one in screening["rows"] if one["flagged"]}
    classmates = students.classmates(student, everyone, flagged)
    return SavedCase(student.case, screen_report.origin(screening, row), classmates)


def _text_id(submission: Submission) -> str:
    text = submission.text.document.text if submission.text.document else ""
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:16]


def _sample(workspace: Workspace) -> Iterable[Document]:
    upload = workspace.upload(NEW)
    return sample(Files.uploaded(upload.files)) if upload else ()


def _run(workspace: Workspace, tagger: Tagger, progress: Progress) -> Screening:
    matching = roster.confirmed(matching_of(workspace))
    return screen(matching, tagger, progress=progress, assignment=assignment_of(workspace))


KIND = JobKind(
    "screen",
    _sample,
    _run,
    lambda screening: [screen_report.analysis(screening)],
    screen_report.report,
    records.of_screening,
)
