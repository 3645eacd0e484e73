"""What a reader takes from a file, and how paragraphs with styles become text and spans."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from posnoise_core.documents.apparatus.layout import is_prose
from posnoise_core.documents.apparatus.quotations import is_shown_as_quoted
from posnoise_core.documents.spans import Kind, Span, around, without_overlap
from posnoise_core.errors import InputError
from posnoise_core.languages import likeliest_language

# The keys of a file's metadata.
CREATOR, LAST_EDITOR, CREATED, MODIFIED = "creator", "last_editor", "created", "modified"
EDITING_TIME, PROGRAM = "editing_time", "program"

# The kind that a reader gives to a paragraph with an indent and no style. `assemble` judges it.
INDENTED = Kind.LONG_QUOTATION

_GAP = "\n\n"
_MOST_WORDS = {Kind.HEADING: 30, Kind.TITLE_PAGE: 40, Kind.TABLE: 25, Kind.CAPTION: 60}
_MOST_SHARE_OF_ONE_STYLE = 0.7
_LEAST_BODY_CHARACTERS, _LEAST_BODY_SHARE = 500, 0.15


class NoTextError(InputError):
    """A sound file that holds nobody's words. In a folder it is passed over, with a notice."""


class DataFileError(NoTextError):
    """A JSON file that is no known export."""


@dataclass(frozen=True)
class Extraction:
    text: str
    spans: Sequence[Span] = ()
    note: str = ""
    """How the text was taken from the file, for the log."""
    metadata: dict[str, str] = field(default_factory=dict)
    unread: Sequence[str] = ()
    author: str = ""
    date: str = ""


class Run(NamedTuple):
    text: str
    kind: Kind | None = None


class Paragraph(NamedTuple):
    runs: Sequence[Run]
    kind: Kind | None = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def assemble(paragraphs: Iterable[Paragraph]) -> tuple[str, tuple[Span, ...]]:
    """Return the text and its spans. Neighbouring paragraphs of one kind make one span."""
    filled = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    text = _GAP.join(paragraph.text for paragraph in filled)
    spans, position, lead = list[Span](), 0, ""
    for (kind, doubtful), group in groupby(filled, _kind_and_doubt):
        start = position
        for paragraph in group:
            spans += _inline_spans(paragraph, position)
            position += len(paragraph.text) + len(_GAP)
        if kind == INDENTED:
            block = text[start:position].strip()
            kind, doubtful = Kind.BLOCK_QUOTATION, not is_shown_as_quoted(lead, block)
        lead = paragraph.text.strip()
        if kind:
            # A whole text in a quotation's style is its writer's layout.
            is_whole = position - start > _MOST_SHARE_OF_ONE_STYLE * len(text)
            doubtful |= is_whole and kind == Kind.BLOCK_QUOTATION
            spans.append(Span(start, min(position, len(text)), kind, doubtful))
    certain = without_overlap(span for span in spans if not span.doubtful)
    return text, around(text, certain, (span for span in spans if span.doubtful))


def joined(parts: Sequence[Extraction]) -> Extraction:
    """Return the parts' texts as one, with their spans and warnings."""
    texts, position = [], 0
    spans: list[Span] = []
    for part in parts:
        if part.text.strip():
            texts.append(part.text)
            spans += (span.shifted(position) for span in part.spans)
            position += len(part.text) + len(_GAP)
    return Extraction(_GAP.join(texts), spans, unread=[w for part in parts for w in part.unread])


def body_size(characters: Counter[float]) -> float:
    """Return the body's font size, given how much text has each. Small print may outweigh it."""
    least = max(_LEAST_BODY_CHARACTERS, _LEAST_BODY_SHARE * characters.total())
    commonest = max(characters, key=characters.__getitem__, default=0)
    return max([commonest, *(size for size, count in characters.items() if count >= least)])


def _kind_and_doubt(paragraph: Paragraph) -> tuple[Kind | None, bool]:
    """Return the kind and whether it is doubtful, as for prose in a cell or a heading's style."""
    kind, text = paragraph.kind, paragraph.text
    if kind != Kind.CODE and kind not in _MOST_WORDS:
        return kind, False
    language = likeliest_language(text)
    if kind == Kind.CODE and len(text.split()) > 25 and is_prose(text, language):
        return None, False
    return kind, kind in _MOST_WORDS and len(text.split()) > _MOST_WORDS[kind] and is_prose(
        text, language
    )


def _inline_spans(paragraph: Paragraph, position: int) -> Iterable[Span]:
    before = ""
    for kind, runs in groupby(paragraph.runs, lambda run: run.kind):
        text = "".join(run.text for run in runs)
        if kind and text.strip():
            # A citation takes the space before it along, or a gap would stay before the stop.
            has_space = kind == Kind.CITATION and before.endswith(" ")
            yield Span(position - has_space, position + len(text.rstrip()), kind)
        position, before = position + len(text), text
