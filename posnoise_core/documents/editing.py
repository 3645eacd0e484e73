"""Keep a document's spans, and the user's decisions on them, through an edit of its text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document
from posnoise_core.documents.spans import Span
from posnoise_core.languages import Language

_TOKEN = re.compile(r"\w+|\W")
_MOST_CHARACTERS_BY_WORDS = 50_000


class _Step(NamedTuple):
    is_equal: bool
    old: range
    new: range


def edited(document: Document, text: str, change: str, language: Language) -> Document:
    """Return the document with its new text, searched again for apparatus."""
    return searched(
        replace(
            document,
            text=text,
            original=document.as_received,
            changes=(*document.changes, change),
            apparatus=tuple(_carried_over(document, text)),
            is_searched=False,
        ),
        language,
    )


def _carried_over(document: Document, text: str) -> Iterator[Span]:
    """Yield each span at its new position, if the characters at both its ends remain."""
    blocks = list(_unchanged(document.text, text))
    starts = [old for old, _, _ in blocks]

    def moved(position: int) -> int | None:
        old, new, size = blocks[max(0, bisect_right(starts, position) - 1)]
        return new + position - old if old <= position < old + size else None

    for span in document.apparatus if blocks else ():
        first, last = moved(span.start), moved(span.end - 1)
        if first is not None and last is not None:
            yield span._replace(start=first, end=last + 1)


def _unchanged(old: str, new: str) -> Iterator[tuple[int, int, int]]:
    """Yield (old start, new start, size) of each common stretch, by lines, then by words."""
    for step in _compared(old.splitlines(keepends=True), new.splitlines(keepends=True)):
        if step.is_equal:
            yield step.old.start, step.new.start, len(step.old)
        elif len(step.old) + len(step.new) <= _MOST_CHARACTERS_BY_WORDS:
            before, after = old[step.old.start : step.old.stop], new[step.new.start : step.new.stop]
            for inner in _compared(_TOKEN.findall(before), _TOKEN.findall(after)):
                if inner.is_equal:
                    starts = step.old.start + inner.old.start, step.new.start + inner.new.start
                    yield *starts, len(inner.old)


def _compared(old: Sequence[str], new: Sequence[str]) -> Iterator[_Step]:
    old_starts, new_starts = ([0, *accumulate(map(len, parts))] for parts in (old, new))
    for tag, a, a_end, b, b_end in SequenceMatcher(None, old, new).get_opcodes():
        places = range(old_starts[a], old_starts[a_end]), range(new_starts[b], new_starts[b_end])
        yield _Step(tag == "equal", *places)
