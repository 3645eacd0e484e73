"""A workspace on disk: `workspace.json`, and in `parts/` a zip for each text, upload and result.

A part is written once and never changed. `workspace.json` is replaced last and in one step, so a
kill at any moment leaves either the earlier or the later workspace, whole.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from filelock import FileLock, Timeout

from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake.readers.archives import unzipped
from posnoise_core.stored import kept_work_format1
from posnoise_core.stored.entries import (
    EntryReader,
    EntryWriter,
    read_history,
    read_result,
    refusing_damage,
    strings,
)
from posnoise_core.workspace.workspace import OpenCase, RunResult, Upload, Workspace, new_id

FORMAT_VERSION = 2
# By format, that of the case file whose entries it has.
_ENTRY_VERSIONS = {1: 2, 2: 3}
_INDEX, _ENTRY = "workspace.json", "part.json"
_MOST_PART_MEGABYTES = 4000
_Part = TypeVar("_Part")


def kept_work_root() -> Path:
    return platformdirs.user_data_path("posnoise-workbench", appauthor=False) / "kept-work"


class KeptFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Two running copies of the app would each delete the other's parts.
        self._lock = FileLock(f"{path}.lock", timeout=0, thread_local=False)
        self._written: dict[int, tuple[object, str]] = {}
        """By `id()` of a value, the value (which keeps that id taken) and its part's name."""

    @classmethod
    def of(cls, secret: str) -> "KeptFolder":
        """Return the folder for a secret. Its name does not give the secret away."""
        return cls(kept_work_root() / hashlib.sha256(secret.encode()).hexdigest()[:20])

    def exists(self) -> bool:
        return (self.path / _INDEX).exists()

    def save(self, workspace: Workspace) -> None:
        """Save all but removed items. On OSError or InputError, nothing has changed."""
        self._claim()
        (self.path / "parts").mkdir(parents=True, exist_ok=True)
        workspace, in_use = workspace.copy(), {}
        workspace.delete_removed()

        def part(value: _Part, entry_of: Callable[[_Part, EntryWriter], object]) -> str:
            _, name = self._written.get(id(value), (None, ""))
            if not name or not (self.path / "parts" / name).exists():
                name, writer = f"{new_id()}.zip", EntryWriter()
                _write(self.path / "parts" / name, writer.zipped(_ENTRY, entry_of(value, writer)))
            in_use[id(value)] = self._written[id(value)] = (value, name)
            return name

        index = {
            "format_version": FORMAT_VERSION,
            "texts": {at: part(d, lambda d, w: w.document(d)) for at, d in workspace.texts.items()},
            "uploads": {
                at: part(upload, _upload_entry) for at, upload in workspace.uploads.items()
            },
            "results": {
                slot: [part(result, _result_entry) for result in results]
                for slot, results in workspace.results.items()
            },
            "cases": list(map(_case_entry, workspace.cases.values())),
            "choices": workspace.choices,
        }
        _write(partial := self.path / f"{_INDEX}.partial", json.dumps(index, indent=1).encode())
        partial.replace(self.path / _INDEX)
        self._written = dict(in_use)
        names = {name for _, name in in_use.values()}
        for path in (self.path / "parts").iterdir():
            if path.name not in names and path.is_file():
                path.unlink()

    def load(self) -> Workspace:
        """Return the saved workspace, or raise OSError or InputError."""
        self._claim()

        def part(name: str, read: Callable[[Any, EntryReader], _Part]) -> _Part:
            path = self.path / "parts" / Path(name).name
            members = unzipped(str(path), path.read_bytes(), _MOST_PART_MEGABYTES)
            value = read(
                json.loads(members[_ENTRY]), EntryReader(members, _ENTRY_VERSIONS[version])
            )
            if version == FORMAT_VERSION:  # an older part is written anew by the next save
                self._written[id(value)] = (value, path.name)
            return value

        with refusing_damage(f"{self.path}: is damaged."):
            index = json.loads((self.path / _INDEX).read_bytes())
            if (version := index["format_version"]) > FORMAT_VERSION:
                raise InputError(
                    f"{self.path}: is from a newer version. Update POSNoise Workbench."
                )
            workspace = Workspace(
                {at: part(name, _document) for at, name in index["texts"].items()},
                {case.id: case for case in map(_case, index["cases"])},
                {slot: part(name, _upload) for slot, name in index["uploads"].items()},
                {
                    s: tuple(part(n, _result) for n in names)
                    for s, names in index["results"].items()
                },
                dict(index["choices"]),
            )
            if version == 1:
                kept_work_format1.renew_fingerprints(workspace)
            return workspace

    def delete(self) -> None:
        self._claim()
        (self.path / _INDEX).unlink(missing_ok=True)
        if self.path.exists():
            shutil.rmtree(self.path)
        self._written = {}
        self.release()
        Path(self._lock.lock_file).unlink(missing_ok=True)

    def release(self) -> None:
        self._lock.release(force=True)

    def _claim(self) -> None:
        if not self._lock.is_locked:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout as error:
                raise InputError(
                    f"{self.path}: is in use by another running copy of the app. Stop that one."
                ) from error


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file


def _document(entry: Any, reader: EntryReader) -> Document:
    return reader.document(entry)


def _case_entry(case: OpenCase) -> object:
    return {**vars(case), "stored_result": case.stored_result and case.stored_result._asdict()}


def _case(entry: Any) -> OpenCase:
    case = OpenCase(**entry)
    return replace(
        case,
        known=strings(case.known),
        history=read_history(case.history),
        stored_result=read_result(case.stored_result),
    )


def _upload_entry(upload: Upload, writer: EntryWriter) -> object:
    writer.members |= {f"files/{at}": data for at, (_, data) in enumerate(upload.files)}
    authors = upload.authors and [upload.authors.name, writer.authors(upload.authors.authors)]
    return {**vars(upload), "files": [name for name, _ in upload.files], "authors": authors}


def _upload(entry: Any, reader: EntryReader) -> Upload:
    files = tuple((name, reader.members[f"files/{at}"]) for at, name in enumerate(entry["files"]))
    authors = None
    if entry["authors"]:
        name, entries = entry["authors"]
        authors = Population(name, reader.authors(entries))
    return Upload(entry["title"], files, authors, strings(entry["notices"]), entry["id"])


def _result_entry(result: RunResult, writer: EntryWriter) -> object:
    writer.members |= {} if result.file is None else {"file": result.file}
    return result._replace(file=None)._asdict()


def _result(entry: Any, reader: EntryReader) -> RunResult:
    return RunResult(**entry)._replace(file=reader.members.get("file"))
