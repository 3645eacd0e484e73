"""A copy of a table in which the text column is masked, and the other cells are as they were."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath

from posnoise_core.errors import InputError
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.decoding import mend_mojibake
from posnoise_core.intake.readers.tables import Sheet
from posnoise_core.intake.table_rows import text_columns
from posnoise_core.outputs import escape_formula
from posnoise_core.spreadsheets import to_xlsx

MaskAll = Callable[[Sequence[str]], Iterable[str]]


def check_table(name: str, data: bytes, column: str | None) -> list[str]:
    """Return a warning for all that stays unmasked. Raise InputError for a faulty table."""
    sheets = tables.sheets(name, data)
    columns = text_columns(name, data, sheets, column)
    warnings = []
    for sheet, chosen in zip(sheets, columns, strict=True):
        if chosen:
            rows = list(sheet.rows([chosen]))
            if others := dict.fromkeys(
                c or "(no title)" for r in rows for c in r.cells if c != chosen
            ):
                warnings.append(f"{sheet.name}: these columns stay unmasked: {', '.join(others)}.")
        else:
            warnings.append(f"{sheet.name}: is copied unmasked, as it has no column for the text.")
    return warnings


def masked_table(name: str, data: bytes, column: str | None, mask_all: MaskAll) -> bytes:
    sheets = tables.sheets(name, data)
    columns = text_columns(name, data, sheets, column)
    if PurePath(name).suffix.lower() == ".xlsx":
        by_title = {s.title: chosen for s, chosen in zip(sheets, columns, strict=True) if chosen}
        return _workbook(name, data, by_title, mask_all)
    write = _json_lines if sheets[0].is_json else _csv
    text = write(sheets[0], columns[0] or "", mask_all)
    # Without the mark, Excel would garble the mask symbols.
    return (b"" if sheets[0].is_json else codecs.BOM_UTF8) + text.encode("utf-8", "replace")


def _csv(sheet: Sheet, column: str, mask_all: MaskAll) -> str:
    header = sheet.header([column])
    assert header
    at = header.names.index(column)
    rows = [list(map(mend_mojibake, cells)) for _, cells in sheet.records(header)]
    filled = [
        row
        for row in rows
        if at < len(row) and row[at].strip() and list(map(tables.folded, row)) != header.names
    ]
    for row, masked in zip(filled, mask_all([row[at] for row in filled]), strict=True):
        row[at] = masked
    separator, text = header.separator if len(header.names) > 1 else ",", io.StringIO()
    above = csv.reader(sheet.source.split("\n")[: header.lines_above + 1], delimiter=separator)
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(_inert, (*above, *rows)))
    return text.getvalue()


def _json_lines(sheet: Sheet, column: str, mask_all: MaskAll) -> str:
    rows = [json.loads(line) for line in sheet.source.split("\n") if line.strip()]
    cells = [(row, key) for row in rows for key in row if tables.folded(key) == column and row[key]]
    texts = [mend_mojibake(str(row[key])) for row, key in cells]
    for (row, key), masked in zip(cells, mask_all(texts), strict=True):
        row[key] = masked
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)


def _workbook(name: str, data: bytes, columns: dict[str, str], mask_all: MaskAll) -> bytes:
    """Copy the cells alone, with formulas as text. Comments and links could hold names."""
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(data))
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise InputError(f"{name}: cannot be copied as a workbook. Save it as CSV.") from error
    values = {
        sheet.title: [list(map(_plain, row)) for row in sheet.values] for sheet in book.worksheets
    }
    cells = []
    for title, column in columns.items():
        rows = book[title].iter_rows()
        head = next(c for row in rows for c in row if tables.folded(str(c.value)) == column)
        for cell in (row[head.column - 1] for row in rows):
            if cell.data_type == "f":
                raise InputError(
                    f"{name}: has a formula for a text, in {cell.coordinate}. Save it as CSV."
                )
            if cell.value is not None:
                cells.append((values[title][cell.row - 1], cell.column - 1))
    texts = [mend_mojibake(str(row[at])) for row, at in cells]
    for (row, at), masked in zip(cells, mask_all(texts), strict=True):
        row[at] = masked
    return to_xlsx(values)


def _plain(value: object) -> object:
    """Return a cell's value. An array formula becomes its text, as the other formulas are."""
    return getattr(value, "text", "") if hasattr(value, "ref") else value


def _inert(cells: Iterable[str]) -> list[str]:
    """Return the cells so that a spreadsheet runs none. A signed number stays a number."""
    return [c if re.fullmatch(r"[+-][\d.,]+", c) else str(escape_formula(c)) for c in cells]
