"""Run one function over many items: in this process, on several cores, or on a Dask cluster."""

import logging
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from posnoise_core.errors import InputError, WorkbenchError
from posnoise_core.progress import Progress

_SECONDS_TO_CONNECT, _SECONDS_BETWEEN_CHECKS, _ITEMS_PER_BATCH = 15, 2, 20
SECONDS_FOR_A_WORKER = 30
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Workers(NamedTuple):
    """Tasks carry their texts with them, so the workers need share no disk."""

    map: Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]
    """The results come in the order of the items."""
    number: int
    release: Callable[[], object] = tuple
    """Gives their memory back, once the rest of the work is this process's."""


IN_PROCESS = Workers(map, 1)


@contextmanager
def start_workers(
    jobs: int = 1, scheduler: str | None = None, load: Callable[[], object] = tuple
) -> Iterator[Workers]:
    """Yield the workers. `load` runs first, as joblib restarts a worker that grows later."""
    if jobs < 1 and jobs != -1:
        raise InputError(f"--jobs is {jobs}, but must be 1 or more, or -1 for every core.")
    if scheduler:
        with _connect(scheduler) as client:
            with _told_as_lost(scheduler):
                _wait_for_a_worker(client, scheduler)
                threads = sum(client.nthreads().values())
            yield Workers(partial(_on_cluster, client, scheduler), max(2, threads))
    elif jobs == 1:
        yield IN_PROCESS
    else:
        import joblib

        first = _QuietLoader(load)
        # joblib would advise an interrupted user on its unfinished tasks.
        warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")

        def on_cores(function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
            # With no size limit, no array is handed over through a file.
            run = joblib.Parallel(jobs, return_as="generator", max_nbytes=None, initializer=first)
            yield from run(map(joblib.delayed(function), items))

        def stop() -> None:
            joblib.externals.loky.get_reusable_executor(reuse=True).shutdown(kill_workers=True)

        try:
            yield Workers(on_cores, joblib.effective_n_jobs(jobs), stop)
        except BaseException:  # or busy workers would hold up the exit, or outlive it
            stop()
            raise


class _QuietLoader(NamedTuple):
    """A failure comes again in the first task, from where it can reach the user."""

    load: Callable[[], object]

    def __call__(self) -> None:
        with suppress(WorkbenchError):
            self.load()


def in_batches(
    workers: Workers,
    function: Callable[[_Item], _Result],
    items: Sequence[_Item],
    progress: Progress,
    doing: str,
) -> list[_Result]:
    """Map the function over many small items, which are not worth a task each."""
    size = _ITEMS_PER_BATCH if workers.number > 1 else 1
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    results: list[_Result] = []
    progress(0, doing)
    for batch in workers.map(partial(each, function), batches):
        results += batch
        progress(len(results) / len(items), doing)
    return results


def each(function: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    return list(map(function, items))


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs the 'dask' extra: pip install '.[dask]'.") from error
    # Dask logs a lost connection with its traceback. We say it in a line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return Client(scheduler, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"{scheduler}: no Dask scheduler answers at this address.") from error


def _wait_for_a_worker(client: Any, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
    except TimeoutError as error:
        raise WorkbenchError(
            f"{scheduler}: the cluster has had no worker for {SECONDS_FOR_A_WORKER} seconds. Start "
            f"one with 'dask worker {scheduler}'."
        ) from error


@contextmanager
def _told_as_lost(scheduler: str) -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    try:
        yield
    except KilledWorker as error:
        raise WorkbenchError(
            f"{scheduler}: workers died on one task, again and again. Give them more memory."
        ) from error
    except (CancelledError, ClosedClientError, OSError) as error:
        raise WorkbenchError(
            f"{scheduler}: the connection to the Dask scheduler was lost. Start it, and run the "
            "command again."
        ) from error


def _on_cluster(
    client: Any, scheduler: str, function: Callable[[Any], Any], items: Sequence[Any]
) -> Iterator[Any]:
    """Yield the results in order. The scheduler reruns a task if its worker is lost."""
    with _told_as_lost(scheduler):
        # Bound as a partial, so that Dask does not take the items' tuples and lists apart.
        futures = deque(client.submit(partial(function, item), pure=False) for item in items)
        while futures:
            try:
                yield futures[0].result(timeout=_SECONDS_BETWEEN_CHECKS)
                futures.popleft()
            except TimeoutError:
                if client.status != "running":
                    raise ConnectionError from None
                _wait_for_a_worker(client, scheduler)
