"""Write files so that no input is replaced, none is half written, and text stays text."""

import csv
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from posnoise_core.errors import InputError
from posnoise_core.intake.listing import walk

if TYPE_CHECKING:
    import pandas as pd

_LEAST_FREE_BYTES = 100_000


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Raise InputError if an output cannot be written, is an input, or is a file in one."""
    wanted = list(filter(None, outputs))
    for path in wanted:
        _check_writable(path)
    existing = {_identity(path): path for path in wanted if path.is_file()}
    for given in filter(None, inputs if existing else ()):
        for file in walk(given, ()):
            if (
                file.on_disk
                and not file.fault
                and (output := existing.get(_identity(file.on_disk)))
            ):
                raise InputError(f"{output}: would be overwritten, but is an input. Name another.")


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path}: is a folder. Name a file.")
    if path.exists() and not path.is_file():  # a device or a pipe
        return
    folder = next(one for one in path.resolve().parents if one.exists())
    if not folder.is_dir():
        raise InputError(f"{path}: cannot be written, as {folder} is no folder.")
    if not os.access(folder, os.W_OK):
        raise InputError(
            f"{path}: cannot be written, as {folder} is read-only. Name another place."
        )
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise InputError(f"{path}: cannot be written, as its disk is full. Name another place.")


@contextmanager
def all_or_nothing() -> Iterator[Callable[[Path, bytes], None]]:
    """Yield a function that writes a file. The files take their names once all are whole."""
    staged: dict[Path, Path] = {}

    def write(path: Path, data: bytes) -> None:
        try:
            if path.exists() and not path.is_file():  # a device or a pipe; a folder fails here
                path.write_bytes(data)
                return
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_name(f".{uuid4().hex}.partial")
            staged[partial] = target
            partial.touch(target.stat().st_mode if target.exists() else 0o666)
            partial.write_bytes(data)
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror}).") from error

    try:
        yield write
        for partial, target in staged.items():
            partial.replace(target)
    finally:
        for partial in staged:
            with suppress(OSError):
                partial.unlink()


def write_files(files: Mapping[Path, bytes]) -> None:
    with all_or_nothing() as write:
        for path, data in files.items():
            write(path, data)


def escape_formula(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@")
    return f"'{cell}" if is_formula else cell


def to_csv(table: "pd.DataFrame") -> bytes:
    """Return the table as CSV, with a BOM for Excel."""
    text: str = (
        table.map(escape_formula)
        .rename(columns=escape_formula)
        .to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)
    )
    return text.encode("utf-8-sig", "replace")


def _identity(path: Path) -> tuple[int, int]:
    """Return a key that is equal for two names of one file, by link or by letter case."""
    status = path.stat()
    return status.st_dev, status.st_ino
