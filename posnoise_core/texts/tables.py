"""Named columns of a CSV, xlsx or JSON Lines file, as people save them; and CSV for download."""

import csv
import io
import json
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from posnoise_core.errors import InputError
from posnoise_core.texts import archives, formats
from posnoise_core.texts.decoding import decode, unix_lines

if TYPE_CHECKING:
    import pandas as pd

JSON_SUFFIXES = {".jsonl", ".ndjson"}
SUFFIXES = {".csv", ".tsv", ".xlsx", *JSON_SUFFIXES}
TEXT_COLUMNS = {"text", "message", "body"}
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_MOST_SHEET_CHARACTERS = 60_000_000


class Row(NamedTuple):
    place: str
    """The file and the line, for messages."""
    cells: dict[str, Any]
    """By column name in lower case."""

    def text(self, column: str) -> str:
        """Empty where the cell is."""
        value = self.cells.get(column)
        if isinstance(value, list | dict):
            raise InputError(f'{self.place}: "{column}" must be a single value.')
        return "" if value is None else str(value).strip()


def read_rows(name: str, data: bytes, columns: Sequence[str]) -> Iterator[Row]:
    """Every row that is not empty. `columns` are those that must be there."""
    text = _as_text(name, data)
    is_json = PurePath(name).suffix.lower() in JSON_SUFFIXES or text.lstrip().startswith("{")
    return _json_rows(name, text, columns) if is_json else _csv_rows(name, text, columns)


def column_names(name: str, data: bytes) -> list[str]:
    """Of a CSV or xlsx file. The header has a usual name in it, or is the first full row."""
    opening, tables = _as_text(name, data)[:100_000], []
    csv.field_size_limit(2**31 - 1)
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(opening), delimiter=separator, skipinitialspace=True)
        rows = [[cell.strip() for cell in row if cell.strip()] for row in islice(reader, 50)]
        for row in rows[:_ROWS_ABOVE_HEADER]:
            if TEXT_COLUMNS.intersection(map(_folded, row)):
                return row
        sizes = Counter(len(row) for row in rows if row).most_common(1) or [(0, 0)]
        header = next((row for row in rows if len(row) >= sizes[0][0] and row), [])
        tables.append((sizes[0][0] > 1 and len(header) > 1, sizes[0][1], header))
    return max(tables, key=lambda table: table[:2])[2]


def _as_text(name: str, data: bytes) -> str:
    """A workbook's first sheet with anything on it becomes CSV."""
    if PurePath(name).suffix.lower() != ".xlsx":
        return unix_lines(decode(data))
    import openpyxl

    parts, text = formats.office_parts(name, data), io.StringIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(parts, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # a file can claim billions of empty cells
                for row in sheet.iter_rows(values_only=True):
                    csv.writer(text).writerow(row)
                    if text.tell() > _MOST_SHEET_CHARACTERS:
                        raise InputError(f"{name}: is too large for a workbook. Save it as CSV.")
                if text.getvalue().strip(",\r\n"):
                    break
    except InputError:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise archives.damaged(name) from error
    return unix_lines(text.getvalue().replace("_x000D_", ""))  # how Excel stores a CR


def json_row(place: str, line: str, columns: Sequence[str]) -> Row:
    try:
        cells = {_folded(key): value for key, value in json.loads(line).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(f"{place}: is not a JSON object on one line.") from error
    if missing := [column for column in columns if column not in cells]:
        raise InputError(f'{place}: has no "{missing[0]}". It needs {_listed(columns)}.')
    return Row(place, cells)


def _json_rows(name: str, text: str, columns: Sequence[str]) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(text), start=1):
        if line.strip():
            yield json_row(f"{name}, line {number}", line, columns)


def _csv_rows(name: str, text: str, columns: Sequence[str]) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    separator, above, header = _header(name, text, columns)
    lines = islice(io.StringIO(text), above + 1, None)
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 0
    try:
        for cells in reader:
            place, start = f"{name}, line {above + 2 + start}", reader.line_num
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(
                    f"{place}: has more cells than the header. Put a text that holds "
                    f"{separator!r} in double quotes."
                )
            if any(cell.strip() for cell in cells) and list(map(_folded, cells)) != header:
                yield Row(place, dict(zip(header, cells, strict=False)))
    except csv.Error as error:
        raise InputError(
            f"{name}, line {above + 2 + start}: has a stray double quote. Put the whole cell in "
            "double quotes, and write those inside it twice."
        ) from error


def _header(name: str, text: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator, the number of lines above the header, and the column names."""
    for above, line in enumerate(islice(io.StringIO(text), _ROWS_ABOVE_HEADER)):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            header = list(map(_folded, cells))
            if all(header.count(column) == 1 for column in columns):
                return separator, above, header
    raise InputError(f"{name}: has no header row that names {_listed(columns)}, once each.")


def _folded(name: str) -> str:
    return name.strip().lower()


def _listed(columns: Sequence[str]) -> str:
    return " and ".join(f'"{column}"' for column in columns)


def inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    is_formula = isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@")
    return f"'{cell}" if is_formula else cell


def to_csv(table: "pd.DataFrame") -> bytes:
    """With a BOM, for Excel."""
    text: str = (
        table.map(inert).rename(columns=inert).to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)
    )
    return text.encode("utf-8-sig", "replace")
