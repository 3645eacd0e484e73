"""What Word and ODT files share: XML parts in a zip, and formatting that stands in for styles."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lxml import etree

from posnoise_core.documents.apparatus.cues import ITEM
from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers import archives
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.intake.readers.extraction import INDENTED, Paragraph, Run, body_size
from posnoise_core.intake.readers.styles import QUOTATION_INDENT_TWIPS
from posnoise_core.plurals import counted

Element = Any
MOST_MARKUP_MEGABYTES = 60
_LARGER, _HEADING_WORDS, _QUOTATION_WORDS = 1.15, 20, 20


class Formatted(NamedTuple):
    runs: Sequence[Run]
    kind: Kind | None
    points: float = 0
    """The smallest font size in it; 0 if unknown."""
    indent_twips: float = 0
    """The indent that all lines share. It is 0 for a list item and for a hanging indent."""
    is_bold: bool = False


def markup_parts(name: str, data: bytes) -> dict[str, bytes]:
    is_markup = re.compile(r"(?i)\.(?:xml|rels)$|^mimetype$").search
    return archives.unzipped(name, data, MOST_MARKUP_MEGABYTES, is_markup)


def markup_only(name: str, data: bytes) -> io.BytesIO:
    """Return the file without its pictures, checked against the limit on unpacked size."""
    return io.BytesIO(archives.zipped(markup_parts(name, data)))


def parse(markup: bytes | None) -> Element:
    """Return the root element, which is empty for a missing part."""
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)
    return etree.fromstring(markup or b"<missing/>", parser)


def check_length(name: str, root: Element) -> None:
    """Refuse a document that is too long, before the slow walk through it."""
    gaps = 2 * sum(1 for _ in root.iter("{*}p"))
    if root.xpath("string-length(normalize-space())") + gaps > MAX_CHARACTERS:
        raise too_long(name)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str) -> str | None:
    """Return the attribute in any namespace, since Word's strict format has its own."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def text_of(root: Element, name: str) -> str:
    return str(root.findtext(f".//{{*}}{name}") or "").strip()


def is_data_table(rows: Sequence[int]) -> bool:
    """Tell from each row's cell count whether it is data. One row or column is layout."""
    return len(rows) > 1 and max(rows) > 1


def with_kinds(paragraphs: Sequence[Formatted]) -> Iterator[Paragraph]:
    """Yield the paragraphs, recognising headings and quotations formatted without a style."""
    sizes, indents = Counter[float](), Counter[float]()
    texts = [Paragraph(paragraph.runs).text.strip() for paragraph in paragraphs]
    for paragraph, text in zip(paragraphs, texts, strict=True):
        if not paragraph.kind:
            sizes[paragraph.points] += len(text)
            indents[paragraph.indent_twips] += len(text)
    points, indent = body_size(sizes), max(indents, key=indents.__getitem__, default=0)
    are_mostly_bold = 2 * sum(paragraph.is_bold for paragraph in paragraphs) > len(paragraphs)
    before: Kind | None = Kind.HEADING
    for paragraph, text in zip(paragraphs, texts, strict=True):
        kind, words = paragraph.kind, len(text.split())
        is_larger = paragraph.points >= _LARGER * points > 0
        stands_out = is_larger or (paragraph.is_bold and not are_mostly_bold)
        if not kind and stands_out and words <= _HEADING_WORDS and not text.endswith((*".!,",)):
            kind = Kind.HEADING
        is_indented = paragraph.indent_twips >= indent + QUOTATION_INDENT_TWIPS
        # A sub-paragraph is indented too, and so is the text under some headings.
        is_own = ITEM.match(text) or before == Kind.HEADING
        if not kind and is_indented and words >= _QUOTATION_WORDS and not is_own:
            kind = INDENTED
        if text and not (is_indented and before == Kind.HEADING):
            before = kind
        yield Paragraph(paragraph.runs, kind)


def body_note(left_behind: Counter[str]) -> str:
    """Return the log's note on what was left out of a document's body."""
    things = [counted(n, thing) for thing, n in left_behind.items() if n]
    return "body text taken, with the writer's tracked changes accepted and without " + ", ".join(
        ["page headers", *things]
    )
