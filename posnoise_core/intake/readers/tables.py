"""Named columns of a CSV, xlsx or JSON Lines file, as people save them."""

import csv
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePath
from typing import Any, NamedTuple

from posnoise_core.errors import InputError
from posnoise_core.intake.readers import archives, office
from posnoise_core.intake.readers.decoding import decode, mend_mojibake, unix_lines

JSON_SUFFIXES = {".jsonl", ".ndjson"}
SUFFIXES = {".csv", ".tsv", ".xlsx", *JSON_SUFFIXES}
# A column of the second group is taken only where there is none of the first.
_TEXT_COLUMNS = (
    {"text", "message", "body"},
    {
        *("content", "contents", "full_text", "message body"),
        *("essay", "aufsatz", "texte", "texto", "ensayo"),
    },
)
_SEPARATORS = ",;\t|"
# A table of one column has no separator, so its commas belong to the text.
_NO_SEPARATOR = "\x1f"
_ROWS_ABOVE_HEADER = 20
_MOST_SHEET_CHARACTERS = 60_000_000


class Row(NamedTuple):
    place: str
    """The file and the line, for messages."""
    cells: dict[str, Any]
    """The values by column name in lower case."""
    line: int = 0

    def text(self, column: str) -> str:
        """Return the cell's text, or "" for an empty cell."""
        value = self.cells.get(column)
        if isinstance(value, list | dict):
            raise InputError(f'{self.place}: "{column}" must be a single value.')
        return "" if value is None else mend_mojibake(str(value)).strip()


class Header(NamedTuple):
    separator: str
    lines_above: int
    names: list[str]
    """The column names in lower case."""


@dataclass(frozen=True)
class Sheet:
    """A CSV or JSON Lines file, or one sheet of a workbook as CSV."""

    name: str
    source: str
    title: str = ""
    """Within its workbook."""

    @cached_property
    def is_json(self) -> bool:
        suffix = PurePath(self.name).suffix.lower()
        return suffix in JSON_SUFFIXES or self.source[:1000].lstrip().startswith("{")

    @cached_property
    def columns(self) -> list[str]:
        """Return the names in the header, which has a usual name in it or is the first full row."""
        if self.is_json:
            return list(next(self.rows([]), Row("", {})).cells)
        opening, guesses = self.source[:100_000], []
        for separator in _SEPARATORS:
            reader = csv.reader(io.StringIO(opening), delimiter=separator, skipinitialspace=True)
            rows = [[cell.strip() for cell in row if cell.strip()] for row in islice(reader, 50)]
            usual_size, times = (Counter(map(len, filter(None, rows))).most_common(1) or [(0, 0)])[
                0
            ]
            full = next((row for row in rows if row and len(row) >= usual_size), [])
            for row in rows[:_ROWS_ABOVE_HEADER]:
                if _usual_names(row) and (row is full or not _is_data(row, rows)):
                    return row
            guesses.append((usual_size > 1 and len(full) > 1, times, full))
        return max(guesses, key=lambda guess: guess[:2])[2]

    @property
    def text_column(self) -> str | None:
        """Return the column that holds the text, or None if there can be doubt."""
        names = _usual_names(self.columns)
        return names[0] if len(names) == 1 else None

    def has(self, *columns: str) -> bool:
        if self.is_json:
            return set(columns) <= set(self.columns)
        return self.header(columns) is not None

    def header(self, columns: Sequence[str]) -> Header | None:
        for above, line in enumerate(islice(io.StringIO(self.source[: 10**6]), _ROWS_ABOVE_HEADER)):
            for separator in _SEPARATORS:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                names = list(map(folded, cells))
                if all(names.count(column) == 1 for column in columns):
                    return Header(separator if len(names) > 1 else _NO_SEPARATOR, above, names)
        return None

    def rows(self, columns: Sequence[str]) -> Iterator[Row]:
        """Yield every row that is not empty. `columns` are those that must be there."""
        if self.is_json:
            for number, line in enumerate(io.StringIO(self.source), start=1):
                if line.strip():
                    yield json_row(f"{self.name}, line {number}", line, columns)._replace(
                        line=number
                    )
            return
        if not (header := self.header(columns)):
            raise InputError(
                f"{self.name}: has no header row that names {_listed(columns)}, once each."
            )
        for number, cells in self.records(header):
            if any(cell.strip() for cell in cells) and list(map(folded, cells)) != header.names:
                named = dict(zip(header.names, cells, strict=False))
                yield Row(f"{self.name}, line {number}", named, number)

    def records(self, header: Header) -> Iterator[tuple[int, list[str]]]:
        """Yield the number and the cells of each line below the header."""
        separator, above, names = header
        lines, start = islice(io.StringIO(self.source), above + 1, None), 0
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                number, start = above + 2 + start, reader.line_num
                if any(cell.strip() for cell in cells[len(names) :]):
                    raise InputError(
                        f"{self.name}, line {number}: has more cells than the header. Put a text "
                        f"that holds {separator!r} in double quotes."
                    )
                yield number, cells
        except csv.Error as error:
            raise InputError(
                f"{self.name}, line {above + 2 + start}: has a stray double quote. Put the whole "
                "cell in double quotes, and write those inside it twice."
            ) from error


def is_table(name: str) -> bool:
    return PurePath(name).suffix.lower() in SUFFIXES


def sheets(name: str, data: bytes) -> list[Sheet]:
    """Return at least one sheet, skipping a workbook's empty ones."""
    csv.field_size_limit(2**31 - 1)
    if PurePath(name).suffix.lower() != ".xlsx":
        return [Sheet(name, unix_lines(decode(data)))]
    import openpyxl

    parts, sources, size = office.markup_only(name, data), {}, 0
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(parts, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # a file can claim billions of empty cells
                writer = csv.writer(text := io.StringIO())
                for row in sheet.iter_rows(values_only=True):
                    if (size := size + writer.writerow(row)) > _MOST_SHEET_CHARACTERS:
                        raise InputError(f"{name}: is too large for a workbook. Save it as CSV.")
                if text.getvalue().strip(",\r\n"):
                    # "_x000D_" is how Excel stores a CR.
                    sources[sheet.title] = unix_lines(text.getvalue().replace("_x000D_", ""))
    except InputError:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise archives.damaged(name) from error
    return [
        Sheet(f'{name}, sheet "{title}"' if len(sources) > 1 else name, source, title)
        for title, source in sources.items()
    ] or [Sheet(name, "")]


def rows_with(
    name: str, data: bytes, columns: Sequence[str], warn: Callable[[str], object]
) -> Iterator[Row]:
    """Yield the rows of every sheet that has these columns, and tell `warn` of the other sheets."""
    all_sheets = sheets(name, data)
    fitting = [sheet for sheet in all_sheets if sheet.has(*columns)] or all_sheets[:1]
    for sheet in all_sheets:
        if sheet in fitting:
            yield from sheet.rows(columns)
        else:
            warn(f"{sheet.name} was not read, as it lacks a column: {', '.join(columns)}.")


def json_row(place: str, line: str, columns: Sequence[str]) -> Row:
    try:
        cells = {folded(key): value for key, value in json.loads(line).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(f"{place}: is not a JSON object on one line.") from error
    if missing := [column for column in columns if column not in cells]:
        raise InputError(f'{place}: has no "{missing[0]}". It needs {_listed(columns)}.')
    return Row(place, cells)


def folded(name: str) -> str:
    return name.strip().lower()


def _usual_names(row: Sequence[str]) -> list[str]:
    groups = ([name for name in map(folded, row) if name in group] for group in _TEXT_COLUMNS)
    return next(filter(None, groups), [])


def _is_data(row: list[str], rows: Sequence[list[str]]) -> bool:
    """Tell whether the row is data, not a header: a "type" column can hold the word "text"."""
    has_number = any(re.fullmatch(r"[\d\W]*\d[\d\WT]*", cell) for cell in row)
    usual = _usual_names(row)[0]
    return has_number or any(other != row and usual in map(folded, other) for other in rows)


def _listed(columns: Sequence[str]) -> str:
    return " and ".join(f'"{column}"' for column in columns)
