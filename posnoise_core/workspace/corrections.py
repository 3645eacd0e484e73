"""The user's corrections to files that are kept unread, such as a class's."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from posnoise_core.intake.writers.table import Correction
from posnoise_core.workspace.upload import Upload
from posnoise_core.workspace.workspace import Workspace

SUFFIX = "_matching"
"""After the name of a corpus's slot, it names the slot of the corrections."""


class StoredCorrection(NamedTuple):
    correction: Correction
    text_id: str = ""
    """Tells the text that was corrected from a later one of its name. It may be unknown."""


def read(workspace: Workspace, slot: str) -> dict[str, StoredCorrection]:
    upload = workspace.upload(slot)
    entries = json.loads(upload.files[0][1]) if upload else {}
    return {
        file: StoredCorrection(Correction(writer, tuple(senders)), text_id)
        for file, ((writer, senders), text_id) in entries.items()
    }


def by_file(workspace: Workspace, slot: str) -> dict[str, Correction]:
    return {file: one.correction for file, one in read(workspace, slot).items()}


def add(workspace: Workspace, slot: str, further: Mapping[str, StoredCorrection]) -> None:
    data = json.dumps({**read(workspace, slot), **further}).encode()
    workspace.uploads[slot] = Upload("Matching", (("", data),), last_change="corrected the writers")
