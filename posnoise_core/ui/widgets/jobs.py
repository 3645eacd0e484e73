"""Start a long run, and show its result only beside the inputs that gave it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

import streamlit as st

from posnoise_core.calibration import collections
from posnoise_core.errors import WorkbenchError
from posnoise_core.jobs import KINDS
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress
from posnoise_core.ui import session
from posnoise_core.ui.job import CancelledError, Job, Work
from posnoise_core.ui.widgets.actions import action
from posnoise_core.ui.widgets.loading import wait_for_tagger
from posnoise_core.ui.widgets.notices import problem
from posnoise_core.workspace import jobs
from posnoise_core.workspace.workspace import RunResult, fingerprint, run_fingerprint

_Result = TypeVar("_Result")


class Run:
    """The run in one slot, for the inputs that the page shows now."""

    def __init__(
        self,
        slot: str,
        upload_slots: Sequence[str],
        choices: Mapping[str, Any],
        text_ids: Sequence[str] = (),
    ) -> None:
        self._slot, self._visitor = slot, session.visitor()
        workspace, language = session.workspace(), session.language()
        ids = [upload.id for upload in map(workspace.upload, upload_slots) if upload]
        texts = [workspace.all_texts[text_id] for text_id in text_ids]
        self._fingerprint = partial(run_fingerprint, ids, texts, language.code)
        self._empty = RunResult(
            self._fingerprint(choices),
            [*ids, *text_ids],
            dict(choices),
            [],
            version=version("posnoise-workbench"),
            numbers_sha256=fingerprint(language.fingerprint, collections.file_sha256()),
        )

    def start(self, work: Work) -> None:
        """Start the work as a job. Earlier results stay until it has finished."""
        visitor, slot, clearings = self._visitor, self._slot, self._visitor.clearings

        subject = jobs.subject(session.workspace(), slot)

        def finished(result: RunResult) -> None:
            with visitor.keeper.changing() as workspace:
                if visitor.clearings == clearings:
                    workspace.add_result(slot, result)
                    if slot in KINDS and result.upload_ids:  # an example has no inputs
                        workspace.note_analyses(subject, KINDS[slot].analyses(result.items[0]))

        if earlier := visitor.jobs.get(slot):
            earlier.cancel()
        visitor.jobs[slot] = Job(work, self._empty, finished)

    def analyse(
        self,
        label: str,
        analysis: Callable[[Tagger, Progress], _Result],
        *,
        example: str | None,
        is_confirmed: bool = True,
    ) -> _Result | None:
        """Return the result as plain data. An example runs unasked, other texts on a click."""
        job, wanted = self._visitor.jobs.get(self._slot), self._empty.fingerprint
        results = session.workspace().results.get(self._slot, ())
        done = [one for one in results if one.fingerprint == wanted]
        is_tried = bool(job and job.result.fingerprint == wanted)
        is_busy = bool(job and job.is_running)
        if example:
            st.caption(
                "Until you add your texts, here is an example that was picked to be clear. "
                f"{example}"
            )
        is_offered = not any(map(self._is_up_to_date, done)) and not (is_tried and is_busy)
        starts_itself = example and is_offered and not is_tried and not is_busy
        if is_offered and not is_confirmed:
            st.info(
                "Nothing is scored until you have confirmed or corrected who wrote what, above."
            )
        elif starts_itself or (is_offered and st.button(label, type="primary")):
            wait_for_tagger()
            tagger = Tagger(session.language())
            self.start(lambda progress: [analysis(tagger, progress)])
            st.rerun()
        result = self.show_state() if done or is_tried or is_busy else None
        return result.items[0] if result and result.items else None

    def show_state(self) -> RunResult | None:
        """Show the progress or how the run ended. Return the result for these inputs, if any."""
        job, wanted = self._visitor.jobs.get(self._slot), self._empty.fingerprint
        if job and job.is_running:
            _show_progress(job, is_current=job.result.fingerprint == wanted)
            return None
        results = session.workspace().results.get(self._slot, ())
        result = next((one for one in results if one.fingerprint == wanted), None)
        if result and not self._is_up_to_date(result):
            session.tab().computed_by = result.version
            st.info(
                f"This result was computed by version {result.version}. The program or its fitted "
                "numbers have changed since, so running it again may give another."
            )
        if job and job.error and job.result.fingerprint == wanted:
            _show_ending(job.error, has_earlier=bool(result), has_some=_has_finished_any(job))
            if not result:
                self._offer_earlier(results)
            return result or job.result
        if results and not result:
            st.info("The inputs have changed since the last run, so its results are not shown.")
            self._offer_earlier(results)
        return result

    def _offer_earlier(self, results: Sequence[RunResult]) -> None:
        if same_uploads := [r for r in results if r.fingerprint == self._fingerprint(r.choices)]:
            go_back = action(lambda: session.choose(**same_uploads[-1].choices))
            st.button("Back to the last finished run", f"{self._slot}_back", on_click=go_back)

    def _is_up_to_date(self, result: RunResult) -> bool:
        made_by = result.version, result.numbers_sha256
        return made_by == (self._empty.version, self._empty.numbers_sha256)


def _has_finished_any(job: Job) -> bool:
    return any("left_out" not in item for item in job.result.items)


def _show_ending(error: Exception, *, has_earlier: bool, has_some: bool) -> None:
    if isinstance(error, CancelledError):
        shown = "The run before it, on the same inputs," if has_earlier else "Whatever had finished"
        st.info(f"Cancelled. {shown} is shown below." if has_earlier or has_some else "Cancelled.")
    elif isinstance(error, WorkbenchError):
        problem("The run stopped", str(error))
    else:
        raise error


@st.fragment(run_every=1)
def _show_progress(job: Job, *, is_current: bool) -> None:
    if not job.is_running:
        st.rerun()
    st.progress(min(1.0, job.share))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Cancel", f"cancel_{id(job)}", on_click=job.cancel)
        st.text(f"{job.share:.0%}  {job.doing}")
    earlier = "" if is_current else "This run has the inputs as they were when it started. "
    st.caption(f"{earlier}You can use the other pages meanwhile.")
