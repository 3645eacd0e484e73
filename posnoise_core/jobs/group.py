"""A grouping in the workspace."""

from posnoise_core.analysis import records
from posnoise_core.analysis.link.grouping import Grouping, group, read_texts
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.texts import sample
from posnoise_core.jobs.contract import JobKind
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress, between
from posnoise_core.reporting import group_report
from posnoise_core.workspace.workspace import Workspace

TEXTS, BY = "group_texts", "group_by"


def grouped(files: Files, by: str | None, tagger: Tagger, progress: Progress) -> Grouping:
    texts = read_texts(files, tagger.language, progress=between(progress, 0, 0.3), by=by)
    return group(texts, tagger, progress=between(progress, 0.3, 1))


def _files(workspace: Workspace) -> Files:
    if not (upload := workspace.upload(TEXTS)):
        raise InputError("A grouping needs texts.")
    return Files.uploaded(upload.files)


def _run(workspace: Workspace, tagger: Tagger, progress: Progress) -> Grouping:
    return grouped(_files(workspace), workspace.choices.get(BY) or None, tagger, progress)


KIND = JobKind(
    "group",
    lambda workspace: sample(_files(workspace)),
    _run,
    group_report.analyses,
    group_report.report,
    records.of_grouping,
)
