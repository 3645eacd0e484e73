"""A Word report, as LibreOffice lays it out."""

import hashlib
import io

import pypdf
import pytest

from posnoise_core.reporting import word
from posnoise_core.reporting.blocks import Report, Table
from tests.saving import save_with_libreoffice

pytestmark = pytest.mark.libreoffice

HEADER = ["No.", "Scholar", "SHA-256", "Words", "Score", "Below", "New", "Earlier", "Remarks"]
NAME, STUDENTS, LONG_REMARK_WORDS = "Wolframswalder", 60, 3000


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    remarks = [f"opens{n}; {'more and ' * 9}closes{n};" for n in range(STUDENTS)]
    remarks.append("onward " * LONG_REMARK_WORDS)
    rows = [
        [n, NAME, hashlib.sha256(bytes(n)).hexdigest(), 1200, 0.5, -0.14, 800, 1600, remark]
        for n, remark in enumerate(remarks)
    ]
    folder = tmp_path_factory.mktemp("word")
    (folder / "r.docx").write_bytes(word.to_bytes(Report("A class", "", [Table("", HEADER, rows)])))
    save_with_libreoffice(folder, "pdf")
    reader = pypdf.PdfReader(io.BytesIO((folder / "saved" / "r.pdf").read_bytes()))
    return [page.extract_text() for page in reader.pages]


def test_no_name_is_broken_for_a_column_of_short_numbers(pages):
    assert sum(page.count(NAME) for page in pages) == STUDENTS + 1


def test_a_row_stays_on_one_page(pages):
    for n in range(STUDENTS):
        assert any(f"opens{n};" in page and f"closes{n};" in page for page in pages)


def test_a_row_that_is_taller_than_a_page_is_printed_whole(pages):
    assert sum(page.count("onward") for page in pages) == LONG_REMARK_WORDS


def test_each_page_has_the_header_and_its_number(pages):
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert "Scholar" in page
        assert f"Page {number} of {len(pages)}" in page
