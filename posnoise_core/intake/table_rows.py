"""A table's rows as texts, each with its writer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from posnoise_core.documents.writer import NO_SENDER, Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.listing import File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.intake.readers.tables import Row, Sheet
from posnoise_core.intake.reading import Text

# Titles are compared without spaces and signs.
_SUREST_TITLES = ("author", "sender", "from", "student", "studentname", "writer", "speaker")
_NAME_TITLES = (("fullname",), ("firstname", "lastname"), ("firstname", "surname"))
_ACCOUNT_TITLES = (
    *("studentid", "studentnumber", "idnumber", "userid", "username", "email", "emailaddress"),
)
# Words in a longer title, the surest first.
_SURE_WORDS = ("author", "sender", "from", "direction")
_OTHER_WORDS = (
    "writer",
    "speaker",
    "student",
    "who",
    "user",
    "username",
    "screen",
    "email",
    "contact",
)
_NOT_A_WRITER = {"to", "reply", "recipient", "date", "time", "count", "subject", "body", "text"}
# The other words mark a table of messages, which may all be in one person's keeping.
_OF_AUTHORS = re.compile("author|student|writer|(?:full|first|^)[ _-]?name")
_MOST_TITLE_WORDS = 3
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
    """0 stands for a whole sheet that was not read."""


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
    for sheet, chosen in zip(sheets, text_columns(file.label, data, sheets, column), strict=True):
        if chosen:
            yield from _texts(sheet, chosen, needs_writers=needs_writers)
        else:
            fault = f"{sheet.name} was not read, as it has no column for the text."
            yield TableText(Text(sheet.name, None, fault))


def _texts(sheet: Sheet, column: str, *, needs_writers: bool) -> Iterator[TableText]:
    rows = list(sheet.rows([column]))
    naming, account = _writer_columns(rows, column, needs_writers=needs_writers)
    if rows and needs_writers and not naming:
        raise InputError(
            f'{sheet.name}: has no column for the writer. Call it "author" or "student".'
        )
    writers = [_writer(row, naming, account) if naming else None for row in rows]
    if len(set(writers)) == 1 and sum(len(str(r.cells.get(column))) for r in rows) > MAX_CHARACTERS:
        raise too_long(sheet.name)  # now, and not once every row is a document
    date = next((name for name in _DATE_COLUMNS if rows and name in rows[0].cells), "")
    note = f'taken from the column "{column}"' + (f' of "{sheet.title}"' if sheet.title else "")
    for row, writer in zip(rows, writers, strict=True):
        if not (cell := row.text(column)):
            text = Text(row.place, None, str(reading.empty(row.place)))
        else:
            document = reading.from_text(row.place, cell)
            named = (writer if writer.label else writer._replace(name=NO_SENDER),) if writer else ()
            changes = (note, *document.changes)
            text = Text(
                row.place, replace(document, changes=changes, writers=named, date=_cell(row, date))
            )
        yield TableText(text, writer, _cell(row, "topic"), row.line)


def _writer_columns(
    rows: Sequence[Row], text_column: str, *, needs_writers: bool
) -> tuple[list[str], str]:
    """Return the columns that make up a writer's name, and the one for their account."""
    present = list(dict.fromkeys(c for row in rows[:100] for c in row.cells if c != text_column))
    titles = {re.sub(r"[\W_]", "", column): column for column in present}
    words = {c: set(re.findall(r"[a-z]+", c.replace("e-mail", "email"))) for c in present}
    account = next((titles[title] for title in _ACCOUNT_TITLES if title in titles), "")

    def titled(*options: Sequence[str]) -> list[str]:
        return next(([titles[t] for t in one] for one in options if set(one) <= set(titles)), [])

    def worded(wanted: Sequence[str], most_words: int = 100) -> list[str]:
        possible = [
            c for c in present if len(words[c]) <= most_words and not words[c] & _NOT_A_WRITER
        ]
        for word in wanted:
            if fitting := [c for c in possible if word in words[c]]:
                return [min(fitting, key=lambda c: (c != word, "name" not in c))]
        return []

    # A "name" that differs in every row may as well be a title, unless it goes with an account.
    people = {(_cell(row, "name"), _cell(row, account)) for row in rows}
    is_person = needs_writers or (account and len(people) == len({one for _, one in people}))
    naming = (
        titled(*zip(_SUREST_TITLES, strict=True))
        or worded(_SURE_WORDS, _MOST_TITLE_WORDS)
        or titled(*_NAME_TITLES, *([["name"]] if is_person else []))
        or worded(_SURE_WORDS + _OTHER_WORDS)
        or (titled(["name"]) if len(people) < len(rows) else [])
    )
    return naming, account


def _writer(row: Row, naming: Sequence[str], account_column: str) -> Writer:
    name = " ".join(_cell(row, column) for column in naming).strip()
    grounds = Grounds.COLUMN if _OF_AUTHORS.search(naming[0]) else Grounds.SENDER
    # Beside a sender, an address may as well be the recipient's.
    is_theirs = grounds == Grounds.COLUMN or account_column in naming
    if is_theirs and (account := _cell(row, account_column)):
        return Writer(name, grounds, account, is_lasting=True)
    return Writer.parse(name, grounds)


def _cell(row: Row, column: str) -> str:
    if not column:  # a table can have a column without a title
        return ""
    value = row.cells.get(column)
    return str(value) if isinstance(value, list | dict) else row.text(column)
