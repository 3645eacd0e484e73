"""Documents by author, and many short messages as one text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from posnoise_core.documents.document import BETWEEN_MESSAGES, Document
from posnoise_core.documents.spans import Span
from posnoise_core.intake.readers import archives
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long

MOST_SEPARATE_TEXTS = 50
_MOST_LISTED = 12
_POOLED_FROM = re.compile(r"(?s)pooled from (.*?) \(SHA-256 ([0-9a-f]{64})\)")
_NAME_AND_ADDRESS = re.compile(r"(.*?) ?<([^<>]*)>")


def name_key(name: str) -> str:
    """A spreadsheet's "Ann" and "ann ", or a Mac's "Zoë" and Windows's, are one person."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


def is_named(author: str, name: str) -> bool:
    """An author such as `Pat <pat@example.org>` answers to the whole, the name or the address."""
    parts = match.groups() if (match := _NAME_AND_ADDRESS.fullmatch(author)) else ()
    return name_key(name) in map(name_key, filter(None, (author, *parts)))


def sender_key(author: str) -> str:
    """The address where there is one: two people can share a name."""
    match = _NAME_AND_ADDRESS.fullmatch(author)
    return name_key(match[2] if match and match[2] else author)


@dataclass(frozen=True)
class Collection:
    """What a file, a folder or a zip holds."""

    name: str
    documents: tuple[Document, ...]
    unread: tuple[str, ...] = ()
    """A warning for each file or sheet that was passed over."""

    @cached_property
    def by_author(self) -> dict[str, list[Document]]:
        """Those who wrote most come first. Documents that name no sender are not in it."""
        groups = defaultdict(list)
        for document in self.documents:
            if document.author:
                groups[sender_key(document.author)].append(document)
        ordered = sorted(groups.values(), key=lambda own: -sum(len(d.text) for d in own))
        return {max((d.author for d in own), key=len): own for own in ordered}

    @property
    def is_mixed(self) -> bool:
        return len(self.by_author) > 1

    @property
    def senders(self) -> str:
        """For a message to the user."""
        more = len(self.by_author) - _MOST_LISTED
        return "; ".join(list(self.by_author)[:_MOST_LISTED]) + f"; {more:,} more" * (more > 0)

    def authors_named(self, name: str) -> list[str]:
        groups = self.by_author.items()
        return [author for author, own in groups if any(is_named(d.author, name) for d in own)]

    def written_by(self, authors: Iterable[str]) -> "Collection":
        """With the documents that name no sender. The choice is logged."""
        chosen = list(authors)
        wanted = {"", *map(sender_key, chosen)}
        kept = [d for d in self.documents if sender_key(d.author) in wanted]
        others = len(self.by_author) - len(chosen)
        note = (
            f"only the messages of {' and '.join(chosen)} taken from {self.name}, and not those of "
            f"{others:,} other sender{'s' * (others != 1)}"
        )
        noted = (replace(d, changes=(*d.changes, note)) if d.author and others else d for d in kept)
        return replace(self, documents=tuple(noted))

    def files(self) -> list[Document]:
        """One document for each file: the messages of a mailbox, chat or table are pooled."""
        by_file = defaultdict(list)
        for document in self.documents:
            by_file[document.name, id(document.original)].append(document)
        pooled = list(map(pool, by_file.values()))
        return [replace(d, unread=d.unread + self.unread) for d in pooled[:1]] + pooled[1:]


def pool(documents: Sequence[Document]) -> Document:
    """Several files go in the order of their names, and the original is then a zip of theirs."""
    first = documents[0]
    if len(documents) == 1:
        return first
    if all(d.name == first.name and d.original is first.original for d in documents):
        changes = dict.fromkeys(change for document in documents for change in document.changes)
        notes = (f"{len(documents):,} messages pooled", *changes)
        return replace(_joined(first.name, documents), original=first.original, changes=notes)
    ordered = sorted(documents, key=lambda d: (natural_order(PurePath(d.name).name), d.text))
    name = f"{PurePath(ordered[0].name).name} and {len(ordered) - 1:,} more"
    pooled = _joined(name, ordered)
    parts = {f"{at:05} {PurePath(d.name).name}": d.as_received for at, d in enumerate(ordered)}
    log = ("; ".join([f"pooled from {d.name} (SHA-256 {d.sha256})", *d.changes]) for d in ordered)
    unread = (f"{document.name}: {warning}" for document in ordered for warning in document.unread)
    return replace(pooled, original=archives.zipped(parts), changes=(*log,), unread=(*unread,))


def pooled_files(document: Document) -> list[tuple[str, str]]:
    """The name and SHA-256 of each file that `pool` logged."""
    return [(m[1], m[2]) for change in document.changes if (m := _POOLED_FROM.match(change))]


def natural_order(name: str) -> list[tuple[int, str]]:
    """So that `mail 9` comes before `mail 10`."""
    return [(len(part) * part.isdecimal(), part) for part in re.split(r"(\d+)", name)]


def _joined(name: str, documents: Sequence[Document]) -> Document:
    texts, position = [], 0
    apparatus: list[Span] = []
    for document in documents:
        texts.append(text := document.text.rstrip())
        inside = (span for span in document.apparatus if span.start < len(text))
        apparatus += (s._replace(end=min(s.end, len(text))).shifted(position) for s in inside)
        position += len(text) + len(BETWEEN_MESSAGES)
    if position > MAX_CHARACTERS:
        raise too_long(name)
    facts = defaultdict(list)
    for key, value in dict.fromkeys(fact for document in documents for fact in document.metadata):
        facts[key].append(value)
    senders = Collection(name, tuple(documents)).by_author
    return Document(
        name,
        BETWEEN_MESSAGES.join(texts),
        apparatus=tuple(apparatus),
        is_searched=all(document.is_searched for document in documents),
        as_is=all(document.as_is for document in documents),
        author="; ".join(senders),
        metadata=tuple((key, _some(values)) for key, values in facts.items()),
        unread=tuple(dict.fromkeys(warning for d in documents for warning in d.unread)),
    )


def _some(values: Sequence[str]) -> str:
    ordered = sorted(values)
    if len(values) <= 3:
        return "; ".join(ordered)
    return f"{ordered[0]}; {ordered[-1]}; {len(values) - 2:,} more"
