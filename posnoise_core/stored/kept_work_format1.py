"""Keep the results in kept work of format 1 beside their inputs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from posnoise_core.stored import results_format1
from posnoise_core.workspace import cases
from posnoise_core.workspace.workspace import (
    RunResult,
    Workspace,
    fingerprint,
    run_fingerprint,
    what_is_compared,
)

# What the release that wrote kept work of format 1 put into each run's fingerprint.
_VERSION = "0.1.0"
_LANGUAGE_SHA256 = {
    "en": "6608a22e8e61a9f91bcd34f367d1f0b822ec679c1a7c42daf50c748c70164b27",
    "de": "c25b7f838a795700567f8fa715ae53494ce57e53ef4033707d70021234b378bc",
    "es": "1077bfbf34f661a0e74157d7abbe15f02c3d0a46b28ad3648e87c14a7f8f439a",
    "fr": "76b3482b33dc20f46d6d29b6e5ea5516359b4d96db8ef4d3f93c0d7cd57d94ae",
}
_MOST_UPLOAD_SLOTS = 4


def renew_fingerprints(workspace: Workspace) -> None:
    """Give each result in kept work of format 1 its present shape and fingerprint."""
    for case in list(workspace.cases.values()):
        questioned, known = cases.text_ids(workspace, case.id)
        texts = [what_is_compared(workspace.all_texts[at]) for at in (questioned, *known) if at]
        uploads = (workspace.upload(case.slot(part)) for part in (cases.POPULATION, cases.MODEL))
        ids = [upload and upload.id for upload in uploads]
        if case.stored_fingerprint == fingerprint(bool(questioned), texts, ids):
            renewed = cases.inputs_fingerprint(workspace, case.id)
            workspace.cases[case.id] = replace(case, stored_fingerprint=renewed)
    for slot, results in workspace.results.items():
        renewed_results = (_with_new_fingerprint(result, workspace) for result in results)
        workspace.results[slot] = tuple(results_format1.upgraded(slot, r) for r in renewed_results)


def _with_new_fingerprint(result: RunResult, workspace: Workspace) -> RunResult:
    """Find the inputs that give the old fingerprint. There are none if a text was edited since."""
    texts = [workspace.all_texts[at] for at in result.upload_ids if at in workspace.all_texts]
    upload_ids = [at for at in result.upload_ids if at not in workspace.all_texts]
    contents = [(text.name, what_is_compared(text)) for text in texts]
    choices = sorted(result.choices.items())
    for slots in _with_empty_slots(upload_ids):
        for code, sha256 in _LANGUAGE_SHA256.items():
            if result.fingerprint == fingerprint((slots, contents, sha256, _VERSION), choices):
                renewed = run_fingerprint(upload_ids, texts, code, result.choices)
                return result._replace(fingerprint=renewed, version=_VERSION)
    return result._replace(version=_VERSION)


def _with_empty_slots(upload_ids: list[str]) -> Iterator[list[str | None]]:
    for size in range(len(upload_ids), _MOST_UPLOAD_SLOTS + 1):
        for filled in combinations(range(size), len(upload_ids)):
            yield list(map(dict(zip(filled, upload_ids, strict=True)).get, range(size)))
