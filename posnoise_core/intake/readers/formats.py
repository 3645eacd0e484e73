"""Tell what kind of file some bytes are, and hand them to its reader."""

import io
import json
import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from posnoise_core.documents.apparatus import markup
from posnoise_core.documents.apparatus.code import is_json
from posnoise_core.errors import InputError
from posnoise_core.intake.readers import archives, docx, epub, html, mail, odt, pdf, rtf, xml
from posnoise_core.intake.readers.chats import discord, meta, posts, slack, sms, telegram, vtt
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, decode, too_long, unix_lines
from posnoise_core.intake.readers.extraction import DataFileError, Extraction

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
    ".epub": epub.read_epub,
    ".xml": xml.read_xml,
    ".eml": mail.read_eml,
    ".emlx": mail.read_emlx,
    ".msg": mail.read_msg,
    ".mhtml": mail.read_mhtml,
}
PLAIN_SUFFIXES = {"", ".markdown", ".md", ".text", ".txt"}
SUFFIXES = {".html", ".mbox", ".vtt", *_ALIASES, *_READERS, *PLAIN_SUFFIXES} - {""}


def extract(name: str, data: bytes) -> list[Extraction]:
    """Return the file's text: one extraction, or one for each message of a mailbox or chat."""
    kind = _kind(name, data)
    try:
        with warnings.catch_warnings(action="ignore"):
            if kind == ".mbox":
                return mail.read_mbox(name, data)
            if kind == ".html":
                return _read_page(name, data)
            if kind == ".json":
                return _read_json(name, data)
            if kind == ".sms":
                return posts.extractions(name, sms.PROGRAM, sms.from_xml(name, data))
            if kind == ".vtt":
                return posts.extractions(name, vtt.PROGRAM, vtt.from_text(unix_lines(decode(data))))
            if kind in _READERS:
                return [_READERS[kind](name, data)]
    except InputError:
        raise
    except Exception as error:  # a damaged file can fail anywhere in a parser
        raise archives.damaged(name) from error
    text = _plain(name, data)
    return [Extraction(text, list(markup.markdown(text)) if kind == ".md" else ())]


def _read_page(name: str, data: bytes) -> list[Extraction]:
    page, unread = html.parsed(html.decode_html(data))
    for program in (telegram, meta, discord):
        if found := program.from_html(name, page):
            messages = posts.extractions(name, program.PROGRAM, found)
            return [replace(message, unread=[*message.unread, *unread]) for message in messages]
    return [html.visible_text(name, page, unread)]


def _read_json(name: str, data: bytes) -> list[Extraction]:
    try:
        value = json.loads(decode(data), strict=False)
    except json.JSONDecodeError as error:
        raise DataFileError(
            f"{name}, line {error.lineno}: is not valid JSON. Export it again, or name it .jsonl "
            "if it has a record on each line."
        ) from error
    for program in (telegram, meta, discord, slack):
        if found := program.from_json(name, value):
            return posts.extractions(name, program.PROGRAM, found)
    raise DataFileError(
        f"{name}: is JSON data, and holds no messages from Telegram, Messenger, Instagram, Discord "
        "or Slack. Save its texts as a table, with a column for the writer."
    )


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
        if {"mimetype", epub.CONTAINER} <= inside:
            return ".epub"
        return ".odt" if {"mimetype", "content.xml"} <= inside else ".zip"
    if opening.lstrip().startswith((b"%PDF-", b"{\\rtf")):
        return ".pdf" if opening.lstrip().startswith(b"%") else ".rtf"
    if mail.MBOX_OPENING.match(opening):
        return ".mbox"
    if not data or suffix in (".rtf", ".msg"):
        return ""
    if sms.OPENING.match(opening):
        return ".sms"
    if (start := decode(data[:200]).lstrip()).startswith("WEBVTT") or suffix == ".srt":
        return ".vtt"
    if start.startswith(("{", "[")) and is_json(decode(data)):
        return ".json"
    return _ALIASES.get(suffix, suffix)


def _plain(name: str, data: bytes) -> str:
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_long(name)
    if data.startswith(b"PK\x03\x04") or archives.is_tar(name):
        raise InputError(f"{name}: is a zip or a spreadsheet, where one text is needed. {_SAVE_AS}")
    if len(text := decode(data)) > MAX_CHARACTERS:
        raise too_long(name)
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x19]", text[:10_000])) > 50:
        raise InputError(
            f"{name}: is not text: it is a picture or another binary file, or is UTF-16 without a "
            f"byte-order mark. {_SAVE_AS}"
        )
    return text
