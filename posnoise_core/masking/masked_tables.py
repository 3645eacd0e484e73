"""A copy of a table in which the text column is masked, and all else is as it was."""

import codecs
import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath

from posnoise_core.errors import InputError
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.decoding import mend_mojibake
from posnoise_core.intake.readers.tables import Sheet
from posnoise_core.intake.table_rows import text_columns
from posnoise_core.outputs import escape_formula

MaskAll = Callable[[Sequence[str]], Iterable[str]]


def check_table(name: str, data: bytes, column: str | None) -> list[str]:
    """Return a warning for each sheet left unmasked. Raise InputError for a faulty table."""
    sheets = tables.sheets(name, data)
    columns = text_columns(name, data, sheets, column)
    warnings = []
    for sheet, chosen in zip(sheets, columns, strict=True):
        if chosen:
            list(sheet.rows([chosen]))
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
        row[at] = str(escape_formula(masked))
    text = io.StringIO()
    text.writelines(f"{line}\n" for line in sheet.source.split("\n")[: header.lines_above + 1])
    separator = header.separator if len(header.names) > 1 else ","
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _json_lines(sheet: Sheet, column: str, mask_all: MaskAll) -> str:
    rows = [json.loads(line) for line in sheet.source.split("\n") if line.strip()]
    cells = [(row, key) for row in rows for key in row if tables.folded(key) == column and row[key]]
    texts = [mend_mojibake(str(row[key])) for row, key in cells]
    for (row, key), masked in zip(cells, mask_all(texts), strict=True):
        row[key] = masked
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)


def _workbook(name: str, data: bytes, columns: dict[str, str], mask_all: MaskAll) -> bytes:
    import openpyxl

    try:
        book, cells = openpyxl.load_workbook(io.BytesIO(data)), []
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise InputError(f"{name}: cannot be copied as a workbook. Save it as CSV.") from error
    for title, column in columns.items():
        rows = book[title].iter_rows()
        head = next(c for row in rows for c in row if tables.folded(str(c.value)) == column)
        cells += [cell for row in rows if (cell := row[head.column - 1]).value is not None]
    if formula := next((cell for cell in cells if cell.data_type == "f"), None):
        raise InputError(
            f"{name}: has a formula for a text, in {formula.coordinate}. Save it as CSV."
        )
    texts = [mend_mojibake(str(cell.value)) for cell in cells]
    for cell, masked in zip(cells, mask_all(texts), strict=True):
        cell.value, cell.data_type = masked, "s"  # never a formula
    book.save(file := io.BytesIO())
    return file.getvalue()
