"""One text, saved as other programs would save it."""

import html
import io
import json
from email.message import EmailMessage

import docx
import odfdo
import typst


def as_docx(text):
    document, file = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def as_odt(text):
    document, file = odfdo.Document("text"), io.BytesIO()
    document.body.clear()
    for paragraph in text.split("\n\n"):
        document.body.append(odfdo.Paragraph(paragraph))
    document.save(file)
    return file.getvalue()


def as_rtf(text):
    escaped = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in text)
    return (
        r"{\rtf1\ansi{\fonttbl{\f0 Times;}}" + escaped.replace("\n\n", "\\par\n") + "}"
    ).encode()


def as_pdf(text):
    source = (
        b'#set page("a6", numbering: "1", header: [A speech])\n#set par(justify: true)\n'
        b"#for paragraph in json(bytes(sys.inputs.text)) { par(paragraph) }"
    )
    return typst.compile(source, sys_inputs={"text": json.dumps(text.split("\n\n"))})


def as_html(text):
    body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in text.split("\n\n"))
    return f"<html><head><title>T</title><style>p{{}}</style></head><body>{body}".encode()


def as_eml(text, subtype="plain"):
    message = EmailMessage()
    message["Subject"] = "A speech"
    message.set_content(text, subtype, cte="quoted-printable")
    message.add_attachment(b"\0", "image", "png", filename="x.png")
    return bytes(message)


FORMATS = {
    "a.TXT": lambda text: text.replace("\n", "\r\n").encode("windows-1252"),
    "a.md": lambda text: text.encode("utf-16"),
    "a.Docx": as_docx,
    "renamed.doc": as_docx,
    "a.odt": as_odt,
    "a.rtf": as_rtf,
    "a.pdf": as_pdf,
    "a.htm": as_html,
    "a.eml": as_eml,
    "html.eml": lambda text: as_eml(as_html(text).decode(), "html"),
}
