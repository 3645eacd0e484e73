import io
import zipfile

import docx
import odfdo
import openpyxl
import pypdf
import pytest
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st

from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.case import Case
from posnoise_core.documents.document import BETWEEN_MESSAGES, Document
from posnoise_core.documents.typography import homogenise
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.masking.posnoise import posnoise
from tests.saving import FORMATS, as_docx, as_pdf
from tests.uploads import read_upload


def read_all(name, data):
    collection, faults = read_upload(name, data)
    return [*faults, *collection.files()]


@pytest.mark.parametrize("name", [*FORMATS, "a.zip"])
def test_every_format_gives_the_same_masked_words_and_verdict(tagger, one_author, name):
    text = one_author.questioned.text + "\n\nThe café’s well-known “soup” cost €4."
    clutter = dict.fromkeys(["__MACOSX/._a.docx", "x/.DS_Store", "x/~$a.docx"], b"\0")
    save = FORMATS.get(name, lambda text: zipped({"x/a.docx": as_docx(text), **clutter}))
    (document,) = read_all(name, save(text))
    assert posnoise(tagger(document.text)).text.split() == posnoise(tagger(text)).text.split()
    found, expected = (
        Verifier(tagger).verify(Case(Document("q", t), one_author.known)).comparison.ratio.unbounded
        for t in (document.text, text)
    )
    assert found == pytest.approx(expected, abs=0.05)


def test_word_gives_the_accepted_text_without_its_own_marks():
    document, file = docx.Document(), io.BytesIO()
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph = document.add_paragraph("It is ")._p
    for markup in (
        "<w:del {}><w:r><w:delText>bad</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>good</w:t></w:r></w:ins>",
        '<w:r {}><w:footnoteReference w:id="2"/><w:t>.</w:t></w:r>',
    ):
        paragraph.append(parse_xml(markup.format(space)))
    item = document.add_paragraph("An item.")._p.get_or_add_pPr()
    item.append(parse_xml(f'<w:numPr {space}><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'))
    document.save(file)
    assert reading.from_bytes("a.docx", file.getvalue()).text == "It is good.\n\nAn item."


def test_odt_and_html_give_no_notes_links_or_bullets():
    document, file = odfdo.Document("text"), io.BytesIO()
    document.body.clear()
    paragraph = odfdo.Paragraph("See this ")
    paragraph.append(odfdo.Link("file:elsewhere", text="page"))
    paragraph.insert_note(after="this", note_id="n", citation="1", body="A note.")
    document.body.append(paragraph)
    document.body.append(odfdo.List(["An item."]))
    document.save(file)
    page = b"<p>See this <a href='elsewhere'>page</a><script>x()</script><ul><li>An item.</ul>"
    for name, data in (("a.odt", file.getvalue()), ("a.html", page)):
        assert reading.from_bytes(name, data).text == "See this page\n\nAn item."


def pdf_with(change):
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    change(writer)
    writer.write(file)
    return file.getvalue()


def locked(writer):
    writer.append(io.BytesIO(as_pdf("Secret.")))
    writer.encrypt("password", algorithm="AES-256")


def bomb(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names:
            with archive.open(name, "w") as stream:
                for _ in range(101):
                    stream.write(bytes(10**6))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf_with(lambda w: w.add_blank_page(99, 99)), "scan.*OCR"),
        ("a.pdf", lambda: pdf_with(locked), "is encrypted"),
        ("a.pdf", lambda: b"%PDF-1.7 and no more", "damaged"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old Office format.*save it as .docx"),
        ("a.docx", lambda: as_docx("Text.")[:500], "damaged"),
        ("a.docx", lambda: as_docx(" "), "is empty"),
        ("a.docx", lambda: b"", "is empty"),
        ("a.csv", lambda: b"", "is empty"),
        ("a.docx", lambda: bomb("[Content_Types].xml", "word/document.xml"), "over the limit"),
        ("a.zip", lambda: bomb(*"abcde"), "over the limit"),
        ("a.zip", lambda: zipped({".DS_Store": b"x"}), "holds no files"),
        ("a.csv", lambda: b"from,words\nA,Hello\n", "which column holds the text: from, words"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(name, make, cause):
    (found,) = read_all(name, make())
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        raise found


def test_one_bad_file_in_a_zip_spares_the_others():
    bad, good = read_all("z.zip", zipped({"../a.txt": b"", "b.txt": b"Text."}))
    assert str(bad).startswith("z.zip/a.txt: is empty")
    assert good == Document("z.zip/b.txt", "Text.")


@given(
    st.sampled_from([*FORMATS, "a.zip", "a.csv", "a.xlsx", "a.jsonl", "a.mhtml"]),
    st.sampled_from(
        [b"", b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"text\n", b"<a>", b"\xd0\xcf\x11\xe0"]
    ),
    st.binary(),
)
def test_any_bytes_give_a_text_or_our_own_error(name, opening, content):
    for found in read_all(name, opening + content):
        assert isinstance(found, InputError) or (found.text.strip() and "\r" not in found.text)


@given(st.text("a1 .…-—'’´s\n\t\xad\u200bﬁ", max_size=30) | st.text())
def test_homogenising_twice_equals_once(text):
    assert homogenise(homogenise(text)) == homogenise(text)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", b'id,Message\n1,"Hi, you."\n2,Bye.\n'),
        ("a.CSV", b"\xef\xbb\xbfChat export\r\n\r\nid;MESSAGE\r\n1;Hi, you.\r\n;\r\n2;Bye.\r\n"),
        ("a.csv", b'text\n"Hi, you."\nBye.\n'),
        (
            "a.xlsx",
            workbook([["Chat"], [], ["id", "Body"], [1, "Hi, you."], [None, None], [2, "Bye."]]),
        ),
    ],
)
def test_a_column_is_pooled(name, data):
    (document,) = read_all(name, data)
    assert document.text.split(BETWEEN_MESSAGES) == ["Hi, you.", "Bye."]
    assert document.original == data


MIXED = (
    b"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain\n\nOne.\n--b\n"
    b"Content-Type: image/png\n\nx\n--b\nContent-Type: multipart/alternative; boundary=c\n\n--c\n"
    b"Content-Type: text/plain\n\n\n--c\nContent-Type: text/html\n\n<p>Two.\n--c--\n--b--\n"
)


@pytest.mark.parametrize(
    ("name", "data", "text"),
    [
        ("a.rtf", rb"{\rtf1 Hi \u-10179?\u-8704?{\deleted gone} a\cell b\cell}", "Hi 😀 a b"),
        ("a.html", b"<p>it<span>'</span>s <span>fine</span>.", "it's fine."),
        ("a.eml", b"Content-Type: text/plain; charset=iso-8859-1\n\ndon\x92t", "don’t"),
        ("a.eml", b"Content-Type: text/plain; format=flowed; delsp=yes\n\nlo \nng", "long"),
        ("a.eml", MIXED, "One. Two."),
        ("a.csv", b",author,text\n0,a,Hello\n1,a,there\n", "Hello there"),
    ],
)
def test_what_programs_add_or_split_is_undone(name, data, text):
    (document,) = read_all(name, data)
    assert " ".join(document.text.split()) == text
