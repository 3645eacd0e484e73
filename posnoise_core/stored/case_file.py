"""A whole case as one file: a zip of `case.json`, the items as received, and any model."""

import json
from collections.abc import Mapping
from typing import Any

from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.intake.listing import MAX_MEGABYTES
from posnoise_core.intake.readers.archives import unzipped
from posnoise_core.intake.saved_files import check_place
from posnoise_core.intake.writers.table import Correction
from posnoise_core.stored.entries import (
    EntryReader,
    EntryWriter,
    read_history,
    read_result,
    refusing_damage,
    string,
    strings,
)
from posnoise_core.stored.models import open_model
from posnoise_core.workspace.saved_case import SavedCase

FORMAT_VERSION = 3
SUFFIX = ".posnoise"
_CONTENTS, _MODEL = "case.json", "model.npz"


def to_bytes(saved: SavedCase) -> bytes:
    writer, population = EntryWriter(), saved.population
    if saved.model is not None:
        writer.members[_MODEL] = saved.model
    contents = {
        "format_version": FORMAT_VERSION,
        "name": saved.case.name,
        "questioned": writer.document(saved.case.questioned),
        "known": list(map(writer.document, saved.case.known)),
        "notes": saved.notes,
        "reference": population
        and {"name": population.name, "authors": writer.authors(population.authors)},
        "candidates": writer.authors(saved.candidates),
        "settings": dict(saved.settings),
        "result": saved.result._asdict() if saved.result else {},
        "examiner": saved.examiner,
        "history": saved.history,
        "training": writer.files(saved.training),
        "training_matching": saved.training_matching,
    }
    return writer.zipped(_CONTENTS, contents)


def from_bytes(name: str, data: bytes) -> SavedCase:
    check_place(name, data, "case")
    members = unzipped(name, data, 2 * MAX_MEGABYTES)
    with refusing_damage(f"{name}: is damaged, or is not a saved case."):
        contents = json.loads(members[_CONTENTS])
        if contents["format_version"] > FORMAT_VERSION:
            raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
        saved = _read(contents, members)
    if saved.model is not None:
        open_model(f"{name}, its model", saved.model)
    return saved


def _read(contents: Any, members: Mapping[str, bytes]) -> SavedCase:
    reader = EntryReader(members, contents["format_version"])
    questioned, known = reader.document(contents["questioned"]), reader.documents(contents["known"])
    population = None
    if entry := contents["reference"]:
        population = Population(string(entry["name"]), reader.authors(entry["authors"]))
    return SavedCase(
        Case(questioned, known, string(contents["name"])),
        string(contents["notes"]),
        population,
        members.get(_MODEL),
        reader.authors(contents["candidates"]),
        dict(contents["settings"]),
        read_result(contents["result"]),
        string(contents.get("examiner", "")),
        read_history(contents.get("history", ())),
        reader.files(contents.get("training", ())),
        {
            file: Correction(string(name), strings(senders))
            for file, (name, senders) in contents.get("training_matching", {}).items()
        },
    )
