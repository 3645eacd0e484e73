"""How far another's mail reaches, where nothing marks its end.

In a reply it takes all the rest. In an essay or a story the writer goes on after it.
"""

import re
from collections.abc import Iterator, Sequence

from posnoise_core.documents.apparatus.cues import SALUTATION, SIGN_OFF, cue, cued
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    ends_sentence,
    is_sentence,
    word_count,
)
from posnoise_core.documents.spans import Kind, Span

_MAIL_WORD = cued(rf"\b{cue('mail_words')}\b")
_LINES_OF_SIGNATURE, _MOST_LINES_OF_MAIL, _MOST_WORDS_OF_NOTE = 10, 40, 30


def is_reply(layout: Layout, first: int, *, is_by_program: bool) -> bool:
    """Tell whether the text is a mail whose own words end above this line.

    `is_by_program` says that the line is one which a mail program writes, such as a separator.
    """
    above = layout.lines[max(0, first - _LINES_OF_SIGNATURE) : first]
    if (
        layout.is_mail
        or not above
        or any(SIGN_OFF(layout.language).fullmatch(n.text) for n in above)
    ):
        return True
    is_note = word_count(layout.text[: min(3000, above[-1].end)]) <= _MOST_WORDS_OF_NOTE
    if is_note:
        return is_by_program or not _is_brought_in(layout, first)
    return is_by_program and not (_is_brought_in(layout, first) or _goes_on(layout, first))


def quoted_mail(layout: Layout, first: int, last: int, end: int) -> Iterator[Span]:
    """Yield the spans of a mail within other prose. What may be the writer's own is doubtful.

    Its header runs from line `first` to `last`, and it cannot reach beyond line `end`.
    """
    lines, body = layout.lines, last + 1
    is_brought_in = _is_brought_in(layout, first)
    closing = _closing(layout, body, min(end, body + _MOST_LINES_OF_MAIL))
    # The last sign-off of a letter that quotes a mail may be the letter's own.
    if closing and not (is_brought_in and closing == len(lines) - 1):
        yield layout.whole(lines[first], lines[closing], Kind.EARLIER_MESSAGE)
        return
    if body > end:
        yield layout.whole(lines[first], lines[last], Kind.MAIL_HEADER)
        return
    is_greeted = body < end and SALUTATION(layout.language).fullmatch(lines[body].text)
    stop = min(end, layout.paragraph_ends[body + bool(is_greeted)])
    if is_greeted or (stop == end and not is_brought_in):
        yield layout.whole(lines[first], lines[stop], Kind.EARLIER_MESSAGE)
    else:
        yield layout.whole(lines[first], lines[last], Kind.MAIL_HEADER)
        yield layout.whole(lines[body], lines[stop], Kind.EARLIER_MESSAGE, doubtful=True)
    if stop < end:
        yield layout.whole(lines[stop + 1], lines[end], Kind.EARLIER_MESSAGE, doubtful=True)


def _is_brought_in(layout: Layout, first: int) -> bool:
    lead = " ".join(line.text for line in layout.lines[max(0, first - 2) : first])[-200:]
    sentence = re.split(r"[.!?] ", lead)[-1]
    return lead.endswith(":") or bool(_MAIL_WORD(layout.language).search(sentence))


def _goes_on(layout: Layout, first: int) -> bool:
    """Tell whether the mail is signed, and two paragraphs of prose follow its signature."""
    lines = layout.lines
    at = _closing(layout, first, min(len(lines) - 1, first + _MOST_LINES_OF_MAIL))
    for _ in range(2):
        if at is None or at + 1 == len(lines):
            return False
        start, at = lines[at + 1].start, layout.paragraph_ends[at + 1]
        text = layout.text[start : lines[at].end]
        if not text[0].isalpha() or word_count(text) < 15 or not is_sentence(text, layout.language):
            return False
    return True


def _closing(layout: Layout, start: int, end: int) -> int | None:
    """Return the last line of the first sign-off with its name."""
    for at in range(start, end + 1):
        if SIGN_OFF(layout.language).fullmatch(layout.lines[at].text):
            return at + _name_lines(layout.lines[at + 1 : min(end, at + 4) + 1])
    return None


def _name_lines(lines: Sequence[Stretch]) -> int:
    said = (at for at, n in enumerate(lines) if word_count(n.text) > 6 or ends_sentence(n.text))
    return next(said, len(lines))
