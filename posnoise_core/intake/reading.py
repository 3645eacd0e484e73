"""The one way in for text, whether pasted, uploaded or named on the command line."""

import unicodedata
from dataclasses import replace
from pathlib import Path, PurePath

from posnoise_core.documents import spans
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake.collection import pool
from posnoise_core.intake.readers import formats
from posnoise_core.intake.readers.decoding import (
    MAX_CHARACTERS,
    mend_mojibake,
    too_long,
    unix_lines,
)
from posnoise_core.intake.readers.extraction import Extraction

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 10**6
OTHER_LINE_ENDS = "Windows or old Mac line ends made plain"


def from_text(name: str, text: str) -> Document:
    """Remove the differences that only the saving program made: BOMs, line ends, accent forms."""
    return _document(name, Extraction(text))


def from_bytes(name: str, data: bytes) -> Document:
    """The whole text of a file. A mailbox's messages are pooled, whoever sent them."""
    return pool(texts_of(name, data))


def texts_of(name: str, data: bytes) -> list[Document]:
    """Each message of a mailbox, or the one text of any other file."""
    check_size(name, data)
    return [replace(_document(name, text), original=data) for text in formats.extract(name, data)]


def check_size(name: str, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"{name}: is over the limit of {MAX_MEGABYTES} MB. Split it.")


def from_path(path: Path) -> Document:
    return from_bytes(str(path), read_file(path))


def read_file(path: Path) -> bytes:
    """No more than is needed to tell that it is over the limit."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder. Name the text files in it.")
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error


def is_clutter(path: PurePath) -> bool:
    """Whether a relative path is hidden, or something that macOS, Windows or Word left behind."""
    return any(
        part.startswith((".", "~$")) or part.lower() in {"__macosx", "thumbs.db", "desktop.ini"}
        for part in path.parts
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
        remedy = " ".join(extraction.unread) or "Check that it is the right file, and was saved."
        raise InputError(f"{name}: is empty. {remedy}")
    if extraction.note:
        changes.pop(OTHER_LINE_ENDS, None)  # in such files they are the format's, not the writer's
    return Document(
        name,
        text,
        changes=(*filter(None, [extraction.note]), *changes),
        apparatus=tuple(apparatus),
        author=_mended(extraction.author, {}),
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
