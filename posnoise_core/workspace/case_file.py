"""A whole case as one file: a zip of `case.json`, the items as received, and any model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from operator import index
from typing import Any

from posnoise_core.analysis.verdict import Assessment
from posnoise_core.calibration import model as models
from posnoise_core.corpora.case import Author, Case
from posnoise_core.corpora.files import MAX_MEGABYTES
from posnoise_core.corpora.population import Reference
from posnoise_core.documents import reading
from posnoise_core.documents.document import Document
from posnoise_core.documents.readers.archives import unzipped, zipped
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.errors import InputError

FORMAT_VERSION = 2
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
        entry = {name: value for name, value in vars(document).items() if name != "original"}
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
        document = Document(name, text, original, tuple(map(_string, entry["changes"])))
        # Format 1 has no spans: its texts are what the analyst left of them.
        if contents["format_version"] == 1:
            return replace(document, as_is=True)
        return replace(
            document,
            apparatus=_spans(entry["apparatus"], len(text)),
            is_searched=bool(entry["is_searched"]),
            as_is=bool(entry["as_is"]),
            author=_string(entry["author"]),
            date=_string(entry["date"]),
            metadata=tuple((_string(key), _string(value)) for key, value in entry["metadata"]),
            unread=tuple(map(_string, entry["unread"])),
        )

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


def _spans(entries: Any, length: int) -> tuple[Span, ...]:
    spans = tuple(
        Span(index(start), index(end), Kind(kind), bool(doubtful), bool(overruled), _string(filler))
        for start, end, kind, doubtful, overruled, filler in entries
    )
    edges = [0, *(edge for span in spans for edge in span[:2]), length]
    if edges != sorted(edges):
        raise ValueError("the spans overlap, or lie outside the text")
    return spans


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not a string")
    return value
