"""Author collections: a folder or a file for each author, or a table with `author` and `text`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Grounds, Writer, name_key
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import Collection, listed
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.table_rows import ColumnNeededError, TableText, texts_in_table
from posnoise_core.intake.texts import messages_in, tell_unread, with_chats_split
from posnoise_core.intake.writers.file_names import writers_by_name


class Attributed(NamedTuple):
    writer: Writer
    document: Document
    topic: str = ""


def read_authors(files: Files) -> list[Author]:
    """Return the authors of a collection. A text that one of them has twice counts once."""
    distinct: dict[tuple[str, str], Attributed] = {}
    for writer, document, topic in _attributed(files):
        one = Attributed(writer, replace(document, original=None), topic)
        distinct.setdefault((writer.key, document.text.strip()), one)
    if not distinct:
        raise InputError(f"{files.title}: holds no texts.")
    return by_author(distinct.values())


def by_author(texts: Iterable[Attributed]) -> list[Author]:
    """Return the texts grouped by writer. A table's accounts show only where two share a name."""
    groups, namesakes = defaultdict(list), defaultdict(set)
    for text in texts:
        groups[text.writer.key].append(text)
        namesakes[name_key(text.writer.name)].add(text.writer.key)

    def shown(writer: Writer) -> Writer:
        is_clear = writer.grounds == Grounds.COLUMN and len(namesakes[name_key(writer.name)]) == 1
        name = normalize("NFC", writer.name)
        return writer._replace(name=name, account="" if is_clear and name else writer.account)

    return [
        Author(shown(own[0].writer), tuple(text.document for text in own), own[0].topic)
        for own in groups.values()
    ]


def authors_rows(rows: Sequence[TableText], warn: Warn) -> Iterator[Attributed]:
    """Yield the texts of a table of several authors, and tell `warn` of the rows without one."""
    for text, writer, topic, _ in rows:
        if not text.document:
            warn(f"Not read: {text.fault}")
        elif writer and writer.label:
            yield Attributed(writer, text.document, topic)
        else:
            raise InputError(f"{text.name}: has a text but no author.")


def names_authors(rows: Sequence[TableText]) -> bool:
    """Tell whether it is a table of authors, not one person's messages with a sender column."""
    return any(row.writer and row.writer.grounds == Grounds.COLUMN for row in rows)


def _attributed(files: Files) -> Iterator[Attributed]:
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
        yield from _attributed(files.under(files.folders[0]))
        return
    from_tables = [text for file in all_tables for text in _from_table(files, file)]
    for file in mailboxes:
        yield from _from_messages(files, file, Writer(file.parts[0], Grounds.FILE_NAME))
    yield from from_tables
    for file in nested:
        yield from _from_messages(files, file, Writer(file.parts[0], Grounds.FOLDER))
    if nested or any(
        text.writer.grounds in (Grounds.COLUMN, Grounds.SENDER) for text in from_tables
    ):
        for file in loose:
            files.pass_over(file, "nothing says who wrote it")
        return
    for file, writer in zip(loose, writers_by_name(loose, files.warn), strict=True):
        yield from _from_messages(files, file, writer)


def _has_texts(file: File) -> bool:
    sheets = tables.sheets(file.label, file.read()) if tables.is_table(file.label) else ()
    return any(sheet.text_column for sheet in sheets)


def _from_table(files: Files, file: File) -> Iterable[Attributed]:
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
    return _from_messages(files, file, Writer(file.parts[0], grounds))


def _from_messages(files: Files, file: File, writer: Writer) -> Iterator[Attributed]:
    """Yield one file's texts. Of several senders, a folder's name picks one; else each counts."""
    collection: Collection = with_chats_split(messages_in(file))
    tell_unread(collection.documents, files.warn)
    for warning in collection.unread:
        files.warn(warning)
    if collection.is_mixed and writer.grounds != Grounds.FOLDER:
        return (Attributed(w, d) for w, own in collection.by_writer.items() for d in own)
    if collection.is_mixed:
        if not (named := collection.writers_named(writer.name)):
            raise InputError(
                f"{collection.name}: has several senders, and none is {writer.name}. Name its "
                f"folder after one of them: {listed(collection.by_writer)}."
            )
        collection = collection.written_by(named)
    return (Attributed(writer, document) for document in collection.files())
