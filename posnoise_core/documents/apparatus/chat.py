"""Chat exports: the stamp before each message, and the lines that the program adds."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from posnoise_core.documents.apparatus.code import LOG_LEVEL
from posnoise_core.documents.apparatus.cues import MONTH, NUMERIC_DATE, TIME, in_any_language
from posnoise_core.documents.apparatus.layout import Layout, with_plain_spaces
from posnoise_core.documents.spans import Kind, Span

_DAY = (
    rf"(?:(?:[A-Z][a-z]{{2,8}},? )?(?:{NUMERIC_DATE}\.?|\d\d?/\d\d?|{MONTH} \d\d?,? \d{{4}}"
    rf"|\d\d?\.? {MONTH},? \d{{4}})|Today|Yesterday)"
)
# Phones write "9:10 in the evening", "klo 21.10" and "下午9:10".
_CLOCK = (
    rf"(?:(?:at|um|à|klo|kl\.|a las) |[上下中]午|晚上|早上)?{TIME}(?: (?:in the \w+|at night|Uhr))?"
)
_WHEN = rf"(?:{_DAY},?[ T] ?{_CLOCK}|{TIME},? {_DAY}|\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?)"
_NO_NAME = rf"(?!{LOG_LEVEL}\b|{in_any_language('not_names')}\b)"
_SENDER = rf"{_NO_NAME}(?P<sender>[^\s:\[<][^:\t\n\[\]]{{0,59}}?)"
_NAME = _NO_NAME + r"(?P<sender>[^\W\d][\w.'’#-]{0,30}(?: [^\W\d][\w.'’-]{0,30}){0,2})"
_MARKS = "[\u200e\u200f\ufeff]?"
_AFTER_TIME = rf"(?:[\[(]{_WHEN}[\])]:?|{_WHEN}(?: [-–—])?)[ \t]+"
_STAMPS = [
    rf"(?m)^{_MARKS}{form}"
    for form in (
        rf"{_AFTER_TIME}(?:From +)?{_SENDER}(?: +to +Everyone)? ?:(?:[ \t]+|$)",  # WhatsApp, Zoom
        rf"(?:{_AFTER_TIME})?<[ @+]?(?P<sender>[^\s<>/]{{1,30}})>[ \t]+",  # IRC
        rf"{_NAME} [\[(]{_WHEN}[\])]: ?",  # Skype
        rf"{_WHEN}\t{_NAME}\t",  # LINE
        rf"{_NAME}(?:,| [-–—])?[ \t]+\[?{_WHEN}\]?[ \t]*\n",  # Telegram, Discord
        rf"(?=[A-Z]){_NAME}\n +{_WHEN}[ \t]*\n",  # Slack
        rf"\[{_WHEN}\] {_NAME}[ \t]*\n",  # Teams
        rf"{_DAY},? +{TIME}(?: \(Read .{{1,60}}\))?\n(?=[A-Z]){_NAME}\n",  # iMessage
    )
]
_NAME_ALONE = re.compile(
    rf"(?m)^{_NO_NAME}(?P<sender>[A-Z][\w.'’-]{{0,20}}(?: [A-Z][\w.'’-]{{0,20}}){{0,2}}):[ \t]+"
    rf"(?![\"“(])"
)
_EVENT = re.compile(rf"(?m)^{_MARKS}{_AFTER_TIME}.*\n?|^(?:\*\*\*|===|-!-|--- (?:Day|Log)) .*\n?")
_NOTICE = re.compile(
    r"(?i)\u200e.*|<(?:media omitted|medien ausgeschlossen|médias omis|multimedia omitido"
    r"|attached: .*)>"
    r"|(?:.*\W)?(?:image|video|audio|sticker|gif|document|contact card) omitted|null"
    r"|.* \(file attached\)"
    r"|(?:this message was deleted|you deleted this message|waiting for this message)\b.{0,40}"
    r"|missed (?:group )?(?:voice|video) call.{0,30}|location: https?://\S+|live location shared"
    r"|messages (?:and calls|to this \w+) are .*end-to-end.*|\[(?:photo|sticker|video|file)\]"
)
_EDITED = re.compile(r" ?\u200e?(?:<This message was edited>|\(edited\))$", re.MULTILINE)
_LEAST_STAMPS, _OPENING_CHARACTERS = 3, 600
_LEAST_SHARE_OF_LINES, _LEAST_SHARE_OF_TEXT = 0.2, 0.4


class Message(NamedTuple):
    sender: str
    start: int
    words_start: int
    end: int
    is_notice: bool


def messages(text: str) -> list[Message]:
    """Return the messages that people wrote, or none unless the whole text is a chat."""
    stamped, is_chat = _stamped(with_plain_spaces(text))
    return [message for message in stamped if not message.is_notice] if is_chat else []


def find(layout: Layout) -> Iterator[Span]:
    text = layout.text
    stamped, is_chat = _stamped(text)
    if not is_chat and len({message.sender for message in stamped}) > 1:
        # An exchange within an essay is quoted.
        for message in stamped:
            end = text.find("\n", message.words_start) + 1 or len(text)
            yield Span(message.start, end, Kind.BLOCK_QUOTATION)
        return
    for message in stamped:
        if message.is_notice:
            yield Span(message.start, message.end, Kind.SYSTEM_LINE)
        else:
            yield Span(message.start, message.words_start, Kind.CHAT_STAMP)
    if is_chat:
        starts = {message.start for message in stamped}
        events = (event for event in _EVENT.finditer(text) if event.start() not in starts)
        yield from (Span(*m.span(), Kind.SYSTEM_LINE) for m in (*events, *_EDITED.finditer(text)))


def _stamped(text: str) -> tuple[list[Message], bool]:
    """Return the messages in the commonest form of stamp, and whether they fill the text."""
    # Every stamp has a time or an angle bracket. Prose seldom has, and the forms are slow.
    forms = _STAMPS if re.search(rf"{TIME}|<", text) else ()
    stamps = max((list(re.finditer(form, text)) for form in forms), key=len, default=[])
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    is_export = bool(stamps) and _opens_an_export(text, stamps[0])
    if len(stamps) < _LEAST_STAMPS and not is_export:
        stamps = _names_alone(text, lines)
    if not stamps:
        return [], False
    fills_the_text = (
        len(stamps) >= _LEAST_SHARE_OF_LINES * lines
        and stamps[0].start() < _OPENING_CHARACTERS
        and stamps[-1].start() - stamps[0].start() > _LEAST_SHARE_OF_TEXT * len(text)
    )
    ends = [*(stamp.start() for stamp in stamps[1:]), len(text)]
    return list(map(_message, stamps, ends)), is_export or fills_the_text


def _opens_an_export(text: str, stamp: re.Match[str]) -> bool:
    """Tell whether the stamp is more than a time, with only the program's lines above it."""
    is_first = not _EVENT.sub("", text[: stamp.start()]).strip()
    return is_first and bool(re.search(rf"(?:{_DAY}|\[\d).*[:>]\s*$", stamp[0]))


def _message(stamp: re.Match[str], end: int) -> Message:
    first_line, _, rest = stamp.string[stamp.end() : end].strip(" \n").partition("\n")
    is_notice = _NOTICE.fullmatch(first_line[:300]) and not _EVENT.sub("", rest).strip()
    sender = " ".join(re.sub("[\u200e\u200f\u202a-\u202e~]", "", stamp["sender"]).split())
    is_event = re.search(r" (?:changed|added|created|removed|left|joined)\b", sender)
    is_poll = first_line == "POLL:"
    return Message(sender, stamp.start(), stamp.end(), end, bool(is_notice or is_event or is_poll))


def _names_alone(text: str, lines: int) -> list[re.Match[str]]:
    """Return the speakers' names if nearly every line opens with one of a few."""
    stamps = list(_NAME_ALONE.finditer(text))
    turns = Counter(stamp["sender"] for stamp in stamps)
    return stamps if len(stamps) >= max(6, 0.8 * lines, 3 * len(turns)) else []
