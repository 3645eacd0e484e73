"""Run one function over many items: in this process, on several cores, or on a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from posnoise_core.errors import InputError, WorkbenchError
from posnoise_core.progress import Progress

_SECONDS_TO_CONNECT, _ITEMS_PER_BATCH = 15, 20
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Workers(NamedTuple):
    """Tasks carry their texts with them, so the workers need share no disk."""

    map: Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]
    """The results come in the order of the items."""
    number: int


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
            yield Workers(partial(_on_cluster, client), max(2, sum(client.nthreads().values())))
    elif jobs == 1:
        yield IN_PROCESS
    else:
        import joblib

        first = _QuietLoader(load)

        def on_cores(function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
            # With no size limit, no array is handed over through a file.
            run = joblib.Parallel(jobs, return_as="generator", max_nbytes=None, initializer=first)
            yield from run(map(joblib.delayed(function), items))

        yield Workers(on_cores, joblib.effective_n_jobs(jobs))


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
    try:
        return Client(scheduler, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"{scheduler}: no Dask scheduler answers at this address.") from error


def _on_cluster(client: Any, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
    """Yield the results in order. The scheduler reruns a task if its worker is lost."""
    # Bound as a partial, so that Dask does not take the items' tuples and lists apart.
    futures = [client.submit(partial(function, item), pure=False) for item in items]
    return (future.result() for future in futures)
