"""Read files: each as one text, as its messages, or all together."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from posnoise_core.documents.apparatus import chat, conversations
from posnoise_core.documents.document import Document
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.documents.writer import Grounds, Writer, name_key
from posnoise_core.errors import InputError, WorkbenchError, isolating
from posnoise_core.intake import reading
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.files import Files, Warn
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.chats import slack
from posnoise_core.intake.readers.extraction import NoTextError
from posnoise_core.intake.reading import Text
from posnoise_core.intake.table_rows import texts_in_table

_SAMPLED = 9


def whole_text(file: File) -> Document:
    return reading.from_bytes(file.label, file.read())


def messages_in(file: File, column: str | None = None) -> Collection:
    """Return the rows of a table, the messages of a mailbox, or the one text of another file."""
    data = file.read()
    if not tables.is_table(file.label):
        return Collection(file.label, tuple(reading.documents_of(file.label, data)))
    rows = list(texts_in_table(file, column))
    if not (filled := [row.text.document for row in rows if row.text.document]):
        raise reading.empty(file.label)
    documents = tuple(replace(row, name=file.label, original=data) for row in filled)
    return Collection(file.label, documents, tuple(row.text.fault for row in rows if not row.line))


def messages_by_sender(file: File, column: str | None = None) -> Collection:
    """Return the file's messages with chats split. Refuses a conversation that cannot be split."""
    collection = with_chats_split(messages_in(file, column))
    for document in collection.documents:
        check_speakers(document)
    return collection


def read_together(files: Files, column: str | None = None) -> tuple[Collection, list[InputError]]:
    """Return all the files' messages, and the faults: one bad file need not stop the others."""
    documents, unread, faults = list[Document](), files.passed_over, list[InputError]()
    for file in files:
        try:
            with isolating(file.label):
                own = messages_in(file, column)
            documents += own.documents
            unread += own.unread
        except InputError as error:
            if isinstance(error, NoTextError) and len(file.parts) > 1:
                unread.append(f"Not read: {error}")
            else:
                faults.append(error)
    if not documents and not faults:
        faults.append(InputError(f"{files.title}: holds no texts. {' '.join(unread)}"[:500]))
    return Collection(files.name, _with_slack_names(documents, files), tuple(unread)), faults


def _with_slack_names(documents: Iterable[Document], files: Files) -> tuple[Document, ...]:
    """Return the documents with a name for each sender who has only an id."""
    names = dict[str, str]()
    for file in files:
        if file.parts[-1] == "users.json":
            with suppress(InputError, ValueError):  # its fault is told with the others
                names |= slack.names_in(json.loads(file.read()))

    def named(writer: Writer) -> Writer:
        return writer._replace(name=writer.name or names.get(writer.account, ""))

    return tuple(
        replace(d, writers=tuple(map(named, d.writers))) if names else d for d in documents
    )


def texts_in(file: File, column: str | None = None) -> list[Text]:
    """Return a text for each row, message or sender in a chat; or one that holds the fault."""
    try:
        with isolating(file.label):
            collection = messages_by_sender(file, column)
    except InputError as error:
        return [Text(file.label, None, str(error))]
    first, *others = collection.documents
    documents = [replace(first, unread=first.unread + collection.unread), *others]
    names = (
        f"{file.label}, text {at + 1}" if others else file.label for at in range(len(documents))
    )
    return [Text(n, replace(d, name=n)) for n, d in zip(names, documents, strict=True)]


def sample(files: Files, column: str | None = None) -> list[Document]:
    """Return a few documents from all over, by which to tell the language."""
    some = list(files)[:: 1 + len(files.listed) // _SAMPLED]
    texts = (text for file in some for text in texts_in(file, column)[:_SAMPLED])
    return [text.document for text in texts if text.document]


def tell_unread(documents: Iterable[Document], warn: Warn) -> None:
    for warning in dict.fromkeys(f"{d.name}: {part}" for d in documents for part in d.unread):
        warn(warning)


def with_chats_split(collection: Collection) -> Collection:
    """Return the collection with each chat as a document for each sender, of the lines as saved."""
    documents = (part for document in collection.documents for part in _by_sender(document))
    return replace(collection, documents=tuple(documents))


def check_speakers(document: Document, error: type[WorkbenchError] = InputError) -> None:
    """Refuse a conversation that could not be split by sender, unless it is to be used as it is."""
    if document.as_is or document.writers:
        return
    for _, text in document.messages():
        if names := conversations.untold_speakers(text):
            raise error(
                f"{document.name}: looks like a conversation ({'; '.join(names[:3])}), but its "
                "speakers cannot be told apart. Give one person's words alone, or a table with a "
                "column for the sender."
            )


def _by_sender(document: Document) -> Iterable[Document]:
    messages, names = defaultdict(list), dict[str, str]()
    for message in () if document.writers else chat.messages(document.text):
        messages[names.setdefault(name_key(message.sender), message.sender)].append(message)
    if len(messages) <= 1:
        return [
            replace(document, writers=(Writer(sender, Grounds.SENDER),)) for sender in messages
        ] or [document]
    return (_lines_of(document, sender, own) for sender, own in messages.items())


def _lines_of(document: Document, sender: str, messages: Sequence[chat.Message]) -> Document:
    """Return one sender's lines with stamps marked: a few alone would not be known again."""
    parts, stamps, position = [], [], 0
    for message in messages:
        parts.append(document.text[message.start : message.end])
        stamps.append(
            Span(position, position + message.words_start - message.start, Kind.CHAT_STAMP)
        )
        stamps += (span.shifted(position) for span in chat.additions(parts[-1]))
        position += len(parts[-1])
    writers = (Writer(sender, Grounds.SENDER),)
    return replace(document, text="".join(parts), apparatus=tuple(stamps), writers=writers)
