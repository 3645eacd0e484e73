"""What the server holds for one browser, whichever of its tabs are open."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from posnoise_core.errors import InputError
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.stored.keeper import Keeper
from posnoise_core.stored.kept_folder import KeptFolder
from posnoise_core.ui.job import Job

HOURS_IN_MEMORY = 12
_TAGGED_TEXTS_KEPT, _SECONDS_BETWEEN_SWEEPS = 500, 60
_Value = TypeVar("_Value")


class Visitor:
    def __init__(self, folder: KeptFolder | None = None) -> None:
        self.keeper = Keeper(folder)
        self.jobs: dict[str, Job] = {}
        """The latest in each slot."""
        self.cases_in_tabs: dict[str, str] = {}
        """By a tab's id, the id of the case that it shows."""
        self.clearings, self.last_seen = 0, time.time()
        self.forget_analyses()

    def forget_analyses(self) -> None:
        self.tagger = cache(partial(Tagger, texts_kept=_TAGGED_TEXTS_KEPT))
        """Called with a language."""
        self._remembered: dict[str, dict[Hashable, Any]] = defaultdict(dict)

    def remembered(self, kind: str, key: Hashable, make: Callable[[], _Value], most: int) -> _Value:
        """Return `make()`, cached by `key`. The `most` latest values of a kind are kept."""
        kept = self._remembered[kind]
        value: _Value = kept[key] if key in kept else make()
        others = [item for item in self._remembered[kind].items() if item[0] != key]
        self._remembered[kind] = dict([*others, (key, value)][-most:])
        return value

    def cancel_jobs(self) -> None:
        jobs, self.jobs = self.jobs, {}
        for job in jobs.values():
            job.cancel()

    def clear(self) -> None:
        self.cancel_jobs()
        self.keeper.clear()
        self.forget_analyses()
        self.clearings += 1


class Visitors:
    def __init__(self, is_connected: Callable[[str], bool]) -> None:
        """Start with no visitors. `is_connected` is given a tab's id."""
        self._is_connected, self._lock = is_connected, threading.Lock()
        self._by_secret: dict[str, Visitor] = {}

    def get(self, secret: str, cookie: str = "", *, may_keep: bool) -> Visitor:
        """Return the visitor. Work that was kept under the `cookie` passes to the secret, once."""
        with self._lock:
            if secret not in self._by_secret:
                folder = KeptFolder.of(secret) if may_keep else None
                if folder and cookie and not folder.exists():
                    with suppress(InputError, OSError):  # it is then offered as other kept work
                        folder.take_over(KeptFolder.of(cookie))
                self._by_secret[secret] = Visitor(folder)
            self._by_secret[secret].last_seen = time.time()
            return self._by_secret[secret]

    def sweep(self, now: float) -> None:
        """Forget visitors with no tab open for `HOURS_IN_MEMORY`. Kept work stays on disk."""
        with self._lock:
            for secret, visitor in list(self._by_secret.items()):
                if any(map(self._is_connected, list(visitor.cases_in_tabs))):
                    visitor.last_seen = now
                elif now - visitor.last_seen > HOURS_IN_MEMORY * 3600:
                    del self._by_secret[secret]
                    visitor.cancel_jobs()
                    if visitor.keeper.folder:
                        visitor.keeper.folder.release()

    def keep_sweeping(self) -> None:
        # Time in which the computer sleeps does not count: its tabs could not stay connected.
        while True:
            before = time.time()
            time.sleep(_SECONDS_BETWEEN_SWEEPS)
            with self._lock:
                for visitor in self._by_secret.values():
                    visitor.last_seen += time.time() - before - _SECONDS_BETWEEN_SWEEPS
            self.sweep(time.time())
