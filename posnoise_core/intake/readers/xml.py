"""XML files. TEI, JATS and DocBook name their apparatus; of any other, the text is taken."""

from html import entities

from lxml import etree

from posnoise_core.documents.spans import Kind
from posnoise_core.errors import InputError
from posnoise_core.intake.readers import extraction, office, styles, tree
from posnoise_core.intake.readers.extraction import Extraction, assemble
from posnoise_core.intake.readers.html import decode_html, rendered
from posnoise_core.intake.readers.office import Element, local_name
from posnoise_core.intake.readers.tree import Role

_HEADERS = {"teiHeader", "fw", "figDesc", "del", "facsimile", "standOff"}
# Of an editor's alternatives, the writer's own form is read.
_EDITORS_FORMS = {"corr", "reg", "expan"}
_KINDS = {
    tag: kind
    for kind, tags in {
        Kind.TITLE_PAGE: "front titlePage byline docAuthor info metadata meta header author date",
        Kind.HEADING: "head title heading speaker trailer",
        Kind.REFERENCES: "listBibl ref-list bibliography references biblStruct bibl",
        Kind.NOTE: "note fn footnote stage",
        Kind.TABLE: "table table-wrap",
        Kind.CAPTION: "figure fig caption",
        Kind.CODE: "code programlisting eg",
        Kind.BLOCK_QUOTATION: "quote cit epigraph disp-quote blockquote",
        Kind.ADDRESS: "address dateline",
        Kind.SIGNATURE: "signed",
        Kind.NUMBER: "label",
    }.items()
    for tag in tags.split()
}
# Within a sentence the others are its words: a title, a date, a short quotation.
_INLINE_KINDS = {"note": Kind.NOTE, "fn": Kind.NOTE, "footnote": Kind.NOTE, "bibl": Kind.CITATION}
_ALWAYS_INLINE = {"w", "c", "pc", "s", "seg", "hi", "emph", "name", "choice", "said", "q"}


def read_xml(name: str, data: bytes) -> Extraction:
    try:
        root = office.parse(data.lstrip())
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{name}, line {error.lineno}: is not well-formed XML. Mend it, or save it as .txt."
        ) from error
    if local_name(root) == "html":
        return rendered(name, decode_html(data))
    creator = root.findtext("{*}teiHeader//{*}titleStmt/{*}author") or ""
    unknown = _spell_out_entities(root)
    for element in list(root.iter(*(f"{{*}}{tag}" for tag in _HEADERS | _EDITORS_FORMS))):
        parent = element.getparent()
        if local_name(element) in _HEADERS or (
            parent is not None and local_name(parent) == "choice"
        ):
            tree.drop(element)
    office.check_length(name, root)
    # An element that stands among words is part of their paragraph, and so is all within it.
    inline = {
        inner
        for element in root.iter(etree.Element)
        if (element.text or "").strip() or any((child.tail or "").strip() for child in element)
        for inner in element
    }

    def role(element: Element) -> Role:
        tag = local_name(element)
        if tag in ("lb", "br"):
            return Role(is_break=element.get("break") != "no")
        if tag in ("p", "l") or not (element in inline or tag in _ALWAYS_INLINE):
            return Role(True, _KINDS.get(tag) if element is not root else None)
        inline.update(element)
        if tag == "xref" and element.get("ref-type") in ("bibr", "fn"):
            return Role(kind=Kind.CITATION)
        if tag == "sup" or "sup" in element.get("rend", ""):
            return Role(kind=styles.kind_of_superscript("".join(element.itertext())))
        return Role(kind=_INLINE_KINDS.get(tag))

    unread = [f"These entities were not read: {', '.join(sorted(unknown))}."] if unknown else []
    if root.xpath("//@body|//@text|//@message|//@content"):
        unread.append("Text in attributes was not read. Save such messages as a table.")
    if len(set(root.xpath("//@from|//@sender|//@author"))) > 1:
        unread.append("It names several senders, who were not told apart. Save it as a table.")
    return Extraction(
        *assemble(tree.paragraphs_of(root, role)),
        "text taken, without markup or a TEI header",
        {extraction.CREATOR: creator.strip()},
        unread,
    )


def _spell_out_entities(root: Element) -> set[str]:
    """Expand HTML's entities and return the others, which could expand without end."""
    unknown = set()
    for entity in root.iter(etree.Entity):
        if characters := entities.html5.get(f"{entity.name};"):
            entity.tail = characters + (entity.tail or "")
        else:
            unknown.add(entity.text)
    return unknown
