"""Holds one workspace for several threads, and saves it after each change if the user wishes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from posnoise_core.errors import InputError
from posnoise_core.stored.kept_folder import KeptFolder
from posnoise_core.workspace.upload import new_id
from posnoise_core.workspace.workspace import Workspace, job_of


class Keeper:
    def __init__(self, folder: KeptFolder | None = None) -> None:
        """Open any kept work. Without a folder, the work stays in memory only."""
        self.workspace = Workspace()
        """Replaced by each change and never altered, so it is safe to read at any time."""
        self.folder, self.is_keeping = folder, False
        self.problem = ""
        """Why the disk does not hold what the user thinks it does."""
        self.lost: list[str] = []
        """A notice for each part of the kept work that was damaged."""
        self._lock, self._this_thread = threading.RLock(), threading.local()
        self.open_kept()

    def open_kept(self) -> None:
        """Load the kept work and merge it with what is in memory, as after a failed try."""
        with self._lock:
            if self.folder and self.has_unopened_work:
                with self._reporting("Your kept work could not be opened, and was left as it is"):
                    kept, self.lost = self.folder.load()
                    self.workspace, self.is_keeping = kept.joined_by(self.workspace), True
                self._save()

    def open_other(self, other: KeptFolder) -> None:
        """Take over the work that another browser kept, beside what is here. Raises InputError."""
        with self._lock:
            if not self.folder or self.has_unopened_work:
                raise InputError("This browser's own kept work must be opened first.")
            try:
                kept, lost = other.load()
                if clashing := {
                    job_of(slot) or slot for slot in kept.uploads if self.workspace.upload(slot)
                }:
                    raise InputError(
                        f"Both have uploads for: {', '.join(sorted(clashing))}. Save those that "
                        "are here, remove them, and try again."
                    )
                self.folder.save(joined := kept.joined_by(self.workspace))
                self.workspace, self.lost, self.is_keeping = joined, lost, True
                if not lost:
                    other.delete()
            except OSError as error:
                raise InputError(f"{error.filename or 'The disk'}: {error.strerror}.") from error
            finally:
                other.release()

    @contextmanager
    def changing(self) -> Iterator[Workspace]:
        """Yield a copy to change. It becomes the workspace unless the block raises."""
        with self._lock:
            yield (changed := self.workspace.copy())
            changed.note_changes(self.workspace, getattr(self._this_thread, "step", "") or new_id())
            self.workspace = changed
            self._save()

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """Have this thread's changes within the block undone together."""
        self._this_thread.step = new_id()
        try:
            yield
        finally:
            self._this_thread.step = ""

    def on_record(self, operation: Callable[[Workspace], None]) -> None:
        """Carry out what makes no entry: `Workspace.undo` or `redo`, or a deletion for good."""
        with self._lock:
            operation(changed := self.workspace.copy())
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
            self.workspace, self.lost = Workspace(), []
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
