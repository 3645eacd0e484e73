"""A ranking in the workspace: the questioned text and its candidates."""

from posnoise_core.analysis import records
from posnoise_core.analysis.attribute.ranking import Ranking, Rankings, all_summarised, rank_each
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
from posnoise_core.workspace.workspace import Workspace

QUESTIONED, CANDIDATES, KIND_OF_TEXT = "rank_questioned", "rank_candidates", "rank_kind"
EACH = "rank_each"


def kinds(workspace: Workspace) -> NamedKinds:
    return NamedKinds.checked(None, workspace.choices.get(KIND_OF_TEXT))


def _questioned(workspace: Workspace) -> list[Document]:
    return [workspace.all_texts[text_id] for text_id in jobs.text_ids(workspace, QUESTIONED)]


def _run(workspace: Workspace, tagger: Tagger, progress: Progress) -> Rankings:
    upload, questioned = workspace.upload(CANDIDATES), _questioned(workspace)
    if not (upload and upload.authors and questioned):
        raise InputError("A ranking needs a questioned text and candidates.")
    matching.confirmed(upload.writers)
    authors = upload.authors.authors
    return all_summarised(
        rank_each(questioned, authors, Verifier(tagger), progress, kinds(workspace))
    )


def _records(ranking: Ranking) -> list[records.Record]:
    file = {"file": rank_report.questioned(ranking)["name"]}
    return [file | one for one in records.of_candidates(ranking["rows"])]


KIND = JobKind(
    "rank",
    _questioned,
    _run,
    rank_report.analyses,
    rank_report.report,
    lambda rankings: [one for ranking in rankings["each"] for one in _records(ranking)],
    CANDIDATES,
)
