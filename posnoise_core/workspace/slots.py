"""Add to what a slot holds, correct it and take from it. A refusal changes nothing."""

from collections.abc import Callable, Collection, Sequence

from posnoise_core.corpora import loading
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers.candidates import match_candidates
from posnoise_core.intake.writers.table import Corrections
from posnoise_core.workspace.upload import NamedBytes, Upload
from posnoise_core.workspace.workspace import Workspace

_EMPTY = Upload("")


def with_files(workspace: Workspace, slot: str, given: Sequence[NamedBytes]) -> Upload:
    """Return what the slot would hold with these files. Raises InputError if they hold nothing."""
    if not any(files := Files.uploaded(given)):
        causes = " ".join(files.passed_over[:3]) or "Check that it is the right one."
        raise InputError(f"The upload holds no texts. {causes}")
    return (workspace.upload(slot) or _EMPTY).with_files(given)


def read_candidates(given: Sequence[NamedBytes]) -> Upload:
    notices: list[str] = []
    matches = match_candidates(Files.uploaded(given), notices.append)
    return Upload.of_writers("", matches, notices, are_candidates=True)


def read_population(given: Sequence[NamedBytes]) -> Upload:
    notices: list[str] = []
    corpus = loading.as_corpus(Files.uploaded(given), notices.append)
    matches = loading.match_population(corpus)
    return Upload.of_writers(corpus.title, matches, notices, are_candidates=False)


def add_writers(workspace: Workspace, slot: str, further: Upload) -> None:
    workspace.uploads[slot] = (workspace.upload(slot) or _EMPTY).with_writers(further)


def correct_writers(workspace: Workspace, slot: str, corrections: Corrections) -> None:
    _change(workspace, slot, lambda upload: upload.corrected(corrections))


def remove_items(workspace: Workspace, slot: str, items: Collection[str]) -> None:
    _change(workspace, slot, lambda upload: upload.without(items))


def _change(workspace: Workspace, slot: str, change: Callable[[Upload], Upload | None]) -> None:
    if upload := workspace.upload(slot):
        if changed := change(upload):
            workspace.uploads[slot] = changed
        else:
            workspace.remove(upload.id)
