"""Chat exports: the stamp before each message, and the lines that the program adds."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from posnoise_core.documents.apparatus.chat_stamps import (
    DATED_LINE,
    EVENT,
    FULL_STAMP,
    NAME_ALONE,
    SIGN_OF_STAMP,
    STAMPS,
)
from posnoise_core.documents.apparatus.cues import in_any_language
from posnoise_core.documents.apparatus.layout import Layout, with_plain_spaces
from posnoise_core.documents.spans import Kind, Span

_NOTICE = re.compile(rf"\u200e.*|{in_any_language('chat_notices')}")
_POLL = re.compile(in_any_language("chat_polls"))
_GROUP_EVENT = re.compile(rf" (?=[a-z]){in_any_language('chat_events')}\b")
# The mark of an edit; and DiscordChatExporter's attachments, previews and frame.
_ADDITION = re.compile(
    rf"(?m) ?\u200e?{in_any_language('chat_edits')}$"
    r"|^\{(?:Attachments|Embed|Stickers|Reactions|Forwarded Message)\}\n(?:(?!\[\d).*\n)*"
    r"|^={62}\n(?:.+\n){1,9}={62}$"
)
_PLAY_LINE = re.compile(rf"(?m)^[ \t\[(]{{0,40}}{in_any_language('play_lines')}")
_DIRECTION = re.compile(r"(?m)^ {0,40}[\[(][A-ZÀ-Þ]\S* \S+ [^\n\[\]()]{1,300}\.[\])] *$")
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


def is_notice(line: str) -> bool:
    """Tell whether a chat program wrote this in a sender's name, as for a deleted message."""
    return bool(_NOTICE.fullmatch(with_plain_spaces(line[:300])))


def is_play(text: str) -> bool:
    """Tell whether the text has acts, scenes or stage directions. One writer made its speakers."""
    return bool(_PLAY_LINE.search(text)) or len(_DIRECTION.findall(text)) >= 2


def additions(text: str) -> Iterator[Span]:
    """Yield what a chat program adds to typed messages."""
    matches = _ADDITION.finditer(with_plain_spaces(text))
    return (Span(*match.span(), Kind.SYSTEM_LINE) for match in matches)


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
        events = (event for event in EVENT.finditer(text) if event.start() not in starts)
        yield from (Span(*event.span(), Kind.SYSTEM_LINE) for event in events)
        yield from additions(text)


def _stamped(text: str) -> tuple[list[Message], bool]:
    """Return the messages in the commonest form of stamp, and whether they fill the text."""
    forms = STAMPS if SIGN_OF_STAMP.search(text) else ()
    stamps = max((list(re.finditer(form, text)) for form in forms), key=len, default=[])
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    stamps = [] if _is_diary(text, stamps) else stamps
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
    found = [
        message
        for stamp, end in zip(stamps, ends, strict=True)
        for message in _messages(stamp, end)
    ]
    return found, is_export or fills_the_text


def _is_diary(text: str, stamps: list[re.Match[str]]) -> bool:
    """Tell whether the dated lines open with sentences, of which some happen to have a colon."""
    times = Counter(stamp["sender"] for stamp in stamps)
    phrases = (sender for sender, count in times.items() if count == 1 and " " in sender)
    openings = sum(
        sender.split()[-1].islower() and not _GROUP_EVENT.search(sender) for sender in phrases
    )
    return bool(stamps) and (
        2 * openings > len(stamps) or len(DATED_LINE.findall(text)) > 5 * len(stamps)
    )


def _opens_an_export(text: str, stamp: re.Match[str]) -> bool:
    """Tell whether the stamp is more than a time, with only the program's lines above it."""
    above = _ADDITION.sub("", text[: stamp.start()])
    is_first = not EVENT.sub("", above).strip()
    is_framed = len(above) < stamp.start()
    return is_first and (is_framed or bool(FULL_STAMP.search(stamp[0])))


def _messages(stamp: re.Match[str], end: int) -> Iterator[Message]:
    """Yield the stamp's message. A dated line without a sender ends it, and opens a notice."""
    text, last = stamp.string, end
    if DATED_LINE.match(stamp[0]) and (event := DATED_LINE.search(text, stamp.end(), end)):
        last = event.start()
    first_line, _, rest = text[stamp.end() : last].strip(" \n").partition("\n")
    sender = " ".join(
        re.sub("[\u200e\u200f\u202a-\u202e~]|\\(pinned\\)", "", stamp["sender"]).split()
    )
    words_start = stamp.end()
    is_untyped = bool(_GROUP_EVENT.search(sender) or _POLL.fullmatch(first_line))
    if is_notice(first_line) and EVENT.sub("", rest).strip():
        words_start = text.index("\n", text.index(first_line, words_start)) + 1  # a caption follows
    else:
        is_untyped = is_untyped or is_notice(first_line)
    yield Message(sender, stamp.start(), words_start, last, is_untyped)
    if last < end:
        yield Message(sender, last, last, end, True)


def _names_alone(text: str, lines: int) -> list[re.Match[str]]:
    """Return the speakers' names if nearly every line opens with one of a few."""
    stamps = list(NAME_ALONE.finditer(text))
    turns = Counter(stamp["sender"] for stamp in stamps)
    # Words in brackets that stand only once are a direction, as in "ANN (rising):".
    names = [
        stamp["sender"]
        for stamp in stamps
        if stamp["sender"][-1] not in ")]" or turns[stamp["sender"]] > 1
    ]
    is_chat = len(names) >= max(6, 0.8 * lines, 3 * len(set(names)))
    return stamps if is_chat and not is_play(text) else []
