"""The files of a corpus, alike whether they lie in a folder, in a zip or in uploads.

A zip is never unpacked, so it cannot write anywhere.
"""

import io
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from posnoise_core.documents import intake
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.collection import Collection
from posnoise_core.intake.readers import archives, tables
from posnoise_core.intake.readers.archives import MAX_FILES
from posnoise_core.intake.readers.decoding import decode, unix_lines

MAX_MEGABYTES = 500
Warn = Callable[[str], object]


class _File(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]
    path: Path | None = None


@dataclass(frozen=True)
class Files:
    name: str
    _files: Mapping[PurePosixPath, _File]
    warn: Warn
    """Is told of each file, sheet or part that was not read."""

    @property
    def title(self) -> str:
        """What messages and tables call the corpus."""
        if 0 < len(self._files) <= 2 and not self.folders:
            return self.label(max(self._files, key=lambda path: self._files[path].size))
        return self.name or "The upload"

    @property
    def size(self) -> int:
        return sum(file.size for file in self._files.values())

    @cached_property
    def paths(self) -> list[PurePosixPath]:
        return sorted(self._files)

    @cached_property
    def folders(self) -> list[str]:
        return sorted({path.parts[0] for path in self._files if len(path.parts) > 1})

    @cached_property
    def loose(self) -> list[PurePosixPath]:
        """The files that lie in no folder."""
        return [path for path in self.paths if len(path.parts) == 1]

    @property
    def truth_above(self) -> str:
        """A remedy, where the path that was given stops short of the truth file."""
        on_disk = next(((p, file.path) for p, file in self._files.items() if file.path), None)
        above = on_disk and on_disk[1].resolve().parents[len(on_disk[0].parts) - 1].parent
        names = ("truth.txt", "truth.json", "truth.jsonl")
        if above and any((above / name).is_file() for name in names):
            return " There is one in the folder above: give that folder, or move the file."
        return ""

    def label(self, path: PurePosixPath) -> str:
        return str(PurePosixPath(self.name, path))

    def document(self, path: PurePosixPath) -> Document:
        data = self.read(path, min(self._files[path].size, reading.MAX_BYTES) + 1)
        document = reading.from_bytes(self.label(path), data)
        self._warn_of(Collection(document.name, (document,)))
        return replace(document, original=None)

    def messages(self, path: PurePosixPath) -> Collection:
        """With their senders, where the file is a mailbox, a chat or a table."""
        data = self.read(path, min(self._files[path].size, reading.MAX_BYTES) + 1)
        collection = intake.with_chats_split(intake.messages_of(self.label(path), data))
        self._warn_of(collection)
        return collection

    def _warn_of(self, collection: Collection) -> None:
        parts = (f"{d.name}: {warning}" for d in collection.documents for warning in d.unread)
        for warning in dict.fromkeys([*collection.unread, *parts]):
            self.warn(warning)

    def rows(self, path: PurePosixPath, *columns: str) -> Iterator[tables.Row]:
        """Of every sheet that has the columns."""
        sheets = tables.sheets(self.label(path), self.read(path))
        fitting = [sheet for sheet in sheets if sheet.has(*columns)] or sheets[:1]
        for sheet in sheets:
            if sheet in fitting:
                yield from sheet.rows(columns)
            else:
                self.warn(f"{sheet.name} was not read, as it lacks a column: {', '.join(columns)}.")

    def lines(self, path: PurePosixPath) -> Iterator[Callable[[], str]]:
        """A reader for each line. Only a file on disk is read a line at a time."""
        opening = self.read(path, 100_000)
        # UTF-16 and old Mac line ends cannot be cut at the byte for a line feed.
        if (
            not (on_disk := self._files[path].path)
            or b"\0" in opening
            or re.search(rb"\r[^\n]", opening)
        ):
            yield from (
                partial(str, line) for line in unix_lines(decode(self.read(path))).split("\n")
            )
            return
        with on_disk.open("rb") as stream:
            start = 0
            while line := stream.readline(reading.MAX_BYTES):
                yield partial(_line, on_disk, start, len(line))
                start += len(line)

    def read(self, path: PurePosixPath, most: int | None = None) -> bytes:
        file = self._files[path]
        if most is None and file.size > MAX_MEGABYTES * 10**6:
            raise _too_large(self.label(path))
        try:
            with file.open() as stream:
                return stream.read(file.size if most is None else most)
        except OSError as error:
            raise InputError(f"{self.label(path)}: cannot be read ({error.strerror}).") from error
        except archives.DAMAGE as error:
            raise archives.damaged(self.label(path)) from error

    def under(self, folder: str) -> "Files":
        inside = {
            path.relative_to(folder): file
            for path, file in self._files.items()
            if path.parts[0] == folder and len(path.parts) > 1
        }
        return Files(self.label(PurePosixPath(folder)), inside, self.warn).unwrapped()

    def adding(self, source: "Files", names: Mapping[PurePosixPath, PurePosixPath]) -> "Files":
        """With files of `source` under new names, unless it has files of those names."""
        own = {path.name.lower() for path in self.loose}
        added = {n: source._files[old] for old, n in names.items() if n.name.lower() not in own}
        return replace(self, _files={**added, **self._files}) if added else self

    def opening(self, zips: Sequence[PurePosixPath]) -> "Files":
        """With each of these as a folder of its name."""
        kept = ((str(path), file) for path, file in self._files.items() if path not in zips)
        members = (
            (f"{path.with_suffix('')}/{inner}", file)
            for path in zips
            for inner, file in _members(self.label(path), io.BytesIO(self.read(path)))
        )
        return _checked(self.name, chain(kept, members), self.warn)

    def pass_over(self, path: PurePosixPath | str, cause: str) -> None:
        self.warn(f"{self.label(PurePosixPath(path))} was not read, as {cause}.")

    def unwrapped(self) -> "Files":
        """Without the extra folders that zipping puts on top, and a README beside them."""
        if len(self.folders) != 1 or not all(map(is_about_the_corpus, self.loose)):
            return self
        for path in self.loose:
            self.pass_over(path, "it is no author's text")
        return self.under(self.folders[0])


def is_about_the_corpus(path: PurePosixPath) -> bool:
    stems = "read_?me(?:[ _-][^/.]*)?|licen[cs]e|citation|changelog"
    return bool(re.fullmatch(rf"(?i)(?:{stems})(?:\.\w+)?", str(path)))


def from_path(path: Path, warn: Warn = warnings.warn) -> Files:
    """A folder, a zip, or one table with the truth file beside it."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder.")
    if path.is_dir():
        return _checked(str(path), _on_disk(path, path.rglob("*")), warn)
    if path.suffix.lower() == ".zip":
        return _from_zip(str(path), path, warn)
    return _checked(str(path.parent), _on_disk(path.parent, iter([path, *truth_files(path)])), warn)


def truth_files(path: Path) -> list[Path]:
    """Where the truth of a single table would lie."""
    if not path.is_file():
        return []
    own = path.with_stem(f"{path.stem}-truth")
    return [own if own.exists() else path.with_name("truth.jsonl")]


def from_uploads(uploads: Sequence[tuple[str, bytes]], warn: Warn = warnings.warn) -> Files:
    if len(uploads) == 1 and uploads[0][0].lower().endswith(".zip"):
        return _from_zip(uploads[0][0], io.BytesIO(uploads[0][1]), warn)
    loose = ((name, _File(len(data), partial(io.BytesIO, data))) for name, data in uploads)
    return _checked("", loose, warn)


def _on_disk(root: Path, paths: Iterator[Path]) -> Iterator[tuple[str, _File]]:
    for path in paths:
        if path.is_file():
            yield (
                path.relative_to(root).as_posix(),
                _File(path.stat().st_size, partial(_open, path), path),
            )
        elif (
            path.is_symlink()
            and path.is_dir()
            and not root.resolve().is_relative_to(path.resolve())
        ):
            yield from _on_disk(root, path.rglob("*"))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _line(path: Path, start: int, size: int) -> str:
    with path.open("rb") as stream:
        stream.seek(start)
        return unix_lines(decode(stream.read(size)))


def _from_zip(name: str, source: Path | IO[bytes], warn: Warn) -> Files:
    return _checked(name, _members(name, source), warn)


def _members(name: str, source: Path | IO[bytes]) -> Iterator[tuple[str, _File]]:
    archive = archives.open_zip(name, source)
    for member in archive.infolist():
        if not member.filename.endswith(("/", "\\")):
            file = _File(member.file_size, partial(archive.open, member))
            yield member.filename.replace("\\", "/").lstrip("/"), file


def _checked(name: str, listed: Iterator[tuple[str, _File]], warn: Warn) -> Files:
    files, size, shown = {}, 0, name or "The upload"
    for text, file in listed:
        if reading.is_clutter(path := PurePosixPath(text.lstrip("/"))) or not path.parts:
            continue
        if path in files:
            raise InputError(f"{shown}: has two files named {path}. Rename one.")
        files[path] = file
        size += 0 if file.path else file.size
        if len(files) > MAX_FILES or size > MAX_MEGABYTES * 10**6:
            raise _too_large(shown)
    return Files(name, files, warn).unwrapped()


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name}: is over the limit of {MAX_FILES:,} files or {MAX_MEGABYTES} MB. Use a part of it."
    )
