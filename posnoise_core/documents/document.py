"""A text as it was received. Its prose is derived, so nothing is ever deleted."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from posnoise_core.documents.spans import Kind, Span, Tally, around, pieces, tally
from posnoise_core.documents.writer import Writer

# White space to every analysis, but it keeps a signature from running on into the next message.
BETWEEN_MESSAGES = "\n\n\f\n\n"


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    original: bytes | None = field(default=None, compare=False, repr=False)
    """The file or paste as it came in. Corpora do without it."""
    changes: tuple[str, ...] = field(default=(), compare=False)
    """What was done to the original, in plain words."""
    apparatus: tuple[Span, ...] = ()
    """The spans in order, without overlap."""
    is_searched: bool = False
    """Until `apparatus.search` has run, the spans are only those of the file's own structure."""
    as_is: bool = False
    """The whole text counts as prose, whatever the spans say."""
    writers: tuple[Writer, ...] = field(default=(), compare=False)
    """The one whom a mail, a chat or a table names; or several, if their messages were pooled."""
    date: str = field(default="", compare=False)
    metadata: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """What the file says of itself. It is easily forged."""
    unread: tuple[str, ...] = field(default=(), compare=False)
    """A warning for each part of the file that could not be read."""
    pooled_from: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """The name and SHA-256 of each file, if several were pooled."""

    @property
    def as_received(self) -> bytes:
        return self.text.encode("utf-8", "replace") if self.original is None else self.original

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.as_received).hexdigest()

    @property
    def id(self) -> str:
        """Tells apart the messages of one file, which share its SHA-256."""
        return hashlib.sha256(ascii((self.name, self.text)).encode()).hexdigest()[:16]

    @property
    def senders(self) -> str:
        """The writers, for a message to the user."""
        return "; ".join(writer.label for writer in self.writers)

    @property
    def left_out(self) -> list[Span]:
        return [] if self.as_is else [span for span in self.apparatus if span.is_left_out]

    @property
    def prose(self) -> str:
        parts = pieces(self.text, self.left_out)
        return "".join(span.stand_in if span else text for text, span in parts)

    def messages(self) -> Iterator[tuple[int, str]]:
        """Yield the start and text of each pooled message. Most documents are one message."""
        start = 0
        for message in self.text.split(BETWEEN_MESSAGES):
            yield start, message
            start += len(message) + len(BETWEEN_MESSAGES)

    @property
    def blanked(self) -> str:
        """The prose in its places in the text, with spaces for the rest."""
        parts = pieces(self.text, self.left_out)
        return "".join(" " * len(text) if span else text for text, span in parts)

    def with_spans(self, spans: Iterable[Span]) -> "Document":
        """Return a copy with these spans added. They displace only doubtful spans."""
        settled = [span for span in self.apparatus if span.overruled or not span.doubtful]
        doubtful = (span for span in self.apparatus if span.doubtful and not span.overruled)
        certain = around(self.text, settled, spans)
        return replace(self, apparatus=around(self.text, certain, doubtful))

    def deciding(self, span: Span) -> "Document":
        """Return a copy with the user's decision on a span, replacing what was marked there."""
        others = [s for s in self.apparatus if s[:2] != span[:2]]
        return replace(self, apparatus=around(self.text, [span], others))


def left_out_of(documents: Iterable[Document]) -> dict[Kind, Tally]:
    totals: dict[Kind, Tally] = {}
    for document in documents:
        for kind, (passages, words) in tally(document.text, document.left_out).items():
            before = totals.get(kind, Tally(0, 0))
            totals[kind] = Tally(before.passages + passages, before.words + words)
    return totals


@dataclass(frozen=True)
class Author:
    """A writer with their texts: a candidate, or a member of a population."""

    writer: Writer
    documents: tuple[Document, ...]
    topic: str = ""
    remarks: tuple[str, ...] = field(default=(), compare=False)
    """On files of theirs that gave no text, or that the user matched to them."""

    @property
    def name(self) -> str:
        return self.writer.label
