"""Passages that recur across documents: an essay prompt, a firm's footer, a second draft.

Within one text, a paragraph may recur as well, as a pull quote does.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from posnoise_core.documents.document import Document
from posnoise_core.documents.matching import repeated_passages, words_of
from posnoise_core.documents.overlap import shared_spans
from posnoise_core.documents.spans import Kind, Span

# A writer's own stock phrases are shorter.
LEAST_WORDS = 12
_MOST_TEMPLATE_WORDS, _EDGE_WORDS = 300, 12
_LEAST_OWN_WORDS, _ENOUGH_OWN_WORDS = 5, 100
_LEAST_PARAGRAPH_WORDS, _MOST_PLACES = 8, 20
_PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.?!…\"”»])[^\S\n]*\n|\Z")
_STRAY_ENDING = re.compile(r"(?:(?<=[.?!\"”])|(?=\n\n))\s*\n\s*\S+(?: \S+){0,2}\Z")
_STRAY_OPENING = re.compile(r"(?:\S+ ){0,2}\S*[.?!\"”]\s*\n\s*")
_LINE_END = re.compile(r"[^\w\n]*(?:\n|\Z)")
_OPENING = re.compile(r"[^\w\s]{0,5}\Z")
_CLOSING = re.compile(r"[^\w\s]*(?:[^\S\f]*\n|[^\S\n\f])?")


class _Message(NamedTuple):
    document: int
    start: int
    text: str
    """The message with blanks in place of its apparatus."""
    is_questioned: bool


class _Place(NamedTuple):
    """The position of a passage in one message, in words."""

    message: int
    first: int
    last: int
    message_words: int

    @property
    def words_after(self) -> int:
        return self.message_words - 1 - self.last

    @property
    def own_words(self) -> int:
        return self.first + self.words_after


def with_recurring(
    documents: Sequence[Document], *, has_questioned: bool = False, stock: Set[int] = frozenset()
) -> list[Document]:
    """Return the documents with recurring passages marked to be left out.

    A template, such as an essay prompt, goes from all texts. Any other passage counts once.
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
        span = Span(*_snap_to_boundaries(message.text, start, end), Kind.RECURRING)
        spans[message.document].append(span.shifted(message.start))
    for message in messages:
        for start, end in _repeated_paragraphs(message.text):
            spans[message.document].append(Span(start, end, Kind.RECURRING).shifted(message.start))
    return [d.with_spans(spans[at]) if spans[at] else d for at, d in enumerate(documents)]


def _snap_to_boundaries(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the range with its punctuation, less a stray word of the next paragraph."""
    ends_its_line = _LINE_END.match(text, end)
    if not ends_its_line and (stray := _STRAY_ENDING.search(text, max(start, end - 80), end)):
        end = stray.start()
    opens_its_line = not text[max(0, start - 80) : start].rpartition("\n")[2].strip()
    if not opens_its_line and (stray := _STRAY_OPENING.match(text, start, end)):
        start = stray.end()
    before, after = _OPENING.search(text, max(0, start - 5), start), _CLOSING.match(text, end)
    return before.start() if before else start, after.end() if after else end


def _messages(number: int, document: Document, *, is_questioned: bool) -> Iterator[_Message]:
    text = document.blanked
    for start, message in document.messages():
        yield _Message(number, start, text[start : start + len(message)], is_questioned)


def _repeats(messages: Sequence[_Message]) -> Iterator[tuple[_Message, int, int]]:
    """Yield each repeated stretch to leave out, with its range in characters."""
    if len(messages) < 2:
        return
    words = words_of(message.text for message in messages)
    starts = [0, *accumulate(len(own.spans) for own in words)]

    def place(first: int, last: int) -> _Place:
        at = bisect_right(starts, first) - 1
        return _Place(at, first - starts[at], last - starts[at], starts[at + 1] - starts[at])

    def stretch(where: _Place) -> tuple[_Message, int, int]:
        spans = words[where.message].spans
        return messages[where.message], spans[where.first][0], spans[where.last][1]

    passages = repeated_passages([own.skeletons for own in words], LEAST_WORDS)
    repeats = np.zeros(starts[-1], int)
    for passage in passages:
        repeats[passage.source_start : passage.source_end + 1] += 1
    for passage in passages:
        later = place(passage.start, passage.end)
        source = place(passage.source_start, passage.source_end)
        holders = 1 + repeats[passage.source_start : passage.source_end + 1].mean()
        is_verbatim = len(passage.agreeing) >= 0.9 * passage.length
        if is_verbatim and _is_template(later, source, round(holders)):
            yield from (stretch(source), stretch(later))
        elif messages[later.message].is_questioned == messages[source.message].is_questioned:
            yield stretch(later)


def _repeated_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """Yield each paragraph whose words stand in an earlier paragraph or within a longer one."""
    ends = [match.end() for match in _PARAGRAPH_END.finditer(text)]
    distinct: dict[tuple[str, ...], tuple[int, int]] = {}
    for start, end in pairwise([0, *ends]):
        words = tuple(re.findall(r"\w+", text[start:end].casefold()))
        if (
            len(words) >= _LEAST_PARAGRAPH_WORDS
            and distinct.setdefault(words, (start, end))[0] < start
        ):
            yield start, end
    by_opening = defaultdict(list)
    for words in distinct:
        by_opening[words[:_LEAST_PARAGRAPH_WORDS]].append(words)
    for longer in distinct if len(distinct) > 1 else ():
        for at in range(len(longer) - _LEAST_PARAGRAPH_WORDS + 1):
            for words in by_opening.get(longer[at : at + _LEAST_PARAGRAPH_WORDS], [])[
                :_MOST_PLACES
            ]:
                if len(words) < len(longer) and longer[at : at + len(words)] == words:
                    yield distinct[words]


def _is_template(later: _Place, source: _Place, holders: int) -> bool:
    """Tell a template from a draft or an excerpt, whose texts have few words of their own."""
    length = later.last - later.first + 1
    fewer_own, more_own = sorted((later.own_words, source.own_words))
    enough = min(length, _ENOUGH_OWN_WORDS)
    if holders > 2 and fewer_own >= enough:
        return True
    opens_both = max(later.first, source.first) <= _EDGE_WORDS
    closes_both = max(later.words_after, source.words_after) <= _EDGE_WORDS
    is_short_frame = (opens_both or closes_both) and length <= _MOST_TEMPLATE_WORDS
    return is_short_frame and fewer_own >= _LEAST_OWN_WORDS and more_own >= enough


def _stock_passages(
    messages: Sequence[_Message], stock: Set[int]
) -> Iterator[tuple[_Message, int, int]]:
    for message in messages if stock else ():
        # A whole text that several authors have is one that the corpus repeats.
        most = min(_MOST_TEMPLATE_WORDS, len(message.text.split()) - _LEAST_OWN_WORDS)
        for start, end in shared_spans(message.text, stock):
            if LEAST_WORDS <= len(message.text[start:end].split()) <= most:
                yield message, start, end
