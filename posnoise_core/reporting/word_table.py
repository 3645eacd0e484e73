"""A report's table in a Word file, laid out for paper."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from posnoise_core.reporting.blocks import Table, printable, shown

if TYPE_CHECKING:
    from docx.document import Document

_FONT_POINTS = 8
# In centimetres, for Calibri at that size. The padding is that of Word's cells.
_CHARACTER, _PADDING = 0.15, 0.4
# In characters. A longer word, such as a path or a hash, may be broken, and a longer cell wraps.
_LONGEST_WORD, _LONGEST_LINE = 18, 70
# A row with a longer cell could be taller than a page, and Word would cut it off.
_LONGEST_UNBROKEN_CELL = 600


def add_table(document: "Document", block: Table, centimetres: float) -> None:
    from docx.oxml import OxmlElement
    from docx.shared import Cm, Pt

    rows = [[printable(shown(value)) for value in row] for row in (block.header, *block.rows)]
    table = document.add_table(0, len(block.header), "Light List")
    table.autofit = False  # LibreOffice would make all columns equally wide
    for column, width in zip(table.columns, _column_widths(rows, centimetres), strict=True):
        column.width = Cm(width)
    for texts in rows:
        row, is_header = table.add_row(), texts is rows[0]
        for cell, text in zip(row.cells, texts, strict=True):
            paragraph = cell.paragraphs[0]
            look = paragraph.paragraph_format
            look.space_before = look.space_after = Pt(1)
            look.keep_with_next = is_header or None
            run = paragraph.add_run(text)
            run.font.size, run.bold = Pt(_FONT_POINTS), is_header
        if max(map(len, texts)) <= _LONGEST_UNBROKEN_CELL:
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        if is_header:
            row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    document.add_paragraph()


def _column_widths(rows: Sequence[Sequence[str]], centimetres: float) -> list[float]:
    """Give each column room for its longest word, and the rest to those whose cells would wrap."""
    least, wanted = [], []
    for header, *cells in zip(*rows, strict=True):
        words = " ".join([header, *cells]).split()
        word = min(max(map(len, words), default=0), _LONGEST_WORD)
        line = min(max(map(len, cells), default=0), _LONGEST_LINE)
        least.append(_PADDING + _CHARACTER * word)
        wanted.append(_PADDING + _CHARACTER * max(word, line))
    spare, lacking = centimetres - sum(least), sum(wanted) - sum(least)
    share = min(max(spare / lacking, 0), 1) if lacking else 0
    widths = [low + share * (high - low) for low, high in zip(least, wanted, strict=True)]
    return [width * centimetres / sum(widths) for width in widths]
