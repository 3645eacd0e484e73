"""Read a class: its new submissions and earlier work, each matched to a student."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from posnoise_core.documents.document import Document
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.reading import Text
from posnoise_core.intake.table_rows import TableText, texts_in_table
from posnoise_core.intake.texts import texts_in
from posnoise_core.intake.writers.exports import NOBODY, exported_by
from posnoise_core.intake.writers.name_schemes import exact_key
from posnoise_core.intake.writers.student_matching import Submission, matched
from posnoise_core.intake.writers.student_names import ClassFile, with_students
from posnoise_core.intake.writers.table import Corrections, UnconfirmedError, correction_note
from posnoise_core.progress import Progress, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

MOST_FILES = 100_000


def read_class(
    new: Files,
    earlier: Files,
    column: str | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
    kept: Callable[[list[Document]], Iterable[ClassFile]] = lambda new: (),
) -> list[Submission]:
    """Return a submission for each file or row, matched to a student as far as that is plain.

    `kept` is given the new texts, and returns the earlier work that a class's book has.
    """
    check_apart(new, earlier)
    taken = {file.label for file in new.listed}  # loose uploads can have one name on both sides
    relabelled = [
        replace(file, label=f"earlier/{file.label}") if file.label in taken else file
        for file in earlier.listed
    ]
    sides = [
        (is_new, file, writer)
        for is_new, files in ((True, new.listed), (False, relabelled))
        for file, writer in exported_by(files)
    ]
    if len(sides) > MOST_FILES:
        raise InputError(f"These are {len(sides):,} files, where {MOST_FILES:,} is the limit.")
    read: dict[bool, list[ClassFile]] = {True: [], False: []}
    by_file = in_batches(workers, partial(_read, column), sides, progress, "Reading")
    for (is_new, file, _), own in zip(sides, by_file, strict=True):
        read[is_new] += (ClassFile(file, *one) for one in own)
    from_book = list(kept([one.text.document for one in read[True] if one.text.document]))
    read[False] = [*from_book, *_beyond(from_book, read[False])]
    for is_new, side in ((True, new), (False, earlier)):
        if not read[is_new]:
            raise InputError(f"{side.title}: holds no texts. Check that it is the right one.")
    named = with_students(read[True], read[False])
    return list(matched(*(list(_without_copies(side)) for side in named)))


def check_apart(one_side: Files, other_side: Files) -> None:
    """Raise InputError if a file is on both sides."""
    twins = {file.label: file for file in one_side.listed if not file.fault}
    for file in other_side.listed:
        if (twin := twins.get(file.label)) and not file.fault and twin.read() == file.read():
            raise InputError(
                f"{file.label}: is both a new submission and earlier work. Keep them apart."
            )


def check_tables(files: Files) -> None:
    """Raise InputError for a table that would keep the whole class from being read."""
    for file in files.loose:
        if tables.is_table(file.label):
            list(texts_in_table(file, needs_writers=True))


def corrected(matching: Sequence[Submission], corrections: Corrections) -> list[Submission]:
    """Return the matching as the user corrected it. Naming a match as it is confirms it."""
    by_file = corrections.among(one.text.name for one in matching)
    known = {exact_key(one.student): (one.name, one.student) for one in matching if one.student}

    def correct(one: Submission, wanted: str) -> Submission:
        name, student = known.setdefault(exact_key(wanted), (wanted, wanted))
        if student == one.student and not one.question:
            return one
        is_confirmed = student and student == one.student
        note = (
            "Confirmed by the examiner." if is_confirmed else correction_note(one.student, student)
        )
        return Submission(one.text, one.is_new, name or one.name, student, "", Grounds.USER, note)

    return [
        correct(one, by_file[one.text.name].writer) if one.text.name in by_file else one
        for one in matching
    ]


def confirmed(matching: Sequence[Submission]) -> Sequence[Submission]:
    """Return the matching, or raise UnconfirmedError if a student was matched by a guess."""
    if any(one.is_guess for one in matching):
        raise UnconfirmedError([one.row for one in matching])
    return matching


def unmatched(matching: Sequence[Submission]) -> list[str]:
    """Return a notice for each file that counts for nobody."""
    return [
        f"{one.text.name} counts for nobody. {one.question or one.note or one.text.fault}".strip()
        for one in matching
        if not one.student
    ]


def _read(
    column: str | None, side: tuple[bool, File, Writer | None]
) -> list[tuple[Text, Writer | None]]:
    is_new, file, writer = side
    if file.is_passed_over and file.is_readme and not writer:
        return [(Text(file.label, None, file.fault), NOBODY)]
    if tables.is_table(file.label) and not file.fault:
        try:
            if writer:
                raise InputError(f"{file.label}: is a table, and no prose.")
            rows = texts_in_table(file, column, needs_writers=True)
            return [(row.text, _student_in(row, file, is_new=is_new)) for row in rows]
        except InputError as error:
            if len(file.parts) == 1:
                raise
            return [(Text(file.label, None, str(error)), writer)]
    texts = texts_in(file)
    senders = Collection("", tuple(text.document for text in texts if text.document)).by_writer
    if len(senders) > 1:
        texts = [Text(file.label, None, f"{file.label}: has several senders: {listed(senders)}.")]
    return [(text, writer) for text in texts]


def _student_in(row: TableText, table: File, *, is_new: bool) -> Writer:
    if not row.writer or row.writer.account:
        return row.writer or NOBODY
    # Two new rows of one name may be two students.
    return row.writer._replace(account=f"line {row.line}" if is_new else "", export=table.parts)


def _beyond(from_book: Sequence[ClassFile], given: Sequence[ClassFile]) -> Iterator[ClassFile]:
    """Yield the given files. One that the book has counts for nobody: the book may hold it back."""
    names = {one.text.document.text: one.text.name for one in from_book if one.text.document}
    for one in given:
        if one.text.document and (name := names.get(one.text.document.text)):
            one = one._replace(writer=NOBODY, note=f"It is a second copy of {name}.")
        yield one


def _without_copies(side: Sequence[ClassFile]) -> Iterator[ClassFile]:
    """Yield the files. One that its student has already, as from a second export, is nobody's."""
    firsts: dict[tuple[str, str, str], ClassFile] = {}
    for one in side:
        if one.writer and one.writer.name and one.text.document:
            # A path or a line says nothing of who it is, but a platform's number does.
            has_id = one.writer.is_lasting or one.writer.grounds == Grounds.MOODLE
            key = exact_key(one.writer.name), one.writer.account if has_id else ""
            if (first := firsts.setdefault((*key, one.text.document.text), one)) is not one:
                one = one._replace(writer=NOBODY, note=f"It is a second copy of {first.text.name}.")
        yield one
