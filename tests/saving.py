"""One text, saved as other programs would save it."""

import html
import io
import json
import struct
import subprocess
from email.message import EmailMessage

import docx
import odfdo
import typst

from posnoise_core.corpora.examples import excerpt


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


def as_mbox(*messages):
    """Each message is a sender and a text."""
    opening = "From x Mon Mar  4 10:00:00 2024\nContent-Type: text/plain; charset=utf-8\n"
    escaped = ((sender, text.replace("\nFrom ", "\n>From ")) for sender, text in messages)
    return "".join(f"{opening}From: {sender}\n\n{text}\n\n" for sender, text in escaped).encode()


def as_tei(text):
    body = "".join(f"<p>{html.escape(paragraph)}</p>\n" for paragraph in text.split("\n\n"))
    header = "<teiHeader><fileDesc><titleStmt><title>T</title></titleStmt></fileDesc></teiHeader>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text>{body}</text></TEI>'.encode()


def as_msg(text, sender="Clerk"):
    """A compound file of [MS-CFB] with the few streams that [MS-OXMSG] needs."""
    values = {0x1000: text, 0x0C1A: sender, 0x0C1F: "clerk@example.org"}
    streams = {f"__substg1.0_{tag:04X}001F": v.encode("utf-16-le") for tag, v in values.items()}
    properties = (struct.pack("<HHIQ", 0x1F, tag, 6, 2 * len(v) + 2) for tag, v in values.items())
    streams["__properties_version1.0"] = bytes(32) + b"".join(properties)
    end, sectors, table, small, small_table = 0xFFFFFFFE, [], [0xFFFFFFFD], [], []

    def store(data, size=512):
        """The first sector of the chain that now holds it."""
        blocks, chain = (sectors, table) if size == 512 else (small, small_table)
        first = len(chain)
        for start in range(0, len(data), size):
            blocks.append(data[start : start + size].ljust(size, b"\0"))
            chain.append(len(chain) + 1)
        chain[-1] = end
        return first

    def entry(name, kind, right, child, start, size):
        encoded = name.encode("utf-16-le")
        return struct.pack(
            "<64sHBBiii36xIQ", encoded, len(encoded) + 2, kind, 1, -1, right, child, start, size
        )

    def packed(chain):
        return struct.pack(f"<{len(chain)}I", *chain).ljust(512, b"\xff")

    entries = [
        entry(name, 2, at + 1 if at < len(streams) else -1, -1, start, len(data))
        for at, (name, data) in enumerate(streams.items(), start=1)
        for start in [store(data, 64 if len(data) < 4096 else 512)]
    ]
    root = entry("Root Entry", 5, -1, 1, store(b"".join(small)), 64 * len(small))
    directory, small_start = store(b"".join([root, *entries])), store(packed(small_table))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x8II", 62, 3, 0xFFFE, 9, 6, 1, directory, 0, 4096, small_start, 1, end, 0, 0
    )
    return header.ljust(512, b"\xff") + packed(table) + b"".join(sectors)


FORMATS = {
    "a.mbox": lambda text: as_mbox(("clerk@example.org", text)),
    "a.xml": as_tei,
    "a.msg": as_msg,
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


def plain_paragraphs(count):
    """Of a speech, without its headings and numbered points."""
    paragraphs = excerpt("1962-Kennedy-1", 900).text.split("\n\n")
    return [p for p in paragraphs if p[0].isalpha() and p.endswith(".") and len(p) > 200][:count]


def save_with_libreoffice(folder, suffix):
    """Save each Word file of the folder again, into its folder `saved`."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", suffix, "--outdir", folder / "saved"]
    subprocess.run(["soffice", profile, *options, *sorted(folder.glob("*.docx"))], check=True)
