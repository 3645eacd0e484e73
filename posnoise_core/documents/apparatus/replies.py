"""Quoted replies, with the line that says who wrote them."""

import re
from collections.abc import Iterator, Sequence

from posnoise_core.documents.apparatus import earlier
from posnoise_core.documents.apparatus.cues import (
    ENCLOSED_ADDRESS,
    MAIL_ADDRESS,
    MOMENT,
    NUMERIC_DATE,
)
from posnoise_core.documents.apparatus.layout import Layout, Stretch, runs_of, word_count
from posnoise_core.documents.apparatus.mail_headers import announces_forward
from posnoise_core.documents.spans import Kind, Span

_QUOTED = re.compile(r"(?:[A-Z]{1,3}|\||:)?>(?![=.:_<]\S)")
_BARRED = re.compile(r"[|:](?: |$)")
_WROTE = re.compile(
    r"(?i)(?:\b(?:wrote|writes|schrieb\b.{0,120}|a écrit|escribió|escreveu|ha scritto|skrev.{0,120}"
    r"|schreef.{0,120}|geschreven|napisał\(a\))\*? ?:|wrote in message\b.{0,120}|^quoting .{1,120}:"
    rf"|^\d{{4}}[-/]\d\d?[-/]\d\d? .{{0,80}}{MAIL_ADDRESS}.{{0,40}}>:?|\bwrote ?(?:\.\.\.|-{{2,}})"
    r"|\b(?:said|says):)$"
)
_OPENS = re.compile(
    r"(?:-{2,} ?)?(?:On|At|Am|Le|El|Il|Op|Em|Den|In (?:article|message|a message)) "
)
_WHEN_OR_WHO = re.compile(rf"\d:\d\d|{NUMERIC_DATE}|{MAIL_ADDRESS}")
_WEEKDAY_AND_YEAR = re.compile(r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*, .*\d{4}")
# GroupWise's line, and Yahoo's with the message on the same line.
_RUN_IN = re.compile(
    rf">>> .{{1,150}}{NUMERIC_DATE}.{{1,20}} >>>$|On .{{5,60}}\d:\d\d.{{1,150}}> ?wrote: +\S"
)
_OWN_VOICE = re.compile(r"\b(?:I(?= [a-z])|[Ii]ch|[Jj]e|[Jj](?=['’]ai)|yo|[Mm]y|me)\b(?![.@])")
_HIDDEN = re.compile(r"\[Quoted text hidden\]|-? ?(?:Show|Hide) quoted text ?-?")


def find(layout: Layout) -> Iterator[Span]:
    lines = layout.lines
    quoted = _quoted(lines)
    for run in runs_of(quoted):
        first = _attribution_start(lines, run.start - 1) if run.start else None
        if first is None and run.start and announces_forward(lines, run.start - 1, layout.language):
            first = run.start - 1
        yield layout.whole(
            lines[run.start if first is None else first], lines[run[-1]], Kind.QUOTED_REPLY
        )
    for at, line in enumerate(lines):
        if _HIDDEN.fullmatch(line.opening):
            yield layout.whole(line, line, Kind.QUOTED_REPLY)
        if _RUN_IN.match(line.text):
            yield layout.whole(line, lines[-1], Kind.EARLIER_MESSAGE)
            return
        if any(quoted[at : at + 2]) or (first := _attribution_start(lines, at)) is None:
            continue
        # Copied from the screen, a quoted mail has no marks. It runs to the end, or is indented.
        said = " ".join(part.text for part in lines[first : at + 1])
        # In a statement or a story, a dated "wrote:" brings in a quotation, and the text goes on.
        is_told = said.endswith(("said:", "says:")) or any(
            following.text[0] in '"“‘' for following in lines[at + 1 : at + 2]
        )
        is_dated = _WHEN_OR_WHO.search(said) or (layout.sender and _WEEKDAY_AND_YEAR.search(said))
        if is_dated and not is_told:
            last = at
            while last + 1 < len(lines) and lines[last + 1].indent > line.indent:
                last += 1
            if last > at:
                yield layout.whole(lines[first], lines[last], Kind.QUOTED_REPLY)
            elif earlier.is_reply(layout, first, is_by_program=bool(re.search(r"\d:\d\d|@", said))):
                yield layout.whole(lines[first], lines[-1], Kind.EARLIER_MESSAGE)
                return
            else:
                yield from earlier.quoted_mail(layout, first, at, len(lines) - 1)


def opens_reply(lines: Sequence[Stretch], at: int) -> bool:
    ends = range(at, min(at + 2, len(lines)))
    return bool(_QUOTED.match(lines[at].text)) or any(
        _attribution_start(lines, e) == at for e in ends
    )


def _quoted(lines: Sequence[Stretch]) -> list[bool]:
    quoted = [
        bool(_QUOTED.match(line.text)) and not line.text.startswith(">From ") for line in lines
    ]
    for at in range(1, len(lines)):
        line, is_inside = lines[at], quoted[at - 1] and not lines[at].after_gap
        if _BARRED.match(line.text) and (is_inside or _WROTE.search(lines[at - 1].text[-200:])):
            quoted[at] = True
        # A mail program that wraps a quoted line leaves its last words without a mark.
        is_orphan = is_inside and len(lines[at - 1].text) > 55 and word_count(line.text) <= 3
        if is_orphan and at + 1 < len(lines) and quoted[at + 1] and not lines[at + 1].after_gap:
            quoted[at] = True
    return quoted


def _attribution_start(lines: Sequence[Stretch], end: int) -> int | None:
    """Return the line where an attribution ("On Tuesday, Ann wrote:") starts, or None."""
    text = lines[end].text
    if len(text) > 250:
        return None
    if not _WROTE.search(text):
        return _by_shape(lines, end)
    above = lines[end - 1].text if end and not lines[end].after_gap else ""
    if len(above) < 160 and _OPENS.match(above) and not _OPENS.match(text):
        is_open = not above.endswith((*".!?",))
        if is_open and (_WHEN_OR_WHO.search(above) or _WEEKDAY_AND_YEAR.search(above)):
            return end - 1
    if not _OPENS.match(text) and (first := _by_shape(lines, end)) is not None:
        return first
    return (
        end if _OPENS.match(text) or word_count(text) <= 10 or _WHEN_OR_WHO.search(text) else None
    )


def _by_shape(lines: Sequence[Stretch], end: int) -> int | None:
    """Return where an attribution in any language starts: a date, a time, a sender and a colon."""
    if not lines[end].text.endswith((":", "：")):
        return None
    is_above_quotation = any(_QUOTED.match(line.text) for line in lines[end + 1 : end + 2])
    said = ""
    for first in range(end, max(-1, end - 3), -1):  # a program may have wrapped it
        text = lines[first].text
        said = f"{text} {said}".strip()
        if len(said) > 250 or _OWN_VOICE.search(said) or _QUOTED.match(text if first < end else ""):
            break
        is_brief = is_above_quotation and first == end and word_count(said) <= 18
        if MOMENT.match(said) and (is_brief or ENCLOSED_ADDRESS.search(said)):
            return first
        if lines[first].after_gap:
            break
    return None
