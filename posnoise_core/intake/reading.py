"""From a pasted text or the bytes of one file to documents."""

import unicodedata
from dataclasses import replace
from typing import NamedTuple

from posnoise_core.documents import spans
from posnoise_core.documents.conventions import OTHER_LINE_ENDS
from posnoise_core.documents.document import Document
from posnoise_core.documents.writer import Writer
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import pool
from posnoise_core.intake.readers import formats
from posnoise_core.intake.readers.decoding import (
    MAX_CHARACTERS,
    decode,
    mend_mojibake,
    too_long,
    unix_lines,
)
from posnoise_core.intake.readers.extraction import DataFileError, Extraction


class Text(NamedTuple):
    """A document, or the reason why a file or a row gave none."""

    name: str
    document: Document | None
    fault: str = ""


def from_text(name: str, text: str) -> Document:
    """Return a document without the saving program's marks: BOMs, line ends, accent forms."""
    return _document(name, Extraction(text))


def from_bytes(name: str, data: bytes) -> Document:
    """Return the whole text of a file. A mailbox's messages are pooled, whoever sent them."""
    try:
        return pool(documents_of(name, data))
    except DataFileError:  # no prose, but it can be masked, or be a corpus's truth file
        return replace(from_text(name, decode(data)), original=data)


def documents_of(name: str, data: bytes) -> list[Document]:
    """Return each message of a mailbox or chat export, or the one text of any other file."""
    return [replace(_document(name, text), original=data) for text in formats.extract(name, data)]


def empty(name: str, remedy: str = "") -> InputError:
    return InputError(
        f"{name}: is empty. {remedy or 'Check that it is the right file, and was saved.'}"
    )


def _document(name: str, extraction: Extraction) -> Document:
    if len(extraction.text) > MAX_CHARACTERS:
        raise too_long(name)
    parts, apparatus, position, changes = [], [], 0, dict[str, None]()
    # Piece by piece, since mending changes lengths and the spans must follow.
    for piece, span in spans.pieces(extraction.text, spans.without_overlap(extraction.spans)):
        parts.append(mended := _mended(piece, changes))
        if span and mended:
            apparatus.append(span._replace(start=position, end=position + len(mended)))
        position += len(mended)
    if not (text := "".join(parts)).strip():
        raise empty(name, " ".join(extraction.unread))
    if extraction.note:
        changes.pop(OTHER_LINE_ENDS, None)  # in such files they are the format's, not the writer's
    return Document(
        name,
        text,
        changes=(*filter(None, [extraction.note]), *changes),
        apparatus=tuple(apparatus),
        writers=(Writer.parse(_mended(extraction.author, {})),) if extraction.author else (),
        date=extraction.date,
        metadata=tuple((key, _mended(v, {})) for key, v in extraction.metadata.items() if v),
        unread=tuple(dict.fromkeys(extraction.unread)),
    )


def _mended(text: str, changes: dict[str, None]) -> str:
    # RTF and JSON write an emoji as two halves, and some texts are cut between them.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    readable = mend_mojibake(whole)
    lines = unix_lines(readable)
    composed = unicodedata.normalize("NFC", lines)
    for change, is_made in (
        (OTHER_LINE_ENDS, "\r" in text),
        ("garbled characters (mojibake) mended", readable != whole),
        ("accents composed (NFC)", composed != lines),
    ):
        if is_made:
            changes[change] = None
    return composed
