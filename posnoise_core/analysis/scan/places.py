"""Say where a token of the prose stands in the document: under which heading, on which page."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import TypedDict

import numpy as np

from posnoise_core.documents.document import Document
from posnoise_core.documents.spans import Kind, pieces
from posnoise_core.intake.readers import pdf
from posnoise_core.methods.tokens import Tokens

OPENING_WORDS = 12
_LONGEST_HEADING, _SOUGHT_LETTERS, _SOUGHT_PIECES = 130, 24, 6


class Place(TypedDict):
    word: int
    """How many words of prose stand before it."""
    character: int
    score: float
    opening: str
    """The words that follow it."""
    heading: str | None
    """The last one before it."""
    page: int | None
    """In a PDF, counted from its first sheet."""


class Places:
    """Counts letters and digits, since making the prose plain changes its spaces and signs."""

    def __init__(self, marked: Document, prose: str, tokens: Tokens) -> None:
        self._prose, self._starts = prose, tokens.rows["start"]
        self._words = np.cumsum([typed.startswith(" ") for typed in tokens.rows["typed"]]) - 1
        self._letters_before = np.cumsum([0, *map(str.isalnum, prose)])
        self._headings = _headings(marked)
        pages = list(map(_letters, pdf.page_texts(marked.as_received)))
        self._printed, self._page_ends = "".join(pages), list(accumulate(map(len, pages)))

    def at(self, token: int, score: float = 0.0) -> Place:
        """Return the place of the word that the token is part of."""
        word = int(self._words[token])
        start = int(self._starts[self._words.searchsorted(word)])
        letters = int(self._letters_before[start])
        # A few letters' grace, for ligatures and the like that were spelt out.
        passed = bisect_right(self._headings, letters + 3, key=lambda heading: heading[0])
        return Place(
            word=word,
            character=start,
            score=score,
            opening=" ".join(self._prose[start : start + 400].split()[:OPENING_WORDS]),
            heading=self._headings[passed - 1][1] if passed else None,
            page=self._page(start, letters / self._letters_before[-1]),
        )

    def before(self, end: int) -> Place:
        """Return the place of the last few words before a token, or before the end."""
        last = self._words[end] if end < len(self._words) else self._words[-1] + 1
        return self.at(int(self._words.searchsorted(max(0, last - OPENING_WORDS))))

    def _page(self, start: int, share: float) -> int | None:
        """Look for the words that follow. A citation or a page break can part the first few."""
        letters = _letters(self._prose[start : start + 400])
        for at in range(0, _SOUGHT_PIECES * _SOUGHT_LETTERS, _SOUGHT_LETTERS):
            sought = letters[at : at + _SOUGHT_LETTERS]
            if sought and (hits := [m.start() for m in re.finditer(sought, self._printed)]):
                nearest = min(hits, key=lambda hit: abs(hit - share * len(self._printed)))
                return 1 + bisect_right(self._page_ends, nearest - at)
        return None


def where(place: Place) -> str:
    """Return the page and the heading, as far as the document has them."""
    page = f"page {place['page']:,}" if place["page"] else ""
    heading = f"under “{place['heading']}”" if place["heading"] else ""
    return ", ".join(filter(None, (page, heading)))


def word_range(start: Place, words: int) -> str:
    return f"{start['word'] + 1:,} to {start['word'] + words:,}"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def _headings(document: Document) -> list[tuple[int, str]]:
    """Return each heading, after the number of the prose's letters that stand before it."""
    headings, letters, left_out = [], 0, set(document.left_out)
    for text, span in pieces(document.text, document.apparatus):
        title = " ".join(text.split()).strip("#=*_~- ")
        # A table of contents is marked as one long heading.
        if span and span.kind == Kind.HEADING and 0 < len(title) <= _LONGEST_HEADING:
            headings.append((letters, title))
        letters += sum(map(str.isalnum, span.stand_in if span and span in left_out else text))
    return headings
