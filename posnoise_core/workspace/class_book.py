"""A class over the years: its assignments, their results, and the examiner's decisions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from posnoise_core.analysis.screen.result import Row, Screening
from posnoise_core.documents.document import Document
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.listing import File
from posnoise_core.intake.reading import Text
from posnoise_core.intake.writers.exports import NOBODY
from posnoise_core.intake.writers.name_schemes import exact_key
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.intake.writers.student_names import ClassFile

EARLIER_WORK = "Earlier work"


class Decision(StrEnum):
    """The values are shown to users and stored."""

    NONE = ""
    OWN = "own"
    NOT_OWN = "not own"
    OPEN = "open"


class Outcome(StrEnum):
    NOT_SCREENED = "Not screened"
    NOT_FLAGGED = "Not flagged"
    FLAGGED = "Flagged"
    SHARED = "Shared with classmates"
    NOT_ASSESSED = "Cannot assess"


class Handed(NamedTuple):
    """What one student handed in for one assignment. It names no classmate."""

    assignment: str
    student: str
    writer: Writer
    documents: tuple[Document, ...]
    outcome: Outcome = Outcome.NOT_SCREENED
    log10_lr: float | None = None
    decision: Decision = Decision.NONE
    note: str = ""

    @property
    def is_baseline(self) -> bool:
        return self.decision in (Decision.NONE, Decision.OWN)

    @property
    def summary(self) -> str:
        return self.outcome + (f"; decided: {self.decision}" if self.decision else "")


@dataclass(frozen=True)
class ClassBook:
    entries: tuple[Handed, ...] = ()
    """The oldest first."""

    @property
    def assignments(self) -> list[str]:
        return list(dict.fromkeys(one.assignment for one in self.entries))

    @property
    def students(self) -> list[str]:
        return sorted({one.student for one in self.entries}, key=str.casefold)

    def as_earlier_work(self) -> Iterator[ClassFile]:
        """Yield every text, to be matched with new ones. One that is held back is nobody's."""
        for one in self.entries:
            held = f"It is kept out of {one.student}'s baseline: the decision is “{one.decision}”."
            for name, document in _named(one):
                text, file = Text(name, replace(document, name=name)), File(name, (name,))
                yield (
                    ClassFile(file, text, one.writer)
                    if one.is_baseline
                    else ClassFile(file, text, NOBODY, note=held)
                )

    def repeated_by(self, new: Sequence[Document]) -> str | None:
        """Return the assignment that these texts mostly are, so that it is not its own baseline."""
        texts = {document.text for document in new}
        hits = Counter(
            e.assignment for e in self.entries if any(d.text in texts for d in e.documents)
        )
        sizes = Counter(one.assignment for one in self.entries)
        return next((a for a, n in hits.items() if a != EARLIER_WORK and 2 * n > sizes[a]), None)

    def without_assignment(self, title: str | None) -> "ClassBook":
        return ClassBook(tuple(one for one in self.entries if one.assignment != title))

    def with_assignment(
        self, title: str, matching: Sequence[Submission], screening: Screening
    ) -> "ClassBook":
        """Return the book with a screened assignment, and any earlier work that came with it."""
        read = [one for one in matching if one.student and one.text.document]
        repeated = self.repeated_by([o.text.document for o in read if o.is_new and o.text.document])
        kept = self.without_assignment(repeated)._relabelled(matching)
        titles = (title + (f" ({number})" if number > 1 else "") for number in count(1))
        title = repeated or next(t for t in titles if t not in (*kept.assignments, EARLIER_WORK))
        known = {name for one in self.entries for name, _ in _named(one)}
        added = [one for one in read if not one.is_new and one.text.name not in known]
        earlier = _handed(EARLIER_WORK, added)
        rows = {row["student"]: row for row in screening["rows"]}
        before = {_texts(one): one for one in self.entries if one.assignment == repeated}
        copying = {student for group in screening["copies"] for student in group}
        new = []
        for one in _handed(title, [one for one in read if one.is_new]):
            one = _with_result(one, rows[one.student], is_shared=one.student in copying)
            if (old := before.get(_texts(one))) and (
                old.note or old.decision not in (Decision.NONE, Decision.OPEN)
            ):
                one = one._replace(decision=old.decision, note=old.note)
            new.append(one)
        return ClassBook((*earlier, *kept.entries, *new))

    def deciding(
        self, student: str, assignment: str, decision: str, note: str | None
    ) -> "ClassBook":
        """Return the book with this decision or note. With no assignment, it is on their last."""
        if (folded := " ".join(decision.lower().replace("-", " ").split())) not in list(Decision):
            raise InputError(
                f'The decision on {student} is "{decision}". Give own, not own or open.'
            )
        own = [
            e
            for e in self._of(student)
            if not assignment or exact_key(e.assignment) == exact_key(assignment)
        ]
        if not own:
            raise InputError(f"{student} has handed in nothing for {assignment}.")
        changed = [one for one in own if one.assignment == own[-1].assignment]
        return ClassBook(
            tuple(
                one._replace(
                    decision=Decision(folded) or one.decision,
                    note=one.note if note is None else note,
                )
                if one in changed
                else one
                for one in self.entries
            )
        )

    def without_student(self, student: str) -> "ClassBook":
        own = self._of(student)
        return ClassBook(tuple(one for one in self.entries if one not in own))

    def label_of(self, student: str) -> str:
        return self._of(student)[0].student

    def _of(self, student: str) -> list[Handed]:
        if not (own := [e for e in self.entries if exact_key(e.student) == exact_key(student)]):
            raise InputError(f"The class has no student {student}.")
        return own

    def _relabelled(self, matching: Sequence[Submission]) -> "ClassBook":
        """Give each student their present name, which may be new or tell namesakes apart."""
        now = {one.text.name: one.student for one in matching if one.student and not one.is_new}
        labels = {
            e.student: now[name] for e in self.entries for name, _ in _named(e) if name in now
        }
        return ClassBook(
            tuple(e._replace(student=labels.get(e.student, e.student)) for e in self.entries)
        )


def _named(one: Handed) -> Iterator[tuple[str, Document]]:
    """Yield each text under a name that no other has: every term can have an `essay.docx`."""
    return ((f"{one.assignment}: {d.name} ({d.id[:6]})", d) for d in one.documents)


def _texts(one: Handed) -> tuple[str, ...]:
    return one.student, *sorted(document.text for document in one.documents)


def _handed(assignment: str, submissions: Sequence[Submission]) -> list[Handed]:
    by_student: dict[str, Handed] = {}
    for one in submissions:
        assert one.text.document
        # A label that is more than the name tells namesakes apart, and must go on doing so.
        writer = Writer(
            one.name, Grounds.CLASS_BOOK, "" if one.student == one.name else one.student
        )
        writer = one.writer._replace(export=()) if one.writer.is_lasting else writer
        entry = by_student.get(one.student, Handed(assignment, one.student, writer, ()))
        by_student[one.student] = entry._replace(documents=(*entry.documents, one.text.document))
    return list(by_student.values())


def _with_result(one: Handed, row: Row, *, is_shared: bool) -> Handed:
    """Return the entry with its result. What may not be the student's own starts as open."""
    outcome = Outcome.NOT_ASSESSED if row["reason"] else Outcome.NOT_FLAGGED
    outcome = Outcome.FLAGGED if row["flagged"] else Outcome.SHARED if is_shared else outcome
    decision = Decision.OPEN if row["flagged"] or is_shared else Decision.NONE
    return one._replace(outcome=outcome, log10_lr=row["log10_lr"], decision=decision)
