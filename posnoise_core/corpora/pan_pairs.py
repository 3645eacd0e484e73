"""PAN 2020-23 corpora: pairs of texts in one JSON Lines file, and their truth in another."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from posnoise_core.corpora.case import Case
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.files import Files
from posnoise_core.intake.readers import tables
from posnoise_core.intake.readers.decoding import decode

_COLUMNS = ("id", "pair")
_CHARACTERS_TO_JUDGE = 10_000


def is_held_by(files: Files) -> bool:
    return bool(pair_files(files, files.loose))


def cases(files: Files) -> dict[str, Callable[[], Case]]:
    """The first text of a pair is taken as known, the second as questioned."""
    path, *others = pair_files(files, files.loose)
    if others:
        raise InputError(f"{files.name}: has pairs in {path} and in {others[0]}. Give one of them.")
    authors = {row.text("id"): row.cells.get("authors") for row in _truth_rows(files)}
    readers: dict[str, Callable[[], Case]] = {}
    for number, read in enumerate(files.lines(path), start=1):
        if (line := read()).strip():
            place = f"{files.label(path)}, line {number}"
            if (name := tables.json_row(place, line, _COLUMNS).text("id")) in readers:
                raise InputError(f"{place}: repeats the id {name}.")
            readers[name] = partial(_read_case, place, read, authors.get(name))
    return readers


def truth(files: Files) -> Iterator[tuple[str, bool]]:
    rows = list(_truth_rows(files))
    if not rows:
        pairs = files.label(pair_files(files, files.loose)[0])
        raise InputError(f"{pairs}: has no truth.jsonl beside it.{files.truth_above}")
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


def pair_files(files: Files, among: Sequence[PurePosixPath]) -> list[PurePosixPath]:
    def has_pairs(path: PurePosixPath) -> bool:
        opening = decode(files.read(path, _CHARACTERS_TO_JUDGE))
        return bool(re.search(r'[{,]\s*"pair"\s*:', opening, re.IGNORECASE))

    return list(filter(has_pairs, _json_lines(among)))


def _json_lines(paths: Sequence[PurePosixPath]) -> list[PurePosixPath]:
    return [path for path in paths if path.suffix.lower() in tables.JSON_SUFFIXES]


def _truth_rows(files: Files) -> Iterator[tables.Row]:
    for path in _json_lines(files.loose):
        if path.stem.lower().endswith("truth"):
            yield from files.rows(path, "id", "same")
