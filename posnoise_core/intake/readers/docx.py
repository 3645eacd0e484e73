"""Word files, read from their XML: no library gives styles, fields and hidden text together."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice

from lxml import etree

from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers import extraction, office, styles
from posnoise_core.intake.readers.extraction import Extraction, Run, assemble
from posnoise_core.intake.readers.office import Element, Formatted, attribute, local_name
from posnoise_core.intake.readers.revisions import Revisers, revisers
from posnoise_core.plurals import counted

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LEFT_BEHIND = {
    "footnoteReference": "footnote",
    "endnoteReference": "endnote",
    "commentReference": "comment",
    "oMath": "formula",
    "pic": "picture",
}
_EMBEDDED = {
    "altChunk": "embedded document",
    "OLEObject": "embedded object",
    "subDoc": "linked document",
    "chart": "chart",
    "relIds": "diagram",
}


def read_docx(name: str, data: bytes) -> Extraction:
    parts = office.markup_parts(name, data)
    main = min(path for path in parts if re.fullmatch(r"word/document\d*\.xml", path))
    root = office.parse(parts[main])
    metadata = _metadata(parts)
    etree.strip_elements(root, "{*}Fallback", with_tail=False)  # a text box's second copy
    tracked = _settle_changes(root, metadata[extraction.CREATOR])
    for control in list(root.iter("{*}sdt")):
        if _is_on(control.find("{*}sdtPr/{*}showingPlcHdr")):
            control.clear()  # an empty field of a form, which shows a prompt
    office.check_length(name, root)
    reader = _Reader(office.parse(parts.get("word/styles.xml")))
    text, spans = assemble(office.with_kinds(list(reader.blocks(root, None))))
    present = Counter(map(local_name, root.iter(*(f"{{*}}{t}" for t in _LEFT_BEHIND | _EMBEDDED))))
    left_behind = Counter({thing: present[tag] for tag, thing in _LEFT_BEHIND.items()})
    left_behind["hidden passage"] = reader.hidden_runs
    unread = [
        f"A part was not read: {counted(present[tag], thing)}. Paste its text if it matters."
        for tag, thing in _EMBEDDED.items()
        if present[tag]
    ]
    note = office.body_note(left_behind)
    return Extraction(text, spans, note, metadata, [*unread, *tracked.warnings])


def _settle_changes(root: Element, creator: str) -> Revisers:
    """Accept the writer's tracked changes and undo anyone else's, in place."""

    def words(element: Element) -> int:
        texts = (part.text or " " for part in element.iter("{*}t", "{*}p", "{*}tab", "{*}br"))
        return len("".join(texts).split())

    changes, inserted = list(root.iter("{*}ins", "{*}del", "{*}moveFrom")), Counter[str]()
    for change in changes:
        if local_name(change) == "ins":
            inserted[attribute(change, "author") or ""] += words(change)
    tracked = revisers(inserted, words(root) if inserted else 0, creator)
    unended = []
    for change in changes:
        tag, is_undone = local_name(change), attribute(change, "author") in tracked.others
        if tag == "moveFrom" or is_undone == (tag == "ins"):
            owners = list(islice(change.iterancestors(), 3))
            if list(map(local_name, owners)) == ["rPr", "pPr", "p"]:
                unended.append(owners[-1])
            change.clear()
    for paragraph in unended:  # its paragraph mark is gone, so the next one continues it
        if (following := next(paragraph.itersiblings("{*}p", "{*}tbl"), None)) is not None and (
            local_name(following) == "p"
        ):
            following[:0] = [child for child in paragraph if local_name(child) != "pPr"]
    return tracked


class _Reader:
    def __init__(self, style_sheet: Element) -> None:
        self._styles = {attribute(s, "styleId"): s for s in style_sheet.iter("{*}style")}
        defaults = (
            key
            for key, style in self._styles.items()
            if _is_on(style, "default") and attribute(style, "type") == "paragraph"
        )
        self._default_style = next(defaults, None)
        self._default_size = style_sheet.find("{*}docDefaults//{*}sz")
        # A cache of a bound method would be a cycle, and keep each file's tree in memory.
        self._inherited = cache(partial(_from_style, self._styles))
        # The instruction of each open field. A field can span paragraphs.
        self._fields: list[str] = []
        self.hidden_runs = 0

    def blocks(self, parent: Element, kind: Kind | None) -> Iterator[Formatted]:
        for child in parent:
            tag = local_name(child)
            if tag == "p":
                boxes: list[Element] = []
                yield self._paragraph(child, kind, boxes)
                for box in boxes:
                    yield from self.blocks(box, kind)
            elif tag == "tbl":
                rows = [len(row.findall("{*}tc")) for row in child.iterfind("{*}tr")]
                yield from self.blocks(child, Kind.TABLE if office.is_data_table(rows) else kind)
            else:
                yield from self.blocks(child, (tag == "sdt" and _kind_of_control(child)) or kind)

    def _paragraph(self, paragraph: Element, kind: Kind | None, boxes: list[Element]) -> Formatted:
        own = _children(paragraph.find("{*}pPr"))
        style = attribute(own.get("pStyle"), "val") or self._default_style
        settings = self._inherited(style, "pPr") | own
        runs, sizes, bold = [], [], []
        for element, inline_kind in _runs_in(paragraph, None):
            boxes += _boxes_in(element)
            look = self._run_formatting(element, style)
            text = "".join(map(self._characters, element))
            if _is_on(look.get("vanish")):
                self.hidden_runs += bool(text.strip())
                continue
            if attribute(look.get("vertAlign"), "val") == "superscript":
                inline_kind = inline_kind or styles.kind_of_superscript(text)
            field_kinds = filter(None, map(styles.kind_of_field, self._fields))
            runs.append(Run(text, next(field_kinds, inline_kind)))
            if text.strip():
                sizes.append(_number(look.get("sz", self._default_size), "val") / 2)
                bold.append(_is_on(look.get("b")))
        kinds = {run.kind for run in runs if run.text.strip()}
        if len(kinds) == 1 and None not in kinds:
            kind = kinds.pop()
        indent = settings.get("ind")
        is_item = "numPr" in settings or _number(indent, "hanging") or "List" in (style or "")
        return Formatted(
            runs,
            self._kind_of(style) or kind,
            min(sizes, default=0),
            0 if is_item else _number(indent, "left") or _number(indent, "start"),
            bool(bold) and all(bold),
        )

    def _characters(self, element: Element) -> str:
        tag = local_name(element)
        if tag == "fldChar":
            step = attribute(element, "fldCharType")
            if step == "begin":
                self._fields.append("")
            elif step == "end":
                self._fields = self._fields[:-1]
        elif tag == "instrText" and self._fields:
            self._fields[-1] = (self._fields[-1] + (element.text or ""))[:200]
        elif tag == "AlternateContent":  # as Word saves an emoji
            emojis = element.iterfind("{*}Choice/{*}symEx")
            return "".join(chr(int(attribute(emoji, "char") or "20", 16)) for emoji in emojis)
        return element.text or "" if tag in ("t", "delText") else _CHARACTERS.get(tag, "")

    def _run_formatting(self, run: Element, paragraph_style: str | None) -> dict[str, Element]:
        own = _children(run.find("{*}rPr"))
        run_style = attribute(own.get("rStyle"), "val")
        return self._inherited(paragraph_style, "rPr") | self._inherited(run_style, "rPr") | own

    def _kind_of(self, style: str | None) -> Kind | None:
        element = self._styles.get(style)
        name = style if element is None else attribute(element.find("{*}name"), "val")
        return styles.kind_of_style(name or "")


def _from_style(
    by_id: dict[str | None, Element], style: str | None, settings: str
) -> dict[str, Element]:
    merged: dict[str, Element] = {}
    for _ in range(10):  # a faulty file's styles can be based on each other
        if (element := by_id.get(style)) is None:
            break
        merged = _children(element.find(f"{{*}}{settings}")) | merged
        style = attribute(element.find("{*}basedOn"), "val")
    return merged


def _runs_in(parent: Element, kind: Kind | None) -> Iterator[tuple[Element, Kind | None]]:
    for child in parent:
        tag = local_name(child)
        if tag == "r":
            yield child, kind
        elif tag == "sdt":
            yield from _runs_in(child, _kind_of_control(child) or kind)
        elif tag == "fldSimple":
            yield from _runs_in(child, styles.kind_of_field(attribute(child, "instr") or ""))
        elif tag not in ("pPr", "oMath", "oMathPara"):
            yield from _runs_in(child, kind)


def _boxes_in(parent: Element) -> Iterator[Element]:
    """Yield the outermost text boxes. Each is read with the boxes in it."""
    for child in parent:
        yield from [child] if local_name(child) == "txbxContent" else _boxes_in(child)


def _kind_of_control(control: Element) -> Kind | None:
    settings = _children(control.find("{*}sdtPr"))
    gallery = attribute(control.find("{*}sdtPr//{*}docPartGallery"), "val") or ""
    if "citation" in settings:
        return Kind.CITATION
    if "bibliography" in settings:
        return Kind.REFERENCES
    if gallery == "Table of Contents":
        return Kind.HEADING
    tag = attribute(settings.get("tag"), "val") or ""
    return styles.kind_of_style(gallery) or styles.kind_of_field(tag[:200])


def _children(element: Element) -> dict[str, Element]:
    return {} if element is None else {local_name(child): child for child in element}


def _is_on(element: Element, name: str = "val") -> bool:
    value = attribute(element, name) or ("1" if name == "val" else "0")
    return element is not None and value not in ("0", "false", "off")


def _number(element: Element, name: str) -> float:
    digits = re.fullmatch(r"\d+(?:\.\d+)?", attribute(element, name) or "")
    return float(digits[0]) if digits else 0


def _metadata(parts: dict[str, bytes]) -> dict[str, str]:
    core, app = (office.parse(parts.get(f"docProps/{part}.xml")) for part in ("core", "app"))
    minutes = office.text_of(app, "TotalTime")
    return {
        extraction.CREATOR: office.text_of(core, "creator"),
        extraction.LAST_EDITOR: office.text_of(core, "lastModifiedBy"),
        extraction.CREATED: office.text_of(core, "created"),
        extraction.MODIFIED: office.text_of(core, "modified"),
        extraction.EDITING_TIME: minutes and f"{minutes} min",
        extraction.PROGRAM: office.text_of(app, "Application"),
    }
