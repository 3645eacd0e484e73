"""Mail headers, and the forwarded or earlier messages that follow them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posnoise_core.documents.apparatus import earlier
from posnoise_core.documents.apparatus.cues import (
    DATE,
    ENCLOSED_ADDRESS,
    MAIL_ADDRESS,
    MOMENT,
    TIME,
)
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    common_words,
    is_sentence,
    word_count,
)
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
# In any other language, a header is known by its shape.
_ANY_FIELD = re.compile(r"[*_]{0,2}[^\W\d_][^\s:：]{0,24}(?: [^\s:：]{1,15}){0,2} ?[:：](?!//)")
_ANY_SEPARATOR = re.compile(r"-{2,40} ?[^\W\d_].{2,60}? ?-{2,40}|[-_=]{5,}")
_OUTLOOK_RULE, _MOST_FIELD_LINES = "_" * 32, 12


class _Header(NamedTuple):
    first: int
    last: int
    sender: str
    is_announced: bool
    """A line such as "Original Message" stands above it."""


def find(layout: Layout) -> Iterator[Span]:
    """Yield the spans of mail headers. Several of one writer's mails may stand in a row."""
    lines, headers = layout.lines, list(_headers(layout.lines, layout.language))
    writer, is_foreign, has_top = layout.sender, False, False
    for at, header in enumerate(headers):
        above = lines[: header.first] if header.first <= _MOST_LINES_ABOVE else None
        is_first = not at and not writer
        is_top = (
            is_first and above is not None and not any(_is_body(t, layout.language) for t in above)
        )
        if is_top and not header.is_announced:
            writer, has_top = header.sender, True
            yield layout.whole(lines[0], lines[header.last], Kind.MAIL_HEADER)
            continue
        is_own = not layout.sender and writer and _identity(header.sender) == _identity(writer)
        end = headers[at + 1].first - 1 if at + 1 < len(headers) else len(lines) - 1
        is_by_program = header.is_announced or lines[header.first].text == _OUTLOOK_RULE
        if is_own and not (is_foreign or header.is_announced):
            yield layout.whole(lines[header.first], lines[header.last], Kind.MAIL_HEADER)
        elif (
            is_foreign
            or has_top
            or earlier.is_reply(layout, header.first, is_by_program=is_by_program)
        ):
            is_foreign = True
            yield layout.whole(lines[header.first], lines[end], Kind.EARLIER_MESSAGE)
        else:
            yield from earlier.quoted_mail(layout, header.first, header.last, end)


def is_field(text: str) -> bool:
    return bool(_FIELD.match(text))


def announces_forward(lines: Sequence[Stretch], at: int, language: Language) -> bool:
    """Tell whether this is a line like "Begin forwarded message:", in a language not the text's."""
    text = lines[at].text
    if not text.endswith((":", "：")) or not 1 < word_count(text) <= 6:
        return False
    below = (line.opening.lstrip("> ") for line in lines[at + 1 : at + 3])
    is_header = any(_ANY_FIELD.match(line) and ENCLOSED_ADDRESS.search(line) for line in below)
    return is_header and not common_words(text.lower(), language)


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
        shaped = _by_shape(lines, at, language)
        if shaped and (shaped.last >= end or not (is_announced or has_core)):
            yield shaped._replace(
                sender=fields.get("from_", shaped.sender),
                is_announced=is_announced or shaped.is_announced,
            )
            end = shaped.last + 1
        elif is_announced or (has_core and len(named) >= 2):
            is_ruled = at > 0 and re.fullmatch(r"[-_=]{5,}", lines[at - 1].text)
            # Lotus Notes names the sender on a line of its own, above the date.
            is_named = at > 0 and (not lines[at].after_gap or "/" in lines[at - 1].opening)
            is_dated = is_named and re.match(DATE, lines[at].text)
            first = at - bool(is_ruled or (is_dated and not _is_body(lines[at - 1], language)))
            yield _Header(first, max(at, end - 1), fields.get("from_", ""), is_announced)
        at = max(end, at + 1)


def _by_shape(lines: Sequence[Stretch], first: int, language: Language) -> _Header | None:
    """Return the header that starts here, if labelled lines give an address, a date and a time."""
    opening = lines[first].opening
    rule = _ANY_SEPARATOR.match(opening)
    rest = opening[rule.end() :].strip() if rule else ""
    if rule and _ANY_FIELD.match(rest) and ENCLOSED_ADDRESS.search(rest):
        return _Header(first, first, rest, True)  # Yahoo runs it all into one line
    is_rule = bool(rule and not rest)
    is_worded = bool(opening.strip("-_=")) if is_rule else announces_forward(lines, first, language)
    start = first + (is_rule or is_worded)
    fields, last = list[str](), start
    for at in range(start, min(len(lines), start + _MOST_FIELD_LINES)):
        line = lines[at]
        # In Word and in HTML, each field may be a paragraph. The body then has no label.
        if fields and line.after_gap and not (lines[start + 1].after_gap and len(line.text) < 120):
            break
        if _ANY_FIELD.match(line.text):
            fields.append(line.opening)
        elif fields and not line.after_gap and _is_folded(line, lines[at + 1 : at + 2], language):
            fields[-1] += line.opening
        else:
            break
        last = at
    # An invitation has labels, a time and an address too, but it opens with no sender.
    addressed = [bool(re.search(MAIL_ADDRESS, field)) for field in fields]
    enclosed = [bool(ENCLOSED_ADDRESS.search(field)) for field in fields]
    if is_worded:
        is_header = any(enclosed[:1]) or (
            len(fields) >= 3 and (any(enclosed) or sum(addressed) > 1)
        )
    elif opening == _OUTLOOK_RULE:
        is_header = len(fields) >= 3 and (addressed[0] or bool(MOMENT.match(fields[1])))
    else:
        is_header = len(fields) >= 3 and (enclosed[0] or (addressed[0] and sum(addressed) > 1))
    if not is_header or not any(map(MOMENT.match, fields)):
        return None
    return _Header(first, last, fields[0], is_worded)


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
