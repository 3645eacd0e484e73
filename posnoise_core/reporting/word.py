"""A report as a Word file, in Word's own styles, so that an examiner can write around it."""

import io
from typing import TYPE_CHECKING

from posnoise_core.reporting import blocks
from posnoise_core.reporting.blocks import Block, Report, printable
from posnoise_core.reporting.figures import GREY
from posnoise_core.reporting.word_table import add_table

if TYPE_CHECKING:
    from docx.document import Document

_A4_CENTIMETRES, _MARGIN_CENTIMETRES = (21, 29.7), 2
_TEXT_CENTIMETRES = _A4_CENTIMETRES[0] - 2 * _MARGIN_CENTIMETRES


def to_bytes(report: Report) -> bytes:
    import docx
    from docx.shared import Cm

    document, file = docx.Document(), io.BytesIO()
    section, properties = document.sections[0], document.core_properties
    section.page_width, section.page_height = map(Cm, _A4_CENTIMETRES)
    section.left_margin = section.right_margin = Cm(_MARGIN_CENTIMETRES)
    section.top_margin = section.bottom_margin = Cm(_MARGIN_CENTIMETRES)
    _set_styles(document)
    _add_footer(document, report.footer)
    properties.author, properties.comments, properties.title = "", "", report.kind
    document.add_heading(report.kind, 0)
    if report.title:
        document.add_paragraph(printable(report.title), "Subtitle")
    sections = 0
    for block in report.blocks:
        if isinstance(block, blocks.Heading):
            sections += block.level == 1
            number = f"{sections} " if block.level == 1 else ""
            heading = document.add_heading(number + printable(block.text), block.level)
            heading.paragraph_format.page_break_before = block.on_new_page
        else:
            _add(document, block)
    document.save(file)
    return file.getvalue()


def _set_styles(document: "Document") -> None:
    from docx.shared import Pt, RGBColor

    normal, caption = document.styles["Normal"], document.styles["Caption"]
    # LibreOffice comes with a font of Calibri's widths, so the pages break as they do in Word.
    normal.font.name, normal.font.size = "Calibri", Pt(10)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(6), 1
    caption.font.bold, caption.font.color.rgb = False, RGBColor.from_string(GREY.lstrip("#"))


def _add_footer(document: "Document", text: str) -> None:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    paragraph = document.sections[0].footer.paragraphs[0]
    for words, field in ((f"{text}. Page ", "PAGE"), (" of ", "NUMPAGES")):
        paragraph.add_run(words)
        paragraph._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): field}))


def _add(document: "Document", block: Block) -> None:
    from docx.enum.text import WD_COLOR_INDEX, WD_UNDERLINE
    from docx.shared import Cm, Pt

    match block:
        case blocks.Paragraph(text, lead, is_small):
            paragraph = document.add_paragraph()
            paragraph.add_run(f"{printable(lead)} " if lead else "").bold = True
            paragraph.add_run(printable(text)).font.size = Pt(9) if is_small else None
        case blocks.Points(items, are_numbered):
            for item in items:
                document.add_paragraph(
                    printable(item), "List Number" if are_numbered else "List Bullet"
                )
        case blocks.Result(headline, text):
            run = document.add_paragraph().add_run(printable(headline))
            run.bold, run.font.size = True, Pt(14)
            document.add_paragraph(printable(text))
        case blocks.Figure(png, caption):
            paragraph = document.add_paragraph()
            paragraph.paragraph_format.keep_with_next = True
            picture = paragraph.add_run().add_picture(io.BytesIO(png), Cm(_TEXT_CENTIMETRES))
            picture._inline.set("distL", "0")  # LibreOffice's default pushes it into the margin
            document.add_paragraph(printable(caption), "Caption")
        case blocks.Table(is_printed=True):
            add_table(document, block, _TEXT_CENTIMETRES)
        case blocks.Shaded(stretches):
            paragraph = document.add_paragraph()
            for text, level in stretches:
                font = paragraph.add_run(printable(text)).font
                if level:
                    font.underline = WD_UNDERLINE.SINGLE if level > 0 else WD_UNDERLINE.DOTTED
                    colours = {2: WD_COLOR_INDEX.YELLOW, -2: WD_COLOR_INDEX.TURQUOISE}
                    font.highlight_color = colours.get(level)
