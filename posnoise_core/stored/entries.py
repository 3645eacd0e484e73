"""Documents as JSON entries, in a zip that also has their originals."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import index
from typing import Any

from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.documents.writer import Grounds, Writer
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.intake.writers.matching import Match
from posnoise_core.stored import migrations
from posnoise_core.workspace.class_book import ClassBook, Decision, Handed, Outcome
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.stored_result import StoredResult


class EntryWriter:
    def __init__(self) -> None:
        self.members: dict[str, bytes] = {}
        self._paths: dict[bytes, str] = {}  # a mailbox's messages all have the one original

    def document(self, document: Document) -> dict[str, object]:
        original, path = document.original, None
        if original is not None and not (path := self._paths.get(original)):
            path = self._paths[original] = f"originals/{document.sha256}"
            self.members[path] = original
        return {**vars(document), "original": path}

    def authors(self, authors: Sequence[Author]) -> list[object]:
        return [
            {
                "writer": author.writer,
                "topic": author.topic,
                "texts": list(map(self.document, author.documents)),
                "remarks": author.remarks,
            }
            for author in authors
        ]

    def matches(self, matches: Sequence[Match]) -> list[object]:
        return [m._asdict() | {"documents": list(map(self.document, m.documents))} for m in matches]

    def book(self, book: ClassBook) -> list[object]:
        return [
            e._asdict() | {"documents": list(map(self.document, e.documents))} for e in book.entries
        ]

    def files(self, files: Sequence[tuple[str, bytes]]) -> list[str]:
        self.members |= {f"files/{at}": data for at, (_, data) in enumerate(files)}
        return [name for name, _ in files]

    def zipped(self, name: str, contents: object) -> bytes:
        return zipped({name: json.dumps(contents, indent=1).encode(), **self.members})


class EntryReader:
    """Reads entries back. Use it within `refusing_damage`."""

    def __init__(self, members: Mapping[str, bytes], version: int) -> None:
        """Read entries in the form that they have in this `version` of the case file."""
        self.members, self._version = members, version

    def document(self, entry: Any) -> Document:
        entry = migrations.document_entry(entry, self._version)
        name, text = string(entry["name"]), string(entry["text"])
        reading.from_text(name, text)  # refuses an empty or overlong text
        return Document(
            name,
            text,
            original=None if entry["original"] is None else self.members[entry["original"]],
            changes=strings(entry["changes"]),
            apparatus=_spans(entry["apparatus"], len(text)),
            is_searched=bool(entry["is_searched"]),
            as_is=bool(entry["as_is"]),
            writers=tuple(map(_writer, entry["writers"])),
            date=string(entry["date"]),
            metadata=_pairs(entry["metadata"]),
            unread=strings(entry["unread"]),
            pooled_from=_pairs(entry["pooled_from"]),
        )

    def documents(self, entries: Any) -> tuple[Document, ...]:
        if not entries:
            raise ValueError("no texts")
        return tuple(map(self.document, entries))

    def authors(self, entries: Any) -> list[Author]:
        current = (migrations.author_entry(entry, self._version) for entry in entries)
        return [
            Author(
                _writer(entry["writer"]),
                # A candidate whose files gave no text has the cause in their place.
                () if entry["remarks"] and not entry["texts"] else self.documents(entry["texts"]),
                string(entry["topic"]),
                strings(entry["remarks"]),
            )
            for entry in current
        ]

    def matches(self, entries: Any) -> list[Match]:
        return [
            match._replace(
                writer=match.writer and _writer(match.writer),
                documents=tuple(map(self.document, match.documents)),
                senders=None if match.senders is None else tuple(map(_writer, match.senders)),
            )
            for match in (Match(**entry) for entry in entries)
        ]

    def book(self, entries: Any) -> ClassBook:
        return ClassBook(
            tuple(
                one._replace(
                    writer=_writer(one.writer),
                    documents=self.documents(one.documents),
                    outcome=Outcome(one.outcome),
                    decision=Decision(one.decision),
                )
                for one in (Handed(**entry) for entry in entries)
            )
        )

    def files(self, names: Any) -> tuple[tuple[str, bytes], ...]:
        return tuple((string(name), self.members[f"files/{at}"]) for at, name in enumerate(names))


def read_history(entries: Any) -> tuple[Analysis, ...]:
    return tuple(
        Analysis(*map(string, entry[:4]), *map(strings, entry[4:]))  # type: ignore[arg-type]
        for entry in entries
    )


def read_result(entry: Any) -> StoredResult | None:
    if "log10_lr" not in (entry := dict(entry or {})):
        return None
    stored = StoredResult(**{name: entry[name] for name in StoredResult._fields if name in entry})
    if not abs(stored.log10_lr) < 100:
        raise ValueError("the result is no ratio")
    return stored._replace(sha256=None if stored.sha256 is None else dict(stored.sha256))


@contextmanager
def refusing_damage(message: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise InputError(message) from error


def string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not a string")
    return value


def strings(values: Any) -> tuple[str, ...]:
    return tuple(map(string, values))


def _pairs(entries: Any) -> tuple[tuple[str, str], ...]:
    return tuple((string(first), string(second)) for first, second in entries)


def _writer(entry: Any) -> Writer:
    name, grounds, account, is_lasting, export = entry
    return Writer(
        string(name), Grounds(grounds), string(account), bool(is_lasting), strings(export)
    )


def _spans(entries: Any, length: int) -> tuple[Span, ...]:
    spans = tuple(
        Span(index(start), index(end), Kind(kind), bool(doubtful), bool(overruled), string(filler))
        for start, end, kind, doubtful, overruled, filler in entries
    )
    edges = [0, *(edge for span in spans for edge in span[:2]), length]
    if edges != sorted(edges):
        raise ValueError("the spans overlap, or lie outside the text")
    return spans
