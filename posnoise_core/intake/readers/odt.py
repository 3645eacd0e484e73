"""OpenDocument text files, as LibreOffice and Google Docs save them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from lxml import etree

from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers import extraction, office, styles
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.intake.readers.extraction import Extraction, Run, assemble
from posnoise_core.intake.readers.office import Element, Formatted, attribute, local_name
from posnoise_core.intake.readers.revisions import Revisers, revisers
from posnoise_core.plurals import counted

_LEFT_BEHIND = {"note": "note", "annotation": "comment", "image": "picture"}
_NOT_SHOWN = (
    "tracked-changes",
    "hidden-text",
    "title",
    "desc",
    "number",
    "binary-data",
    "placeholder",
)
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_KINDS = {
    "h": Kind.HEADING,
    "table-of-content": Kind.HEADING,
    "bibliography": Kind.REFERENCES,
    "bibliography-mark": Kind.CITATION,
}
_TWIPS = {"in": 1440, "cm": 567, "mm": 56.7, "pt": 20}


def read_odt(name: str, data: bytes) -> Extraction:
    is_flat = not data.startswith(b"PK")
    parts = {"content.xml": data} if is_flat else office.markup_parts(name, data)
    content = office.parse(parts["content.xml"])
    meta = content if is_flat else office.parse(parts.get("meta.xml"))
    body = content.find("{*}body")
    metadata = _metadata(meta)
    tracked = _undo_others_changes(body, metadata[extraction.CREATOR])
    present = Counter(map(local_name, body.iter()))
    unwanted = (f"{{*}}{tag}" for tag in (*_LEFT_BEHIND, *_NOT_SHOWN, "index-source"))
    etree.strip_elements(body, *unwanted, with_tail=False)
    office.check_length(name, body)
    if sum(int(attribute(spaces, "c") or 1) for spaces in body.iter("{*}s")) > MAX_CHARACTERS:
        raise too_long(name)
    reader = _Reader(office.parse(parts.get("styles.xml")), content)
    text, spans = assemble(office.with_kinds(list(reader.blocks(body, None, is_item=False))))
    note = office.body_note(Counter({thing: present[t] for t, thing in _LEFT_BEHIND.items()}))
    objects = present["object"] + present["object-ole"]
    unread = [f"A part was not read: {counted(objects, 'embedded object')}."] if objects else []
    return Extraction(text, spans, note, metadata, [*unread, *tracked.warnings])


def _undo_others_changes(body: Element, creator: str) -> Revisers:
    """Undo the tracked changes of anyone but the writer, in place."""
    regions = {attribute(region, "id"): region for region in body.iter("{*}changed-region")}
    if not regions:
        return Revisers()
    people = {key: office.text_of(region, "creator") for key, region in regions.items()}
    insertions = {key for key, r in regions.items() if r.find("{*}insertion") is not None}
    etree.strip_elements(body, "{*}tracked-changes", with_tail=False)
    # An insertion lies between two empty elements, which can stand in different paragraphs.
    pieces, inserted, person = [], Counter[str](), ""
    for event, element in etree.iterwalk(body, ("start", "end")):
        tag, key = local_name(element), attribute(element, "change-id")
        if tag in ("change-start", "change-end") and key in insertions:
            person = people[key] if tag == "change-start" else ""
        place = "text" if event == "start" else "tail"
        inserted[person] += len((getattr(element, place) or "").split())
        pieces.append((person, element, place))
    tracked = revisers(inserted, inserted.total(), creator)
    for person, element, place in pieces:
        if person in tracked.others:
            setattr(element, place, None)
    for mark in body.iter("{*}change"):
        if people.get(key := attribute(mark, "change-id")) in tracked.others:
            deleted = regions[key].iterfind("{*}deletion/{*}p")
            etree.strip_elements(regions[key], "{*}note", "{*}annotation", with_tail=False)
            for space in regions[key].iter("{*}s"):
                space.text = " "
            mark.text = " ".join("".join(paragraph.itertext()) for paragraph in deleted)
    return tracked


class _Reader:
    def __init__(self, *roots: Element) -> None:
        self._styles = {attribute(s, "name"): s for root in roots for s in root.iter("{*}style")}
        self._settings = cache(partial(_from_style, self._styles))  # a method would be a cycle

    def blocks(self, parent: Element, kind: Kind | None, *, is_item: bool) -> Iterator[Formatted]:
        for child in parent:
            tag = local_name(child)
            inner = _KINDS.get(tag, kind)
            if attribute(child, "display") == "none" or tag.endswith("-source"):
                continue
            if tag in ("p", "h"):
                boxes: list[Element] = []
                yield self._paragraph(child, inner, boxes, is_item=is_item)
                for box in boxes:
                    yield from self.blocks(box, kind, is_item=False)
                continue
            if tag == "table":
                rows = [len(row) for row in child.iter("{*}table-row")]
                inner = Kind.TABLE if office.is_data_table(rows) else kind
            yield from self.blocks(child, inner, is_item=is_item or tag == "list")

    def _paragraph(
        self, paragraph: Element, kind: Kind | None, boxes: list[Element], *, is_item: bool
    ) -> Formatted:
        settings = self._settings(attribute(paragraph, "style-name"))
        if len(paragraph) == 1 and not paragraph.text and not paragraph[0].tail:
            look = self._settings(attribute(paragraph[0], "style-name"))
            settings = settings | {
                key: look[key] for key in look.keys() & {"font-size", "font-weight"}
            }
        is_hanging = settings.get("text-indent", "").startswith("-")
        return Formatted(
            list(self._runs(paragraph, None, boxes)),
            styles.kind_of_style(settings.get("common name", "")) or kind,
            _twips(settings.get("font-size", "")) / 20,
            0 if is_item or is_hanging else _twips(settings.get("margin-left", "")),
            settings.get("font-weight") == "bold",
        )

    def _runs(self, element: Element, kind: Kind | None, boxes: list[Element]) -> Iterator[Run]:
        tag, settings = local_name(element), self._settings(attribute(element, "style-name"))
        if settings.get("display") == "none":
            return
        if re.match(r"super|[1-9]", settings.get("text-position", "")):
            kind = styles.kind_of_superscript("".join(element.itertext()))
        kind = _KINDS[tag] if tag == "bibliography-mark" else kind
        spaces = " " * int(attribute(element, "c") or 1) if tag == "s" else ""
        yield Run(spaces + _CHARACTERS.get(tag, "") + _collapsed(element.text), kind)
        for child in element:
            if child.find(".//{*}p") is None:
                yield from self._runs(child, kind, boxes)
            else:
                boxes.append(child)
            yield Run(_collapsed(child.tail), kind)


def _from_style(by_name: dict[str | None, Element], name: str | None) -> dict[str, str]:
    """Return a style's settings. An automatic one, such as "P1", takes its base's name."""
    settings: dict[str, str] = {}
    for _ in range(10):  # a faulty file's styles can be based on each other
        if name and not re.fullmatch(r"[PT]\d+", name):
            settings.setdefault("common name", name.replace("_20_", " "))
        if (style := by_name.get(name)) is None:
            break
        own = {key.rpartition("}")[2]: value for part in style for key, value in part.items()}
        settings, name = own | settings, attribute(style, "parent-style-name")
    return settings


def _collapsed(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")


def _twips(length: str) -> float:
    match = re.fullmatch(r"(\d*\.?\d+)(in|cm|mm|pt)", length)
    return float(match[1]) * _TWIPS[match[2]] if match else 0


def _metadata(meta: Element) -> dict[str, str]:
    duration = office.text_of(meta, "editing-duration")
    units = {"D": 1440, "H": 60, "M": 1}
    minutes = sum(int(n) * units[unit] for n, unit in re.findall(r"(\d{1,9})([DHM])", duration))
    return {
        extraction.CREATOR: office.text_of(meta, "initial-creator"),
        extraction.LAST_EDITOR: office.text_of(meta, "creator"),
        extraction.CREATED: office.text_of(meta, "creation-date"),
        extraction.MODIFIED: office.text_of(meta, "date"),
        extraction.EDITING_TIME: duration and f"{minutes} min",
        extraction.PROGRAM: office.text_of(meta, "generator"),
    }
