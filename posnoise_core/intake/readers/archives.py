"""Zips, and the formats that are zips inside. Nothing is unpacked to disk, or beyond a limit."""

import io
import lzma
import posixpath
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

from posnoise_core.errors import InputError

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
MAX_FILES = 200_000
TAR_SUFFIX = re.compile(r"(?i)\.(?:tar(?:\.(?:gz|bz2|xz))?|tgz)$")
_UTF8_FLAG = 0x800


def open_zip(name: str, source: Path | IO[bytes]) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(source)
    except DAMAGE as error:
        raise damaged(name) from error
    # Python cannot read the other methods a part at a time, so no limit would hold for them.
    if {m.compress_type for m in archive.infolist()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InputError(f"{name}: uses an unusual compression. Zip it again, with the usual one.")
    return archive


def is_tar(name: str) -> bool:
    return bool(TAR_SUFFIX.search(name))


def untarred(name: str, data: bytes, megabytes: int) -> dict[str, bytes]:
    """Return a tar archive's files by path. A hard link counts as the file that it names."""
    contents: dict[str, bytes] = {}
    size = 0
    try:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for count, member in enumerate(archive):
                size += member.size
                if size > megabytes * 10**6 or count >= MAX_FILES:
                    raise _too_large(name, megabytes)
                path = posixpath.normpath(unicodedata.normalize("NFC", member.name))
                if member.isfile() and (stream := archive.extractfile(member)):
                    contents[path] = stream.read()
                elif member.islnk():
                    contents[path] = contents[posixpath.normpath(member.linkname)]
                elif not member.isdir():
                    raise InputError(
                        f"{name}: {path} is a link or a device. Pack its file instead."
                    )
    except (tarfile.TarError, lzma.LZMAError, KeyError, OSError, *DAMAGE) as error:
        raise damaged(name) from error
    return contents


def _too_large(name: str, megabytes: int) -> InputError:
    return InputError(
        f"{name}: unpacks to over the limit of {megabytes} MB or {MAX_FILES:,} files. Split it."
    )


def member_name(member: zipfile.ZipInfo) -> str:
    """Return the name as its owner saw it. A Mac writes decomposed UTF-8, and does not say so."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name)


def damaged(name: str) -> InputError:
    return InputError(
        f"{name}: is damaged, locked with a password, or not the kind of file that is needed here. "
        "Save it again, without a password."
    )


def unzipped(
    name: str, data: bytes, megabytes: int, wanted: Callable[[str], object] = bool
) -> dict[str, bytes]:
    """Return the members of a format that is a zip inside. Users' zips go through `listing`."""
    archive = open_zip(name, io.BytesIO(data))
    members = [m for m in archive.infolist() if not m.is_dir() and wanted(m.filename)]
    if sum(member.file_size for member in members) > megabytes * 10**6 or len(members) > MAX_FILES:
        raise _too_large(name, megabytes)
    contents = {}
    try:
        for member in members:
            with archive.open(member) as stream:
                contents[member_name(member)] = stream.read(member.file_size + 1)
    except (*DAMAGE, OSError) as error:
        raise damaged(name) from error
    return contents


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
