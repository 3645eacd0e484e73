"""Essays in varied layouts, as LibreOffice saves them. At most 1% of their prose may go."""

from collections import Counter

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt

from posnoise_core.analysis.preparation import mark
from posnoise_core.documents.typography import homogenise
from posnoise_core.intake import reading
from tests.english import ENGLISH
from tests.saving import plain_paragraphs, save_with_libreoffice

pytestmark = pytest.mark.libreoffice

PARAGRAPHS = plain_paragraphs(9)
QUOTED = (
    "Nobody who has studied shipping for long will suppose that freight is a simple matter. " * 3
)
ENTRY = (
    "Alder, A. (19{0}). Freight and the harbour number {0}: a survey of the ports and of their "
    "ships in the northern seas. Journal of Freight, 3(2), 1-{0}."
)
REMARK = "This wants a clearer link to your thesis."
FORMATS = ("docx", "odt", "rtf", "pdf")
LAYOUTS = {
    "plain": {},
    "typed tabs": {"tabs": 1},
    "some typed tabs": {"tabs": 4, "indent": 0.5},
    "first-line indents": {"indent": 0.5, "is_justified": True},
    "double spacing": {"indent": 0.5, "spacing": 2},
    "double spacing, single-spaced references": {"tabs": 1, "spacing": 2, "entries": 40},
    "small-print references": {"indent": 0.5, "spacing": 2, "entries": 60, "entry_points": 9},
    "small print": {"points": 8, "entry_points": 8, "font": "Carlito"},
    "two columns": {"columns": 2, "indent": 0.25, "is_justified": True},
    "two ragged columns": {"columns": 2, "points": 11, "font": "Carlito", "tabs": 3},
    "one paragraph set in": {"set_in": 2},
}


def essay(
    *,
    tabs=0,
    indent=0,
    spacing=1,
    points=12,
    entries=3,
    entry_points=12,
    columns=1,
    set_in=None,
    is_justified=False,
    font="Liberation Serif",
):
    """Every `tabs`-th paragraph opens with a typed Tab. Indents are in inches."""
    document = docx.Document()
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = font, Pt(points)
    normal.paragraph_format.space_after = Pt(0 if tabs == 1 or indent else 8)
    document.sections[0]._sectPr.find(qn("w:cols")).set(qn("w:num"), str(columns))
    document.sections[0].header.paragraphs[0].text = "Harbour Studies"
    document.add_paragraph().add_run("The State of Things").bold = True
    for at, text in enumerate(PARAGRAPHS):
        is_tabbed = tabs and at % tabs == tabs - 1
        look = document.add_paragraph(f"\t{text}" if is_tabbed else text).paragraph_format
        look.first_line_indent = Inches(0 if is_tabbed else indent)
        look.line_spacing, look.left_indent = spacing, Inches(0.5 if at == set_in else 0)
        look.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY if is_justified else None
        if at == 4:
            look = document.add_paragraph(f"{QUOTED}(Alder 12)").paragraph_format
            look.left_indent, look.space_before, look.space_after = Inches(0.5), Pt(8), Pt(8)
    document.add_paragraph().add_run("References").bold = True
    for number in range(10, 10 + entries):
        entry = document.add_paragraph()
        entry.add_run(ENTRY.format(number)).font.size = Pt(entry_points)
        entry.paragraph_format.left_indent = Inches(0.3)
        entry.paragraph_format.first_line_indent = Inches(-0.3)
    return document


def corrected():
    document = docx.Document()
    document.add_paragraph(PARAGRAPHS[0])
    paragraph = document.add_paragraph("It was ")
    for tag, text in (
        ("w:del", "alot"),
        ("w:ins", "a great deal"),
        ("", " of work."),
        ("w:ins", f" {REMARK}"),
    ):
        run = paragraph.add_run(text)._r
        if tag:
            run[0].tag = qn("w:delText" if tag == "w:del" else "w:t")
            run.addprevious(change := OxmlElement(tag, {qn("w:author"): "The Tutor"}))
            change.append(run)
    return document


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    essays = {name: essay(**layout) for name, layout in LAYOUTS.items()}
    for name, document in (essays | {"corrected": corrected()}).items():
        document.save(folder / f"{name}.docx")
    for suffix in FORMATS:
        save_with_libreoffice(folder, suffix)

    def read(name):
        return mark([reading.from_bytes(name, (folder / "saved" / name).read_bytes())], ENGLISH)[0]

    return read


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_prose_stays_and_the_apparatus_goes(saved, layout, suffix):
    wanted = Counter(homogenise(" ".join(PARAGRAPHS)).split())
    found = Counter(homogenise(saved(f"{layout}.{suffix}").prose).split())
    assert (wanted - found).total() <= 0.01 * wanted.total(), wanted - found
    assert (found - wanted).total() <= 0.01 * wanted.total(), found - wanted


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf"])
def test_a_tutors_tracked_changes_are_undone(saved, suffix):
    document = saved(f"corrected.{suffix}")
    assert document.prose == f"{PARAGRAPHS[0]}\n\nIt was alot of work."
    assert "by The Tutor (11 words inserted) were left out" in " ".join(document.unread)
