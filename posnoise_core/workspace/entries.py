"""Documents as JSON entries, in a zip that also has their originals."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import index
from typing import Any

from posnoise_core.corpora.case import Author
from posnoise_core.documents.document import Document
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.readers.archives import zipped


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
            {"name": a.name, "topic": a.topic, "texts": list(map(self.document, a.documents))}
            for a in authors
        ]

    def zipped(self, name: str, contents: object) -> bytes:
        return zipped({name: json.dumps(contents, indent=1).encode(), **self.members})


class EntryReader:
    """Use it within `refusing_damage`."""

    def __init__(self, members: Mapping[str, bytes], *, has_spans: bool = True) -> None:
        """Case files of format 1 have no spans: their texts are what the analyst left of them."""
        self._members, self._has_spans = members, has_spans

    def document(self, entry: Any) -> Document:
        name, text = string(entry["name"]), string(entry["text"])
        reading.from_text(name, text)  # refuses an empty or overlong text
        original = None if entry["original"] is None else self._members[entry["original"]]
        document = Document(name, text, original, strings(entry["changes"]))
        if not self._has_spans:
            return replace(document, as_is=True)
        return replace(
            document,
            apparatus=_spans(entry["apparatus"], len(text)),
            is_searched=bool(entry["is_searched"]),
            as_is=bool(entry["as_is"]),
            author=string(entry["author"]),
            date=string(entry["date"]),
            metadata=tuple((string(key), string(value)) for key, value in entry["metadata"]),
            unread=strings(entry["unread"]),
        )

    def documents(self, entries: Any) -> tuple[Document, ...]:
        if not entries:
            raise ValueError("no texts")
        return tuple(map(self.document, entries))

    def authors(self, entries: Any) -> list[Author]:
        return [
            Author(string(a["name"]), self.documents(a["texts"]), string(a["topic"]))
            for a in entries
        ]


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


def _spans(entries: Any, length: int) -> tuple[Span, ...]:
    spans = tuple(
        Span(index(start), index(end), Kind(kind), bool(doubtful), bool(overruled), string(filler))
        for start, end, kind, doubtful, overruled, filler in entries
    )
    edges = [0, *(edge for span in spans for edge in span[:2]), length]
    if edges != sorted(edges):
        raise ValueError("the spans overlap, or lie outside the text")
    return spans
