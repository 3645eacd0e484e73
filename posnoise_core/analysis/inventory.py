"""Each item that an analysis was given, with how many of its words counted."""

from collections.abc import Sequence
from typing import TypedDict

from posnoise_core.analysis.preparation import Prepared
from posnoise_core.documents.document import Document


class Entry(TypedDict):
    name: str
    sha256: str
    """Of the file as it was received."""
    received: int
    left_out: int
    used: int
    parts: list[tuple[str, str]]
    """Of a text that was pooled from several files: each one's name and SHA-256."""


def entry(document: Document, used: int) -> Entry:
    """Words are what white space separates."""
    received = max(used, len(document.text.split()))  # markup can hide a break between words
    return Entry(
        name=document.name,
        sha256=document.sha256,
        received=received,
        left_out=received - used,
        used=used,
        parts=list(document.pooled_from),
    )


def entries_of(prepared: Prepared) -> list[Entry]:
    """Return an entry for each text of the case, the questioned one first."""
    return list(map(entry, prepared.marked, prepared.words_used))


def words_used(entries: Sequence[Entry]) -> int:
    return sum(one["used"] for one in entries)
