"""A scan in the workspace."""

from collections.abc import Sequence

from posnoise_core.analysis import records
from posnoise_core.analysis.scan.scanning import Against, Scan, scan_all
from posnoise_core.documents.document import Document
from posnoise_core.errors import InputError
from posnoise_core.intake.reading import Text
from posnoise_core.intake.writers import matching
from posnoise_core.jobs.contract import JobKind
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress
from posnoise_core.reporting import scan_report
from posnoise_core.workspace import jobs
from posnoise_core.workspace.workspace import Workspace

DOCUMENTS, KNOWN = "scan_documents", "scan_known"
CANDIDATES, STRETCH_WORDS = "scan_candidates", "scan_stretch_words"


def _texts(workspace: Workspace, choice: str = DOCUMENTS) -> list[Document]:
    return [workspace.all_texts[text_id] for text_id in jobs.text_ids(workspace, choice)]


def against(workspace: Workspace) -> Against:
    upload, known = workspace.upload(CANDIDATES), _texts(workspace, KNOWN)
    candidates = upload.authors.authors if upload and upload.authors else ()
    words = workspace.choices.get(STRETCH_WORDS) if known or candidates else None
    return Against(known, candidates, words)


def _run(workspace: Workspace, tagger: Tagger, progress: Progress) -> Sequence[Scan]:
    if not (texts := [Text(document.name, document) for document in _texts(workspace)]):
        raise InputError("A scan needs a document.")
    if upload := workspace.upload(CANDIDATES):
        matching.confirmed(upload.writers)
    return scan_all(texts, against(workspace), tagger, progress=progress)


KIND = JobKind(
    "scan",
    _texts,
    _run,
    scan_report.analyses,
    scan_report.report,
    lambda scans: list(map(records.of_scan, scans)),
    CANDIDATES,
)
