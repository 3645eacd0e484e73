"""Chat exports: the stamp before each message, and the lines that the program adds."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from posnoise_core.documents.apparatus.code import LOG_LEVEL
from posnoise_core.documents.apparatus.cues import MONTH, NUMERIC_DATE, TIME
from posnoise_core.documents.apparatus.layout import Layout
from posnoise_core.documents.spans import Kind, Span

_DAY = (
    rf"(?:(?:[A-Z][a-z]{{2,8}},? )?(?:{NUMERIC_DATE}\.?|\d\d?/\d\d?|{MONTH} \d\d?,? \d{{4}}"
    rf"|\d\d?\.? {MONTH},? \d{{4}})|Today|Yesterday)"
)
_WHEN = (
    rf"(?:{_DAY}(?:,| at| um| à)?[ T]{TIME}|{TIME},? {_DAY}|\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?)"
)
_SENDER = rf"(?!{LOG_LEVEL}\b)(?P<sender>[^\s:\[<][^:\n\[\]]{{0,59}}?)"
_NAME = r"(?P<sender>[^\W\d][\w.'’#-]{0,30}(?: [^\W\d][\w.'’-]{0,30}){0,2})"
_MARKS = "[\u200e\u200f\ufeff]?"
_AFTER_TIME = rf"(?:[\[(]{_WHEN}[\])]:?|{_WHEN}(?: [-–—])?)[ \t]+"
# WhatsApp and its like; Zoom; IRC; Skype; and Telegram, Slack, Discord and Teams, on a line above.
_STAMPS = [
    re.compile(rf"(?m)^{_MARKS}{form}")
    for form in (
        rf"{_AFTER_TIME}(?:From +)?{_SENDER}(?: +to +Everyone)? ?:(?:[ \t]+|$)",
        rf"(?:{_AFTER_TIME})?<[ @+]?(?P<sender>[^\s<>/]{{1,30}})>[ \t]+",
        rf"{_NAME} [\[(]{_WHEN}[\])]: ?",
        rf"(?:{_NAME}(?:,| [-–—])?[ \t]+\[?{_WHEN}\]?)[ \t]*\n",
        rf"\[{_WHEN}\] {_NAME}[ \t]*\n",
        r"(?P<sender>[A-Z][\w.'’-]{0,20}(?: [A-Z][\w.'’-]{0,20}){0,2}):[ \t]+(?![\"“(])",
    )
]
_EVENT = re.compile(rf"(?m)^{_MARKS}{_AFTER_TIME}.*\n?|^(?:\*\*\*|===|-!-|--- (?:Day|Log)) .*\n?")
_NOTICE = re.compile(
    r"(?i)\u200e.*|<(?:media omitted|medien ausgeschlossen|médias omis|multimedia omitido"
    r"|attached: .*)>"
    r"|(?:.* )?(?:image|video|audio|sticker|gif|document|contact card) omitted|null"
    r"|.* \(file attached\)"
    r"|(?:this message was deleted|you deleted this message|waiting for this message)\b.{0,40}"
    r"|missed (?:group )?(?:voice|video) call.{0,30}|location: https?://\S+|live location shared"
    r"|messages (?:and calls|to this \w+) are .*end-to-end.*|\[(?:photo|sticker|video|file)\]"
)
_EDITED = re.compile(r" ?\u200e?(?:<This message was edited>|\(edited\))$", re.MULTILINE)
_OPENING_CHARACTERS, _LEAST_SHARE_OF_LINES = 600, 0.2


class Message(NamedTuple):
    sender: str
    start: int
    words_start: int
    end: int
    is_notice: bool


def messages(text: str) -> list[Message]:
    """What people wrote. There is none unless the text as a whole is a chat."""
    stamped, is_chat = _stamped(text)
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
    """The messages in the commonest form of stamp, and whether they make up the text."""
    timed = max((list(form.finditer(text)) for form in _STAMPS[:-1]), key=len)
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    preamble = _EVENT.sub("", text[: timed[0].start()]).strip() if timed else ""
    opens_with_stamp = timed and not preamble and re.search(r"\d[:.]\d\d.*[:>]\s*$", timed[0][0])
    if not (stamps := timed if len(timed) > 2 or opens_with_stamp else _names_alone(text, lines)):
        return [], False
    is_dense = len(stamps) >= _LEAST_SHARE_OF_LINES * lines
    stamped_share = (stamps[-1].start() - stamps[0].start()) / len(text)
    is_chat = bool(opens_with_stamp) or (
        is_dense and stamps[0].start() < _OPENING_CHARACTERS and stamped_share > 0.4
    )
    stamped = []
    for stamp, end in zip(stamps, [*(s.start() for s in stamps[1:]), len(text)], strict=True):
        words = text[stamp.end() : end]
        first_line, _, rest = words.strip(" \n").partition("\n")
        is_notice = _NOTICE.fullmatch(first_line[:300]) and not _EVENT.sub("", rest).strip()
        sender = " ".join(re.sub("[\u200e\u200f\u202a-\u202e~]", "", stamp["sender"]).split())
        is_event = re.search(r" (?:changed|added|created|removed|left|joined)\b", sender)
        stamped.append(
            Message(sender, stamp.start(), stamp.end(), end, bool(is_notice or is_event))
        )
    return stamped, is_chat


def _names_alone(text: str, lines: int) -> list[re.Match[str]]:
    """A transcript without times: nearly every line opens with one of a few names."""
    stamps = list(_STAMPS[-1].finditer(text))
    turns = Counter(stamp["sender"] for stamp in stamps)
    return stamps if len(stamps) >= max(6, 0.8 * lines, 3 * len(turns)) else []
