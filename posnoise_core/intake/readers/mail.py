"""Mails, mailboxes, Outlook messages, and web pages saved as one file."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from email import message_from_bytes
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial

from posnoise_core.documents.spans import Kind, Span
from posnoise_core.documents.writer import NO_SENDER
from posnoise_core.errors import InputError
from posnoise_core.intake.readers import extraction, html
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, decode, too_long, unix_lines
from posnoise_core.intake.readers.extraction import Extraction, NoTextError, joined
from posnoise_core.intake.readers.mail_senders import sender_of, told_apart
from posnoise_core.plurals import counted

MBOX_OPENING = re.compile(rb"\s*From \S.*\r?\n(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){2}")
_MBOX_SEPARATOR = re.compile(rb"(?m)^From (?:\S+ ?|\S.*\d:\d\d.*)\r?\n(?=[!-9;-~]+:(?!//))")
_NOTE = "message text taken, without headers or attachments"
_NO_TEXT = "has no message text. Save its attachments, and add those."
# Thunderbird, and programs that follow Pine, keep a deleted message until the folder is compacted.
_DELETED = re.compile(
    rb"(?m)^(?i:X-Mozilla-Status: [\da-f]{3}[89a-f]|X-Mozilla-Status2: [\da-f]{2}[2367abef])"
    rb"|^X-Status: [AFT]{0,3}D[AFT]{0,3}\s*$"
)
_EMLX_DELETED = 2
_NOT_ATTACHMENTS = {"application/pgp-signature", "application/pkcs7-signature"}


def read_eml(name: str, data: bytes) -> Extraction:
    if not (message := _message(name, data)).text.strip():
        raise NoTextError(f"{name}: {_NO_TEXT}")
    return message


def read_emlx(name: str, data: bytes) -> Extraction:
    """Return a message of Apple Mail, which puts its length before it and its flags after it."""
    length, _, rest = data.removeprefix(b"\xef\xbb\xbf").partition(b"\n")
    source, _, settings = rest.rpartition(b"<?xml") if b"</plist>" in rest else (rest, b"", b"")
    flags = re.search(rb"<key>flags</key>\s*<integer>(\d{1,20})<", settings)
    if flags and int(flags[1]) & _EMLX_DELETED:
        raise NoTextError(f"{name}: is marked as deleted. Restore it in Mail if it is wanted.")
    return read_eml(name, source if length.strip().isdigit() else data)


def read_mbox(name: str, data: bytes) -> list[Extraction]:
    data = data if b"\n" in data else data.replace(b"\r", b"\n")  # an old Mac's line ends
    every = list(filter(bytes.strip, _MBOX_SEPARATOR.split(data.removeprefix(b"\xef\xbb\xbf"))))
    sources = [source for source in every if not _DELETED.search(_split(source)[0])]
    if every and not sources:
        raise NoTextError(f"{name}: all its messages are marked as deleted. Restore those wanted.")
    _check_length(name, sources)
    # A mailbox escapes "From" at the start of a line, which then looks like a quotation.
    messages = [_message(name, re.sub(rb"(?m)^>(>*From )", rb"\1", s)) for s in sources]
    if not (filled := [message for message in messages if message.text.strip()]):
        raise InputError(f"{name}: {_NO_TEXT}")
    lost = []
    if empty := [message for message in messages if not message.text.strip()]:
        lost.append(f"{counted(len(empty), 'message')} had no text.")
        lost += [warning for message in empty for warning in message.unread]
    if deleted := len(every) - len(sources):
        lost.append(f"Not read, being marked as deleted: {counted(deleted, 'message')}.")
    # On a message of each sender, so that it is told whoever is chosen.
    for at in {message.author: at for at, message in enumerate(filled)}.values():
        filled[at] = replace(filled[at], unread=[*filled[at].unread, *lost])
    labels = told_apart(message.author for message in filled) | {"": NO_SENDER}
    return [replace(m, author=labels.get(m.author, m.author)) for m in filled]


def _split(source: bytes) -> list[bytes]:
    """Return a message's header, and its body if it has one."""
    return re.split(rb"\r?\n\r?\n", source, maxsplit=1)


def _check_length(name: str, sources: Sequence[bytes]) -> None:
    """Refuse one sender's plain messages if they are too long, before the slow parsing."""
    senders, size = set(), 0
    for source in sources:
        header, *body = _split(source)
        senders.add(tuple(re.findall(rb"(?im)^from:.*", header)))
        if body and not re.search(rb"(?i)multipart/|html|base64|quoted-printable", header):
            size += len(decode(body[0].replace(b"\r", b"").strip()))
    if len(senders) == 1 and size > MAX_CHARACTERS:
        raise too_long(name)


def read_mhtml(name: str, data: bytes) -> Extraction:
    """Return the text of the first part, the page. The others are pictures, styles and frames."""
    for part in message_from_bytes(data.removeprefix(b"\xef\xbb\xbf")).walk():
        if part.get_content_type() in ("text/html", "text/plain"):
            return replace(_text_part(name, part), note="visible text taken")
    return Extraction("")


def read_msg(name: str, data: bytes) -> Extraction:
    import oxmsg

    message = oxmsg.Message.load(io.BytesIO(data))
    body = Extraction(message.body or "")
    if not body.text.strip() and message.html_body:
        body = html.rendered(name, message.html_body)
    if not body.text.strip():
        raise InputError(f"{name}: has no plain or HTML text. Save it as .eml or .txt.")
    attachments = [_attachment(file.file_name) for file in message.attachments]
    date = message.sent_date.isoformat() if message.sent_date else ""
    headers = {key.lower(): value for key, value in message.message_headers.items()}
    headers["from"] = message.sender or ""
    sender = sender_of(lambda key: _decoded(headers.get(key.lower(), "")))
    return _described(replace(body, unread=attachments), sender, date, "")


def _message(name: str, data: bytes) -> Extraction:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    date = ""
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(_header(message, "Date")).isoformat()
    program = _header(message, "X-Mailer") or _header(message, "User-Agent")
    body = _body(name, message)
    if _header(message, "Auto-Submitted").lower().startswith("auto-"):
        body = replace(body, spans=[Span(0, len(body.text), Kind.SYSTEM_LINE)])
    return _described(body, sender_of(partial(_header, message)), date, program)


def _described(body: Extraction, author: str, date: str, program: str) -> Extraction:
    facts = {extraction.CREATOR: author, extraction.CREATED: date, extraction.PROGRAM: program}
    return replace(body, note=_NOTE, metadata=facts, author=author, date=date)


def _header(message: Message, name: str) -> str:
    return _decoded(message.get(name, ""))


def _decoded(value: str) -> str:
    parts = (p if isinstance(p, str) else decode(p, charset) for p, charset in decode_header(value))
    return " ".join("".join(parts).split())[:300]


def _body(name: str, part: Message) -> Extraction:
    kind = part.get_content_type()
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        inner = [_body(name, child) for child in part.get_payload() if isinstance(child, Message)]
        return _best_alternative(inner) if kind == "multipart/alternative" else joined(inner)
    is_text = kind in ("text/plain", "text/html") or part.get_content_maintype() == "multipart"
    # A part with a file's name is an attachment, even if it is shown inline.
    if is_text and part.get_content_disposition() != "attachment" and not part.get_filename():
        return _text_part(name, part)
    label = _decoded(part.get_filename() or "") or kind
    return Extraction("", unread=[] if kind in _NOT_ATTACHMENTS else [_attachment(label)])


def _attachment(name: str | None) -> str:
    return f"An attachment was not read: {name or 'one or more embedded messages'}."


def _text_part(name: str, part: Message) -> Extraction:
    payload, declared = part.get_payload(decode=True), part.get_content_charset()
    if not isinstance(payload, bytes):
        return Extraction("")
    declared = None if declared == "iso-8859-1" else declared  # often Windows-1252
    if part.get_content_subtype() == "html":
        return html.rendered(name, html.decode_html(payload, declared))
    text = unix_lines(decode(payload, declared))
    is_tight = str(part.get_param("delsp")).lower() == "yes"
    if str(part.get_param("format")).lower() == "flowed":
        text = "\n".join(_unflowed(text, is_tight=is_tight))
    return Extraction(text)


def _unflowed(text: str, *, is_tight: bool) -> Iterator[str]:
    """Yield the lines with those that end in a space joined to the next (RFC 3676)."""
    waiting: list[str] = []
    depth = 0
    for line in [*text.split("\n"), None]:
        content = (line or "").lstrip(">")
        own_depth = len(line or "") - len(content)
        if waiting and (line is None or own_depth != depth or not content.strip()):
            yield ">" * depth + (" " if depth else "") + "".join(waiting)
            waiting = []
        if line is None:
            return
        content, depth = content.removeprefix(" "), own_depth
        if content.endswith(" ") and content.strip() and content != "-- ":
            waiting.append(content[:-1] if is_tight else content)
        else:
            yield ">" * depth + (" " if depth else "") + "".join([*waiting, content])
            waiting = []


def _best_alternative(alternatives: Sequence[Extraction]) -> Extraction:
    """Return the plain alternative, unless it is a stub or only the HTML marks what is quoted."""
    filled = [alternative for alternative in alternatives if alternative.text.strip()]
    if not filled:
        return joined(alternatives)
    first, last = (set(re.findall(r"\w+", filled[at].text.lower())) for at in (0, -1))
    quotes = any(s.kind in (Kind.QUOTED_REPLY, Kind.EARLIER_MESSAGE) for s in filled[-1].spans)
    hides_quotes = quotes and not re.search(r"(?m)^>", filled[0].text)
    is_stub = len(first & last) < 0.6 * len(last)
    return replace(filled[-1 if is_stub or hides_quotes else 0], unread=joined(alternatives).unread)
