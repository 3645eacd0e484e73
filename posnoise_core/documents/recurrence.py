"""Passages that recur across documents: an essay prompt, a firm's footer, a second draft."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from posnoise_core.documents.document import Document
from posnoise_core.documents.matching import Passage, Words, repeated_passages, words_of
from posnoise_core.documents.overlap import shared_spans
from posnoise_core.documents.spans import Kind, Span

# A writer's own stock phrases are shorter.
LEAST_WORDS = 12
_MOST_TEMPLATE_WORDS, _EDGE_WORDS, _LEAST_OWN_WORDS = 300, 12, 5
_STRAY_ENDING = re.compile(r"(?:(?<=[.?!\"”])|(?=\n\n))\s*\n\s*\S+(?: \S+){0,2}\Z")
_STRAY_OPENING = re.compile(r"(?:\S+ ){0,2}\S*[.?!\"”]\s*\n\s*")
_LINE_END = re.compile(r"[^\w\n]*(?:\n|\Z)")
_OPENING = re.compile(r"[^\w\s]{0,5}\Z")
_CLOSING = re.compile(r"[^\w\s]*(?:[^\S\f]*\n|[^\S\n\f])?")


class _Message(NamedTuple):
    document: int
    start: int
    text: str
    """With blanks in place of its apparatus."""
    is_questioned: bool


def with_recurring(
    documents: Sequence[Document], *, has_questioned: bool = False, stock: Set[int] = frozenset()
) -> list[Document]:
    """A template, which opens or closes each text, goes from all. Any other passage counts once.

    With `has_questioned` the first document is the questioned one. What else it shares with the
    others may be a copy, and is left for that check. `stock` holds runs of words that go anywhere.
    """
    messages = [
        message
        for number, document in enumerate(documents)
        if not document.as_is
        for message in _messages(number, document, is_questioned=has_questioned and not number)
    ]
    # The longest keeps a passage, whatever the order of the files.
    messages.sort(key=lambda m: (m.is_questioned, -len(m.text.split()), m.text))
    spans = defaultdict(list)
    for message, start, end in (*_repeats(messages), *_stock_passages(messages, stock)):
        span = Span(*_snapped(message.text, start, end), Kind.RECURRING)
        spans[message.document].append(span.shifted(message.start))
    return [d.with_spans(spans[at]) if spans[at] else d for at, d in enumerate(documents)]


def _snapped(text: str, start: int, end: int) -> tuple[int, int]:
    """With its punctuation, and without a word of the next paragraph that agrees by chance."""
    if ending := _STRAY_ENDING.search(text, max(start, end - 80), end):
        end = end if _LINE_END.match(text, end) else ending.start()
    if opening := _STRAY_OPENING.match(text, start, end):
        start = (
            opening.end() if text[max(0, start - 80) : start].rpartition("\n")[2].strip() else start
        )
    before, after = _OPENING.search(text, max(0, start - 5), start), _CLOSING.match(text, end)
    return before.start() if before else start, after.end() if after else end


def _messages(number: int, document: Document, *, is_questioned: bool) -> Iterator[_Message]:
    text = document.blanked
    for start, message in document.messages():
        yield _Message(number, start, text[start : start + len(message)], is_questioned)


def _repeats(messages: Sequence[_Message]) -> Iterator[tuple[_Message, int, int]]:
    if len(messages) < 2:
        return
    words = words_of(message.text for message in messages)
    starts = [0, *accumulate(len(own.spans) for own in words)]

    def place(at: int, first: int, last: int) -> tuple[_Message, int, int]:
        spans = words[at].spans
        return messages[at], spans[first - starts[at]][0], spans[last - starts[at]][1]

    for passage in repeated_passages([own.skeletons for own in words], LEAST_WORDS):
        later, source = (
            bisect_right(starts, at) - 1 for at in (passage.start, passage.source_start)
        )
        is_template = (
            _is_verbatim_and_short(passage, words[later], words[source])
            and _is_at_edge(passage.start, passage.end, starts[later : later + 2])
            and _is_at_edge(passage.source_start, passage.source_end, starts[source : source + 2])
        )
        if is_template:
            yield place(source, passage.source_start, passage.source_end)
        if is_template or messages[later].is_questioned == messages[source].is_questioned:
            yield place(later, passage.start, passage.end)


def _is_verbatim_and_short(passage: Passage, later: Words, source: Words) -> bool:
    """Both texts must have words of their own, or one is a draft or an excerpt of the other."""
    sizes = len(later.spans), len(source.spans)
    return (
        len(passage.agreeing) >= 0.9 * passage.length
        and passage.length <= _MOST_TEMPLATE_WORDS
        and min(sizes) - passage.length >= _LEAST_OWN_WORDS
        and max(sizes) - passage.length >= min(passage.length, 100)
    )


def _is_at_edge(first: int, last: int, bounds: Sequence[int]) -> bool:
    return min(first - bounds[0], bounds[1] - 1 - last) <= _EDGE_WORDS


def _stock_passages(
    messages: Sequence[_Message], stock: Set[int]
) -> Iterator[tuple[_Message, int, int]]:
    for message in messages if stock else ():
        # A whole text that several authors have is one that the corpus repeats.
        most = min(_MOST_TEMPLATE_WORDS, len(message.text.split()) - _LEAST_OWN_WORDS)
        for start, end in shared_spans(message.text, stock):
            if LEAST_WORDS <= len(message.text[start:end].split()) <= most:
                yield message, start, end
