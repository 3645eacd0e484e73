"""List the files in a folder or a zip. The one policy for links, clutter, READMEs and limits.

- A link is followed, unless it leads back to a folder that holds it.
- A zip or a tar archive counts as a folder. It is read in memory, and never unpacked to disk.
- Hidden files and what programs leave behind are not listed.
- A README, a picture, an export's attachment and a packed copy of the files beside it are listed
  as passed over, unless the user named them.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from posnoise_core.errors import InputError
from posnoise_core.intake import saved_files
from posnoise_core.intake.readers import archives, formats, tables

MAX_MEGABYTES = 500
"""Of one table or zip, and of all that is uploaded or unpacked. A folder on disk has no limit."""
MAX_TEXT_MEGABYTES = 100
_DEEPEST_ZIP = 3
_README = re.compile(
    r"(?i)read_?me(?:[ _-][^.]*)?(?:\.\w+)?"
    r"|(?:licen[cs]e|citation|changelog)(?:\.(?:txt|md|rst|cff|bib))?"
)
_MEDIA = {
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".heic", ".tif", ".tiff", ".svg", ".css"),
    *(".js", ".mp3", ".mp4", ".mov", ".m4a", ".opus", ".ogg", ".wav", ".vcf", ".msf", ".posnoise"),
    *(".aac", ".webm", ".tgs", ".vcard", ".emlxpart"),
}
_LEFT_BY_PROGRAMS = {"__macosx", "thumbs.db", "desktop.ini", "table_of_contents", "info.plist"}
# A file by which a chat export is known, and the folders beside it that hold no messages.
_EXPORT = re.compile(r"(?:result|message_\d+)\.json|(?:export_results|messages?(?:_\d+)?)\.html")
_EXPORT_OPENING = re.compile(rb'"messages"|"participants"|Telegram|<html')
_BESIDE_EXPORT = {"files", "lists"}


@dataclass(frozen=True, eq=False)
class File:
    """One file, on disk, in a zip or uploaded. Its bytes are read when they are asked for."""

    label: str
    """The path as the user gave it, for messages."""
    parts: tuple[str, ...]
    """The folders that it lies in, and then its name. A zip is a folder without the ".zip"."""
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    on_disk: Path | None = None
    zips: tuple[str, ...] = ()
    """The labels of the zips that hold it, the outermost first."""
    fault: str = ""
    """Why it cannot be read, or why it is passed over."""
    is_passed_over: bool = False

    @classmethod
    def of(cls, label: str, data: bytes, parts: tuple[str, ...] = ()) -> "File":
        return cls(label, parts or tuple(label.split("/")), len(data), partial(io.BytesIO, data))

    def __reduce__(self) -> tuple[object, ...]:
        """Return a pickled form that holds the bytes, since a worker need not share our disk."""
        try:
            data, fault = self.read(), ""
        except InputError as error:
            data, fault = b"", str(error)
        held = self.label, self.parts, len(data), partial(io.BytesIO, data)
        return File, (*held, None, self.zips, fault, self.is_passed_over)

    @property
    def path(self) -> PurePath:
        return PurePath(*self.parts)

    @property
    def is_named_as_archive(self) -> bool:
        return self.path.suffix.lower() == ".zip" or archives.is_tar(self.label)

    @property
    def is_readme(self) -> bool:
        return bool(_README.fullmatch(self.parts[-1]))

    def read(self, most: int | None = None) -> bytes:
        """Return all its bytes, or the first `most`. Raises InputError."""
        if self.fault:
            raise InputError(self.fault)
        is_large_kind = tables.is_table(self.label) or self.is_named_as_archive
        megabytes = MAX_MEGABYTES if is_large_kind else MAX_TEXT_MEGABYTES
        if most is None and self.size > megabytes * 10**6:
            raise InputError(f"{self.label}: is over the limit of {megabytes} MB. Split it.")
        try:
            with self.open() as stream:
                return stream.read(self.size + 1 if most is None else most)
        except OSError as error:
            raise InputError(_unreadable(self.label, error)) from error
        except archives.DAMAGE as error:
            raise archives.damaged(self.label) from error

    def passed_over(self, cause: str) -> "File":
        return replace(self, fault=f"{self.label} was not read, as {cause}.", is_passed_over=True)

    def screened(self) -> "File":
        """Return it as passed over if its name shows that it is nobody's text."""
        if self.is_readme:
            return self.passed_over("its name marks it as a note on the folder. If not, rename it")
        return self.passed_over("it is no text") if self.path.suffix.lower() in _MEDIA else self


def is_clutter(name: str) -> bool:
    """Tell whether a file or folder is hidden, or was left by a system, Word or Apple Mail."""
    return name.startswith((".", "~$")) or name.lower() in _LEFT_BY_PROGRAMS


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return a sort key under which `mail 9` comes before `mail 10`."""
    return [(len(part) * part.isdecimal(), part) for part in re.split(r"(\d+)", name)]


def walk(path: Path, parts: tuple[str, ...], above: tuple[Path, ...] = ()) -> Iterator[File]:
    """Yield the file at `path`, or all below it. `above` has the folders on the way here."""
    file = File(str(path), parts, open=lambda: path.open("rb"), on_disk=path)
    try:
        size = path.stat().st_size
        if path.is_file():
            yield replace(file, size=size)
        elif not path.is_dir():
            yield file.passed_over("it is no file")
        elif any(folder.is_relative_to(path.resolve()) for folder in above):
            yield file.passed_over("it links back to a folder that holds it")
        else:
            for inner in path.iterdir():
                if not is_clutter(inner.name):
                    yield from walk(inner, (*parts, inner.name), (*above, path.resolve()))
    except OSError as error:
        yield replace(file, fault=_unreadable(file.label, error))


class Listing:
    """Opens zips and applies the policy, and counts all that it lists against the limits."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def of(self, found: Iterable[File]) -> Iterator[File]:
        """Yield the files in the order of their names, with each zip's members in its place."""
        by_name = sorted(map(self._counted, found), key=lambda file: natural_order(file.label))
        beside = {file.parts: file for file in by_name}
        folders = {parts[:end] for parts in beside for end in range(1, len(parts))}
        exports = {file.parts[:-1] for file in by_name if _is_chat_export(file)}
        for file in by_name:
            is_named = len(file.parts) == 1
            file = file if is_named or file.fault else file.screened()
            if not file.fault and _is_attached(file, exports, beside):
                file = file.passed_over("it came with an export, and need not be a sender's text")
            try:
                members = [] if file.fault else _members(file, folders)
            except InputError as error:
                if is_named and file.is_named_as_archive:
                    raise  # the whole export, and not one writer's file
                file, members = replace(file, fault=str(error)), []
            if not members:
                yield file
            elif not is_named and _is_packed_copy(file, members, beside):
                yield file.passed_over("its files lie unpacked beside it")
            else:
                self._bytes -= 0 if file.on_disk else file.size
                yield from self.of(members)

    def _counted(self, file: File) -> File:
        self._files += 1
        self._bytes += 0 if file.on_disk else file.size
        if self._files > archives.MAX_FILES or self._bytes > MAX_MEGABYTES * 10**6:
            raise _too_large(file.zips[0] if file.zips else file.parts[0])
        return file


def _members(file: File, folders: set[tuple[str, ...]]) -> list[File]:
    """Return what a zip holds, or nothing for another file. Word files are zips too."""
    if file.read(4) != b"PK\x03\x04":
        if not file.is_named_as_archive:
            return []
    elif kind := saved_files.kind_of_file(file.read()):
        raise saved_files.misplaced(file.label, kind)
    elif not formats.is_archive(file.label, file.read()):
        return []
    if len(file.zips) > _DEEPEST_ZIP:
        raise InputError(
            f"{file.label}: is a zip within zips, over {_DEEPEST_ZIP} deep. Unpack it."
        )
    members: list[File] = []
    folder = (
        *file.parts[:-1],
        re.sub(r"(?i)\.zip$", "", archives.TAR_SUFFIX.sub("", file.parts[-1])),
    )
    folder = file.parts if folder in folders else folder  # never merged with a folder beside it
    for path, size, opener in _packed(file):
        # Some Windows programs write backslashes.
        names = [name for name in re.split(r"[/\\]", path) if name not in (".", "..")]
        if names and names[-1] and not any(map(is_clutter, inner := list(filter(None, names)))):
            label, zips = "/".join([file.label, *inner]), (*file.zips, file.label)
            members.append(File(label, (*folder, *inner), size, opener, None, zips))
    if not members:
        raise InputError(f"{file.label}: holds no files. Zip the texts again.")
    if sum(member.size for member in members) > MAX_MEGABYTES * 10**6:
        raise _too_large(file.label)
    return members


def _packed(file: File) -> Iterator[tuple[str, int, Callable[[], IO[bytes]]]]:
    """Yield each member's path and size, and what opens it."""
    if archives.is_tar(file.label):
        for path, data in archives.untarred(file.label, file.read(), MAX_MEGABYTES).items():
            yield path, len(data), partial(io.BytesIO, data)
        return
    archive = archives.open_zip(file.label, io.BytesIO(file.read()))
    for member in archive.infolist():
        yield archives.member_name(member), member.file_size, partial(archive.open, member)


def _is_chat_export(file: File) -> bool:
    with suppress(InputError):  # its fault is told when it is read
        return bool(_EXPORT.fullmatch(file.parts[-1]) and _EXPORT_OPENING.search(file.read(2000)))
    return False


def _is_attached(
    file: File, exports: set[tuple[str, ...]], beside: dict[tuple[str, ...], File]
) -> bool:
    """Tell whether it lies where an export keeps attachments or an account's other data."""
    for depth, folder in enumerate(file.parts[:-1]):
        above = file.parts[:depth]
        is_discord = any((*above, top, "index.json") in beside for top in ("messages", "Messages"))
        if (
            (folder in _BESIDE_EXPORT and any(above[:end] in exports for end in range(depth + 1)))
            or (folder == "Attachments" and any(part.endswith(".mbox") for part in above))
            or (folder.endswith("_Files") and (*above, folder.removesuffix("_Files")) in beside)
            or (is_discord and folder.lower() != "messages")
        ):
            return True
    return False


def _is_packed_copy(
    file: File, members: Sequence[File], beside: dict[tuple[str, ...], File]
) -> bool:
    """Tell whether most of a zip's files also lie beside it, give or take a folder on top."""

    def is_unpacked(member: File) -> bool:
        here, inside = file.parts[:-1], member.parts[len(file.parts) - 1 :]
        twins = ((len(inside) - top, beside.get((*here, *inside[top:]))) for top in range(3))
        # Two writers' files can share a bare name, such as "essay.docx".
        return any(twin and (depth > 1 or twin.size == member.size) for depth, twin in twins)

    return 2 * sum(map(is_unpacked, members)) > len(members)


def _unreadable(label: str, error: OSError) -> str:
    return f"{label}: cannot be read ({error.strerror})."


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name}: is over the limit of {archives.MAX_FILES:,} files or {MAX_MEGABYTES} MB. Use a "
        "part of it."
    )
