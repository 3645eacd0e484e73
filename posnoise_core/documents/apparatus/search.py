"""Run every finder on a document, and keep its spans through an edit."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

from posnoise_core.documents.apparatus import (
    chat,
    citations,
    code,
    front_matter,
    headings,
    mail_headers,
    markup,
    numbering,
    quotations,
    references,
    replies,
    signatures,
    tables,
)
from posnoise_core.documents.apparatus.layout import Layout
from posnoise_core.documents.document import Document
from posnoise_core.documents.spans import Kind, Span, around, without_overlap

# Where two find the same stretch, the earlier one names it.
_FINDERS = (
    *(mail_headers.find, chat.find, replies.find, front_matter.find, signatures.find),
    *(references.find, tables.find, code.find, headings.find, quotations.find, markup.find),
    *(numbering.find, citations.find),
)


def find_apparatus(text: str, sender: str = "") -> list[Span]:
    """In one message. The spans may overlap."""
    layout = Layout(text, sender)
    if not chat.messages(text):
        return [span for find in _FINDERS for span in find(layout)]
    # A message's later lines are neither headings nor signatures.
    return [span for find in (chat.find, citations.find, markup.find) for span in find(layout)]


def searched(document: Document) -> Document:
    """With all its apparatus marked. The user's decisions stay."""
    if document.is_searched or document.as_is:
        return document
    spans = list(document.apparatus)
    for start, message in document.messages():
        spans += (span.shifted(start) for span in find_apparatus(message, document.author))
    text = document.text
    decided = [span for span in spans if span.overruled]
    firm = around(text, decided, (s for s in spans if not s.doubtful and not s.overruled))
    apparatus = around(text, firm, without_overlap(span for span in spans if span.doubtful))
    return replace(document, apparatus=apparatus, is_searched=True)


def without_long_quotations(document: Document) -> Document:
    """They stay in by default, since dialogue looks the same."""
    spans = (
        span._replace(overruled=True) if span.kind == Kind.LONG_QUOTATION else span
        for span in searched(document).apparatus
    )
    return replace(document, apparatus=tuple(spans), is_searched=True)


def edited(document: Document, text: str, change: str) -> Document:
    """Spans in unchanged lines stay, with the user's decisions. The rest is searched anew."""
    return searched(
        replace(
            document,
            text=text,
            original=document.as_received,
            changes=(*document.changes, change),
            apparatus=tuple(_carried_over(document, text)),
            is_searched=False,
        )
    )


def _carried_over(document: Document, text: str) -> Iterator[Span]:
    old, new = document.text.splitlines(keepends=True), text.splitlines(keepends=True)
    old_starts, new_starts = ([0, *accumulate(map(len, lines))] for lines in (old, new))
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    starts = [old_starts[block.a] for block in blocks]
    for span in document.apparatus:
        at = bisect_right(starts, span.start) - 1
        if at >= 0 and span.end <= old_starts[blocks[at].a + blocks[at].size]:
            yield span.shifted(new_starts[blocks[at].b] - starts[at])
