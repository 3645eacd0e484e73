"""A report's tables as a spreadsheet, with a sheet for each."""

from itertools import count

from posnoise_core.reporting.blocks import Cell, Paragraph, Points, Report, Result, Table, printable
from posnoise_core.spreadsheets import to_xlsx

_MOST_CELL_CHARACTERS = 32_000


def to_bytes(report: Report) -> bytes:
    """Return the report as a workbook. The last sheet has its prose, with the cautions."""
    tables = [block for block in report.blocks if isinstance(block, Table)]
    sheets: dict[str, list[list[Cell]]] = {}
    for table in (*tables, Table("How to read this", [report.kind], _words(report))):
        names = (f"{table.name}{number or ''}" for number in count())
        rows = [list(map(_fitted, row)) for row in (table.header, *table.rows)]
        sheets[next(name for name in names if name not in sheets)] = rows
    return to_xlsx(sheets, has_headers=True)


def _fitted(value: Cell) -> Cell:
    if not isinstance(value, str):
        return value
    cut = " […]" if len(value) > _MOST_CELL_CHARACTERS else ""
    return printable(value[:_MOST_CELL_CHARACTERS]) + cut or None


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
