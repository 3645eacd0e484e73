"""The one way in for text, whether pasted, uploaded or named on the command line."""

import hashlib
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from posnoise_core.errors import InputError
from posnoise_core.texts import formats
from posnoise_core.texts.decoding import MAX_CHARACTERS, too_long, unix_lines

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 10**6
OTHER_LINE_ENDS = "Windows or old Mac line ends made plain"


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    original: bytes | None = field(default=None, compare=False, repr=False)
    """The file or paste as it came in. Corpora do without it."""
    changes: tuple[str, ...] = field(default=(), compare=False)
    """What was done to the original, in plain words."""

    @property
    def as_received(self) -> bytes:
        return self.text.encode("utf-8", "replace") if self.original is None else self.original

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.as_received).hexdigest()

    def changed(self, text: str, change: str) -> "Document":
        """Raises InputError if nothing usable is left."""
        text = from_text(self.name, text).text
        return Document(self.name, text, self.as_received, (*self.changes, change))


def from_text(name: str, text: str) -> Document:
    """Remove the differences that only the saving program made: BOMs, line ends, accent forms."""
    if len(text) > MAX_CHARACTERS:
        raise too_long(name)
    # RTF and JSON write an emoji as two halves, and some texts are cut between them.
    lines = unix_lines(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    composed = unicodedata.normalize("NFC", lines)
    if not composed.strip():
        raise InputError(f"{name}: is empty. Check that it is the right file, and was saved.")
    changes = {OTHER_LINE_ENDS: "\r" in text, "accents composed (NFC)": composed != lines}
    return Document(name, composed, changes=tuple(filter(changes.get, changes)))


def from_bytes(name: str, data: bytes) -> Document:
    """One text, from a file of any format that holds one."""
    check_size(name, data)
    text, note = formats.extract(name, data)
    document = from_text(name, text)
    return replace(document, original=data, changes=(note,) if note else document.changes)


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
