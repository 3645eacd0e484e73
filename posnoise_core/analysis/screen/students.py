"""From a class's matched files to one ordinary case for each student."""

from collections import defaultdict
from collections.abc import Sequence, Set
from functools import partial
from typing import NamedTuple

from posnoise_core.analysis.preparation import search_text
from posnoise_core.analysis.screen import sharing
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import pool
from posnoise_core.intake.listing import natural_order
from posnoise_core.intake.writers.roster import Submission
from posnoise_core.languages import Language
from posnoise_core.progress import Progress, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

MOST_STUDENTS, _POPULATION_WORDS = 2000, 400


class Student(NamedTuple):
    label: str
    name: str
    files: list[str]
    """The new ones, the longest first."""
    new: list[Document]
    earlier: list[Document]
    faults: list[str]
    """Of the files that could not be read or matched."""
    reason: str | None
    """Why there is no case."""

    @property
    def case(self) -> Case:
        """A submission of several files is one text."""
        return Case(pool(self.new), tuple(self.earlier), self.label)


def students_of(
    matching: Sequence[Submission],
    language: Language,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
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
    marked = sharing.without_prompts(read)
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
    unread = [one for one in files if not one.text.document]
    new_faults, earlier_faults = (
        " ".join(one.text.fault for one in unread if one.is_new == side) for side in (True, False)
    )
    reason = None
    if not new:
        reason = new_faults or "No new submission was matched to this name."
    elif not earlier:
        unmatched = questions.get(files[0].name, "No earlier work was matched to this name.")
        reason = earlier_faults or unmatched
    names = [*(d.name for d in new), *(one.text.name for one in unread if one.is_new)]
    faults = [f"Not read: {one.text.fault}" for one in unread]
    faults += [f"Some earlier work is not used. {q}" for q in [questions.get(files[0].name)] if q]
    return Student(files[0].student, files[0].name, names, new, earlier, faults, reason)
