"""Each format's own structure, and the faults that real files have."""

import io
import json

import docx
import pypdf
import pytest
import typst
from docx.shared import Inches, Pt
from PIL import Image

from posnoise_core.documents.apparatus.search import searched
from posnoise_core.errors import InputError
from posnoise_core.intake import reading
from posnoise_core.intake.readers.archives import zipped
from tests.english import ENGLISH
from tests.saving import as_eml, as_mbox, as_msg, as_pdf, plain_paragraphs
from tests.uploads import read_upload

PARAGRAPHS = plain_paragraphs(5)
OTHERS = "Nobody who has studied trade for long will suppose that the matter is a simple one. " * 2
SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def read(name, data):
    return searched(reading.from_bytes(name, data), ENGLISH)


def words(text):
    return " ".join(text.split())


def word_file(body):
    markup = f"<w:document {SPACES}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": b"", "word/document.xml": markup.encode()})


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def field(instruction, result):
    def step(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return step("begin") + code + step("separate") + run(result) + step("end")


BOX = f"<w:txbxContent><w:p>{run('Once.')}</w:p></w:txbxContent>"
TWICE = f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"


@pytest.mark.parametrize(
    ("paragraph", "prose"),
    [
        (
            f"{run('Here.')}<w:r><mc:AlternateContent>{TWICE}</mc:AlternateContent></w:r>",
            "Here.\n\nOnce.",
        ),
        (
            f"<w:moveFrom>{run('B. ')}</w:moveFrom>{run('A. ')}<w:moveTo>{run('B.')}</w:moveTo>",
            "A. B.",
        ),
        (
            "<w:r><w:t>e</w:t><w:noBreakHyphen/><w:t>mail</w:t><w:cr/><w:t>two</w:t></w:r>",
            "e-mail\ntwo",
        ),
        (
            run("Shown.") + run(" Hidden.", "<w:vanish/>") + run(" Too.", '<w:vanish w:val="0"/>'),
            "Shown. Too.",
        ),
        (
            run("It rose ") + field("ADDIN ZOTERO_ITEM CSL_CITATION", "{any style}") + run("."),
            "It rose.",
        ),
        (run("See ") + field('HYPERLINK "https://example.org"', "this") + run("."), "See this."),
        (
            run("The 19")
            + run("th", '<w:vertAlign w:val="superscript"/>')
            + run(" day")
            + run("4,5", '<w:vertAlign w:val="superscript"/>'),
            "The 19th day",
        ),
    ],
)
def test_word_gives_what_a_reader_sees(paragraph, prose):
    assert read("a.docx", word_file(f"<w:p>{paragraph}</w:p>")).prose == prose


def test_words_styles_sizes_and_metadata_are_used():
    document, file = docx.Document(), io.BytesIO()
    document.core_properties.author, document.core_properties.last_modified_by = "First", "Last"
    document.add_paragraph("it all began here.", "Title")
    document.add_heading("and so it went on.")
    document.add_paragraph(PARAGRAPHS[0])
    document.add_paragraph("This is not mine.", "Quote")
    document.add_paragraph(f"{OTHERS}(Alder 12)").paragraph_format.left_indent = Inches(0.5)
    document.add_paragraph().add_run("what I think of it").font.size = Pt(18)
    for cell in document.add_table(2, 2)._cells:
        cell.text = "It is so."
    document.add_table(1, 1).cell(0, 0).text = PARAGRAPHS[1]
    form = document.add_table(2, 2)
    form.cell(1, 0).text, form.cell(1, 1).text = "Your answer", PARAGRAPHS[2]
    document.add_paragraph(PARAGRAPHS[3])
    document.save(file)
    found = read("a.docx", file.getvalue())
    assert words(found.prose) == " ".join(PARAGRAPHS[:4])
    assert [span.kind for span in found.left_out] == [
        *(
            "title page",
            "heading",
            "block quotation",
            "block quotation",
            "heading",
            "table",
            "table",
        )
    ]
    assert dict(found.metadata).items() >= {("creator", "First"), ("last_editor", "Last")}
    assert dict(found.metadata).keys() >= {"created", "modified", "editing_time", "program"}


def test_an_overlong_word_file_is_refused_before_it_is_walked(monkeypatch):
    monkeypatch.setattr("posnoise_core.intake.readers.docx._Reader", pytest.fail)
    with pytest.raises(InputError, match="over the limit of 5,000,000"):
        read("a.docx", word_file(f"<w:p>{run('word ' * 1000)}</w:p>" * 1001))


@pytest.mark.parametrize(
    ("name", "make", "slow_step"),
    [
        ("a.mbox", lambda text: as_mbox(*[("a", text)] * 1001), "readers.mail._message"),
        ("a.csv", lambda text: ("text\n" + f"{text}\n" * 1001).encode(), "reading.from_text"),
        ("a.rtf", lambda text: (r"{\rtf1 " + f"{{{text}}}" * 1001).encode(), "readers.rtf._Look"),
    ],
)
def test_other_overlong_files_are_refused_before_the_slow_step(monkeypatch, name, make, slow_step):
    monkeypatch.setattr(f"posnoise_core.intake.{slow_step}", pytest.fail)
    (fault,) = read_upload(name, make("word " * 1000 + "more"))[1]
    assert "over the limit of 5,000,000" in str(fault)


def odt_file(body):
    spaces = " ".join(f'xmlns:{name}="{name}"' for name in ("office", "text", "draw", "svg"))
    markup = f"<office:content {spaces}><office:body>{body}</office:body></office:content>"
    return zipped({"mimetype": b"", "content.xml": markup.encode()})


def mail(headers, body):
    return f"From: a@example.org\n{headers}\n\n{body}".encode()


PICTURE = "<draw:frame><draw:image/><svg:desc>A dog</svg:desc></draw:frame>"
ALTERNATIVES = (
    "--B\nContent-Type: text/plain\n\nUse an HTML reader.\n"
    "--B\nContent-Type: text/html\n\n<p>The letter is here.</p>\n--B--"
)
HIDDEN = '<div hidden>a</div><p style="display: none !important">b<dialog>c</dialog><template>d'
CURLY = "It’s “fine” — she said, à la carte."


@pytest.mark.parametrize(
    ("name", "data", "prose"),
    [
        (
            "a.odt",
            odt_file(f"<text:h>So.</text:h><text:p>See {PICTURE}this.</text:p>"),
            "See this.",
        ),
        ("a.rtf", rb"{\rtf1\binfsxn1 One.\par{\*\shppict{\pict 8950}}Two.\par}", "One. Two."),
        ("a.rtf", rb"{\rtf1 One{\pict\bin3 }}}} two.}", "One two."),
        ("a.rtf", rb"{\rtf1 A {\v b }c \v d \v0 e.\par{\listtext 1.\tab}Item.}", "A c e. Item."),
        (
            "a.rtf",
            rb'{\rtf1 See {\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt it}} now.}',
            "See it now.",
        ),
        (
            "a.rtf",
            rb"{\rtf1 Body.{\shp{\*\shpinst{\sp{\sv 2}}{\shptxt Box.\par}}}\par}",
            "Body. Box.",
        ),
        (
            "a.rtf",
            rb"{\rtf1 Held{\super 1} so.{\footnote A note.}\par\intbl a\cell b\cell}",
            "Held so.",
        ),
        ("a.html", f"<title>T</title><p>Shown.</p>{HIDDEN}".encode(), "Shown."),
        ("a.html", b'<meta charset="macintosh">' + CURLY.encode("mac-roman"), CURLY),
        ("a.html", b"<nav>Home</nav><h1>So.</h1><p>Mine.<sup>2</sup><blockquote>Not.", "Mine."),
        ("a.html", b"<html><body><p>One.</p></body></html><p>Two.</p>", "One. Two."),
        ("a.html", b"<div>" * 1500 + b"Deep.", "Deep."),
        (
            "a.mhtml",
            mail(
                "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable",
                "<p>It=E2=80=99s.",
            ),
            "It’s.",
        ),
        ("a.txt", CURLY.encode() + b" \xa3 5", f"{CURLY} £ 5"),
        ("a.txt", "It’s done, café.".encode().decode("cp1252").encode(), "It’s done, café."),
        (
            "a.md",
            b"# So\n\nIt is *very* [well](http://x.y) `done`.\n\n> Not\nmine.\n\n![a](b.png)",
            "It is very well done.",
        ),
        (
            "a.xml",
            b"<TEI><text><head>One</head><p>It <hi>is</hi><note>No.</note> "
            b"<choice><sic>soe</sic><corr>so</corr></choice>.</p><p>Yes.</p></text></TEI>",
            "It is soe. Yes.",
        ),
        (
            "a.xml",
            b"<posts><post>One is here.</post><post>Two &amp; three.</post></posts>",
            "One is here. Two & three.",
        ),
        (
            "a.eml",
            mail(
                "Content-Type: text/plain; format=flowed; delsp=yes",
                "> Are you  \n> in?\n> \nNo.\n From now on.",
            ),
            "No. From now on.",
        ),
        (
            "a.eml",
            mail("Content-Type: multipart/alternative; boundary=B", ALTERNATIVES),
            "The letter is here.",
        ),
        (
            "a.eml",
            mail("Content-Type: text/html", "Yes.<blockquote type=cite><p>Is it?<p>Say."),
            "Yes.",
        ),
        ("a.eml", mail("To: b", "Yes.\n\nVon: B\nGesendet: Freitag\nBetreff: x\n\nIs it?"), "Yes."),
        ("Inbox", as_mbox(("a", "One.\nFrom here on."), ("a", "Two.")), "One. From here on. Two."),
    ],
)
def test_a_file_gives_its_prose(name, data, prose):
    assert words(read(name, data).prose) == prose


def printed(source, **inputs):
    given = {name: json.dumps(value) for name, value in inputs.items()}
    lets = "".join(f"#let {name} = json(bytes(sys.inputs.{name}))\n" for name in inputs)
    return typst.compile(
        f"{lets}#set smartquote(enabled: false)\n{source}".encode(), sys_inputs=given
    )


@pytest.mark.parametrize(
    "layout",
    [
        '#set page("a7", numbering: "1", header: context if calc.odd(here().page()) [ONE] else '
        "[TWO])",
        '#set par.line(numbering: "1")',
        "#set page(columns: 2, height: 9cm)",
        "#set std.text(hyphenate: false, spacing: 600%)\n#set par(justify: true)",
        "#set par(first-line-indent: 2em, spacing: 0.65em, justify: true)",
        '#set page("a6")\n#show "Nation": it => [#it#footnote[See the note, at 45.]]\n= it is so',
    ],
)
def test_a_pdf_gives_its_prose_in_any_layout(layout):
    data = printed(f"{layout}\n#for paragraph in text {{ par(paragraph) }}", text=PARAGRAPHS)
    assert words(read("a.pdf", data).prose) == " ".join(PARAGRAPHS)


def test_a_pdfs_table_and_bold_heading_are_marked():
    table = (
        "#table(columns: (4cm, 4cm, 4cm), [Year], [Ships], [Remarks], [1860], [412], [It was so])"
    )
    source = f"#text.at(0)\n\n{table}\n\n*what it was that they knew*\n\n#text.at(1)"
    assert words(read("a.pdf", printed(source, text=PARAGRAPHS)).prose) == " ".join(PARAGRAPHS[:2])


def test_a_pdfs_footnote_and_block_quotation_are_marked():
    source = "#text.at(0)#footnote[A note.]\n\n#pad(x: 6em, other)\n\n#text.at(1)"
    document = read("a.pdf", printed(source, text=PARAGRAPHS, other=f"{OTHERS}(Alder 12)"))
    assert [span.kind for span in document.left_out] == ["footnote mark", "block quotation", "note"]


def test_lines_that_differ_in_a_number_are_no_running_heads():
    lines = ["I will pay 200 by Friday.", "I will pay 500 by Friday.", "Think about it."]
    for gap in ("\n\n", "\n#pagebreak()\n"):
        assert words(read("a.pdf", printed(gap.join(lines))).text) == " ".join(lines)


def test_a_printed_mail_gives_the_mails_prose():
    lines = [
        *(
            "From: Clerk <clerk@example.org>",
            "Sent: 4 March 2024",
            "Subject: Hay",
            "",
            PARAGRAPHS[0],
        ),
        *("", "--", "The Clerk", "", "On Mon, 3 Mar 2025 at 10:12, B <b@example.org> wrote:"),
        *(f"> {OTHERS[:85]}", f"> {OTHERS[:85]}"),
    ]
    document = read("a.pdf", printed('#lines.join("\\n")', lines=lines))
    assert document.prose.strip() == PARAGRAPHS[0]
    assert [span.kind for span in document.left_out] == ["mail header", "signature", "quoted reply"]


def partly_scanned():
    scan, writer, file = io.BytesIO(), pypdf.PdfWriter(), io.BytesIO()
    Image.new("L", (60, 80)).save(scan, "PDF")
    for part in (io.BytesIO(as_pdf("Typed.")), scan, scan, scan):
        writer.append(part)
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "warning"),
    [
        ("a.pdf", partly_scanned, "Pages 2 to 4 were not read"),
        (
            "a.docx",
            lambda: word_file(f"<w:p>{run('A.')}</w:p><w:altChunk/>"),
            "1 embedded document",
        ),
        ("a.html", lambda: b"<font><p>One." * 3000, "Its end was not read"),
        ("a.xml", lambda: b'<a>One.<sms body="Two."/></a>', "attributes was not read"),
        ("a.eml", lambda: as_eml("Text."), "An attachment was not read: x.png"),
        ("a.mbox", lambda: as_mbox(("a", "Text."), ("a", "")), "1 message had no text"),
        ("a.zip", lambda: zipped({"a.txt": b"Text.", "b.png": b"\0"}), "b.png was not read"),
    ],
)
def test_what_cannot_be_read_is_named(name, make, warning):
    (document,) = read_upload(name, make())[0].files()
    assert warning in " ".join(document.unread)


def test_an_outlook_message_names_its_sender():
    assert read("a.msg", as_msg("Yes.")).senders == "Clerk <clerk@example.org>"


@pytest.mark.parametrize(
    ("name", "data", "texts"),
    [
        ("a.csv", b"date,type,content\n2024-01-01,text,One.\n2024-01-02,text,Two.\n", "One. Two."),
        ("a.tsv", b"text\nWell, one.\nTwo.\n", "Well, one. Two."),
        ("a.jsonl", b'{"Text": "One."}\n{"text": "Two."}', "One. Two."),
        ("a.zip", zipped({"texts\\": b"", "texts\\a.txt": b"One."}), "One."),
    ],
)
def test_tables_and_zips_as_people_save_them(name, data, texts):
    collection, faults = read_upload(name, data)
    assert (faults, " ".join(d.text for d in collection.documents)) == ([], texts)


def tracked(tag, author, text):
    element = "delText" if tag == "del" else "t"
    return f'<w:{tag} w:author="{author}"><w:r><w:{element}>{text}</w:{element}></w:r></w:{tag}>'


def test_only_the_writers_tracked_changes_are_accepted():
    own = tracked("ins", "Pupil", "All of this was typed with tracking on, ")
    changes = tracked("del", "Pupil", "badly ") + tracked("del", "Tutor", "alot")
    body = f"<w:p>{own}{changes}{tracked('ins', 'Tutor', 'a lot')}{run('.')}</w:p>"
    document = read("a.docx", word_file(body))
    assert document.prose == "All of this was typed with tracking on, alot."
    assert "by Pupil (8 words inserted) were taken as the writer's" in document.unread[0]
    assert "by Tutor (2 words inserted) were left out" in document.unread[1]


def test_word_shows_emojis_and_neither_prompts_nor_deleted_paragraph_marks():
    emoji = (
        '<mc:Choice><w:symEx w:char="1F60A"/></mc:Choice><mc:Fallback><w:t>😊</w:t></mc:Fallback>'
    )
    prompt = (
        f"<w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type here.')}</w:sdtContent>"
    )
    unended = "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}</w:p>"
    last = f"<w:r><mc:AlternateContent>{emoji}</mc:AlternateContent></w:r><w:sdt>{prompt}</w:sdt>"
    body = (
        unended.format(run("It ")) + unended.format(run("was ")) + f"<w:p>{run('so ')}{last}</w:p>"
    )
    assert read("a.docx", word_file(body)).text == "It was so 😊"


def test_a_pdfs_accents_and_ligatures_become_letters():
    def accented(accent, letter):
        return f'#box[#place(center, "{accent}"){letter}]'

    source = (
        f"F{accented('¨', 'u')}r den Caf{accented('´', 'e')}. It´s a maƩer of Ɵme, oŌen, in Ōsaka."
    )
    assert (
        read("a.pdf", printed(source)).text
        == "Für den Café. It´s a matter of time, often, in Ōsaka."
    )


def epub_file(**more):
    names = ("nav", "b 1", "a", "rights")
    items = "".join(
        f'<item id="{at}" href="../text/{name.replace(" ", "%20")}.xhtml" properties="{name}"/>'
        for at, name in enumerate(names)
    )
    spine = "".join(f'<itemref idref="{at}"/>' for at in range(len(names)))
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": f"<package><description>Buy it.</description>{items}{spine}</package>",
        "text/a.xhtml": '<p>Two.</p><aside epub:type="footnote"><p>A note.</p></aside>',
        "text/b 1.xhtml": "<html><head><title/></head><body><p>One.</p></body></html>",
        "text/nav.xhtml": "<p>Go to the start.</p>",
        "text/rights.xhtml": '<section epub:type="copyright-page"><p>It is ours.</p></section>',
    }
    return zipped({path: text.encode() for path, text in (files | more).items()})


def test_an_epub_gives_its_chapters_in_order():
    (document,) = read_upload("a.epub", epub_file())[0].documents
    assert words(document.prose) == "One. Two."
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="text/a.xhtml"/></e>'}
    with pytest.raises(InputError, match="locked against copying"):
        read("a.epub", epub_file(**lock))


def test_a_macs_zip_keeps_its_accents():
    name = "Jose\u0301.txt".encode()
    stand_in = b"x" * len(name)  # an ASCII name leaves the zip's flag for UTF-8 unset
    data = zipped({stand_in.decode(): b"One."}).replace(stand_in, name)
    assert [d.name for d in read_upload("a.zip", data)[0].documents] == ["a.zip/Jos\xe9.txt"]


def test_a_hidden_file_that_is_uploaded_alone_is_read():
    assert [d.text for d in read_upload(".essay.txt", b"One.")[0].documents] == ["One."]
