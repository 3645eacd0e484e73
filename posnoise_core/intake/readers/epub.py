"""E-books in EPUB: the chapters, in the order of reading."""

import posixpath
import re
from dataclasses import replace
from urllib.parse import unquote

from posnoise_core.documents.spans import Kind, Span
from posnoise_core.errors import InputError
from posnoise_core.intake.readers import archives, extraction, html, office
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.intake.readers.extraction import Extraction, joined
from posnoise_core.intake.readers.office import Element

CONTAINER = "META-INF/container.xml"
_NO_MARKUP = re.compile(r"(?i)\.(?:jpe?g|png|gif|webp|[ot]tf|woff2?|mp[34]|m4a|css)$")
_PUBLISHERS_PAGES = {"cover", "title-page", "toc", "copyright-page", "colophon", "index"}
# An HTML parser would take all that follows `<title/>` for the title.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]{1,20})(\s[^<>]{0,2000})?/>")


def read_epub(name: str, data: bytes) -> Extraction:
    parts = archives.unzipped(
        name, data, office.MOST_MARKUP_MEGABYTES, lambda path: not _NO_MARKUP.search(path)
    )
    package_path = office.parse(parts[CONTAINER]).find(".//{*}rootfile").get("full-path")
    package = office.parse(parts[package_path])

    def path_of(item: Element) -> str:
        address = unquote(item.get("href", ""))
        return posixpath.normpath(posixpath.join(posixpath.dirname(package_path), address))

    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = [items[entry.get("idref")] for entry in package.iter("{*}itemref")]
    paths = list(dict.fromkeys(map(path_of, spine)))
    locks = office.parse(parts.get("META-INF/encryption.xml")).iter("{*}CipherReference")
    if {unquote(lock.get("URI", "")) for lock in locks} & set(paths):
        raise InputError(f"{name}: is locked against copying (DRM). Ask for an unlocked copy.")
    front = {path_of(r) for r in package.iter("{*}reference") if r.get("type") in _PUBLISHERS_PAGES}
    front |= {path_of(item) for item in spine if "nav" in item.get("properties", "").split()}
    chapters, size = [], 0
    for path in paths:
        chapter = _chapter(name, path, parts.get(path))
        if path in front and len(paths) > 1:
            chapter = replace(chapter, spans=[Span(0, len(chapter.text), Kind.TITLE_PAGE)])
        if (size := size + len(chapter.text)) > MAX_CHARACTERS:
            raise too_long(name)
        chapters.append(chapter)
    creators = "; ".join(creator.text or "" for creator in package.iter("{*}creator"))
    note = "the chapters' visible text taken"
    return replace(joined(chapters), note=note, metadata={extraction.CREATOR: creators})


def _chapter(name: str, path: str, data: bytes | None) -> Extraction:
    if data is None:
        return Extraction(
            "", unread=[f"A part was not read, as it is missing or a picture: {path}."]
        )
    return html.rendered(name, _SELF_CLOSED.sub(r"<\1\2></\1>", html.decode_html(data)))
