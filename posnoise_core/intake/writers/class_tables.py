"""A class's texts as a table, and the table in which a user corrects who handed in what."""

import re
from collections.abc import Iterator

from posnoise_core.corpora.items import Item, Text
from posnoise_core.documents import intake
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.readers import tables
from posnoise_core.intake.writers.exports import Owner

_NAME_COLUMNS = (
    *(("author",), ("student",), ("studentname",), ("fullname",), ("firstname", "lastname")),
    *(("firstname", "surname"), ("name",), ("writer",), ("username",), ("email",)),
    *(("emailaddress",), ("studentid",), ("id",)),
)
_ACCOUNT_COLUMNS = (
    "studentid",
    "studentnumber",
    "idnumber",
    "userid",
    "username",
    "email",
    "emailaddress",
)


def rows_of(item: Item, column: str | None, *, is_new: bool) -> Iterator[tuple[Text, Owner]]:
    """Raises InputError for a table that names no students, or has no texts."""
    sheets = tables.sheets(item.label, item.data)
    text_columns = intake.text_columns(item.label, item.data, sheets, column)
    for sheet, text_column in zip(sheets, text_columns, strict=True):
        if not text_column:
            fault = f"{sheet.name}: was not read, as it has no column for the text."
            yield Text(sheet.name, None, fault), Owner("")
            continue
        titles = {re.sub(r"[\W_]", "", c.lower()): tables.folded(c) for c in sheet.columns}
        if not (naming := next((one for one in _NAME_COLUMNS if set(one) <= set(titles)), None)):
            raise InputError(f'{sheet.name}: has no column for the student. Call it "student".')
        account = next((titles[title] for title in _ACCOUNT_COLUMNS if title in titles), "")
        for row in sheet.rows([text_column]):
            name = " ".join(row.text(titles[title]) for title in naming).strip()
            if account and row.text(account):
                owner = Owner(name, row.text(account), is_lasting=True)
            else:  # two new rows of one name may be two students
                owner = Owner(name, row.place.rpartition(", ")[2] * is_new, item.parts)
            try:
                # With no original, since a saved case would then hold the whole class's texts.
                yield Text(row.place, reading.from_text(row.place, row.text(text_column))), owner
            except InputError as error:
                yield Text(row.place, None, str(error)), owner


def read_corrections(name: str, data: bytes) -> dict[str, str]:
    """By file, the student. The first sheet of a workbook that has both columns is read."""
    sheets = tables.sheets(name, data)
    sheet = next((one for one in sheets if one.has("file", "student")), sheets[0])
    return {row.text("file"): row.text("student") for row in sheet.rows(["file", "student"])}
