"""A table's rows as texts, each with its writer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import median
from typing import NamedTuple

from posnoise_core.documents.writer import NO_SENDER, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.intake.readers.tables import Row, Sheet
from posnoise_core.intake.reading import Text
from posnoise_core.intake.writers.columns import WriterColumns, cell

_TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub-?)?totals?|sum|count|average|mean|summe|gesamt\w*|durchschnitt|moyenne"
    r"|somme|suma|promedio)\b[^a-z]*(?:[a-z]+\W*)?"
)
_LEAST_WORDS_OF_AN_ESSAY = 30
_DATE_COLUMNS = ("date", "sent", "timestamp", "time", "created_at")


class ColumnNeededError(InputError):
    """A table in which it is not plain which column holds the text."""

    def __init__(self, name: str, data: bytes, columns: Sequence[str]) -> None:
        listed = ", ".join(columns)[:300]
        super().__init__(f"{name}: is a table. Say which column holds the text: {listed}.")
        self.name, self.data, self.columns = name, data, columns


class TableText(NamedTuple):
    text: Text
    """Named after its line. The document has no original, which would hold every other row."""
    writer: Writer | None = None
    """None if no column names one. An empty cell gives an empty name."""
    topic: str = ""
    line: int = 0
    """0 stands for a whole sheet, or a row of totals, that was not read."""


def text_columns(
    name: str, data: bytes, sheets: Sequence[Sheet], column: str | None
) -> list[str | None]:
    """Return each sheet's column for the text. Raises InputError if no sheet has one."""
    if asked := tables.folded(column or ""):
        chosen = [asked if sheet.has(asked) else None for sheet in sheets]
    else:
        chosen = [sheet.text_column for sheet in sheets]
    if any(chosen):
        return chosen
    if not (names := list(dict.fromkeys(title for sheet in sheets for title in sheet.columns))):
        raise reading.empty(name)
    if asked:
        raise InputError(f'{name}: has no column "{column}". It has: {", ".join(names)[:300]}.')
    raise ColumnNeededError(name, data, names)


def texts_in_table(
    file: File, column: str | None = None, *, needs_writers: bool = False
) -> Iterator[TableText]:
    """Yield a text for each row. With `needs_writers`, a table that names none is refused."""
    sheets = tables.sheets(file.label, data := file.read())
    if needs_writers and not column and not any(sheet.text_column for sheet in sheets):
        column = _only_long_column(sheets[0])
    for sheet, chosen in zip(sheets, text_columns(file.label, data, sheets, column), strict=True):
        if chosen:
            yield from _texts(sheet, chosen, needs_writers=needs_writers)
        else:
            fault = f"{sheet.name} was not read, as it has no column for the text."
            yield TableText(Text(sheet.name, None, fault))


def _texts(sheet: Sheet, column: str, *, needs_writers: bool) -> Iterator[TableText]:
    rows = list(sheet.rows([column]))
    while rows and _is_total(rows[-1], column):
        total = rows.pop()
        yield TableText(Text(total.place, None, f"{total.place} was not read, as it is a total."))
    columns = WriterColumns.of(rows, column, needs_writers=needs_writers)
    if rows and needs_writers and not columns.naming:
        raise InputError(
            f'{sheet.name}: has no column for the writer. Call it "author" or "student".'
        )
    writers = list(map(columns.writer, rows))
    if len(set(writers)) == 1 and sum(len(str(r.cells.get(column))) for r in rows) > MAX_CHARACTERS:
        raise too_long(sheet.name)  # now, and not once every row is a document
    date = next((name for name in _DATE_COLUMNS if rows and name in rows[0].cells), "")
    note = f'taken from the column "{column}"' + (f' of "{sheet.title}"' if sheet.title else "")
    for row, writer in zip(rows, writers, strict=True):
        if not (written := row.text(column)):
            text = Text(row.place, None, str(reading.empty(row.place)))
        else:
            document = reading.from_text(row.place, written)
            named = (writer if writer.label else writer._replace(name=NO_SENDER),) if writer else ()
            changes = (note, *document.changes)
            text = Text(
                row.place, replace(document, changes=changes, writers=named, date=cell(row, date))
            )
        yield TableText(text, writer, cell(row, "topic"), row.line)


def _is_total(row: Row, column: str) -> bool:
    """Tell whether the row sums up the others. One that holds a text never does."""
    first = next((text for name in row.cells if (text := cell(row, name))), "")
    has_words = re.search(r"[^\W\d]", text := row.text(column)) and text != first
    return bool(_TOTAL.fullmatch(first[:60])) and first[0].isupper() and not has_words


def _only_long_column(sheet: Sheet) -> str | None:
    """Return the one column of long texts, whose title in a form is the question that was asked."""
    if not (titles := list(map(tables.folded, sheet.columns))) or not sheet.has(titles[0]):
        return None
    if not (rows := list(islice(sheet.rows(titles[:1]), 50))):
        return None
    sizes = {title: median(len(cell(row, title).split()) for row in rows) for title in titles}
    long = [title for title, size in sizes.items() if size > _LEAST_WORDS_OF_AN_ESSAY]
    return long[0] if len(long) == 1 else None
