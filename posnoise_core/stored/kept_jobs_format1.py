"""Bring the cases and jobs in kept work of format 1 under the record."""

import json
from dataclasses import replace
from typing import Any

from posnoise_core.plurals import counted
from posnoise_core.stored.entries import read_history
from posnoise_core.workspace.jobs import PARTICULARS
from posnoise_core.workspace.workspace import Workspace

# Of the log10 ratios in the screenings that were kept in this format.
_BOUNDS = [-1.5, 1.97]


def migrate(workspace: Workspace, index: Any) -> None:
    for case in index["cases"]:
        workspace.note_analyses(case["id"], read_history(case.get("history", ())))
    for slot, upload in list(workspace.uploads.items()):
        if slot.endswith("candidates"):
            workspace.uploads[slot] = replace(upload, are_candidates=True)
    _move_corrections(workspace)
    _move_particulars(workspace)
    for result in workspace.results.get("rank", ()):
        result.items[:] = [{"each": [_extended(one)], "map": None} for one in result.items]
    for result in workspace.results.get("screen", ()):
        for screening in result.items:
            screening |= {"bounds": _BOUNDS, "copies": [], "rivals": {}, "prompts": []}
        for row in (row for screening in result.items for row in screening["rows"]):
            row["fits_rival"] = False
            # The stored warnings and reasons name files, and so perhaps classmates.
            row["own_remarks"] = ["The examiner's report has remarks."] if row["warnings"] else []
            row["own_reason"] = row["reason"] and "The examiner's report has the reason."


def _extended(ranking: Any) -> Any:
    """Return the ranking with the headline that it had, and without a second ratio."""
    rows = [row | {"log10_lr_rivals": None} for row in ranking["rows"]]
    supported = sum(row["verdict"] == "same" for row in rows)
    headline = f"Support for {supported or 'none'} of {counted(len(rows), 'candidate')}"
    headline = "Cannot assess" if all(row["reason"] for row in rows) else headline
    lacking = dict.fromkeys(("favourite", "among", "markers"))
    return ranking | lacking | {"rows": rows, "headline": headline, "choice": ""}


def _move_corrections(workspace: Workspace) -> None:
    """Take them from under the new submissions' id. Theirs stays, since results name it."""
    new = workspace.uploads.get("screen_new")
    if upload := new and workspace.uploads.pop(f"{new.id}/matching", None):
        students = json.loads(upload.files[0][1])
        data = json.dumps({file: [[name, []], ""] for file, name in students.items()}).encode()
        workspace.uploads["screen_matching"] = replace(upload, files=(("", data),))


def _move_particulars(workspace: Workspace) -> None:
    """Take a report's title, examiner and notes from under the id of the job's first input."""
    firsts = {
        job: upload.id
        for job, slot in (("screen", "screen_new"), ("group", "group_texts"))
        if (upload := workspace.uploads.get(slot))
    }
    for job, choice in (("rank", "rank_questioned"), ("scan", "scan_documents")):
        if text_ids := workspace.choices.get(choice):
            firsts[job] = text_ids[0]
    for job, first in firsts.items():
        for name in PARTICULARS:
            if f"{first}/{name}" in workspace.choices:
                workspace.choices[f"{job}/{name}"] = workspace.choices[f"{first}/{name}"]
