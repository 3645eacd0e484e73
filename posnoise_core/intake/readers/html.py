"""The visible text of a web page or an HTML mail."""

import re
from collections.abc import Iterator, Sequence

from bs4.dammit import EncodingDetector
from lxml import etree

from posnoise_core.documents.apparatus.cues import ITEM
from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers import extraction, office, styles, tree
from posnoise_core.intake.readers.decoding import decode
from posnoise_core.intake.readers.extraction import (
    INDENTED,
    Extraction,
    Paragraph,
    assemble,
)
from posnoise_core.intake.readers.office import Element
from posnoise_core.intake.readers.tree import Role
from posnoise_core.plurals import counted

_NEVER_SHOWN = {
    *("title", "script", "style", "template", "noscript", "svg", "math", "select", "datalist"),
    *("iframe", "object", "canvas", "video", "audio", "rt", "rp", "del", "xml"),
}
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all")
_INDENT = re.compile(
    r"margin-left: ?(?:0?\.[4-9]\d*in|1(?:\.\d+)?(?:in|cm)|[3-7]\d(?:\.\d+)?p[tx])"
)
_BLOCKS: dict[str, Kind | None] = {
    **dict.fromkeys(["p", "div", "li", "dd", "dt", "td", "th", "tr", "table", "hr", "center"]),
    **dict.fromkeys(["section", "article", "main", "header", "aside", "ul", "ol", "pre", "body"]),
    **dict.fromkeys(["figure", "form", "fieldset", "details", "summary", "dialog", "textarea"]),
    **dict.fromkeys([f"h{level}" for level in range(1, 7)], Kind.HEADING),
    **dict.fromkeys(["caption", "figcaption"], Kind.CAPTION),
    **dict.fromkeys(["nav", "footer", "button"], Kind.MARKUP),
    "blockquote": Kind.BLOCK_QUOTATION,
    "address": Kind.ADDRESS,
}
# The classes and ids that mail programs and publishing tools give to a part.
_NAMED_PARTS = {
    Kind.QUOTED_REPLY: re.compile(
        r"(?:yahoo_quoted|(?:protonmail|tutanota)_quote|moz-cite-prefix|gmail_attr|zmail_extra"
        r"|messageReplySection)\b"
    ),
    Kind.EARLIER_MESSAGE: re.compile(r"moz-forward-container|reference-message-container"),
    Kind.SIGNATURE: re.compile(r"(?i)(?:gmail_|moz-|applemail|^ ?)signature\b(?!_prefix)"),
    Kind.REFERENCES: re.compile(r"(?:^| )(?:references|bibliography|csl-bib-body)(?: |$)"),
    Kind.MARKUP: re.compile(r"(?:^| )(?:comments|cookie-\w+|sidebar)(?: |$)"),
    Kind.NOTE: re.compile(r"(?:^| )(?:footnotes|epub:(?:foot|end|rear)notes?)(?: |$)"),
    Kind.TITLE_PAGE: re.compile(r"epub:(?:(?:half)?titlepage|copyright-page|imprint|colophon|toc)"),
}
# Outlook and Zimbra do not enclose the earlier message. All that follows such an element is it.
_DIVIDER_ID = re.compile(r"(?:x_)*(?:divRplyFwdMsg|stopSpelling|OLK_SRC_BODY_SECTION|zwchr)")
_DIVIDER_STYLE = re.compile(r"(?i)border-top: ?solid #(?:E1E1E1|B5C4DF) 1\.0pt")
_DIVIDER = "\ufdd0"  # a noncharacter, which stands in no text


def decode_html(data: bytes, declared: str | None = None) -> str:
    return decode(data, declared or EncodingDetector.find_declared_encoding(data, is_html=True))


def parsed(markup: str) -> tuple[Element, list[str]]:
    """Return the page's root element, and a warning if the parser gave up before the end."""
    # The parser would drop what follows the first of these.
    markup = re.sub(rf"(?i)</(?:html|body)\s*>|{_DIVIDER}", "", markup)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(markup.encode("utf-8", "replace") or b" ", parser)
    warning = "Its end was not read, as its tags nest too deeply. Paste its text."
    unread = [warning] if parser.error_log.filter_from_fatals() else []
    return etree.Element("html") if root is None else root, unread


def rendered(name: str, markup: str) -> Extraction:
    return visible_text(name, *parsed(markup))


def visible_text(name: str, root: Element, unread: Sequence[str]) -> Extraction:
    facts = {
        (meta.get("name") or "").lower(): meta.get("content", "") for meta in root.iter("meta")
    }
    frames = len(root.xpath("//iframe|//frame|//object"))
    for element in [*root.iter(*_NEVER_SHOWN), *root.xpath("//*[@hidden or @style]|//dialog")]:
        if _is_hidden(element):
            tree.drop(element)
    office.check_length(name, root)
    if frames:
        unread = [f"A part was not read: {counted(frames, 'embedded frame')}.", *unread]
    if (divider := next(filter(_is_divider, root.iter("div", "hr", "span")), None)) is not None:
        divider.tag, divider.text = "div", _DIVIDER + (divider.text or "")
    return Extraction(
        *assemble(_divided(tree.paragraphs_of(root, _role))),
        "visible text taken",
        {
            extraction.CREATOR: facts.get("author", ""),
            extraction.PROGRAM: facts.get("generator", ""),
        },
        unread,
    )


def _is_divider(element: Element) -> bool:
    if _DIVIDER_STYLE.search(element.get("style", "")):
        return bool(re.match(r"\s*[^\s:]{1,20}(?: \w+)?\s?[:：]", "".join(element.itertext())))
    return bool(_DIVIDER_ID.fullmatch(element.get("id", "")))


def _divided(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """Yield the paragraphs, with those from the divider on as an earlier message."""
    is_earlier = False
    for paragraph in paragraphs:
        if is_earlier := is_earlier or _DIVIDER in paragraph.text:
            runs = [run._replace(text=run.text.replace(_DIVIDER, "")) for run in paragraph.runs]
            paragraph = Paragraph(runs, Kind.EARLIER_MESSAGE)
        yield paragraph


def _is_hidden(element: Element) -> bool:
    return (
        element.tag in _NEVER_SHOWN
        or element.get("hidden") is not None
        or (element.tag == "dialog" and element.get("open") is None)
        or bool(_HIDING_STYLE.search(element.get("style", "")))
    )


def _role(element: Element) -> Role:
    tag = element.tag
    if tag == "sup":
        return Role(kind=styles.kind_of_superscript("".join(element.itertext())))
    if tag not in _BLOCKS:
        return Role(is_break=tag == "br")
    names = " ".join(element.get(key, "") for key in ("class", "id", "name"))
    names += "".join(f" epub:{part}" for part in element.get("epub:type", "").split())
    kind = next((k for k, part in _NAMED_PARTS.items() if part.search(names)), _BLOCKS[tag])
    is_cited = tag == "blockquote" and (element.get("type") == "cite" or "gmail_quote" in names)
    if is_cited or element.get("name") == "quote":  # the latter from GMX and Web.de
        kind = Kind.QUOTED_REPLY
    elif "gmail_quote" in names and _is_gmail_forward(element):
        kind = Kind.EARLIER_MESSAGE
    elif tag == "pre" and element.find("code") is not None:
        kind = Kind.CODE
    elif tag == "p" and not kind:
        kind = _kind_by_formatting(element)
    elif tag == "table" and _holds_data(element):
        kind = Kind.TABLE
    keeps_spaces = tag in ("pre", "textarea") or "pre-wrap" in element.get("style", "")
    return Role(True, kind, keeps_spaces)


def _is_gmail_forward(quote: Element) -> bool:
    """Tell a forward from a reply, in which the writer may answer between the quoted parts."""
    has_attribution = len(quote) and "gmail_attr" in quote[0].get("class", "")
    return bool(has_attribution) and quote.find("blockquote") is None


def _kind_by_formatting(paragraph: Element) -> Kind | None:
    """Return the kind of a bold heading or indented quotation, as word processors export them."""
    text, style = "".join(paragraph.itertext()).strip(), paragraph.get("style", "")
    bold = "".join(paragraph.xpath(".//b//text()|.//strong//text()")).strip()
    if text and bold == text and len(text.split()) <= 12 and text[-1] not in ".!,:":
        return Kind.HEADING
    is_indented = _INDENT.search(style) and "text-indent: -" not in style and not ITEM.match(text)
    return INDENTED if is_indented and len(text.split()) >= 20 else None


def _holds_data(table: Element) -> bool:
    """Tell whether the table holds data. Old pages and most mails use tables for layout."""
    rows = [len(row) for row in table.xpath("./tr|./*/tr")]
    is_layout = table.get("role") == "presentation" or table.find(".//table") is not None
    return office.is_data_table(rows) and not is_layout
