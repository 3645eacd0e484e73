"""What a PDF's page layout adds: page numbers, running heads and line numbers."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from posnoise_core.plurals import counted

_PAGE_NUMBER = re.compile(
    r"(?i)[-–— ]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–— ]*"
    # What a browser prints above and below a page.
    r"|(?:https?|file)://\S+\s\d+(?:/| of )\d+|\d\d?/\d\d?/\d{2,4}, \d\d?:\d\d(?:\s?[AP]M)?\s[^-].*"
)
_LEADING_NUMBER = re.compile(r"(\d{1,4})(?:\s+|$)")
# In multiples of the font size. A wider gap parts two cells of a table, and is read as a tab.
CELL_GAP = 1.3
_EDGE_LINES, _LEAST_LINE_NUMBERS = 2, 4


class PrintedLine(NamedTuple):
    """Places are in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    points: float
    second_word_left: float
    note_marks: tuple[tuple[int, int], ...] = ()
    is_bold: bool = False

    def continued_by(self, other: "PrintedLine") -> "PrintedLine | None":
        """Return both as one line, or None. PDFium splits lines at a note mark or a cell."""
        points, gap = max(self.points, other.points), other.left - self.right
        if abs(other.baseline - self.baseline) > 0.6 * points or gap < -1:
            return None
        text = self.text + ("\t" if gap > CELL_GAP * points else " " if gap > 0.2 * points else "")
        own, further = (_marks(line, points) for line in (self, other))
        main = self if self.points >= other.points else other
        return main._replace(
            text=text + other.text,
            left=self.left,
            right=other.right,
            second_word_left=self.second_word_left if " " in self.text else other.left,
            note_marks=(*own, *((len(text) + start, len(text) + end) for start, end in further)),
        )


Pages = list[list[PrintedLine]]


def without_margins(pages: Pages) -> tuple[Pages, str]:
    """Return the pages without running heads and line numbers, and a note for the log."""
    bare = _without_heads(pages)
    heads = sum(map(len, pages)) - sum(map(len, bare))
    numbers = list(map(_line_numbers, bare))
    dropped = [f"{counted(heads, 'line')} of running heads and page numbers"] if heads else []
    dropped += [counted(sum(map(len, numbers)), "line number")] if any(numbers) else []
    return list(map(_unnumbered, bare, numbers)), " or ".join(dropped)


def _marks(line: PrintedLine, points: float) -> tuple[tuple[int, int], ...]:
    is_mark = line.points < 0.85 * points and re.fullmatch(r"[\d,–*†‡-]+", line.text)
    return ((0, len(line.text)),) if is_mark else line.note_marks


def _without_heads(pages: Pages) -> Pages:
    """Return the pages without running heads: lines at one height, maybe on alternate pages."""

    def shape(line: PrintedLine) -> tuple[str, int]:
        # Sentences that differ in a number are different sentences.
        is_sentence = line.text.endswith((".", "?", "!"))
        return line.text if is_sentence else re.sub(r"\d+", "0", line.text), round(
            line.baseline / 4
        )

    def edges(page: list[PrintedLine]) -> list[PrintedLine]:
        ordered = sorted(page, key=lambda line: line.baseline)
        return ordered[:_EDGE_LINES] + ordered[-_EDGE_LINES:]

    recurring = Counter(key for page in pages for key in set(map(shape, edges(page))))
    least = max(2, min(4, 0.3 * len(pages)))
    margins = (
        {e for e in edges(page) if _PAGE_NUMBER.fullmatch(e.text) or recurring[shape(e)] >= least}
        for page in pages
    )
    return [
        [ln for ln in page if ln not in gone] for page, gone in zip(pages, margins, strict=True)
    ]


def _line_numbers(page: list[PrintedLine]) -> set[int]:
    """Return the positions of lines that open with their number: every line or every fifth."""
    matches = ((at, _LEADING_NUMBER.match(line.text)) for at, line in enumerate(page))
    numbered = [(at, int(match[1])) for at, match in matches if match and not page[at].note_marks]
    in_step = {
        at
        for (first, number), (second, following) in pairwise(numbered)
        if following - number in (1, 5) and second - first <= following - number
        for at in (first, second)
    }
    is_numbered = len(in_step) >= max(_LEAST_LINE_NUMBERS, 0.7 * len(numbered), 0.15 * len(page))
    return in_step if is_numbered else set()


def _unnumbered(page: list[PrintedLine], numbered: set[int]) -> list[PrintedLine]:
    lines = []
    for at, line in enumerate(page):
        if at in numbered:
            text = _LEADING_NUMBER.sub("", line.text, count=1)
            cut = len(line.text) - len(text)
            marks = tuple((start - cut, end - cut) for start, end in line.note_marks)
            line = line._replace(text=text, left=line.second_word_left, note_marks=marks)
        if line.text:
            lines.append(line)
    return lines
