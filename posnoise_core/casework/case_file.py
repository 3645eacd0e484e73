"""A whole case as one file: a zip of `case.json`, the items as received, and any model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from posnoise_core.casework.assessment import Assessment
from posnoise_core.corpora.case import Author, Case
from posnoise_core.corpora.files import MAX_MEGABYTES
from posnoise_core.corpora.reference import Reference
from posnoise_core.errors import InputError
from posnoise_core.ratio import model as models
from posnoise_core.texts import reading
from posnoise_core.texts.archives import unzipped, zipped
from posnoise_core.texts.reading import Document

FORMAT_VERSION = 1
SUFFIX = ".posnoise"
_SAME_RESULT = 0.005


@dataclass(frozen=True)
class CaseFile:
    case: Case
    notes: str = ""
    reference: Reference | None = None
    model: bytes | None = None
    """A population's model file, as it was given."""
    candidates: Sequence[Author] = ()
    settings: Mapping[str, str | int] = field(default_factory=dict)
    """Choices for the published methods."""
    result: Mapping[str, Any] = field(default_factory=dict)
    """What the case came to when it was saved."""

    def discrepancy(self, assessment: Assessment) -> str | None:
        """What to tell the user if the case no longer gives the result that was saved."""
        saved = self.result.get("log10_lr", assessment.log10_lr)
        if abs(saved - assessment.log10_lr) <= _SAME_RESULT:
            return None
        return (
            f"The case was saved by version {self.result.get('version')} with a log10 ratio of "
            f"{saved:.2f}. This version gives {assessment.log10_lr:.2f}."
        )


def result_of(assessment: Assessment) -> dict[str, Any]:
    return {
        "log10_lr": assessment.log10_lr,
        "verdict": assessment.outcome,
        "wording": assessment.headline,
        "reason": assessment.obstacle,
        "version": version("posnoise-workbench"),
    }


def to_bytes(saved: CaseFile) -> bytes:
    members = {} if saved.model is None else {"model.npz": saved.model}

    def item(document: Document) -> dict[str, object]:
        entry = {"name": document.name, "text": document.text, "changes": document.changes}
        if document.original is None:
            return {**entry, "original": None}
        members[path := f"originals/{document.sha256}"] = document.original
        return {**entry, "original": path}

    def authors(found: Sequence[Author]) -> list[object]:
        return [
            {"name": a.name, "topic": a.topic, "texts": list(map(item, a.documents))} for a in found
        ]

    reference = saved.reference
    contents = {
        "format_version": FORMAT_VERSION,
        "name": saved.case.name,
        "questioned": item(saved.case.questioned),
        "known": list(map(item, saved.case.known)),
        "notes": saved.notes,
        "reference": reference and {"name": reference.name, "authors": authors(reference.authors)},
        "candidates": authors(saved.candidates),
        "settings": dict(saved.settings),
        "result": dict(saved.result),
    }
    return zipped({"case.json": json.dumps(contents, indent=1).encode(), **members})


def from_bytes(name: str, data: bytes) -> CaseFile:
    members = unzipped(name, data, 2 * MAX_MEGABYTES)
    try:
        contents = json.loads(members["case.json"])
        if contents["format_version"] > FORMAT_VERSION:
            raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
        saved = _read(contents, members)
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{name}: is damaged, or is not a saved case.") from error
    if saved.model is not None:
        models.from_bytes(f"{name}, its model", saved.model)
    return saved


def _read(contents: Any, members: Mapping[str, bytes]) -> CaseFile:
    def item(entry: Any) -> Document:
        name, text = _string(entry["name"]), _string(entry["text"])
        reading.from_text(name, text)  # refuses an empty or overlong text
        original = None if entry["original"] is None else members[entry["original"]]
        return Document(name, text, original, tuple(map(_string, entry["changes"])))

    def items(entries: Any) -> tuple[Document, ...]:
        if not entries:
            raise ValueError("no texts")
        return tuple(map(item, entries))

    def authors(entries: Any) -> list[Author]:
        return [Author(_string(a["name"]), items(a["texts"]), _string(a["topic"])) for a in entries]

    reference, result = contents["reference"], dict(contents["result"])
    if not isinstance(result.get("log10_lr", 0.0), int | float):
        raise TypeError("the result is no number")
    return CaseFile(
        Case(item(contents["questioned"]), items(contents["known"]), _string(contents["name"])),
        _string(contents["notes"]),
        Reference(_string(reference["name"]), authors(reference["authors"])) if reference else None,
        members.get("model.npz"),
        authors(contents["candidates"]),
        dict(contents["settings"]),
        result,
    )


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not a string")
    return value
