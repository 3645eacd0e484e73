"""The files of a corpus, alike whether they lie in a folder, in a zip or in uploads.

A zip is never unpacked, so it cannot write anywhere.
"""

import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from posnoise_core.errors import InputError
from posnoise_core.texts import archives, reading, tables
from posnoise_core.texts.archives import MAX_FILES
from posnoise_core.texts.decoding import decode, unix_lines
from posnoise_core.texts.reading import Document

MAX_MEGABYTES = 500


class _File(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]
    path: Path | None = None


@dataclass(frozen=True)
class Files:
    name: str
    _files: Mapping[PurePosixPath, _File]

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

    def label(self, path: PurePosixPath) -> str:
        return str(PurePosixPath(self.name, path))

    def document(self, path: PurePosixPath) -> Document:
        data = self.read(path, min(self._files[path].size, reading.MAX_BYTES) + 1)
        return replace(reading.from_bytes(self.label(path), data), original=None)

    def rows(self, path: PurePosixPath, *columns: str) -> Iterator[tables.Row]:
        return tables.read_rows(self.label(path), self.read(path), columns)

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
        return Files(self.label(PurePosixPath(folder)), inside).unwrapped()

    def unwrapped(self) -> "Files":
        """Without the extra folders that zipping puts on top."""
        is_wrapped = len(self.folders) == 1 and all(len(path.parts) > 1 for path in self._files)
        return self.under(self.folders[0]) if is_wrapped else self


def from_path(path: Path) -> Files:
    """A folder, a zip, or one table with the truth file beside it."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder.")
    if path.is_dir():
        return _checked(str(path), _on_disk(path, path.rglob("*")))
    if path.suffix.lower() == ".zip":
        return _from_zip(str(path), path)
    own_truth = path.with_stem(f"{path.stem}-truth")
    truths = [own_truth] if own_truth.exists() else [path.with_name("truth.jsonl")]
    return _checked(str(path.parent), _on_disk(path.parent, iter([path, *truths])))


def from_uploads(uploads: Sequence[tuple[str, bytes]]) -> Files:
    """One zip, or loose files."""
    zips = [(name, data) for name, data in uploads if name.lower().endswith(".zip")]
    if zips and len(uploads) > 1:
        raise InputError(f"{zips[0][0]}: upload a zip on its own, with everything in it.")
    if zips:
        return _from_zip(zips[0][0], io.BytesIO(zips[0][1]))
    loose = ((name, _File(len(data), partial(io.BytesIO, data))) for name, data in uploads)
    return _checked("", loose)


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


def _from_zip(name: str, source: Path | IO[bytes]) -> Files:
    archive = archives.open_zip(name, source)
    members = (
        (member.filename.replace("\\", "/"), _File(member.file_size, partial(archive.open, member)))
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\"))
    )
    return _checked(name, members)


def _checked(name: str, found: Iterator[tuple[str, _File]]) -> Files:
    files, size, shown = {}, 0, name or "The upload"
    for text, file in found:
        if reading.is_clutter(path := PurePosixPath(text.lstrip("/"))) or not path.parts:
            continue
        if path in files:
            raise InputError(f"{shown}: has two files named {path}. Rename one.")
        files[path] = file
        size += 0 if file.path else file.size
        if len(files) > MAX_FILES or size > MAX_MEGABYTES * 10**6:
            raise _too_large(shown)
    return Files(name, files).unwrapped()


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name}: is over the limit of {MAX_FILES:,} files or {MAX_MEGABYTES} MB. Use a part of it."
    )
