"""A report's tables as a spreadsheet, with a sheet for each."""

import io
from typing import Any

from posnoise_core.reporting.blocks import (
    Cell,
    Paragraph,
    Points,
    Report,
    Result,
    Table,
    printable,
    shown,
)

_MOST_CELL_CHARACTERS, _MOST_COLUMN_WIDTH = 32_000, 70


def to_bytes(report: Report) -> bytes:
    """Return the report as a workbook. The last sheet has its prose, with the cautions."""
    import openpyxl
    from openpyxl.styles import Font

    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    tables = [block for block in report.blocks if isinstance(block, Table)]
    for table in (*tables, Table("How to read this", [report.kind], _words(report))):
        sheet = book.create_sheet(table.name)
        for number, row in enumerate((table.header, *table.rows), start=1):
            for at, value in enumerate(row, start=1):
                _fill(sheet.cell(number, at), value)
        for at, title in enumerate(sheet[1]):
            title.font = Font(bold=True)
            longest = max(len(shown(row[at])) for row in (table.header, *table.rows))
            sheet.column_dimensions[title.column_letter].width = min(
                _MOST_COLUMN_WIDTH, longest + 2
            )
        sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()


def _fill(cell: Any, value: Cell) -> None:
    if isinstance(value, str):
        cut = " […]" if len(value) > _MOST_CELL_CHARACTERS else ""
        cell.value = printable(value[:_MOST_CELL_CHARACTERS]) + cut
        # So that "=1+1" stays text, also after the cell is edited.
        cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
    else:
        cell.value, cell.number_format = value, "0.00" if isinstance(value, float) else "0"


def _words(report: Report) -> list[list[Cell]]:
    lines = [report.title, report.footer]
    for block in report.blocks:
        if isinstance(block, Result):
            lines += [block.headline, block.text]
        elif isinstance(block, Paragraph):
            lines.append(f"{block.lead} {block.text}".strip())
        elif isinstance(block, Points):
            lines += block.items
    return [[line] for line in lines if line]
