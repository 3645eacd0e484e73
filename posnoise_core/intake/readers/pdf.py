"""The lines of a PDF's pages, with their places and font sizes."""

import ctypes
import math
import re
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from itertools import islice, pairwise
from typing import Any

from posnoise_core.errors import InputError
from posnoise_core.intake.readers import extraction, pdf_glyphs, pdf_margins, pdf_paragraphs
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, too_long
from posnoise_core.intake.readers.extraction import Extraction, assemble
from posnoise_core.intake.readers.pdf_margins import CELL_GAP, PrintedLine
from posnoise_core.plurals import counted

_MOST_PAGES, _PAGES_SAMPLED = 3000, 40
_SCAN_SHARE_OF_PAGE, _SCAN_CHARACTERS = 0.4, 200
_SMALLER, _EVEN_GAPS = 0.85, 0.35
# PDFium joins a line that ends in a hyphen to the next, and writes the hyphen as one of these.
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_WORD, _MARK = re.compile(r"\S+"), re.compile(r"(?<!\d)\d{1,3}(?:[,–-]\d{1,3})*|[*†‡]+")
_OCR = "Run text recognition (OCR) on it, or ask for the original file."
_PDFIUM = threading.Lock()  # it must not run in two threads at once


def read_pdf(name: str, data: bytes) -> Extraction:
    import pypdfium2

    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code != pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise
            message = f"{name}: is encrypted. Open it with its password, and save it without."
            raise InputError(message) from error
        with closing(document):
            _check_length(name, document)
            pages, scanned = _pages(name, document)
            metadata, attachments = _metadata(document), document.count_attachments()
    if not any(pages):
        raise InputError(f"{name}: holds no text, so it is probably a scan. {_OCR}")
    pages, dropped = pdf_margins.without_margins(pages)
    note = "text taken, with lines and hyphenated words joined"
    unread = []
    if scanned:
        unread.append(f"{_name_pages(scanned)} not read, being scanned or a picture. {_OCR}")
    if attachments:
        unread.append(f"A part was not read: {counted(attachments, 'attachment')}.")
    return Extraction(
        *assemble(pdf_paragraphs.paragraphs(pages)),
        f"{note} and without {dropped}" if dropped else note,
        metadata,
        unread,
    )


def page_texts(data: bytes) -> list[str]:
    """Return all that is printed on each page. A file that is no PDF has no pages."""
    if not data.startswith(b"%PDF-"):
        return []
    import pypdfium2

    texts = []
    with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
        for number in range(len(document)):
            with closing(document[number]) as page:
                texts.append(page.get_textpage().get_text_range())
    return texts


def _check_length(name: str, document: Any) -> None:
    """Refuse a file that is far too long, judging by a sample of its pages."""
    if len(document) > _MOST_PAGES:
        raise InputError(f"{name}: is over the limit of {_MOST_PAGES:,} pages. Split it.")
    if step := len(document) // _PAGES_SAMPLED:
        sizes = []
        for number in range(0, len(document), step):
            with closing(document[number]) as page:
                sizes.append(page.get_textpage().count_chars())
        if sum(sizes) / len(sizes) * len(document) > 1.05 * MAX_CHARACTERS:
            raise too_long(name)


def _pages(name: str, document: Any) -> tuple[list[list[PrintedLine]], list[int]]:
    """Return each page's lines, and the numbers of the pages that are pictures."""
    pages, scanned, size = [], [], 0
    for number in range(len(document)):
        with closing(document[number]) as page:
            pages.append(list(_lines(page.get_textpage())))
            characters = sum(len(line.text) for line in pages[-1])
            if characters < _SCAN_CHARACTERS and _is_picture(page, has_text=bool(characters)):
                scanned.append(number + 1)
        if (size := size + characters) > MAX_CHARACTERS:
            raise too_long(name)
    return pages, scanned


def _is_picture(page: Any, *, has_text: bool) -> bool:
    from pypdfium2 import raw

    if not has_text:  # the letters may also have been turned into drawings
        return any(part.type != raw.FPDF_PAGEOBJ_TEXT for part in page.get_objects())
    bounds = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > _SCAN_SHARE_OF_PAGE * math.prod(page.get_size()))


def _lines(page: Any) -> Iterator[PrintedLine]:
    from pypdfium2 import raw

    def size(at: int) -> float:
        raw.FPDFText_GetMatrix(page.raw, at, matrix := raw.FS_MATRIX())
        return float(raw.FPDFText_GetFontSize(page.raw, at) * math.hypot(matrix.c, matrix.d))

    def origin(at: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(page.raw, at, x := ctypes.c_double(), y := ctypes.c_double())
        return x.value, y.value

    def is_bold(at: int) -> bool:
        font = ctypes.create_string_buffer(200)
        raw.FPDFText_GetFontInfo(page.raw, at, font, len(font), None)
        return b"bold" in font.value.lower()

    text = _characters(page)
    previous = None
    for match in _LINE.finditer(text):
        if not (words := [w.span() for w in _WORD.finditer(text, *match.span())]):
            continue
        start, end = words[0][0], words[-1][1]
        longest = max(words, key=lambda word: word[1] - word[0])[0]
        points, (_, baseline) = size(longest), origin(longest)
        raised = [
            (mark.start() - start, mark.end() - start)
            for mark in _MARK.finditer(text, start, end)
            # By its ink, since some fonts have raised digits of the full size.
            if page.get_charbox(mark.start())[1] > baseline + points / 5
            and ("*" not in mark[0] or size(mark.start()) < _SMALLER * points)
        ]
        characters = list(re.sub("[\x02\ufffe]", "-", text[start:end]))
        gaps = {
            left - start: (origin(right)[0] - page.get_charbox(left - 1)[2]) / (points or 1)
            for (_, left), (right, _) in pairwise(words)
        }
        for at, gap in () if _is_justified(text[start:end], gaps.values()) else gaps.items():
            if gap > CELL_GAP:
                characters[at] = "\t"
        pdf_glyphs.mend(characters, page, start)
        raised = [(len("".join(characters[:a])), len("".join(characters[:b]))) for a, b in raised]
        line = PrintedLine(
            "".join(characters),
            origin(start)[0],
            page.get_charbox(end - 1)[2],
            baseline,
            round(points, 1),
            origin(words[min(1, len(words) - 1)][0])[0],
            tuple(raised),
            all(is_bold(at) for at in (start, longest, words[-1][0])),
        )
        if previous and (joined := previous.continued_by(line)):
            line = joined
        elif previous:
            yield previous
        previous = line
    if previous:
        yield previous


def _is_justified(line: str, gaps: Collection[float]) -> bool:
    """Tell whether words are spread evenly to fill a narrow column, unlike a table's cells."""
    is_even = len(gaps) > 1 and max(gaps) - min(gaps) < _EVEN_GAPS
    return is_even and 2 * sum(map(str.islower, line)) > len(line)


def _characters(page: Any) -> str:
    """Return the page's text, read by character so that positions match PDFium's."""
    from pypdfium2 import raw

    text = "".join([chr(raw.FPDFText_GetUnicode(page.raw, at)) for at in range(page.count_chars())])

    def is_invented(space: re.Match[str]) -> bool:
        return bool(raw.FPDFText_IsGenerated(page.raw, space.start()))

    # Of two hyphens that each carry a replacement text, PDFium takes the second for a space.
    if any(map(is_invented, islice(re.finditer(r"(?<=\w) (?=\w)", text), 20))):
        return text
    return re.sub(r"(?<=-) ", lambda space: "-" if is_invented(space) else " ", text)


def _name_pages(numbers: Sequence[int]) -> str:
    """Return a phrase such as "Pages 2 to 4 and 9 were"."""
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    ranges = ", ".join(
        f"{a} to {b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)
    )
    return f"Pages {ranges} were" if len(numbers) > 1 else f"Page {ranges} was"


def _metadata(document: Any) -> dict[str, str]:
    facts = document.get_metadata_dict()

    def date(key: str) -> str:
        return re.sub(r"D:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)", r"\1-\2-\3T\4:\5:\6", facts[key])

    programs = dict.fromkeys(filter(None, (facts["Creator"], facts["Producer"])))
    return {
        extraction.CREATOR: facts["Author"],
        extraction.CREATED: date("CreationDate").replace("'", ":").rstrip(":"),
        extraction.MODIFIED: date("ModDate").replace("'", ":").rstrip(":"),
        extraction.PROGRAM: "; ".join(programs),
    }
