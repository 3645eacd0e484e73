"""A PDF's running text, without what the page layout added."""

import io
import logging
import re
from collections import Counter

from posnoise_core import english
from posnoise_core.errors import InputError
from posnoise_core.texts.decoding import MAX_CHARACTERS, too_long

_MOST_PAGES = 3000
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+) ?([-‐\xad])\n(\w+)")
_ENDINGS = {"ing", "ion", "ers", "ist", "ism", "est", "less", "able", "ties", "ally", "ate", "ted"}


def read_pdf(name: str, data: bytes) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its warnings quote the file
    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError(f"{name}: is encrypted. Open it with its password, and save it without.")
    if len(reader.pages) > _MOST_PAGES:
        raise InputError(f"{name}: is over the limit of {_MOST_PAGES:,} pages. Split it.")
    pages, size = [], 0
    for page in reader.pages:
        text = page.extract_text()
        pages.append([line.strip() for line in text.splitlines() if line.strip()])
        if (size := size + len(text)) > MAX_CHARACTERS:
            raise too_long(name)
    if not (lines := _without_margins(pages)):
        raise InputError(
            f"{name}: holds no text, so it is probably a scan. Run text recognition (OCR) on it, "
            "or ask for the original file."
        )
    return _unwrapped(lines)


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Page numbers go, and lines that open or close most pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(shape(line) for page in pages for line in {*page[:2], *page[-2:]})
    return [
        line
        for page in pages
        for at, line in enumerate(page)
        if 2 <= at < len(page) - 2
        or not (_PAGE_NUMBER.fullmatch(line) or edges[shape(line)] > max(1, len(pages) / 2))
    ]


def _unwrapped(lines: list[str]) -> str:
    if any("\xad" in line[:-1] for line in lines):  # some fonts call every hyphen a soft one
        lines = [line.replace("\xad", "-") for line in lines]
    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    text = "".join(
        line + ("\n\n" if len(line) < 0.75 * width and line[-1] not in "-‐\xad" else "\n")
        for line in lines
    )
    words, ranks = set(re.findall(r"\w+(?:-\w+)?", text.lower())), english.frequency_ranks()

    def mended(match: re.Match[str]) -> str:
        """The hyphen stays where it joins two words, not two syllables."""
        first, second = match[1].lower(), match[3].lower()
        is_whole = first + second in words or first + second in ranks
        are_words = first in ranks and second in ranks and second not in _ENDINGS and second[2:]
        is_compound = f"{first}-{second}" in words or (are_words and not is_whole)
        stays = match[2] != "\xad" and (is_compound or not match[3].islower() or first.isdigit())
        return match[1] + "-" * bool(stays) + match[3]

    text = re.sub(
        r"(?<=[^\s-])(—|--)\n(?!\n)|(?<!\n)\n(?=—\S)", r"\1", _BROKEN_WORD.sub(mended, text)
    )
    return re.sub(r"(?<!\n)\n(?!\n)", " ", text).strip()
