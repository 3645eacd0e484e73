"""Author collections: a folder or a file for each author, or a table with `author` and `text`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.extraction import NoTextError
from posnoise_core.intake.table_rows import ColumnNeededError, TableText, texts_in_table
from posnoise_core.intake.texts import messages_by_sender, tell_unread
from posnoise_core.intake.writers import matching
from posnoise_core.intake.writers.file_names import writers_by_name
from posnoise_core.intake.writers.matching import Match
from posnoise_core.intake.writers.table import Corrections


def read_authors(files: Files, corrections: Corrections | None = None) -> list[Author]:
    """Return the authors of a collection. Raises UnconfirmedError if they are a guess."""
    matches = matching.corrected(match_authors(files), corrections or Corrections())
    if not (authors := reference_authors(matching.confirmed(matches))):
        raise InputError(f"{files.title}: holds no texts.")
    return authors


def match_authors(files: Files) -> list[Match]:
    """Return each text with its writer, and without the file that it came from."""
    return [
        one._replace(documents=tuple(replace(d, original=None) for d in one.documents))
        for one in matching.with_shown_names(list(_matches(files)))
    ]


def reference_authors(matches: Iterable[Match]) -> list[Author]:
    """Return those who have a text. One that an author has twice counts once."""

    def distinct(documents: Iterable[Document]) -> tuple[Document, ...]:
        firsts: dict[str, Document] = {}
        return tuple(d for d in documents if firsts.setdefault(d.text.strip(), d) is d)

    everyone = matching.authors_of(matches)
    return [replace(a, documents=distinct(a.documents)) for a in everyone if a.documents]


def authors_rows(rows: Sequence[TableText], warn: Warn) -> Iterator[Match]:
    """Yield the rows of a table of several authors, and tell `warn` of those without a text."""
    for text, writer, topic, _ in rows:
        named = writer if writer and writer.label else None
        if not text.document:
            warn(f"Not read: {text.fault}")
            yield Match(text.name, named, note=text.fault)
        elif named:
            yield Match(text.name, named, (text.document,), topic=topic)
        else:
            yield Match(text.name, None, (text.document,), question="It has a text but no author.")


def names_authors(rows: Sequence[TableText]) -> bool:
    """Tell whether it is a table of authors, not one person's messages with a sender column."""
    return any(row.writer and row.writer.grounds == Grounds.COLUMN for row in rows)


def by_sender(file: str, held: Collection) -> Iterator[Match]:
    """Yield a match for each sender in a file that is nobody's own."""
    for sender in held.by_writer:
        own = held.written_by([sender]).documents
        yield Match(f"{file}, messages of {sender.label}", sender, own)


def _matches(files: Files) -> Iterator[Match]:
    mailboxes = [file for file in files.loose if file.path.suffix.lower() == ".mbox"]
    all_tables = [file for file in files if tables.is_table(file.label)]
    nested = [file for file in files if len(file.parts) > 1 and file not in all_tables]
    loose = [file for file in files.loose if file not in (*mailboxes, *all_tables)]
    if nested and len(loose) > len(files.folders):
        raise InputError(
            f"{files.title}: has both folders and loose texts, so it is not plain who wrote what. "
            "Give each author a folder, or leave out the folders."
        )
    if len(files.folders) == 1 and not mailboxes and not any(map(_has_texts, files.loose)):
        # A collection has several authors, so its one folder is no author, but holds them.
        for file in files.loose:
            files.pass_over(file, f"the texts are in {files.folders[0]}")
        yield from _matches(files.under(files.folders[0]))
        return
    from_tables = [one for file in all_tables for one in _from_table(files, file)]
    for file in mailboxes:
        yield from _from_file(file, _held(files, file), Writer(file.parts[0], Grounds.FILE_NAME))
    yield from from_tables
    for file in nested:
        yield from _from_file(file, _held(files, file), Writer(file.parts[0], Grounds.FOLDER))
    grounds = {one.writer.grounds for one in from_tables if one.writer}
    if nested or grounds & {Grounds.COLUMN, Grounds.SENDER}:
        for file in loose:
            files.pass_over(file, "nothing says who wrote it")
        return
    held = {file: _held(files, file) for file in loose}
    for file, (writer, question) in writers_by_name(held, files.warn).items():
        yield from _from_file(file, held[file], writer, question)


def _has_texts(file: File) -> bool:
    sheets = tables.sheets(file.label, file.read()) if tables.is_table(file.label) else ()
    return any(sheet.text_column for sheet in sheets)


def _from_table(files: Files, file: File) -> Iterable[Match]:
    is_alone, is_loose = len(files.listed) == 1, len(file.parts) == 1
    try:
        rows = list(texts_in_table(file, needs_writers=is_alone))
    except ColumnNeededError as error:
        if is_alone:
            raise InputError(
                f'{file.label}: has no column for the text. Call it "text".'
            ) from error
        files.pass_over(file, "it has no column for the text")
        return ()
    writers = {row.writer for row in rows if row.writer}
    # In an author's folder, a table is theirs, unless it has several authors and not this one.
    is_of_others = len(writers) > 1 and not any(w.answers_to(file.parts[0]) for w in writers)
    if names_authors(rows) and (is_loose or is_of_others):
        return authors_rows(rows, files.warn)
    grounds = Grounds.FILE_NAME if is_loose else Grounds.FOLDER
    return _from_file(file, _held(files, file), Writer(file.parts[0], grounds))


def _held(files: Files, file: File) -> Collection:
    try:
        collection = messages_by_sender(file)
    except NoTextError as error:  # such as an export's list of users
        if len(files.listed) == 1:
            raise
        collection = Collection(file.label, (), (f"Not read: {error}",))
    tell_unread(collection.documents, files.warn)
    for warning in collection.unread:
        files.warn(warning)
    return collection


def _from_file(file: File, held: Collection, writer: Writer, question: str = "") -> Iterator[Match]:
    """Yield one file's texts. Of several senders, a folder's name picks one; else each counts."""
    if not held.is_mixed:
        yield Match(file.label, writer, held.documents, question=question)
    elif writer.grounds != Grounds.FOLDER:
        for one in by_sender(file.label, held):
            # Under names of their own, the messages stay apart, and can be set against each other.
            numbered = enumerate(one.documents, start=1)
            yield one._replace(
                documents=tuple(replace(d, name=f"{d.name}, text {at}") for at, d in numbered)
            )
    elif len(named := held.writers_named(writer.name)) == 1:
        yield Match(file.label, writer, held.documents, tuple(named))
    else:
        yield Match(file.label, writer, held.documents, (), question=matching.whose_messages(held))
