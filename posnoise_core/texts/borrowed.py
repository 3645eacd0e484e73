"""Passages that may be someone else's words, or are pasted under every message."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from posnoise_core.texts.reading import Document

# White space to every analysis, but it keeps a signature from running on into the next message.
BETWEEN_MESSAGES = "\n\n\f\n\n"
_TO_THE_END = r"[^\f]*"
_ATTRIBUTION = r"^(?:On [^\n]{5,200}\n?[^\n]{0,100}|[^\n]{1,100} )(?:wrote|writes):[ \t]*\n"
_SIGN_OFF = (
    r"(?:(?:(?:best|kind|warm) )?(?:regards|wishes)|best|cheers|(?:many )?thanks"
    r"|(?:yours )?(?:sincerely|faithfully|truly))"
)
_QUOTED_WORDS = 40
_KINDS = {
    "forwarded or earlier message": (
        r"(?im)^[ \t]*(?:-{2,20} ?(?:original|forwarded) message ?-{2,20}|begin forwarded message:"
        rf"|from: [^\n]{{1,200}}\n\n?(?:sent|date|to): ){_TO_THE_END}"
    ),
    "quoted reply": rf"(?m)(?:{_ATTRIBUTION}\s{{0,5}})?(?:^[ \t]{{0,8}}>.*\n?)+",
    "signature": (
        r"(?im)^-- ?\n(?:[^\n\f]{0,200}\n){0,12}[^\n\f]{0,200}"
        r"(?=\s{0,20}(?:\f|\Z|^>|^On |^-|^From))"
        r"|^(?:sent from my|get outlook for) [^\n]{1,40}$"
        rf"|^{_SIGN_OFF},?[ \t]*\n\n?(?:[^\n\f>]{{1,45}}(?:\n|\Z)){{1,6}}(?![^\n\f>])"
    ),
    "long quotation": r'“[^“”\f]{150,5000}”|(?<![^\s(])"[^\s"][^"\f]{150,5000}(?<!\s)"(?!\w)',
}


class Borrowed(NamedTuple):
    start: int
    end: int
    kind: str


def find_borrowed(text: str) -> list[Borrowed]:
    """In order, without overlap."""
    found = sorted(
        Borrowed(*match.span(), kind)
        for kind, pattern in _KINDS.items()
        for match in re.finditer(pattern, text)
        if kind != "long quotation" or len(match[0].split()) >= _QUOTED_WORDS
    )
    kept: list[Borrowed] = []
    for passage in found:
        start = max(passage.start, kept[-1].end if kept else 0)
        if text[start : passage.end].strip():
            kept.append(passage._replace(start=start))
    return kept


def leave_out(document: Document, passages: Sequence[Borrowed]) -> Document:
    if not passages:
        return document
    text, edges = document.text, [0, *(edge for p in passages for edge in p[:2]), None]
    kept = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return document.changed(kept, f"left out by the analyst: {summary(text, passages)}")


def summary(text: str, passages: Iterable[Borrowed]) -> str:
    words: dict[str, list[int]] = {}
    for start, end, kind in passages:
        words.setdefault(kind, []).append(len(text[start:end].split()))
    return ", ".join(f"{kind} ({len(n):,}, with {sum(n):,} words)" for kind, n in words.items())
