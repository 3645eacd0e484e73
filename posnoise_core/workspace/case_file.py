"""A whole case as one file: a zip of `case.json`, the items as received, and any model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from posnoise_core.calibration import model_file
from posnoise_core.corpora.case import Author, Case
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError
from posnoise_core.intake.files import MAX_MEGABYTES
from posnoise_core.intake.readers.archives import unzipped
from posnoise_core.languages import all_languages
from posnoise_core.workspace import history
from posnoise_core.workspace.entries import EntryReader, EntryWriter, refusing_damage, string
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.stored_result import StoredResult

FORMAT_VERSION = 2
SUFFIX = ".posnoise"
_CONTENTS, _MODEL = "case.json", "model.npz"


@dataclass(frozen=True)
class CaseFile:
    case: Case
    notes: str = ""
    population: Population | None = None
    model: bytes | None = None
    """A population's model file, as it was given."""
    candidates: Sequence[Author] = ()
    settings: Mapping[str, str | int] = field(default_factory=dict)
    """The language, and choices for the published methods."""
    result: StoredResult | None = None
    examiner: str = ""
    history: Sequence[Analysis] = ()

    @property
    def language_code(self) -> str | None:
        """Where the user set one."""
        codes = (language.code for language in all_languages())
        return next((code for code in codes if code == self.settings.get("language")), None)


def to_bytes(saved: CaseFile) -> bytes:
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
    }
    return writer.zipped(_CONTENTS, contents)


def from_bytes(name: str, data: bytes) -> CaseFile:
    members = unzipped(name, data, 2 * MAX_MEGABYTES)
    with refusing_damage(f"{name}: is damaged, or is not a saved case."):
        contents = json.loads(members[_CONTENTS])
        if contents["format_version"] > FORMAT_VERSION:
            raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
        saved = _read(contents, members)
    if saved.model is not None:
        model_file.from_bytes(f"{name}, its model", saved.model)
    return saved


def _read(contents: Any, members: Mapping[str, bytes]) -> CaseFile:
    reader = EntryReader(members, has_spans=contents["format_version"] > 1)
    questioned, known = reader.document(contents["questioned"]), reader.documents(contents["known"])
    population = None
    if entry := contents["reference"]:
        population = Population(string(entry["name"]), reader.authors(entry["authors"]))
    return CaseFile(
        Case(questioned, known, string(contents["name"])),
        string(contents["notes"]),
        population,
        members.get(_MODEL),
        reader.authors(contents["candidates"]),
        dict(contents["settings"]),
        StoredResult.read(contents["result"]),
        string(contents.get("examiner", "")),
        history.read(contents.get("history", ())),
    )
