"""Long work in a thread, which clicks, page switches and reloads leave alone."""

import json
import threading
from collections.abc import Callable, Iterable

from posnoise_core.errors import WorkbenchError
from posnoise_core.progress import Progress
from posnoise_core.workspace.workspace import RunResult

Work = Callable[[Progress], Iterable[object]]
"""It yields what JSON can hold, and at most one file's bytes."""


class CancelledError(WorkbenchError):
    """Raised through the work's progress callback."""


class Job:
    def __init__(self, work: Work, empty: RunResult, on_finished: Callable[[RunResult], None]):
        self.result = empty
        """What the work has yielded so far. It stays after a cancellation or a failure."""
        self.share, self.doing = 0.0, "Starting"
        self.error: Exception | None = None
        self._cancelled = threading.Event()
        self.thread = threading.Thread(target=self._run, args=[work, on_finished], daemon=True)
        self.thread.start()

    @property
    def is_running(self) -> bool:
        """After Cancel, the thread may still be finishing a step. Nobody waits for that."""
        return self.thread.is_alive() and not self._cancelled.is_set()

    def cancel(self) -> None:
        if self.is_running:
            self.error = CancelledError()
            self._cancelled.set()

    def _report(self, share: float, doing: str) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        self.share, self.doing = share, doing

    def _run(self, work: Work, on_finished: Callable[[RunResult], None]) -> None:
        try:
            for item in work(self._report):
                self._report(self.share, self.doing)
                if isinstance(item, bytes):
                    self.result = self.result._replace(file=item)
                else:
                    plain = json.loads(json.dumps(item, default=lambda number: number.tolist()))
                    self.result = self.result._replace(items=[*self.result.items, plain])
            self._report(1, "")
            on_finished(self.result)
        except Exception as error:  # handed to the page, which shows or raises it
            self.error = error
