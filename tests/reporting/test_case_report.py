"""Every number in a case's report can be checked against the texts, or against another number."""

import io
import math
import re
from dataclasses import replace

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.examples import excerpt
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.collection import pool
from posnoise_core.masking.posnoise import posnoise
from posnoise_core.reporting import case_report, formats, pdf
from posnoise_core.reporting.blocks import Paragraph, Report, Table, file_name
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.saved_case import SavedCase
from tests.reports import pdf_text

ADDRESSES = [
    f"{year + later}-{name}-1"
    for name, year in (("Wilson", 1913), ("Reagan", 1982), ("Grant", 1869), ("Obama", 2012))
    for later in range(3)
]
REFERENCES = "\n\nReferences\n\nOak, R. (1999). On trees. Example Press.\n"


def report_of(tagger, saved):
    findings = Findings.of(saved.case, Verifier(tagger), saved.candidates)
    return case_report.report(saved, findings), findings


def number(text):
    size = float(text.removeprefix("× ").replace(",", "").split()[0])
    return 1 / size if text.endswith("against") else size


def uses(name, text, tagger):
    """Counted from the habit's printed name alone."""
    if match := re.fullmatch(r"“(.+)” with(?:out)? a capital", name):
        return len(re.findall(rf"(?<!\w){re.escape(match[1])}(?!\w)", text))
    if match := re.fullmatch(r"“(\w+(?: \w+)*)”", name):
        return len(re.findall(rf"(?i)(?=\b{match[1]}\b)", text))
    tagged, forms = tagger(text), tagger.language.form_names
    tokens = list(zip(tagged.tokens, posnoise(tagged).tokens, strict=True))

    def after(piece, at):
        """Where the piece ends if it starts at this token, or None."""
        if at is None or at >= len(tokens):
            return None
        tag, masked = tokens[at]
        form = forms.get(tag.fine_tag)
        topical = (
            () if masked.kept else (f"topic {form}", f"any topic {masked.reason.value.lower()}")
        )
        if piece in (form, *topical):
            return at + 1
        for end in range(at + 1, min(at + 5, len(tokens) + 1)):
            typed = "".join(text[tag.start : tokens[end - 1][0].end].lower().split())
            if f"“{typed}”" == "".join(piece.lower().split()) and all(
                m.kept for _, m in tokens[at:end]
            ):
                return end
        return None

    ends = list(range(len(tokens)))
    for piece in name.split(" + "):
        ends = [after(piece, at) for at in ends]
    return sum(end is not None for end in ends)


@settings(max_examples=12)
@given(st.permutations(ADDRESSES), st.integers(1, 3), st.sampled_from([300, 900]), st.booleans())
def test_every_habit_sum_product_and_bound_holds(tagger, order, known, words, has_references):
    addresses = (
        order[: known + 1]
        if has_references
        else sorted(order[:7], key=ADDRESSES.index)[: known + 1]
    )
    documents = [excerpt(address, words + 200) for address in addresses]
    documents[0] = replace(documents[0], text=documents[0].text + REFERENCES * has_references)
    report, findings = report_of(tagger, SavedCase(Case(documents[0], tuple(documents[1:]))))
    tables = {block.name: block.rows for block in report.blocks if isinstance(block, Table)}
    words_of = " ".join(block.text for block in report.blocks if isinstance(block, Paragraph))
    texts = [document.text for document in findings.verdict.prepared.prose.documents]

    sizes = re.search(r"questioned text has ([\d,]+) and the known texts have ([\d,]+)", words_of)
    habits = [*tables.get("Habits for", ()), *tables.get("Habits against", ())]
    assert len({habit[0] for habit in habits}) == len(habits) >= 4
    for name, example, questioned, in_known, _, spread in habits:
        counts = [uses(name, text, tagger) for text in texts]
        for cell, count, size in zip(
            (questioned, in_known), (counts[0], sum(counts[1:])), sizes.groups(), strict=True
        ):
            assert cell == f"{count} ({1000 * count / number(size):.1f})", name
        assert spread == f"{sum(map(bool, counts[1:]))} of {known}"
        assert sum(row[0] == name for row in tables["Concordance"]) == sum(counts) >= 3
        assert any(re.sub(r"[\[\]…]", "", example) in re.sub(r"[\[\]]", "", t) for t in texts)

    *items, total = tables["Items"]
    for row, document, text in zip(items, documents, texts, strict=True):
        assert row[3:] == [len(document.text.split()), row[3] - row[5], len(text.split())]
    assert total[3:] == [sum(row[at] for row in items) for at in (3, 4, 5)]
    *kinds, left_out = tables.get("Left out", [[0]])
    assert (
        sum(row[-1] for row in kinds) == left_out[-1] == items[0][4] + sum(r[4] for r in items[1:])
    )

    *factors, product, bounds, reported = (value for _, value in tables["Ratio"])
    unbounded, (low, high) = number(product.split(" = ")[0]), map(number, bounds.split(" to "))
    assert math.prod(map(number, factors)) == pytest.approx(unbounded, rel=0.004)
    assert number(reported) == pytest.approx(min(high, max(low, unbounded)), rel=0.1)
    for _, ratio, own_bounds, _ in [["", reported, bounds, ""], *tables.get("Firmness", ())]:
        if ratio:
            least, most = map(number, own_bounds.split(" to "))
            assert least <= number(ratio) <= most

    *grades, cases = tables["Validation"]
    assert cases[1:] == [sum(row[at] for row in grades) for at in (1, 2)]
    for side, at in (("same author", 2), ("different authors", 1)):
        misled = sum(row[at] for row in grades if row[0].endswith(side))
        assert f"({misled:,} of {cases[at]:,};" in words_of


def test_page_one_is_for_a_panel_and_the_rest_names_every_item(tagger, one_author, two_authors):
    earlier = Analysis(one_author.questioned.sha256, "COAV, Unmasked", "600 words", "Points away")
    case = Case(one_author.questioned, (pool(one_author.known),), "Case 7")
    candidates = [Author(Writer("Other"), two_authors.known)]
    saved = SavedCase(case, candidates=candidates, examiner="The examiner", history=[earlier])
    data = pdf.to_bytes(report_of(tagger, saved)[0])
    first = pdf_text(data, slice(1))
    for part in ("2. The questioned text is by another", "machine-written", "1 other analysis was"):
        assert part in first
    assert "this program’s own word" in first.replace("'", "’")
    assert pdf_text(data, slice(1, 2)).startswith("5 The examiner Case: Case 7 Examiner: The exam")
    for document in (*one_author.documents, *two_authors.known):
        assert document.sha256 in pdf_text(data)
    assert "COAV, Unmasked 600 words Points away" in pdf_text(data)


def test_users_text_stays_text_in_every_format(tagger, one_author):
    markup = '=1+1 #panic("x") *b* $y$ <l>'
    case = Case(replace(one_author.questioned, name=markup), one_author.known, markup)
    report, _ = report_of(tagger, SavedCase(case, f"{markup}\x01\ud800" + "x" * 5000))
    assert pdf_text(pdf.to_bytes(report)).count(markup) >= 5
    word = docx.Document(io.BytesIO(formats.to_bytes(report, "r.DOCX")))
    assert (word.paragraphs[1].text, word.tables[0].cell(1, 1).text) == (markup, markup)
    assert len(word.inline_shapes) == 2
    book = openpyxl.load_workbook(io.BytesIO(formats.to_bytes(report, "r.xlsx")))
    assert book["Items"]["B2"].value == markup
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_a_case_that_cannot_be_assessed_has_a_report_too(tagger):
    report, _ = report_of(tagger, SavedCase(Case(Document("q", "Word."), (Document("k", "No."),))))
    assert "Cannot assess Too little questioned text" in pdf_text(pdf.to_bytes(report))


@pytest.mark.parametrize("name", ["Δρυς", "Дуб", "بلوط", "참나무", "橡树", "\U000f0000"])
def test_a_name_is_printed_or_gets_a_notice(name):
    text = pdf_text(pdf.to_bytes(Report("Report", name, [])))
    if pdf.without_font(name):
        assert "no font for some characters" in text
        assert f"[U+{ord(name[0]):04X}]" in text
    else:
        assert "no font" not in text
        assert set(name) <= set(text)


def test_which_characters_lack_a_font():
    assert pdf.without_font("Δρυς Дуб \U000f0000") == ["\U000f0000"]


def test_downloads_are_named_after_the_case():
    assert file_name("Case 7/b: Zoë.docx", " report.pdf") == "Case 7 b Zoë report.pdf"
    assert file_name("***", ".posnoise") == "case.posnoise"
