"""Read a report as another program would."""

import docx
import openpyxl
import pypdf


def cells(path):
    """Every row of every sheet."""
    with path.open("rb") as file:
        return [row for sheet in openpyxl.load_workbook(file) for row in sheet.values]


def words(path, kind=None):
    """The text of a report, with single spaces. A browser's download needs its `kind`."""
    match kind or path.suffix:
        case ".pdf":
            parts = [page.extract_text() for page in pypdf.PdfReader(path).pages]
        case ".docx":
            paragraphs = docx.Document(str(path)).element.xpath("//w:p")
            parts = [paragraph.text for paragraph in paragraphs]
        case ".xlsx":
            parts = [str(cell) for row in cells(path) for cell in row if cell is not None]
    return " ".join(" ".join(parts).replace("\u200b", "").split())
