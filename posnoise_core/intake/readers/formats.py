"""Tell what kind of file some bytes are, and hand them to its reader."""

import io
import re
import warnings
from collections.abc import Callable
from pathlib import PurePath

from posnoise_core.documents.apparatus import markup
from posnoise_core.errors import InputError
from posnoise_core.intake.readers import archives, docx, html, mail, odt, pdf, rtf, xml
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, decode, too_long
from posnoise_core.intake.readers.extraction import Extraction

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OUTLOOK_STREAM = "__properties_version1.0".encode("utf-16-le")
_SAVE_AS = "Save it as .docx, .pdf or .txt, or paste its text."
_ALIASES = {
    ".htm": ".html",
    ".xhtml": ".html",
    ".mht": ".mhtml",
    ".tei": ".xml",
    ".fodt": ".odt",
    ".mbx": ".mbox",
    ".markdown": ".md",
}
_READERS: dict[str, Callable[[str, bytes], Extraction]] = {
    ".docx": docx.read_docx,
    ".odt": odt.read_odt,
    ".rtf": rtf.read_rtf,
    ".pdf": pdf.read_pdf,
    ".html": html.read_html,
    ".xml": xml.read_xml,
    ".eml": mail.read_eml,
    ".msg": mail.read_msg,
    ".mhtml": mail.read_mhtml,
}
PLAIN_SUFFIXES = {"", ".markdown", ".md", ".text", ".txt"}
SUFFIXES = {".mbox", *_ALIASES, *_READERS, *PLAIN_SUFFIXES} - {""}


def extract(name: str, data: bytes) -> list[Extraction]:
    """Return the file's text: one extraction, or one for each message of a mailbox."""
    kind = _kind(name, data)
    try:
        with warnings.catch_warnings(action="ignore"):
            if kind == ".mbox":
                return mail.read_mbox(name, data)
            if kind in _READERS:
                return [_READERS[kind](name, data)]
    except InputError:
        raise
    except Exception as error:  # a damaged file can fail anywhere in a parser
        raise archives.damaged(name) from error
    text = _plain(name, data)
    return [Extraction(text, list(markup.markdown(text)) if kind == ".md" else ())]


def is_archive(name: str, data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and _kind(name, data) == ".zip"


def _kind(name: str, data: bytes) -> str:
    """Return the format as a suffix, by the contents if possible, since files get renamed."""
    suffix, opening = PurePath(name).suffix.lower(), data[:5000].removeprefix(b"\xef\xbb\xbf")
    if data.startswith(_OLD_OFFICE):
        if _OUTLOOK_STREAM in data:
            return ".msg"
        raise InputError(
            f"{name}: is in an old Office format (.doc or .xls), or has a password. Open it and "
            "save it as .docx or .xlsx, without a password."
        )
    if data.startswith(b"PK\x03\x04"):
        inside = set(archives.open_zip(name, io.BytesIO(data)).namelist())
        if "[Content_Types].xml" in inside:
            return ".docx" if any(path.startswith("word/") for path in inside) else suffix
        return ".odt" if {"mimetype", "content.xml"} <= inside else ".zip"
    if opening.lstrip().startswith((b"%PDF-", b"{\\rtf")):
        return ".pdf" if opening.lstrip().startswith(b"%") else ".rtf"
    if mail.MBOX_OPENING.match(opening):
        return ".mbox"
    if not data or suffix in (".rtf", ".msg"):
        return ""
    return _ALIASES.get(suffix, suffix)


def _plain(name: str, data: bytes) -> str:
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_long(name)
    if data.startswith(b"PK\x03\x04"):
        raise InputError(f"{name}: is a zip or a spreadsheet, where one text is needed. {_SAVE_AS}")
    if len(text := decode(data)) > MAX_CHARACTERS:
        raise too_long(name)
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x19]", text[:10_000])) > 50:
        raise InputError(
            f"{name}: is not text: it is a picture or another binary file, or is UTF-16 without a "
            f"byte-order mark. {_SAVE_AS}"
        )
    return text
