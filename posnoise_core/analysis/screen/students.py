"""From a class's matched files to one ordinary case for each student."""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from posnoise_core.analysis.preparation import search_text
from posnoise_core.analysis.screen import sharing
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import pool
from posnoise_core.intake.listing import natural_order
from posnoise_core.intake.writers.student_matching import Submission
from posnoise_core.languages import Language
from posnoise_core.progress import Progress, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

MOST_STUDENTS, _POPULATION_WORDS = 10_000, 400
_PLACE = re.compile(r"(?:New|Earlier) text \d+")


class Remark(NamedTuple):
    for_examiner: str
    for_student: str
    """It is made from nothing that could name a classmate. It may be empty."""


class Student(NamedTuple):
    label: str
    name: str
    files: list[str]
    """The new ones, the longest first."""
    new: list[Document]
    earlier: list[Document]
    """Both are named by their place, as in "Earlier text 1", since a path can name a classmate."""
    paths: dict[str, str]
    """By such a name, the file's own."""
    faults: list[Remark]
    """On the files that could not be read or matched, or that the examiner matched."""
    reason: Remark | None
    """Why there is no case."""

    def remark(self, text: str) -> Remark:
        """Return a remark on the student's texts, which names their files to the examiner."""
        return Remark(self.with_paths(text), text)

    def with_paths(self, text: str) -> str:
        return _PLACE.sub(lambda name: self.paths.get(name[0], name[0]), text)

    @property
    def case(self) -> Case:
        """A submission of several files is one text."""
        return Case(pool(self.new), tuple(self.earlier), self.name)


def students_of(
    matching: Sequence[Submission],
    language: Language,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
    prompts: Sequence[Document] = (),
) -> list[Student]:
    """Return the students in the order of their names, with apparatus and prompts marked."""
    own: dict[str, list[Submission]] = defaultdict(list)
    for one in sorted(matching, key=lambda one: natural_order(one.student.casefold())):
        if one.student:
            own[one.student].append(one)
    if len(own) > MOST_STUDENTS:
        raise InputError(
            f"These are {len(own):,} students, where {MOST_STUDENTS:,} is the limit. Screen one "
            "course at a time."
        )
    texts = [one.text for files in own.values() for one in files]
    searched = iter(
        in_batches(workers, partial(search_text, language), texts, progress, "Finding the prose")
    )
    own = {
        label: [one._replace(text=next(searched)) for one in files] for label, files in own.items()
    }
    read = {
        label: [one.text.document for one in files if one.text.document]
        for label, files in own.items()
    }
    marked = sharing.without_prompts(read, prompts)
    questions = {one.name: one.question for one in matching if one.question}
    return [_student(files, marked[label], questions) for label, files in own.items()]


def classmates(
    student: Student, everyone: Sequence[Student], flagged: Set[str]
) -> Population | None:
    """Return the population for one student's case, without names or flagged submissions."""
    own = (
        s.earlier + s.new * (s.label not in flagged)
        for s in everyone
        if s is not student and not s.reason
    )
    authors = [
        Author(
            Writer(f"Classmate {at}"),
            tuple(
                Document("A classmate's text", d.prose, is_searched=True)
                for d in texts
                if d.prose.strip()
            ),
        )
        for at, texts in enumerate(own, start=1)
    ]
    usable = [
        a for a in authors if sum(len(d.text.split()) for d in a.documents) >= _POPULATION_WORDS
    ]
    return Population("The classmates", usable) if usable else None


def _student(
    files: Sequence[Submission], documents: Sequence[Document], questions: dict[str, str]
) -> Student:
    read = list(zip((one for one in files if one.text.document), documents, strict=True))
    new, earlier = ([d for one, d in read if one.is_new == side] for side in (True, False))
    new.sort(key=lambda document: -len(document.prose))
    places = {
        document.name: f"{side} text {number}"
        for side, own in (("New", new), ("Earlier", earlier))
        for number, document in enumerate(own, start=1)
    }
    unread = [one for one in files if not one.text.document]
    question = questions.get(files[0].name, "")
    faults = [
        Remark(f"Not read: {one.text.fault}", f"One {one.row.side} file could not be read.")
        for one in unread
    ]
    faults += [
        Remark(f"{one.text.name}: {one.note}", f"The examiner matched {place} to this student.")
        for one, document in read
        if one.grounds == Grounds.USER and one.note and (place := places[document.name].lower())
    ]
    faults += [
        Remark(f"{document.name}: {part}", "") for _, document in read for part in document.unread
    ]
    if question:
        unused = "Some earlier work is not used."
        faults.append(Remark(f"{unused} {question}", f"{unused} It is not plain whose it is."))
    reason = None
    if not (new and earlier):
        lacking = "earlier work" if new else "new submission"
        causes = " ".join(one.text.fault for one in unread if one.is_new != bool(new))
        plain = f"No {lacking} {'could be read' if causes else 'was matched to this name'}."
        reason = Remark(causes or (question if new else "") or plain, plain)
    return Student(
        files[0].student,
        files[0].name,
        [*(d.name for d in new), *(one.text.name for one in unread if one.is_new)],
        [_anonymous(document, places[document.name]) for document in new],
        [_anonymous(document, places[document.name]) for document in earlier],
        {place: path for path, place in places.items()},
        faults,
        reason,
    )


def _anonymous(document: Document, name: str) -> Document:
    """Return the text and its file alone. Logs, senders and metadata can all name people."""
    unread = ("A part of the file could not be read.",) if document.unread else ()
    return replace(document, name=name, changes=(), writers=(), metadata=(), unread=unread)
