"""The text of each kind of file. The libraries are slow to load, so each loads on first use."""

import io
import re
import warnings
from collections.abc import Callable
from email import message_from_bytes, policy
from email.message import MIMEPart
from pathlib import PurePath
from typing import Any

from posnoise_core.errors import InputError
from posnoise_core.texts import archives
from posnoise_core.texts.decoding import MAX_CHARACTERS, decode, too_long
from posnoise_core.texts.pdf import read_pdf

_MOST_MARKUP_MEGABYTES = 60
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ODT_PARAGRAPHS = "//*[self::text:p or self::text:h][not(ancestor::text:p)]"
_SAVE_AS = "Save it as .docx, .pdf or .txt, or paste its text."
# What docx2python writes for pictures, notes, formulas and links.
_DOCX_MARKS = re.compile(
    r"----(?:footnote\d+|endnote\d+|\S{1,300}\.\w{3,4})----|----Image alt text---->[^<]*<"
    r"|<latex>.{0,2000}?</latex>|<span style=font-family:[^>]{0,99}>[^<]{0,20}</span>"
    r'|<a href="[^"]{0,2000}">|</a>'
)


def extract(name: str, data: bytes) -> tuple[str, str | None]:
    """The text, and for all but plain text a note on how it was taken from the file."""
    if not (found := _FORMATS.get(_kind(name, data))):
        return _plain(name, data), None
    read, note = found
    try:
        with warnings.catch_warnings(action="ignore"):
            return read(name, data), note
    except InputError:
        raise
    except Exception as error:  # a damaged file can fail anywhere in a parser
        raise archives.damaged(name) from error


def is_archive(name: str, data: bytes) -> bool:
    return _kind(name, data) == ".zip"


def office_parts(name: str, data: bytes) -> io.BytesIO:
    """An office file with its markup only, which is within the limit when unpacked."""
    is_markup = re.compile(r"(?i)\.(?:xml|rels)$|^mimetype$").search
    return io.BytesIO(
        archives.zipped(archives.unzipped(name, data, _MOST_MARKUP_MEGABYTES, is_markup))
    )


def _kind(name: str, data: bytes) -> str:
    """By the contents where they tell, since files get renamed."""
    suffix = PurePath(name).suffix.lower()
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name}: is in an old Office format (.doc, .xls or .msg), or has a password. Open it "
            "and save it as .docx, .xlsx or .eml, without a password."
        )
    if data.startswith(b"PK\x03\x04"):
        inside = set(archives.open_zip(name, io.BytesIO(data)).namelist())
        if "[Content_Types].xml" in inside:
            return ".docx" if any(path.startswith("word/") for path in inside) else suffix
        return ".odt" if {"mimetype", "content.xml"} <= inside else ".zip"
    if data.lstrip().startswith((b"%PDF-", b"{\\rtf")):
        return ".pdf" if data.lstrip().startswith(b"%") else ".rtf"
    return (
        ".html" if suffix in (".htm", ".xhtml") else "" if suffix == ".rtf" or not data else suffix
    )


def _plain(name: str, data: bytes) -> str:
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_long(name)
    if data.startswith(b"PK\x03\x04"):
        raise InputError(f"{name}: is a zip or a spreadsheet, where one text is needed. {_SAVE_AS}")
    text = decode(data)
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x19]", text[:10_000])) > 50:
        raise InputError(
            f"{name}: is not text: it is a picture or another binary file, or is UTF-16 without a "
            f"byte-order mark. {_SAVE_AS}"
        )
    return text


def _docx(name: str, data: bytes) -> str:
    from docx2python import docx2python
    from docx2python.iterators import iter_paragraphs

    with docx2python(office_parts(name, data), duplicate_merged_cells=False) as document:
        paragraphs: list[Any] = list(iter_paragraphs(document.body_pars))
    # A list's numbers and bullets are Word's, and come first.
    runs = (p.run_strings[1:] if p.list_position[0] else p.run_strings for p in paragraphs)
    return "\n\n".join(filter(None, (_DOCX_MARKS.sub("", "".join(found)) for found in runs)))


def _odt(name: str, data: bytes) -> str:
    from odfdo import Document

    body = Document(office_parts(name, data)).body
    for element in body.get_elements("//text:note|//office:annotation|//text:tracked-changes"):
        element.delete()
    if any(int(str(count)) > 1000 for count in body.xpath("//text:s/@text:c")):
        raise too_long(name)
    for link in body.get_elements("//text:a"):
        link.tag = "text:span"  # or its address would be written out
    return "\n\n".join(paragraph.inner_text for paragraph in body.get_elements(_ODT_PARAGRAPHS))


def _rtf(name: str, data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    source = re.sub(r"\{[^{}]{0,300}\\deleted(?![a-z0])[^{}]*\}", "", decode(data))
    source = re.sub(r"\\(?:nest)?cell\b", r"\\par", source)  # or cells would end in a bar
    return str(rtf_to_text(source, errors="replace"))  # type: ignore[no-untyped-call]


def _html(name: str, data: bytes) -> str:
    return _rendered(_plain(name, data))


def _rendered(markup: str) -> str:
    from bs4 import BeautifulSoup
    from inscriptis import get_text
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.model.config import ParserConfig

    soup = BeautifulSoup(markup, "lxml")
    # As plain blocks, lists get no bullets and table cells are not laid out side by side.
    for element in soup.select("li, ul, ol, table, tr, td, th"):
        element.name = "p" if element.name in ("li", "td", "th") else "div"
    for quote in soup.select("blockquote[type=cite], .gmail_quote blockquote"):
        quote.string = "> " + quote.get_text(" ")
    strict = ParserConfig(css=CSS_PROFILES["strict"])  # the default puts spaces around each span
    return re.sub(r"(?m)^ +", "", get_text(str(soup), strict)).strip()


def _eml(name: str, data: bytes) -> str:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
    if not (text := _mail_text(message)).strip():
        raise InputError(f"{name}: has no message text. Save its attachments, and add those.")
    return text


def _mail_text(part: MIMEPart) -> str:
    """Every inline text part, and of alternatives the first that is not empty."""
    if part.is_attachment():
        return ""
    if part.get_content_maintype() == "multipart":
        texts = [text for inner in part.iter_parts() if (text := _mail_text(inner)).strip()]
        return "\n\n".join(texts[:1] if part.get_content_subtype() == "alternative" else texts)
    payload = part.get_payload(decode=True)
    if part.get_content_type() not in ("text/plain", "text/html") or not isinstance(payload, bytes):
        return ""
    declared = part.get_content_charset()
    text = decode(payload, None if declared == "iso-8859-1" else declared)  # often Windows-1252
    if str(part.get_param("delsp")).lower() == "yes":
        text = re.sub(r"(?<!^--) \r?\n", "", text, flags=re.MULTILINE)
    return _rendered(text) if part.get_content_subtype() == "html" else text


_BODY_ONLY = "body text taken, with tracked changes accepted and without notes or comments"
_FORMATS: dict[str, tuple[Callable[[str, bytes], str], str]] = {
    ".docx": (_docx, _BODY_ONLY),
    ".odt": (_odt, _BODY_ONLY),
    ".rtf": (_rtf, "text taken, without formatting"),
    ".pdf": (read_pdf, "text taken, with lines and hyphenated words joined and margins left out"),
    ".html": (_html, "visible text taken"),
    ".eml": (_eml, "message text taken, without headers or attachments"),
    ".mht": (_eml, "visible text taken"),
}
SUFFIXES = {".htm", ".md", ".text", ".txt", *_FORMATS}
