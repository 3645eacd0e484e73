"""A file, a zip or a folder as a collection: its texts and messages, each with its sender."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from posnoise_core.documents.apparatus import chat
from posnoise_core.documents.document import NO_SENDER, Document
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.collection import Collection, name_key, natural_order
from posnoise_core.intake.readers import archives, formats, tables
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.intake.readers.tables import Row, Sheet

_MOST_UNPACKED_MEGABYTES = 200
# Words in the name of a column that says who wrote each row, the surest first.
_SENDER_WORDS = (
    *("author", "sender", "from", "writer", "speaker", "student", "who", "user", "username"),
    *("screen", "email", "contact", "direction"),
)
_NOT_SENDER_WORDS = {"to", "reply", "recipient", "date", "time", "count", "subject", "body", "text"}
_DATE_COLUMNS = ("date", "sent", "timestamp", "time", "created_at")
# What lies in a folder of essays or beside a chat, and is plainly no text.
_MEDIA = {
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".heic", ".tif", ".tiff", ".svg", ".css"),
    *(".js", ".mp3", ".mp4", ".mov", ".m4a", ".opus", ".ogg", ".wav", ".vcf", ".msf", ".posnoise"),
}


class ColumnNeededError(InputError):
    """A table in which it is not plain which column holds the text."""

    def __init__(self, name: str, data: bytes, columns: Sequence[str]) -> None:
        listed = ", ".join(columns)[:300]
        super().__init__(f"{name}: is a table. Say which column holds the text: {listed}.")
        self.name, self.data, self.columns = name, data, columns


class Intake(NamedTuple):
    collection: Collection
    faults: list[InputError]
    """They are returned, not raised, so that one bad file need not stop the others."""


def read_upload(name: str, data: bytes, column: str | None = None) -> Intake:
    """A zip's files, or one file."""
    return read_files(name, {name: lambda: data}, column)


def read_path(path: Path, column: str | None = None) -> Intake:
    """A folder with its subfolders, a zip, or one file."""
    readers = {str(file): partial(reading.read_file, file) for file in files_in(path)}
    return read_files(str(path), readers, column)


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    inside = (file for file in path.rglob("*") if not file.is_dir())
    files = (file for file in inside if not reading.is_clutter(file.relative_to(path)))
    return sorted(files, key=lambda file: natural_order(str(file)))


def read_files(
    name: str, readers: Mapping[str, Callable[[], bytes]], column: str | None = None
) -> Intake:
    documents: list[Document] = []
    faults, unread = list[InputError](), list[str]()

    def read(path: str, content: Callable[[], bytes], *, is_member: bool = False) -> None:
        try:
            if path != name and is_media(path):
                unread.append(f"{path} was not read, as it is no text.")
                return
            reading.check_size(path, data := content())
            if not is_member and formats.is_archive(path, data):
                for inner, member in _members(path, data).items():
                    read(inner, partial(bytes, member), is_member=True)
            else:
                part = messages_of(path, data, column)
                documents.extend(part.documents)
                unread.extend(part.unread)
        except InputError as error:
            faults.append(error)

    for path, content in readers.items():
        read(path, content)
    if not documents and not faults:
        faults.append(InputError(f"{name}: holds no texts. Check that it is the right one."))
    return Intake(Collection(name, tuple(documents), tuple(unread)), faults)


def is_media(path: str) -> bool:
    return PurePath(path).suffix.lower() in _MEDIA


def messages_of(name: str, data: bytes, column: str | None = None) -> Collection:
    """The rows of a table, the messages of a mailbox, or the one text of another file."""
    if not tables.is_table(name):
        return Collection(name, tuple(reading.texts_of(name, data)))
    documents, unread, sheets = list[Document](), [], tables.sheets(name, data)
    for sheet, chosen in zip(sheets, text_columns(name, data, sheets, column), strict=True):
        if chosen:
            documents += (replace(row, name=name, original=data) for row in _rows(sheet, chosen))
        else:
            unread.append(f"{sheet.name} was not read, as it has no column for the text.")
    if not documents:
        raise InputError(f"{name}: is empty. Check that it is the right file, and was saved.")
    return Collection(name, tuple(documents), tuple(unread))


def text_columns(
    name: str, data: bytes, sheets: Sequence[Sheet], column: str | None
) -> list[str | None]:
    """For each sheet. Raises InputError if no sheet has one."""
    asked = tables.folded(column or "")
    if asked:
        chosen = [asked if sheet.has(asked) else None for sheet in sheets]
    else:
        chosen = [sheet.text_column for sheet in sheets]
    if any(chosen):
        return chosen
    if not (names := list(dict.fromkeys(title for sheet in sheets for title in sheet.columns))):
        raise InputError(f"{name}: is empty. Check that it is the right file, and was saved.")
    if asked:
        raise InputError(f'{name}: has no column "{column}". It has: {", ".join(names)[:300]}.')
    raise ColumnNeededError(name, data, names)


def with_chats_split(collection: Collection) -> Collection:
    """A chat becomes one document for each sender, of that sender's lines as they were saved."""
    documents = (part for document in collection.documents for part in _by_sender(document))
    return replace(collection, documents=tuple(documents))


def _by_sender(document: Document) -> Iterable[Document]:
    messages, names = defaultdict(list), dict[str, str]()
    for message in () if document.author else chat.messages(document.text):
        messages[names.setdefault(name_key(message.sender), message.sender)].append(message)
    if len(messages) <= 1:
        return [replace(document, author=sender) for sender in messages] or [document]
    return (_of_sender(document, sender, own) for sender, own in messages.items())


def _of_sender(document: Document, sender: str, messages: Sequence[chat.Message]) -> Document:
    """The stamps are marked here, since a few alone would not be known again."""
    parts, stamps, position = [], [], 0
    for message in messages:
        parts.append(document.text[message.start : message.end])
        stamps.append(
            Span(position, position + message.words_start - message.start, Kind.CHAT_STAMP)
        )
        position += len(parts[-1])
    return replace(document, text="".join(parts), apparatus=tuple(stamps), author=sender)


def _rows(sheet: Sheet, column: str) -> Iterator[Document]:
    rows = [row for row in sheet.rows([column]) if row.cells.get(column) not in (None, "")]
    sender = _sender_column(rows, column)
    size = sum(len(str(row.cells[column])) for row in rows)
    if size > MAX_CHARACTERS and len({str(row.cells.get(sender or "")) for row in rows}) == 1:
        raise too_long(sheet.name)  # now, and not once every row is a document
    date = next((name for name in _DATE_COLUMNS if rows and name in rows[0].cells), "")
    note = f'taken from the column "{column}"' + f' of "{sheet.title}"' * bool(sheet.title)
    for row in rows:
        if not (text := row.text(column)):
            continue
        document = reading.from_text(row.place, text)
        yield replace(
            document,
            changes=(note, *document.changes),
            author=(_single(row, sender) or NO_SENDER) if sender else "",
            date=_single(row, date) if date else "",
        )


def _sender_column(rows: Sequence[Row], text_column: str) -> str | None:
    present = list(dict.fromkeys(name for row in rows[:100] for name in row.cells))
    words = {name: set(re.findall(r"[a-z]+", name.replace("e-mail", "email"))) for name in present}
    for word in _SENDER_WORDS:
        fitting = (name for name in present if word in words[name] and name != text_column)
        if named := [name for name in fitting if not words[name] & _NOT_SENDER_WORDS]:
            return min(named, key=lambda name: (name != word, "name" not in name))
    # A "name" that differs in every row may as well be a title.
    repeats = "name" in present and len({_single(row, "name") for row in rows}) < len(rows)
    return "name" if repeats else None


def _single(row: Row, column: str) -> str:
    value = row.cells.get(column)
    return str(value) if isinstance(value, list | dict) else row.text(column)


def _members(name: str, data: bytes) -> dict[str, bytes]:
    def is_wanted(path: str) -> bool:
        return not reading.is_clutter(PurePosixPath(path.replace("\\", "/").replace("../", "")))

    if not (members := archives.unzipped(name, data, _MOST_UNPACKED_MEGABYTES, is_wanted)):
        raise InputError(f"{name}: holds no files. Zip the texts again.")
    return {f"{name}/{path}": members[path] for path in sorted(members, key=natural_order)}
