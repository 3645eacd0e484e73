"""PAN 2020-23 corpora: pairs of texts in one JSON Lines file, and their truth in another."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from posnoise_core.corpora.case import Case
from posnoise_core.corpora.pan_folders import truth_above
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import MAX_TEXT_MEGABYTES, File
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.decoding import decode, unix_lines

_COLUMNS = ("id", "pair")
_CHARACTERS_TO_JUDGE = 10_000


def is_held_by(files: Files) -> bool:
    return bool(pair_files(files.loose))


def cases(files: Files) -> dict[str, Callable[[], Case]]:
    """Return a reader for each pair. Its first text is taken as known, the second as questioned."""
    file, *others = pair_files(files.loose)
    if others:
        raise InputError(
            f"{files.name}: has pairs in {file.path} and in {others[0].path}. Give one of them."
        )
    authors = {row.text("id"): row.cells.get("authors") for row in _truth_rows(files)}
    readers: dict[str, Callable[[], Case]] = {}
    for number, read in enumerate(_lines(file), start=1):
        if (line := read()).strip():
            place = f"{file.label}, line {number}"
            if (name := tables.json_row(place, line, _COLUMNS).text("id")) in readers:
                raise InputError(f"{place}: repeats the id {name}.")
            readers[name] = partial(_read_case, place, read, authors.get(name))
    return readers


def truth(files: Files) -> Iterator[tuple[str, bool]]:
    rows = list(_truth_rows(files))
    if not rows:
        pairs = pair_files(files.loose)[0].label
        raise InputError(f"{pairs}: has no truth.jsonl beside it.{truth_above(files)}")
    for row in rows:
        if (same := row.text("same").lower()) not in ("true", "false", "1", "0"):
            raise InputError(f'{row.place}: "same" must be true or false.')
        yield row.text("id"), same in ("true", "1")


def _read_case(place: str, read: Callable[[], str], authors: object) -> Case:
    row = tables.json_row(place, read(), _COLUMNS)
    match row.cells["pair"]:
        case [str(known), str(questioned)]:
            return Case(
                reading.from_text(f"{row.place}, second text", questioned),
                (reading.from_text(f"{row.place}, first text", known),),
                row.text("id"),
                tuple(map(str, authors)) if isinstance(authors, list) else (),
            )
    raise InputError(f'{row.place}: "pair" must be a list of two texts.')


def pair_files(files: Iterable[File]) -> list[File]:
    def has_pairs(file: File) -> bool:
        opening = decode(file.read(_CHARACTERS_TO_JUDGE))
        return bool(re.search(r'[{,]\s*"pair"\s*:', opening, re.IGNORECASE))

    return list(filter(has_pairs, _json_lines(files)))


def _json_lines(files: Iterable[File]) -> list[File]:
    return [file for file in files if file.path.suffix.lower() in tables.JSON_SUFFIXES]


def _truth_rows(files: Files) -> Iterator[tables.Row]:
    for file in _json_lines(files.loose):
        if file.path.stem.lower().endswith("truth"):
            yield from tables.rows_with(file.label, file.read(), ("id", "same"), files.warn)


def _lines(file: File) -> Iterator[Callable[[], str]]:
    """Yield a reader for each line. A file on disk is read a line at a time, so it has no limit."""
    opening = file.read(100_000)
    # UTF-16 and old Mac line ends cannot be cut at the byte for a line feed.
    if not file.on_disk or b"\0" in opening or re.search(rb"\r[^\n]", opening):
        yield from (partial(str, line) for line in unix_lines(decode(file.read())).split("\n"))
        return
    with file.open() as stream:
        while line := stream.readline(MAX_TEXT_MEGABYTES * 10**6):
            yield partial(_line, file, stream.tell() - len(line), len(line))


def _line(file: File, start: int, size: int) -> str:
    with file.open() as stream:
        stream.seek(start)
        return unix_lines(decode(stream.read(size)))
