"""What the formatting of Word, ODT and RTF files says about a paragraph or a run."""

import re
from functools import lru_cache

from posnoise_core.documents.spans import Kind

# Word stores its built-in styles under English names in every language.
_STYLES = {
    Kind.REFERENCES: r"bibliograph|references?$|works cited",
    Kind.HEADING: r"heading|toc ?\d|contents ?\d|table of figures",
    Kind.TITLE_PAGE: r"(?:sub)?title$|author$|date$|cover",
    Kind.BLOCK_QUOTATION: r"quot|block ?text|extract$",
    Kind.CAPTION: r"caption",
    Kind.CODE: r"\bcode|code\b|preformatted|verbatim|listing",
    Kind.SIGNATURE: r"signature|closing$",
    Kind.ADDRESS: r"address|envelope|sender$",
    Kind.MAIL_HEADER: r"message header",
}
_NOTE_MARK = re.compile(r"[\s\[(]*(?:\d{1,3}|[*†‡]{1,3}|[ivx]{1,5})[\d,;–\s\])-]*")
# Half an inch is the usual indent of a block quotation.
QUOTATION_INDENT_TWIPS = 500


@lru_cache(maxsize=256)
def kind_of_style(name: str) -> Kind | None:
    return next((kind for kind, names in _STYLES.items() if re.search(names, name.lower())), None)


def kind_of_superscript(text: str) -> Kind | None:
    """Return NOTE_MARK for a note's mark, and None for raised text like the "th" of "19th"."""
    return Kind.NOTE_MARK if _NOTE_MARK.fullmatch(text) else None


def kind_of_field(instruction: str) -> Kind | None:
    """Return the kind of a field of Word, Zotero, Mendeley, EndNote or Citavi."""
    if re.search(r"BIBLIOGRAPHY|_BIBL\b|REFLIST|CitaviBibliography", instruction):
        return Kind.REFERENCES
    if re.search(r"CITATION|EN\.CITE|ZOTERO_ITEM|CitaviPlaceholder", instruction):
        return Kind.CITATION
    if re.match(r"\s*NOTEREF\b", instruction):
        return Kind.NOTE_MARK
    return Kind.HEADING if re.match(r"\s*TOC\b", instruction) else None
