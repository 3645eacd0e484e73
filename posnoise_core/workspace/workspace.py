"""Texts, cases, uploads and results. Pages read a workspace and call its operations.

Every operation changes one thing, named by its id, so two tabs can work on one workspace.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from posnoise_core.corpora.examples import example_texts
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.record import Record, Step, changes
from posnoise_core.workspace.stored_result import StoredResult
from posnoise_core.workspace.upload import Upload, new_id

_RESULTS_PER_SLOT, _LONGEST_NAME = 3, 300
JOBS = ("screen", "rank", "group", "scan")
"""The names of a job's slots and choices begin with its own."""


def job_of(name: str) -> str | None:
    """Return the job that a slot or a choice belongs to."""
    return next((job for job in JOBS if name.startswith((f"{job}_", f"{job}/"))), None)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def run_fingerprint(
    upload_ids: Sequence[str], texts: Sequence[Document], language: str, choices: Mapping[str, Any]
) -> str:
    contents = [(text.name, what_is_compared(text)) for text in texts]
    return fingerprint(list(upload_ids), contents, language, sorted(choices.items()))


@dataclass(frozen=True)
class OpenCase:
    """A case being worked on. Its population, model and candidates are uploads: see `slot`."""

    id: str
    questioned: str | None = None
    known: tuple[str, ...] = ()
    """Ids of texts. A removed text stays listed, so that undoing brings it back here."""
    title: str = ""
    notes: str = ""
    stored_result: StoredResult | None = None
    stored_fingerprint: str = ""
    """The fingerprint of the inputs that the stored result belongs to."""
    examiner: str = ""
    questioned_kind: str | None = None
    known_kind: str | None = None
    """The user's word on each side's kind of text."""

    def slot(self, part: str) -> str:
        return f"{self.id}/{part}"


class RunResult(NamedTuple):
    """What a long run gave."""

    fingerprint: str
    """The `run_fingerprint` of what the user gave it."""
    upload_ids: list[str]
    """And the ids of any texts that it read."""
    choices: dict[str, Any]
    items: list[Any]
    """The results as plain JSON data."""
    file: bytes | None = None
    version: str = ""
    numbers_sha256: str = ""
    """The fingerprint of the shipped numbers. With `version`, it says what computed the result."""


@dataclass
class Workspace:
    texts: dict[str, Document] = field(default_factory=dict)
    cases: dict[str, OpenCase] = field(default_factory=dict)
    """The one that was changed last comes last."""
    uploads: dict[str, Upload] = field(default_factory=dict)
    """The uploads by slot."""
    results: dict[str, tuple[RunResult, ...]] = field(default_factory=dict)
    """The results by slot, the newest last."""
    choices: dict[str, Any] = field(default_factory=dict)
    """The settings as they were last set in any tab."""
    removed: list[str] = field(default_factory=list)
    """Ids of texts, cases and uploads that can still be brought back, the latest last."""
    record: Record = field(default_factory=Record)

    def copy(self) -> "Workspace":
        return Workspace(**{name: copy(part) for name, part in vars(self).items()})

    def note_changes(self, before: "Workspace", step_id: str) -> None:
        """Enter into the record how this workspace differs from the one that it was."""
        found = changes(before._undoable_parts(), self._undoable_parts())
        self.record = self.record.with_step(Step(step_id, tuple(found)))

    def note_analyses(self, subject: str, analyses: Iterable[Analysis]) -> None:
        self.record = self.record.with_analyses(subject, analyses)

    def undo(self) -> None:
        if steps := self.record.steps:
            self._apply(steps[-1].reversed)
            self.record = self.record.after_undo()

    def redo(self) -> None:
        if self.record.undone:
            self._apply(self.record.undone[-1])
            self.record = self.record.after_redo()

    def joined_by(self, later: "Workspace") -> "Workspace":
        """Return both workspaces merged. Where both use a slot, the later one wins."""
        joined = self.copy()
        for text_id, document in later.texts.items():
            joined.texts[text_id] = replace(document, name=joined._free_name(document.name))
        joined.uploads |= later.uploads
        for slot, results in later.results.items():
            for result in results:
                joined.add_result(slot, result)
        joined.cases |= later.cases
        joined.choices |= later.choices
        joined.removed += later.removed
        for subject, analysis in later.record.runs:
            joined.note_analyses(subject, [analysis])
        return joined

    @property
    def own_texts(self) -> dict[str, Document]:
        return {at: document for at, document in self.texts.items() if at not in self.removed}

    @property
    def all_texts(self) -> dict[str, Document]:
        """The user's texts and the examples, by id. An example's id is its name."""
        return self.own_texts | example_texts()

    def add_text(self, document: Document) -> str:
        """Add the text, unless it is here already, and return its id."""
        if not (text_id := self.id_of(document)):
            text_id = new_id()
            self.texts[text_id] = replace(document, name=self._free_name(document.name))
        return text_id

    def id_of(self, document: Document) -> str | None:
        for text_id, other in self.all_texts.items():
            has_name = other.name == document.name or other.name.endswith(f") {document.name}")
            is_same = _identity(other) == _identity(document) and other.changes == document.changes
            if has_name and is_same:
                return text_id
        return None

    def revise_text(self, text_id: str, seen: Document, revised: Document) -> str:
        """Store the revision and return its id.

        It becomes a new text if `seen` is an example, or has been changed in another tab since.
        """
        current = self.own_texts.get(text_id)
        if current and _identity(current) == _identity(seen):
            self.texts[text_id] = replace(revised, name=current.name)
            return text_id
        return self.add_text(replace(revised, name=f"Edited {seen.name}"))

    def rename_text(self, text_id: str, name: str) -> None:
        name, document = " ".join(name.split()), self.texts.get(text_id)
        if not document or name == document.name:
            return
        if not 0 < len(name) <= _LONGEST_NAME:
            raise InputError(f"A name needs 1 to {_LONGEST_NAME} characters.")
        if self._free_name(name) != name:
            raise InputError(f"Another text is called {name}. Choose a different name.")
        changes = (*document.changes, f"renamed from {document.name}")
        self.texts[text_id] = replace(document, name=name, changes=changes)

    @property
    def open_cases(self) -> dict[str, OpenCase]:
        return {at: case for at, case in self.cases.items() if at not in self.removed}

    def case(self, case_id: str) -> OpenCase:
        """Return the case, which is empty until its first change."""
        return self.cases.get(case_id) or OpenCase(case_id)

    def change_case(self, case_id: str, **changes: Any) -> None:
        """Change the case, and reopen it if another tab has closed it meanwhile."""
        case = replace(self.case(case_id), **changes)
        self.cases.pop(case_id, None)
        self.cases[case_id] = case
        self.restore(case_id)

    def upload(self, slot: str) -> Upload | None:
        upload = self.uploads.get(slot)
        return upload if upload and upload.id not in self.removed else None

    def cases_with(self, text_id: str) -> int:
        return sum(text_id in (case.questioned, *case.known) for case in self.open_cases.values())

    def uploads_of(self, case_id: str) -> Mapping[str, Upload]:
        slots = (slot for slot in self.uploads if slot.startswith(f"{case_id}/"))
        return {slot: upload for slot in slots if (upload := self.upload(slot))}

    def add_result(self, slot: str, result: RunResult) -> None:
        others = [
            one for one in self.results.get(slot, ()) if one.fingerprint != result.fingerprint
        ]
        self.results[slot] = (*others, result)[-_RESULTS_PER_SLOT:]

    def remove(self, item_id: str) -> None:
        if item_id not in self.removed:
            self.removed.append(item_id)

    def restore(self, item_id: str) -> None:
        if item_id not in self.removed:
            return
        if document := self.texts.get(item_id):  # another text may have taken its name
            self.texts[item_id] = replace(document, name=self._free_name(document.name))
        self.removed.remove(item_id)

    def delete_removed(self) -> None:
        """Delete the removed items for good, with their results and all that Undo holds."""
        self.texts, self.cases = self.own_texts, self.open_cases
        self.uploads = {
            slot: upload
            for slot, upload in self.uploads.items()
            if upload.id not in self.removed and slot.partition("/")[0] not in self.removed
        }
        present = {upload.id for upload in self.uploads.values()} | self.all_texts.keys()
        self.choices = {
            name: value
            for name, value in self.choices.items()
            if name.partition("/")[0] not in self.removed
        }
        self.results = {
            slot: tuple(result for result in results if present.issuperset(result.upload_ids))
            for slot, results in self.results.items()
        }
        runs = (run for run in self.record.runs if run.subject not in self.removed)
        self.record, self.removed = Record(tuple(runs)), []

    def _undoable_parts(self) -> dict[str, Mapping[str, Any]]:
        """Return what the user gave. The other choices are settings, which each tab has."""
        return {
            "texts": self.texts,
            "cases": self.cases,
            "uploads": self.uploads,
            "choices": {name: value for name, value in self.choices.items() if job_of(name)},
            "removed": dict.fromkeys(self.removed, True),
        }

    def _apply(self, step: Step) -> None:
        removed = dict.fromkeys(self.removed, True)
        for part, key, _, value in step.changes:
            items = removed if part == "removed" else getattr(self, part)
            if value is None:
                items.pop(key, None)
            else:
                items[key] = value
        self.removed = list(removed)

    def _free_name(self, wanted: str) -> str:
        taken = {document.name for document in self.all_texts.values()}
        numbered: Iterable[str] = (f"({number}) {wanted}" for number in count(2))
        return wanted if wanted not in taken else next(n for n in numbered if n not in taken)


def _identity(document: Document) -> tuple[object, ...]:
    """Return all that can make two texts give different results or different hashes."""
    return *what_is_compared(document), document.as_received


def what_is_compared(document: Document) -> tuple[object, ...]:
    """Return what decides a result. Only the user's decisions show a passage put back."""
    decisions = [span for span in document.apparatus if span.overruled]
    return document.text, document.left_out, decisions, document.as_is
