"""A workspace on disk: `workspace.json`, and in `parts/` a zip for each text, upload and result.

A part is written once and never changed. `workspace.json` is replaced last and in one step, so a
kill at any moment leaves either the earlier or the later workspace, whole.
"""

import hashlib
import json
import os
import shutil
from datetime import datetime
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from posnoise_core.errors import InputError
from posnoise_core.stored.workspace_parts import (
    FORMAT_VERSION,
    Part,
    PartsReader,
    index_of,
    part_bytes,
)
from posnoise_core.workspace.upload import new_id
from posnoise_core.workspace.workspace import Workspace

_INDEX = "workspace.json"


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

        def store(value: Part) -> str:
            _, name = self._written.get(id(value), (None, ""))
            if not name or not (self.path / "parts" / name).exists():
                _write(self.path / "parts" / (name := f"{new_id()}.zip"), part_bytes(value))
            in_use[id(value)] = self._written[id(value)] = (value, name)
            return name

        index = index_of(workspace, store)
        _write(partial := self.path / f"{_INDEX}.partial", json.dumps(index, indent=1).encode())
        partial.replace(self.path / _INDEX)
        self._written = dict(in_use)
        names = {name for _, name in in_use.values()}
        for path in (self.path / "parts").iterdir():
            if path.name not in names and path.is_file():
                path.unlink()

    def load(self) -> tuple[Workspace, list[str]]:
        """Return the workspace, and a notice for each damaged part. That is moved aside."""
        self._claim()
        parts, aside, notices = self.path / "parts", self.path / "damaged", []
        index = (self.path / _INDEX).read_bytes()
        reader = PartsReader(str(self.path), index, lambda n: (parts / Path(n).name).read_bytes())
        workspace = reader.workspace()
        if reader.version == FORMAT_VERSION:  # an older part is written anew by the next save
            self._written |= {id(value): (value, name) for name, value in reader.parts.items()}
        for name, what in reader.damaged.items():
            if (path := parts / Path(name).name).exists():
                aside.mkdir(exist_ok=True)
                path = path.replace(aside / path.name)
            state = "damaged" if path.exists() else "missing"
            notices.append(f"The rest is open, but not {what}: {path} is {state}. Add it again.")
        return workspace, notices

    def take_over(self, other: "KeptFolder") -> None:
        """Make another folder's work this one's, which must have none."""
        if other.exists():
            other._claim()
            other.path.replace(self.path)
            other.delete()

    @property
    def others(self) -> list["KeptFolder"]:
        """The work that other browsers kept, the latest first."""
        indexes = sorted(self.path.parent.glob(f"*/{_INDEX}"), key=lambda p: -p.stat().st_mtime)
        return [KeptFolder(index.parent) for index in indexes if index.parent != self.path]

    @property
    def last_saved(self) -> datetime:
        return datetime.fromtimestamp((self.path / _INDEX).stat().st_mtime).astimezone()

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
