"""Apparatus: the stretches of a text that are not its writer's own prose."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The values are shown to users and stored in case files."""

    TITLE_PAGE = "title page"
    HEADING = "heading"
    REFERENCES = "reference list"
    CITATION = "citation"
    NOTE = "note"
    NOTE_MARK = "footnote mark"
    NUMBER = "number or bullet"
    PAGE_MARGIN = "page number"
    TABLE = "table"
    CAPTION = "caption"
    CODE = "code or log"
    MARKUP = "markup"
    MAIL_HEADER = "mail header"
    ADDRESS = "address block"
    SIGNATURE = "signature"
    DISCLAIMER = "disclaimer"
    QUOTED_REPLY = "quoted reply"
    EARLIER_MESSAGE = "forwarded or earlier message"
    CHAT_STAMP = "chat stamp"
    SYSTEM_LINE = "system line"
    BLOCK_QUOTATION = "block quotation"
    LONG_QUOTATION = "long quotation"
    RECURRING = "recurring passage"
    SHARED = "also in a known text"


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind
    doubtful: bool = False
    """Whether it may be the writer's own. If so, it stays in and is pointed out."""
    overruled: bool = False
    """The user reversed the default."""
    stand_in: str = ""
    """What the prose has in its place, such as a line break for `<br>`."""

    @property
    def is_left_out(self) -> bool:
        return self.overruled if self.doubtful else not self.overruled

    def decided(self, *, leave_out: bool) -> "Span":
        return self._replace(overruled=leave_out if self.doubtful else not leave_out)

    def shifted(self, by: int) -> "Span":
        return self._replace(start=self.start + by, end=self.end + by)


class Tally(NamedTuple):
    passages: int
    words: int


def pieces(text: str, spans: Iterable[Span]) -> Iterator[tuple[str, Span | None]]:
    """Yield the whole text in order: each span's stretch, and the prose between them."""
    position = 0
    for span in spans:
        if span.start > position:
            yield text[position : span.start], None
        yield text[span.start : span.end], span
        position = span.end
    if position < len(text):
        yield text[position:], None


def tally(text: str, spans: Iterable[Span]) -> dict[Kind, Tally]:
    counts: dict[Kind, Tally] = {}
    for span in spans:
        passages, words = counts.get(span.kind, (0, 0))
        counts[span.kind] = Tally(passages + 1, words + len(text[span.start : span.end].split()))
    return counts


def summary(counts: dict[Kind, Tally]) -> str:
    return ", ".join(
        f"{kind} ({passages:,}, with {words:,} word{'' if words == 1 else 's'})"
        for kind, (passages, words) in counts.items()
    )


def without_overlap(spans: Iterable[Span]) -> list[Span]:
    """Return the spans in order, trimmed. The outer one wins, or of equal ones the first."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        start = max(span.start, kept[-1].end if kept else 0)
        if start < span.end:
            kept.append(span._replace(start=start))
    return kept


def around(text: str, settled: Sequence[Span], further: Iterable[Span]) -> tuple[Span, ...]:
    """Return `settled` unchanged, plus the parts of `further` that it leaves free."""
    ends, added = [span.end for span in settled], []
    for span in without_overlap(further):
        start, at = span.start, bisect_left(ends, span.start + 1)
        while at < len(settled) and settled[at].start < span.end:
            added.append(span._replace(start=start, end=max(start, settled[at].start)))
            start, at = settled[at].end, at + 1
        added.append(span._replace(start=start))
    return tuple(sorted([*settled, *(s for s in added if text[s.start : s.end].strip())]))
