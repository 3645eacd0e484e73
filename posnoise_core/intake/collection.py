"""Documents by writer, and many short messages as one text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from posnoise_core.documents.document import BETWEEN_MESSAGES, Document
from posnoise_core.documents.spans import Span
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.listing import natural_order
from posnoise_core.intake.readers import archives
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.plurals import counted

_MOST_LISTED = 12


@dataclass(frozen=True)
class Collection:
    """The documents that a file, a folder or a zip holds."""

    name: str
    documents: tuple[Document, ...]
    unread: tuple[str, ...] = ()
    """A warning for each file or sheet that was passed over."""

    @cached_property
    def by_writer(self) -> dict[Writer, list[Document]]:
        """Return the documents that name a writer, by writer. Those who wrote most come first."""
        groups = defaultdict(list)
        for document in self.documents:
            for writer in document.writers:
                groups[writer.key].append((writer, document))
        ordered = sorted(groups.values(), key=lambda own: -sum(len(d.text) for _, d in own))
        return {
            max((writer for writer, _ in own), key=lambda w: len(w.label)): [d for _, d in own]
            for own in ordered
        }

    @property
    def is_mixed(self) -> bool:
        return len(self.by_writer) > 1

    def writers_named(self, name: str) -> list[Writer]:
        return [
            writer
            for writer, own in self.by_writer.items()
            if any(one.answers_to(name) for document in own for one in document.writers)
        ]

    def written_by(self, writers: Iterable[Writer]) -> "Collection":
        """Return these writers' documents, with the choice logged.

        A file that names nobody is theirs too, unless it lies among other people's files.
        """
        chosen = {writer.key: writer.label for writer in writers}
        kept = [d for d in self.documents if all(writer.key in chosen for writer in d.writers)]
        unread = self.unread
        if {d.name for d in self.documents} - {d.name for d in kept} and self.is_mixed:
            unread += tuple(
                f"{name} was not read, as nothing says which sender wrote it. Add it by itself."
                for name in dict.fromkeys(d.name for d in kept if not d.writers)
            )
            kept = [d for d in kept if d.writers]
        others = len(self.by_writer) - len(chosen)
        note = (
            f"only the messages of {' and '.join(chosen.values())} taken from {self.name}, and not "
            f"those of {counted(others, 'other sender')}"
        )
        noted = (
            replace(d, changes=(*d.changes, note)) if d.writers and others else d for d in kept
        )
        return replace(self, documents=tuple(noted), unread=unread)

    def files(self) -> list[Document]:
        """Return one document for each file, in which its messages or rows are pooled."""
        by_file = defaultdict(list)
        for document in self.documents:
            by_file[document.name, id(document.original)].append(document)
        pooled = list(map(pool, by_file.values()))
        return [replace(d, unread=d.unread + self.unread) for d in pooled[:1]] + pooled[1:]


def listed(writers: Iterable[Writer]) -> str:
    """Return the names of the first few writers, for a message to the user."""
    labels = [writer.label for writer in writers]
    more = [f"{len(labels) - _MOST_LISTED:,} more"] if len(labels) > _MOST_LISTED else []
    return "; ".join(labels[:_MOST_LISTED] + more)


def pool(documents: Sequence[Document]) -> Document:
    """Return the documents as one. Files go in the order of their names, and are zipped as well."""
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
    return replace(
        pooled,
        original=archives.zipped(parts),
        changes=(*log,),
        unread=(*unread,),
        pooled_from=tuple((d.name, d.sha256) for d in ordered),
    )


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
    return Document(
        name,
        BETWEEN_MESSAGES.join(texts),
        apparatus=tuple(apparatus),
        is_searched=all(document.is_searched for document in documents),
        as_is=all(document.as_is for document in documents),
        writers=tuple(Collection(name, tuple(documents)).by_writer),
        metadata=tuple((key, _some(values)) for key, values in facts.items()),
        unread=tuple(dict.fromkeys(warning for d in documents for warning in d.unread)),
    )


def _some(values: Sequence[str]) -> str:
    ordered = sorted(values)
    if len(values) <= 3:
        return "; ".join(ordered)
    return f"{ordered[0]}; {ordered[-1]}; {len(values) - 2:,} more"
