"""Long work in a thread, which clicks and page switches leave alone."""

import threading
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from posnoise_core.errors import WorkbenchError
from posnoise_core.progress import Progress
from posnoise_core.ui.widgets.notices import problem

_Item = TypeVar("_Item")


class _CancelledError(Exception):
    pass


@dataclass
class _State(Generic[_Item]):
    items: list[_Item] = field(default_factory=list)
    share: float = 0.0
    doing: str = "Starting"
    error: Exception | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)

    def report(self, share: float, doing: str) -> None:
        if self.cancelled.is_set():
            raise _CancelledError
        self.share, self.doing = share, doing

    def run(self, work: Callable[[Progress], Iterable[_Item]]) -> None:
        try:
            for item in work(self.report):
                self.items.append(item)
        except Exception as error:  # handed to the page, which shows or raises it
            self.error = error


class Job(Generic[_Item]):
    """What the work has yielded stays, also after a cancellation or a failure."""

    def __init__(self, work: Callable[[Progress], Iterable[_Item]]) -> None:
        self.state: _State[_Item] = _State()
        self.thread = threading.Thread(target=self.state.run, args=[work], daemon=True)
        # The thread does not hold the job, so a visitor who leaves takes the work along.
        self.cancel = weakref.finalize(self, self.state.cancelled.set)
        self.thread.start()


def finished_items(job: Job[_Item]) -> list[_Item] | None:
    """None while the job runs. Shows its progress then, and afterwards how it ended."""
    if job.thread.is_alive():
        _show_progress(job)
        return None
    error = job.state.error
    if isinstance(error, _CancelledError):
        st.info("Cancelled. Whatever had finished is shown below.")
    elif isinstance(error, WorkbenchError):
        problem("The run stopped", str(error))
    elif error:
        raise error
    return job.state.items


@st.fragment(run_every=0.7)
def _show_progress(job: Job[Any]) -> None:
    if not job.thread.is_alive():
        st.rerun()
    st.progress(min(1.0, job.state.share))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Cancel", on_click=lambda: job.cancel())
        st.text(f"{job.state.share:.0%}  {job.state.doing}")
    st.caption("You can use the other pages meanwhile.")
