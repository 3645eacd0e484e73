"""Files that hold many texts, and many short messages as one text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath, PurePosixPath

from posnoise_core.errors import InputError
from posnoise_core.texts import archives, formats, reading, tables
from posnoise_core.texts.borrowed import BETWEEN_MESSAGES
from posnoise_core.texts.reading import Document

_MOST_UNPACKED_MEGABYTES = 200


def is_table(name: str) -> bool:
    return PurePath(name).suffix.lower() in {".csv", ".tsv", ".xlsx"}


def read_all(name: str, data: bytes, column: str | None = None) -> Iterator[Document | InputError]:
    """Each text of a zip, a table's column as one text, or the file's one text.

    A fault is yielded, not raised, so that it need not stop the other texts.
    """
    try:
        reading.check_size(name, data)
        members = _members(name, data) if formats.is_archive(name, data) else {name: data}
    except InputError as error:
        yield error
        return
    for path, content in members.items():
        try:
            read = from_column if is_table(path) else _whole
            yield read(path, content, column)
        except InputError as error:
            yield error


def from_column(name: str, data: bytes, column: str | None) -> Document:
    column = (column or usual_column(name, data) or "").strip().lower()
    if not column:
        if not (listed := ", ".join(tables.column_names(name, data))[:300]):
            raise InputError(f"{name}: is empty. Check that it is the right file, and was saved.")
        raise InputError(f"{name}: is a table. Say which column holds the text: {listed}.")
    cells = [text for row in tables.read_rows(name, data, [column]) if (text := row.text(column))]
    pooled = reading.from_text(name, BETWEEN_MESSAGES.join(cells))
    note = f'{len(cells):,} cells of the column "{column}" pooled'
    return replace(pooled, original=data, changes=(note,))


def usual_column(name: str, data: bytes) -> str | None:
    """The column that holds the text, where there can be no doubt."""
    names = tables.column_names(name, data)
    usual = [column for column in names if column.lower() in tables.TEXT_COLUMNS]
    return usual[0] if len(usual) == 1 else None


def pool(documents: Sequence[Document]) -> Document:
    """In the order of their names. The original is a zip of theirs."""
    if len(documents) == 1:
        return documents[0]
    ordered = sorted(documents, key=lambda document: (PurePath(document.name).name, document.text))
    name = f"{PurePath(ordered[0].name).name} and {len(ordered) - 1:,} more"
    pooled = reading.from_text(name, BETWEEN_MESSAGES.join(d.text.strip() for d in ordered))
    parts = {f"{at:05} {PurePath(d.name).name}": d.as_received for at, d in enumerate(ordered)}
    notes = ("; ".join([f"pooled from {d.name} (SHA-256 {d.sha256})", *d.changes]) for d in ordered)
    return replace(pooled, original=archives.zipped(parts), changes=tuple(notes))


def _whole(name: str, data: bytes, column: str | None) -> Document:
    return reading.from_bytes(name, data)


def _members(name: str, data: bytes) -> dict[str, bytes]:
    def is_wanted(path: str) -> bool:
        return not reading.is_clutter(PurePosixPath(path.replace("\\", "/").replace("../", "")))

    if not (found := archives.unzipped(name, data, _MOST_UNPACKED_MEGABYTES, is_wanted)):
        raise InputError(f"{name}: holds no files. Zip the texts again.")
    return {f"{name}/{path}": found[path] for path in sorted(found)}
