"""What every job provides."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from posnoise_core.documents.document import Document
from posnoise_core.languages import Language
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress
from posnoise_core.reporting.blocks import Particulars, Report
from posnoise_core.workspace import jobs
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.workspace import Workspace


class JobKind(NamedTuple):
    """A result is plain data, as JSON can hold it."""

    name: str
    sample: Callable[[Workspace], Iterable[Document]]
    """Gives texts by which to tell the language."""
    run: Callable[[Workspace, Tagger, Progress], Any]
    analyses: Callable[[Any], Sequence[Analysis]]
    """Gives a result's lines for the record."""
    report: Callable[[Any, Particulars, Language], Report]
    records: Callable[[Any], Any]
    """Gives what the job's command prints with `--json`."""
    writers_slot: str = ""
    """The slot whose table of writers the report prints."""

    def particulars(self, workspace: Workspace) -> Particulars:
        title, examiner, notes = (
            str(workspace.choices.get(f"{self.name}/{part}") or "") for part in jobs.PARTICULARS
        )
        upload = workspace.upload(self.writers_slot)
        return Particulars(
            title,
            examiner,
            notes,
            history=jobs.history(workspace, self.name),
            matching=[one.row for one in upload.writers] if upload else (),
        )
