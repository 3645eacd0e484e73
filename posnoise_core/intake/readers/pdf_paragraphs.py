"""A PDF's lines as paragraphs. Sizes and indents tell headings, notes and block quotations."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from posnoise_core.documents.apparatus.layout import is_prose
from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers.extraction import INDENTED, Paragraph, Run, body_size
from posnoise_core.intake.readers.pdf_margins import Pages, PrintedLine
from posnoise_core.languages import likeliest_language

_ENDINGS = {"ing", "ion", "ers", "ist", "ism", "est", "less", "able", "ties", "ally", "ate", "ted"}
_SENTENCE_END = re.compile(r"[.?!:][\"'”’)\]]*\d{0,3}$")
_BLOCK_END = re.compile(rf"{_SENTENCE_END.pattern}|\d[)\]]$")
_SOURCE_AFTER_STOP = re.compile(r"(?:[.?!] |^)\([^()]{0,80}\d\)$")
_ITEM = re.compile(r"[•◦▪‣*–-]\s|\(?(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]{1,4})[.)]\s|\[\d{1,3}\]\s")
# Lines that keep their own start, because the finders of apparatus know them by it.
_OWN_LINE = re.compile(
    r">|-- ?$|[-_=]{5}|[A-Z][\w-]{1,12}: |\[?\d{1,4}[./-]\d\d?[./-]\d{2,4},? \d|On .*wrote:$"
)
_NOTE_START = re.compile(r"\d{1,3}(?!\d)|[*†‡¹²³⁴⁵⁶⁷⁸⁹]")
_SMALLER, _LARGER, _QUOTATION_WORDS, _HEADING_WORDS = 0.93, 1.12, 20, 30


class _Placed(NamedTuple):
    line: PrintedLine
    indent: float
    """The distance from its column's left edge, in multiples of the font size."""
    fill: float
    """The share of its column's width that it reaches."""
    drop: float | None
    """The distance from the line before, in points; None at the top of a page or a column."""


def paragraphs(pages: Pages) -> Iterator[Paragraph]:
    """Yield the paragraphs. Footnotes come last, so that they split no sentence."""
    sizes = Counter[float]()
    for page in pages:
        for line in page:
            sizes[line.points] += len(line.text)
    points, commonest = body_size(sizes), max(sizes, key=sizes.__getitem__, default=0)
    cuts = [_first_note(page, commonest) for page in pages]
    bodies = [page[:cut] for page, cut in zip(pages, cuts, strict=True)]
    everything = " ".join(line.text for page in pages for line in page)
    joiner = _Joiner(everything)
    for group in _grouped(list(_placed(bodies))):
        yield Paragraph(list(joiner.runs(group)), _kind(group, points))
    for page, cut in zip(pages, cuts, strict=True):
        yield from (Paragraph([Run(line.text)], Kind.NOTE) for line in page[cut:])


def _first_note(page: Sequence[PrintedLine], points: float) -> int:
    """Return the line where the footnotes begin: small print that opens with a mark."""
    start = len(page)
    while start and page[start - 1].points < _SMALLER * points:
        start -= 1
    marked = (at for at in range(start, len(page)) if _NOTE_START.match(page[at].text))
    return next(marked, len(page)) if start else len(page)


def _placed(pages: Pages) -> Iterator[_Placed]:
    widths = sorted(line.right - line.left for page in pages for line in page)
    width = max(1, widths[len(widths) * 9 // 10]) if widths else 1
    for page in pages:
        columns = _columns(page, width)
        for at, line in enumerate(page):
            edge = max(
                (left for left in columns if left <= line.left + 0.2 * width), default=columns[0]
            )
            drop = page[at - 1].baseline - line.baseline if at else 0
            indent, fill = (line.left - edge) / max(1, line.points), (line.right - edge) / width
            yield _Placed(line, indent, fill, drop if drop > 0 else None)


def _columns(page: Sequence[PrintedLine], width: float) -> list[int]:
    """Return each column's left edge: the first place where a fair part of the text starts."""
    sizes = Counter[int]()
    for line in page:
        sizes[round(line.left)] += len(line.text)
    edges = sorted(left for left, size in sizes.items() if size >= sizes.total() / 8) or sorted(
        sizes
    )
    columns = edges[:1]
    for edge in edges:
        if edge > columns[-1] + 0.95 * width:
            columns.append(edge)
    return columns


def _pitches(lines: Sequence[_Placed]) -> Iterator[float]:
    """Yield the spacing of lines around each line. It differs between a body and its references."""
    running_on = defaultdict(list)
    for at, (before, placed) in enumerate(pairwise(lines), start=1):
        is_open = before.fill > 0.6 and not _SENTENCE_END.search(before.line.text)
        is_alike = placed.line.is_bold == before.line.is_bold and "\t" not in before.line.text
        if placed.drop and is_open and is_alike and placed.line.text[0].islower():
            running_on[placed.line.points].append(at)
    for at, placed in enumerate(lines):
        places = running_on[placed.line.points]
        nearest = places[max(0, (after := bisect_left(places, at)) - 1) : after + 1]
        yield max((lines[near].drop or 0 for near in nearest), default=1.2 * placed.line.points)


def _grouped(lines: Sequence[_Placed]) -> Iterator[list[_Placed]]:
    group: list[_Placed] = []
    next_lines = [*lines[1:], *lines[-1:]]
    for placed, following, pitch in zip(lines, next_lines, _pitches(lines), strict=True):
        # After a block quotation, a paragraph's first line can have the same indent.
        is_first_line = placed.indent > following.indent + 0.8 and placed.fill > 0.85
        is_new = is_first_line and group and _BLOCK_END.search(group[-1].line.text)
        if group and (is_new or _opens_paragraph(group, placed, pitch)):
            yield group
            group = []
        group.append(placed)
    if group:
        yield group


def _opens_paragraph(group: Sequence[_Placed], placed: _Placed, pitch: float) -> bool:
    before = group[-1]
    if abs(placed.line.points - before.line.points) > 0.06 * before.line.points:
        return True
    if placed.line.is_bold != before.line.is_bold and not placed.line.text[0].islower():
        return True
    if before.fill < 0.75 and _SOURCE_AFTER_STOP.search(before.line.text):
        return True  # the end of a block quotation
    has_ended = bool(_SENTENCE_END.search(before.line.text))
    if placed.drop is None:
        return has_ended and (before.fill < 0.9 or placed.indent > before.indent + 0.8)
    moves = abs(placed.indent - before.indent) > 0.8 and not placed.line.text[0].islower()
    # The second line of an indented or hanging paragraph moves too.
    is_second_line = len(group) == 1 and before.fill > 0.85
    return placed.drop > 1.25 * pitch or (moves and not is_second_line)


def _kind(group: Sequence[_Placed], points: float) -> Kind | None:
    first, text = group[0], " ".join(placed.line.text for placed in group)
    is_bold = len(group) <= 2 and all(placed.line.is_bold for placed in group)
    stands_out = first.line.points >= _LARGER * points or is_bold
    if stands_out and len(text.split()) <= _HEADING_WORDS and not text.endswith((".", "!", ",")):
        return Kind.HEADING
    is_block = all(abs(placed.indent - first.indent) < 0.3 for placed in group)
    is_wrapped = len(group) > 1 and all(placed.fill > 0.75 for placed in group[:-1])
    runs_on = any(not _SENTENCE_END.search(placed.line.text) for placed in group[:-1])
    is_indented = is_block and is_wrapped and runs_on and 0.9 < first.indent < 9
    is_quotation = is_indented and len(text.split()) >= _QUOTATION_WORDS and not _ITEM.match(text)
    return INDENTED if is_quotation else None


class _Joiner:
    """Undoes the wrapping of lines, and keeps the breaks that the writer made."""

    def __init__(self, everything: str) -> None:
        self.language = likeliest_language(everything)
        self._words = set(re.findall(r"\w+(?:-\w+)?", everything.lower()))
        # Some fonts call every hyphen a soft one.
        self._hyphens_are_soft = bool(re.search(r"\xad\S", everything))

    def runs(self, group: Sequence[_Placed]) -> Iterator[Run]:
        for placed, following in zip(group, [*group[1:], None], strict=True):
            text, position = placed.line.text, 0
            if self._hyphens_are_soft:
                text = text.replace("\xad", "-")
            for start, end in placed.line.note_marks:
                yield from (Run(text[position:start]), Run(text[start:end], Kind.NOTE_MARK))
                position = end
            rest = text[position:]
            yield Run(self._ending(rest, placed, following.line.text) if following else rest)

    def _ending(self, text: str, placed: _Placed, following: str) -> str:
        whole = placed.line.text
        broken, goes_on = re.search(r"(\w{1,40}) ?([-‐\xad])$", text), re.match(r"\w+", following)
        if broken and goes_on:
            stays = broken[2] != "\xad" and self._is_compound(broken[1], goes_on[0])
            return text[: broken.end(1)] + ("-" if stays else "")
        least_fill = 0.92 if whole.startswith(">") or whole.endswith((*";{}",)) else 0.75
        item = _ITEM.match(following)
        is_new = item and _SENTENCE_END.search(whole) and not following[item.end()].islower()
        opens_item = is_new or (item and _ITEM.match(whole))
        is_mid_sentence = (
            following[0].islower() and whole[0] != ">" and is_prose(whole, self.language)
        )
        is_short = placed.fill < least_fill and not is_mid_sentence
        is_row = any("\t" in _ITEM.sub("", line, count=1) for line in (whole, following))
        if is_short or is_row or opens_item or _OWN_LINE.match(following):
            return f"{text}\n"
        at_dash = re.search(r"[^\s-](?:—|--)$", text) or re.match(r"—\S", following)
        return text if at_dash else f"{text} "

    def _is_compound(self, before: str, after: str) -> bool:
        """Tell whether a hyphen at a line's end joins two words, and not two syllables."""
        first, second, ranks = before.lower(), after.lower(), self.language.ranks
        is_whole = first + second in self._words or first + second in ranks
        stems = {
            second,
            second.removesuffix("s"),
            second.removesuffix("d"),
            second.removesuffix("ed"),
        }
        are_words = (
            first in ranks and stems & ranks.keys() and second not in _ENDINGS and second[2:]
        )
        is_compound = f"{first}-{second}" in self._words or (are_words and not is_whole)
        return bool(is_compound) or not after.islower() or first.isdigit()
