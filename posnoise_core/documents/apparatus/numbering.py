"""The numbers and bullets of paragraphs, list items and lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from posnoise_core.documents.apparatus.cues import BULLET, LETTER, NUMBER
from posnoise_core.documents.apparatus.layout import Layout
from posnoise_core.documents.spans import Kind, Span

_MARK = re.compile(
    rf"(?:(?P<number>{NUMBER})|(?P<letter>{LETTER})|(?P<bullet>{BULLET}))(?:\s+|(?<=[•●▪])|"
    r"(?<=\d[.)])(?=[A-Z][a-z]))(?=\S)"
)
_BARE_NUMBER = re.compile(r"(\d{1,4})(?: ?[:|/–—-](?=\s))?\s+(?=\S)")
_QUANTITY = re.compile(r"\d+\.\d+\s+[a-z%]|(?:1[5-9]|20)\d\d")


def find(layout: Layout) -> Iterator[Span]:
    matches = ((p, _MARK.match(layout.text, p.start, p.end)) for p in layout.paragraphs)
    marks = [(paragraph, mark) for paragraph, mark in matches if mark]
    forms = Counter(_form(mark) for _, mark in marks)
    for paragraph, mark in marks:
        # One alone may be an initial, a dash, or a figure that wrapping put first.
        is_plain = _form(mark) == "bullet" or (mark["number"] and paragraph.after_gap)
        if (is_plain or forms[_form(mark)] > 1) and not _QUANTITY.match(layout.text, mark.start()):
            yield Span(*mark.span(), Kind.NUMBER)
    yield from _counting_up(layout)


def _form(mark: re.Match[str]) -> str | None:
    return "dash" if mark["bullet"] in ("-", "–", "*", "+") else mark.lastgroup


def _counting_up(layout: Layout) -> Iterator[Span]:
    """Yield the bare numbers that open lines, where three or more count up."""
    matches = (_BARE_NUMBER.match(layout.text, line.start, line.end) for line in layout.lines)
    numbers = list(filter(None, matches))
    steps = [int(second[1]) - int(first[1]) == 1 for first, second in pairwise(numbers)]
    for at in range(len(steps) - 1):
        if steps[at] and steps[at + 1]:
            yield from (Span(*number.span(), Kind.NUMBER) for number in numbers[at : at + 3])
