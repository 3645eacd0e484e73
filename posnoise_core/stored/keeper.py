"""Holds one workspace for several threads, and saves it after each change if the user wishes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from posnoise_core.errors import InputError
from posnoise_core.stored.kept_folder import KeptFolder
from posnoise_core.workspace.workspace import Workspace


class Keeper:
    def __init__(self, folder: KeptFolder | None = None) -> None:
        """Open any kept work. Without a folder, the work stays in memory only."""
        self.workspace = Workspace()
        """Replaced by each change and never altered, so it is safe to read at any time."""
        self.folder, self.is_keeping = folder, False
        self.problem = ""
        """Why the disk does not hold what the user thinks it does."""
        self._lock = threading.RLock()
        self.open_kept()

    def open_kept(self) -> None:
        """Load the kept work and merge it with what is in memory, as after a failed try."""
        with self._lock:
            if self.folder and self.has_unopened_work:
                with self._reporting("Your kept work could not be opened, and was left as it is"):
                    self.workspace = self.folder.load().joined_by(self.workspace)
                    self.is_keeping = True
                self._save()

    @contextmanager
    def changing(self) -> Iterator[Workspace]:
        """Yield a copy to change. It becomes the workspace unless the block raises."""
        with self._lock:
            yield (changed := self.workspace.copy())
            self.workspace = changed
            self._save()

    @property
    def has_unopened_work(self) -> bool:
        """Saving would then destroy it."""
        return bool(self.folder and not self.is_keeping and self.folder.exists())

    def start_keeping(self) -> None:
        with self._lock:
            if self.folder and not self.has_unopened_work:
                self.is_keeping = True
                self._save()

    def delete_kept(self) -> None:
        """Delete the copy on disk. The work stays in memory."""
        with self._lock, self._reporting("The copy on this computer could not be deleted"):
            if self.folder and (self.is_keeping or self.folder.exists()):
                self.is_keeping = False
                self.folder.delete()

    def clear(self) -> None:
        with self._lock:
            self.workspace = Workspace()
            self.delete_kept()

    def _save(self) -> None:
        if self.folder and self.is_keeping:
            with self._reporting("Your latest changes are in memory only, and not on the disk"):
                self.folder.save(self.workspace)

    @contextmanager
    def _reporting(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.problem = f"{consequence}. {error.filename or 'The disk'}: {error.strerror}."
        except InputError as error:
            self.problem = f"{consequence}. {error}"
        else:
            self.problem = ""
