"""A ranking in the workspace: the questioned text and its candidates."""

from posnoise_core.analysis import records
from posnoise_core.analysis.attribute.ranking import Ranking, rank, summarised
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake.writers import matching
from posnoise_core.jobs.contract import JobKind
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.built_in import NamedKinds
from posnoise_core.progress import Progress
from posnoise_core.reporting import rank_report
from posnoise_core.workspace import jobs
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.workspace import Workspace

QUESTIONED, CANDIDATES, KIND_OF_TEXT = "rank_questioned", "rank_candidates", "rank_kind"


def kinds(workspace: Workspace) -> NamedKinds:
    return NamedKinds.checked(None, workspace.choices.get(KIND_OF_TEXT))


def _questioned(workspace: Workspace) -> list[Document]:
    return [workspace.all_texts[text_id] for text_id in jobs.text_ids(workspace, QUESTIONED)]


def _run(workspace: Workspace, tagger: Tagger, progress: Progress) -> Ranking:
    upload, questioned = workspace.upload(CANDIDATES), _questioned(workspace)
    if not (upload and upload.authors and questioned):
        raise InputError("A ranking needs a questioned text and candidates.")
    matching.confirmed(upload.writers)
    authors = upload.authors.authors
    return summarised(rank(questioned[0], authors, Verifier(tagger), progress, kinds(workspace)))


KIND = JobKind(
    "rank",
    _questioned,
    _run,
    Analysis.of_ranking,
    rank_report.report,
    records.of_ranking,
    CANDIDATES,
)
