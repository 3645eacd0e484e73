"""Mail headers, and the forwarded or earlier messages that follow them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posnoise_core.documents.apparatus.cues import DATE, MAIL_ADDRESS, TIME
from posnoise_core.documents.apparatus.layout import Layout, Stretch, is_sentence, word_count
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

# As mail programs write them in the languages that they are often set to.
_FIELDS = {
    "from": "from|von|de|da|van|från|fra|od",
    "to": "to|an|à|a|para|aan|till|til|do|cc|bcc|kopie|reply-to|newsgroups",
    "date": "date|sent|datum|gesendet|envoyé|enviado(?: el)?|fecha|data|inviato|verzonden|skickat",
    "subject": "subject|re|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne",
    "other": "importance|priority|attachments?|received|return-path|message-id|mime-version|sender"
    r"|in-reply-to|references|content-[\w-]+|x-[\w-]+|delivered-to|user-agent|organization|lines"
    r"|thread-\w+|list-\w+|dkim-signature|sensitivity|categories|sent by|nntp-[\w-]+|distribution",
}
_FIELD = re.compile(
    rf"(?i)[*_]{{0,2}}"
    rf"(?:{'|'.join(f'(?P<{n}_>{p})' for n, p in _FIELDS.items())})[*_]{{0,2}}\s?:[*_]{{0,2}}"
)
_SEPARATOR = re.compile(
    r"(?i)[-_=* ]{2,40}(?:original (?:message|appointment)|forwarded (?:message|by .*)"
    r"|reply message"
    r"|ursprüngliche nachricht|original-?nachricht|weitergeleitete nachricht|message d'origine"
    r"|message (?:transféré|original)|mensaje (?:original|reenviado)|messaggio (?:originale"
    r"|inoltrato)"
    r"|oorspronkelijk bericht|mensagem original|forwarded message from .*)[-_=* ]{0,40}"
    r"|(?:begin forwarded message|anfang der weitergeleiteten nachricht|original message"
    r"|début du message (?:réexpédié|transféré)|inicio del mensaje reenviado|forwarded message) ?:"
)
# Gmail prints the sender and the date on one line; Lotus Notes on two; a mailbox has its own.
_SENDER_LINE = re.compile(
    rf"From \S+ .*\d\d:\d\d.*|.{{0,80}}{MAIL_ADDRESS}.{{0,80}}{DATE}.{{0,12}}{TIME}"
    rf"|(?:.{{1,80}} on )?{DATE},? {TIME}"
)
_MOST_LINES_ABOVE = 6


class _Header(NamedTuple):
    first: int
    last: int
    sender: str
    is_announced: bool
    """A line such as "Original Message" stands above it."""


def find(layout: Layout) -> Iterator[Span]:
    """Yield the spans of mail headers. Several of one writer's mails may stand in a row."""
    lines, headers = layout.lines, list(_headers(layout.lines, layout.language))
    writer, is_foreign = layout.sender, False
    for at, header in enumerate(headers):
        above = lines[: header.first] if header.first <= _MOST_LINES_ABOVE else None
        is_first = not at and not writer
        is_top = (
            is_first and above is not None and not any(_is_body(t, layout.language) for t in above)
        )
        if is_top and not header.is_announced:
            writer = header.sender
            yield layout.whole(lines[0], lines[header.last], Kind.MAIL_HEADER)
            continue
        is_own = not layout.sender and writer and _identity(header.sender) == _identity(writer)
        is_foreign = is_foreign or header.is_announced or not is_own
        end = headers[at + 1].first - 1 if at + 1 < len(headers) else len(lines) - 1
        if is_foreign:
            yield layout.whole(lines[header.first], lines[end], Kind.EARLIER_MESSAGE)
        else:
            yield layout.whole(lines[header.first], lines[header.last], Kind.MAIL_HEADER)


def opens_header(text: str) -> bool:
    field = _FIELD.match(text)
    return bool((field and field["from_"]) or _is_separator(text))


def _is_separator(text: str) -> bool:
    """Tell whether this is a separator line. Some phones put the header on the same line."""
    return bool(_SEPARATOR.fullmatch(text[:200].partition("From:")[0]))


def _headers(lines: Sequence[Stretch], language: Language) -> Iterator[_Header]:
    at = 0
    while at < len(lines):
        is_announced = _is_separator(lines[at].text)
        start = at + is_announced
        fields, end = _fields(lines, start, language)
        named = fields.keys() - {"other_"}
        has_core = "from_" in named or {"to_", "subject_"} <= named
        if is_announced or (has_core and len(named) >= 2):
            is_ruled = at > 0 and re.fullmatch(r"[-_=]{5,}", lines[at - 1].text)
            # Lotus Notes names the sender on a line of its own, above the date.
            is_named = at > 0 and (not lines[at].after_gap or "/" in lines[at - 1].opening)
            is_dated = is_named and re.match(DATE, lines[at].text)
            first = at - bool(is_ruled or (is_dated and not _is_body(lines[at - 1], language)))
            yield _Header(first, max(at, end - 1), fields.get("from_", ""), is_announced)
        at = max(end, at + 1)


def _fields(lines: Sequence[Stretch], start: int, language: Language) -> tuple[dict[str, str], int]:
    """Return the fields of the header that starts here, and where it ends."""
    fields: dict[str, str] = {}
    end = start
    for at in range(start, len(lines)):
        line = lines[at]
        if (field := _FIELD.match(line.text)) and field.lastgroup:
            if field.lastgroup == "from_" and "from_" in fields:
                break
            fields.setdefault(field.lastgroup, line.opening[field.end() :].strip())
            # A program that unwraps text may have run the fields into one line.
            for further in re.finditer(r" (Sent|Date|To|Subject): ", line.opening):
                fields.setdefault({"Sent": "date_"}.get(further[1], f"{further[1].lower()}_"), "")
            end = at + 1
        elif at == start and len(line.text) < 200 and _SENDER_LINE.fullmatch(line.text):
            if not line.text.startswith("From "):
                fields["from_"] = line.text
            end = at + 1
        elif (
            end == at > start
            and not line.after_gap
            and _is_folded(line, lines[at + 1 : at + 2], language)
        ):
            end = at + 1
        elif (
            end == at > start and lines[at - 1].text.endswith(":") and not _is_body(line, language)
        ):
            end = at + 1  # a table's value under its label
        else:
            break
    return fields, end


def _is_folded(line: Stretch, following: Sequence[Stretch], language: Language) -> bool:
    """Tell whether the line continues a long header field."""
    is_inside = any(not later.after_gap and _FIELD.match(later.text) for later in following)
    is_field = re.match(r"[A-Z]\w*(?:-\w+)+: ", line.text)
    is_address = re.search(rf"{MAIL_ADDRESS}\w*>?[;,]?$", line.opening)
    return bool(
        is_inside or is_field or is_address or (line.indent and not _is_body(line, language))
    )


def _is_body(line: Stretch, language: Language) -> bool:
    """Tell whether the line is body text, unlike the name or subject above a printed mail."""
    text = line.text
    return is_sentence(text, language) or word_count(text) > 12 or text.endswith((*".!?,",))


def _identity(sender: str) -> str:
    address = re.search(r"[\w.+-]{1,64}@[\w.-]+", sender)
    return (address[0] if address else sender).casefold()
