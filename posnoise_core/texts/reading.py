"""The one way in for text, whether pasted, uploaded or named on the command line."""

import codecs
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO

from bs4 import UnicodeDammit

from posnoise_core.errors import InputError

MAX_CHARACTERS = 5_000_000
MAX_BYTES = 4 * MAX_CHARACTERS

# Some of these decode as text, and their markup would then be taken for the author's style.
_UNREAD_SUFFIXES = {".doc", ".docx", ".eml", ".htm", ".html", ".odt", ".pdf", ".rtf", ".zip"}
_UNREAD_OPENINGS = ("%PDF-", "{\\rtf")
_SAVE_AS_TEXT = "Save it as plain text (.txt, UTF-8), or paste its text."


@dataclass(frozen=True)
class Document:
    name: str
    text: str


def from_text(name: str, text: str) -> Document:
    """Remove the differences that only the saving program made: BOMs, line ends, accent forms."""
    if len(text) > MAX_CHARACTERS:
        raise _too_long(name)
    text = unicodedata.normalize("NFC", unix_lines(text))
    if not text.strip():
        raise InputError(f"{name}: is empty, so there is nothing to analyse.")
    return Document(name, text)


def from_bytes(name: str, data: bytes) -> Document:
    if len(data) > MAX_BYTES:
        raise _too_long(name)
    suffix = PurePath(name).suffix.lower()
    if suffix in _UNREAD_SUFFIXES:
        raise InputError(f"{name}: {suffix} files cannot be read. {_SAVE_AS_TEXT}")
    text = decode(data)
    if "\0" in text or text.startswith(_UNREAD_OPENINGS):
        raise InputError(
            f"{name}: is not plain text: it holds formatting or zero bytes, or is UTF-16 without a "
            f"byte-order mark. {_SAVE_AS_TEXT}"
        )
    return from_text(name, text)


def decode(data: bytes) -> str:
    if data == codecs.BOM_UTF16_LE:  # Notepad's empty file, too short for UnicodeDammit
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def unix_lines(text: str) -> str:
    return re.sub(r"\r+\n?", _line_ends, text.replace("\ufeff", ""))


def from_stream(name: str, stream: BinaryIO) -> Document:
    return from_bytes(name, stream.read(MAX_BYTES + 1))


def from_path(path: Path) -> Document:
    if path.is_dir():
        raise InputError(f"{path}: is a folder. Name the text files in it.")
    try:
        with path.open("rb") as stream:
            return from_stream(str(path), stream)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error


def is_clutter(path: PurePath) -> bool:
    """Whether a relative path is hidden, or something that macOS, Windows or Word left behind."""
    return any(
        part.startswith((".", "~$")) or part.lower() in {"__macosx", "thumbs.db", "desktop.ini"}
        for part in path.parts
    )


def _line_ends(run: re.Match[str]) -> str:
    # A CRLF file that was converted twice ends each line in CR CR LF.
    return "\n" if run[0].endswith("\n") else "\n" * len(run[0])


def _too_long(name: str) -> InputError:
    return InputError(f"{name}: is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
