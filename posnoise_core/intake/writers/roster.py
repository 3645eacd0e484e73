"""Match a class's new submissions with each student's earlier work. A doubt is never settled."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import median_low
from typing import NamedTuple

from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.reading import Text
from posnoise_core.intake.table_rows import TableText, texts_in_table
from posnoise_core.intake.texts import texts_in
from posnoise_core.intake.writers import name_schemes
from posnoise_core.intake.writers.exports import exported_by
from posnoise_core.intake.writers.name_schemes import (
    Scheme,
    exact_key,
    loose_keys,
    spellings,
    writer_at,
)
from posnoise_core.progress import Progress, silent
from posnoise_core.workers import IN_PROCESS, Workers, in_batches

MOST_FILES = 10_000
_NOBODY = Writer("")


class Submission(NamedTuple):
    text: Text
    is_new: bool
    name: str
    """The student's name alone."""
    student: str
    """The name, with the account where two share it. It is empty if the file counts for nobody."""
    question: str = ""
    """What the user must settle before this file, or this student, can be assessed."""
    grounds: Grounds = Grounds.USER
    """What says that the file is this student's."""


class _Read(NamedTuple):
    file: File
    text: Text
    writer: Writer | None


def read_class(
    new: Files,
    earlier: Files,
    column: str | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = silent,
) -> list[Submission]:
    """Return a submission for each file or row, matched to a student as far as that is plain."""
    twins, relabelled = {file.label: file for file in new.listed}, []
    for file in earlier.listed:
        twin = twins.get(file.label)  # loose uploads can have one name on both sides
        if twin and not (twin.fault or file.fault) and twin.read() == file.read():
            raise InputError(
                f"{file.label}: is both a new submission and earlier work. Keep them apart."
            )
        relabelled.append(replace(file, label=f"earlier/{file.label}") if twin else file)
    sides = [
        (is_new, file, writer)
        for is_new, files in ((True, new.listed), (False, relabelled))
        for file, writer in exported_by(files)
    ]
    if len(sides) > MOST_FILES:
        raise InputError(f"These are {len(sides):,} files, where {MOST_FILES:,} is the limit.")
    read: dict[bool, list[_Read]] = {True: [], False: []}
    by_file = in_batches(workers, partial(_read, column), sides, progress, "Reading")
    for (is_new, file, _), own in zip(sides, by_file, strict=True):
        read[is_new] += (_Read(file, *one) for one in own)
    for is_new, side in ((True, new), (False, earlier)):
        if not read[is_new]:
            raise InputError(f"{side.title}: holds no texts. Check that it is the right one.")
    return list(_matched(*_with_writers(read[True], read[False])))


def read_corrections(name: str, data: bytes) -> dict[str, str]:
    """Return the student for each file, from the first sheet that has both columns."""
    sheets = tables.sheets(name, data)
    sheet = next((one for one in sheets if one.has("file", "student")), sheets[0])
    return {row.text("file"): row.text("student") for row in sheet.rows(["file", "student"])}


def corrected(matching: Sequence[Submission], students: Mapping[str, str]) -> list[Submission]:
    """Return the matching as the user corrected it. `students` maps a file to a student, or ""."""
    if unknown := students.keys() - {one.text.name for one in matching}:
        raise InputError(f"The matching names a file that was not given: {min(unknown)}.")
    known = {exact_key(one.student): (one.name, one.student) for one in matching if one.student}

    def correct(one: Submission) -> Submission:
        if (wanted := students.get(one.text.name, one.student)) == one.student:
            return one
        name, student = known.setdefault(exact_key(wanted), (wanted, wanted))
        return one._replace(
            name=name or one.name, student=student, question="", grounds=Grounds.USER
        )

    return list(map(correct, matching))


def unmatched(matching: Sequence[Submission]) -> list[str]:
    """Return a notice for each file that counts for nobody."""
    return [
        f"{one.text.name} counts for nobody. {one.question or one.text.fault}".strip()
        for one in matching
        if not one.student
    ]


def _read(
    column: str | None, side: tuple[bool, File, Writer | None]
) -> list[tuple[Text, Writer | None]]:
    is_new, file, writer = side
    if file.is_passed_over and file.is_readme and not writer:
        return [(Text(file.label, None, file.fault), _NOBODY)]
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
        return row.writer or _NOBODY
    # Two new rows of one name may be two students.
    return row.writer._replace(account=f"line {row.line}" if is_new else "", export=table.parts)


def _with_writers(
    new: Sequence[_Read], earlier: Sequence[_Read]
) -> tuple[list[tuple[Text, Writer]], list[tuple[Text, Writer]]]:
    """Return both sides with writers. Where no export named one, each source's paths do."""
    sources: dict[str, list[File]] = defaultdict(list)
    for one in earlier:
        sources[_source(one.file)] += [] if one.writer else [one.file]

    def keys(side: Sequence[_Read], scheme: Scheme | None = None) -> set[str]:
        writers = (one.writer or Writer(scheme(one.file) if scheme else "") for one in side)
        return loose_keys(name for writer in writers for name in _names(writer))

    possible = keys(earlier).union(*(keys(earlier, one) for one in name_schemes.schemes()))
    new_scheme = name_schemes.best(lambda scheme: len(keys(new, scheme) & possible))
    wanted, names = keys(new, new_scheme), dict[File, str]()
    unmatched: dict[tuple[str, ...], list[File]] = defaultdict(list)
    for files in sources.values():
        scheme = name_schemes.best_for(files, wanted)
        for file in files:
            names[file] = scheme(file)
            if not loose_keys([names[file]]) & wanted:
                unmatched[file.parts[:-1]].append(file)
    for files in unmatched.values():  # one assignment's folder can have a scheme of its own
        scheme = name_schemes.best_for(files, wanted)
        if len(loose_keys(map(scheme, files)) & wanted) > max(1, len(files) / 2):
            names |= {file: scheme(file) for file in files}
    # Two places may be two students, but one student's earlier work lies in many.
    return (
        [(text, writer or writer_at(new_scheme(file), file)) for file, text, writer in new],
        [
            (text, writer or writer_at(names[file], file)._replace(account=""))
            for file, text, writer in earlier
        ],
    )


def _source(file: File) -> str:
    return file.parts[0] if len(file.parts) > 1 else ""


def _names(writer: Writer) -> list[str]:
    return [writer.name, writer.account] if writer.is_lasting else [writer.name]


def _matched(
    new: Sequence[tuple[Text, Writer]], earlier: Sequence[tuple[Text, Writer]]
) -> Iterator[Submission]:
    shared = _shared_names([writer._replace(export=()) for _, writer in new], usual=1)
    shared_earlier = _shared_names([writer for _, writer in earlier])
    labels: dict[str, str] = {}

    def label(writer: Writer) -> str:
        is_shared = exact_key(writer.name) in shared and writer.account
        text = f"{writer.name} ({writer.account})" if is_shared else writer.name
        return labels.setdefault(exact_key(text), text)

    by_key, by_spelling = defaultdict(set), defaultdict(set)
    for text, writer in new:
        yield Submission(text, True, writer.name, label(writer), "", writer.grounds)
        for name in filter(None, _names(writer)):
            by_key[exact_key(name)].add(writer)
            for spelling in spellings(name):
                by_spelling[spelling].add(writer)

    accounts = [{exact_key(o.account) for _, o in side if o.is_lasting} for side in (new, earlier)]
    have_like_accounts = bool(accounts[0] & accounts[1])
    as_spelt = {(writer.export, exact_key(writer.name)) for _, writer in earlier}
    for text, writer in earlier:
        by_account = by_key[exact_key(writer.account)] if writer.is_lasting else set()
        fitting = by_account or by_key[exact_key(writer.name)]
        # "Oak Red" is someone else if this export also has a "Red Oak".
        fitting = fitting or {
            other
            for spelling in spellings(writer.name)
            for other in by_spelling[spelling]
            if (writer.export, exact_key(other.name)) not in as_spelt
        }
        students = sorted(set(map(label, fitting)))
        has_other_account = writer.is_lasting and have_like_accounts
        is_doubtful = not by_account and (
            exact_key(writer.name) in shared_earlier or has_other_account
        )
        if by_account and not any(_may_be_one(writer, other) for other in by_account):
            question = (
                f"{writer.account} is {writer.name} here, and {min(by_account).name} in the new "
                "submissions. Say whose this file is."
            )
            yield Submission(text, False, min(by_account).name, "", question)
        elif len(students) > 1 or (students and is_doubtful):
            question = f"Two students may be called {writer.name}. Say whose this file is."
            yield Submission(text, False, min(fitting).name, "", question)
        elif students:
            yield Submission(text, False, min(fitting).name, students[0], "", writer.grounds)
        else:
            yield Submission(text, False, writer.name, label(writer), "", writer.grounds)


def _may_be_one(writer: Writer, other: Writer) -> bool:
    """Tell whether two who have one account may be one. Either may have no name but that."""
    is_nameless = writer.name == writer.account or exact_key(other.name) == exact_key(
        writer.account
    )
    return is_nameless or bool(spellings(writer.name) & spellings(other.name))


def _shared_names(writers: Sequence[Writer], usual: int | None = None) -> set[str]:
    """Return the names with more accounts than is usual: a folder can hold several exports."""
    accounts: dict[tuple[str, ...], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for writer in writers:
        if writer.account:
            accounts[writer.export][exact_key(writer.name)].add(writer.account)
    return {
        name
        for export in accounts.values()
        for most in [usual or (median_low(map(len, export.values())) if len(export) > 2 else 1)]
        for name, own in export.items()
        if len(own) > most
    }
