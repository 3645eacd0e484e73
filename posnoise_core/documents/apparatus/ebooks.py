"""What Project Gutenberg puts around a book: its header, credits and licence."""

import re
from collections.abc import Iterator

from posnoise_core.documents.apparatus.layout import Layout
from posnoise_core.documents.spans import Kind, Span

_START = re.compile(
    r"(?im)^ ?(?:\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*{3}"
    r"|\*END\*? ?THE SMALL PRINT.*)\s*"
    r"(?:(?:Produced|E-?text prepared|Transcribed) (?:by|from) (?:.+\n){1,6}\s*)?"
)
_END = re.compile(
    r"(?im)^ ?(?:\*{3} ?END OF (?:THE|THIS) PROJECT GUTENBERG"
    r"|End of (?:(?:the|this) Project Gutenberg E-?(?:book|text)|Project Gutenberg['’]s))"
)


def find(layout: Layout) -> Iterator[Span]:
    """Yield what stands outside each book. A file may hold several in a row."""
    text, position = layout.text, 0
    if "gutenberg" not in text.lower():
        return
    for start in _START.finditer(text):
        end = _END.search(text, position, start.start())
        yield Span(
            end.start() if end else start.start() if position else 0, start.end(), Kind.TITLE_PAGE
        )
        position = start.end()
    if end := _END.search(text, position):
        yield Span(end.start(), len(text), Kind.DISCLAIMER)
