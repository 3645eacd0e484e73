"""Text that has the shape of a conversation, in a layout that no known stamp fits."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from posnoise_core.documents.apparatus import chat
from posnoise_core.documents.apparatus.code import LOG_LEVEL
from posnoise_core.documents.apparatus.cues import MONTH, NEAR_DAY, NUMERIC_DATE, in_any_language
from posnoise_core.documents.apparatus.layout import with_plain_spaces
from posnoise_core.documents.apparatus.mail_headers import is_field

_CLOCK = r"\d\d?(?::\d\d(?::\d\d(?:[.,]\d{1,6})?)?|[.h]\d\d\b|(?= ?[ap]m\b))"
_WEEKDAY = rf"(?:{in_any_language('not_names')}\b|{NEAR_DAY})"
_DATE = (
    rf"{NUMERIC_DATE}|\d\d?(?:\w\w|\.)? {MONTH}(?:,? \d{{4}})?|{MONTH} \d\d?\b(?!:)(?:, \d{{4}})?"
)
_WHEN = re.compile(
    rf"(?i)(?<!\w)(?:(?:{_DATE})T?|{_CLOCK}(?: ?[ap]\.? ?m\b\.?| uhr|Z)?|\d{{10,13}}\b"
    rf"|\d\d? ?(?:[mhdw]|\w{{3,7}} ago)\b|{_WEEKDAY}|(?:at|um|à|a las)(?= \d))"
)
_MARK = "\0"
_EDGE = rf"[\s{_MARK}\[\]()<>|,;*#@~·•–—-]"
# A name at the line's opening, or after the time. Something other than a space ends it.
_LABEL = re.compile(
    rf"{_EDGE}{{0,40}}(?P<name>[^\W\d_][\w.'’#]{{0,24}}(?: [^\W\d_][\w.'’]{{0,24}}){{0,2}}"
    rf"|\+\d[\d ]{{6,18}}\d)\*{{0,2}}(?P<end> ?[:：|>»;\t\])]| [-–—] |[ ,(\[·•–—-]{{0,4}}{_MARK}|$)"
)
_PERSONAL = re.compile(rf"\b{in_any_language('conversation_words')}\b|\?")
_OPENING = 120
_LEAST_TURNS, _LEAST_SHARE_OF_LINES, _SHORT_TURN_WORDS = 6, 0.15, 30


class _Turn(NamedTuple):
    line: int
    name: str
    is_timed: bool


def untold_speakers(text: str) -> list[str]:
    """Return the names that seem to take turns, or none if this is no such text or can be split.

    An essay has too few such lines, and a diary or a log addresses nobody.
    """
    lines = [line.strip() for line in with_plain_spaces(text).split("\n") if line.strip()]
    if len(lines) < _LEAST_TURNS:
        return []
    lines = lines[:2000]
    turns = _turns(lines)
    times = Counter(turn.name for turn in turns)
    recurring = [turn for turn in turns if times[turn.name] > 1]
    changes = sum(one.name != other.name for one, other in pairwise(recurring))
    least = max(_LEAST_TURNS, _LEAST_SHARE_OF_LINES * len(lines), 0.7 * len(turns))
    if len(recurring) < least or changes < max(3, len(recurring) / 4):
        return []
    is_timed = 2 * sum(turn.is_timed for turn in recurring) > len(recurring)
    within = lines[recurring[0].line : recurring[-1].line + 2]
    if sum(map(len, within)) < (0.5 if is_timed else 0.8) * sum(map(len, lines)):
        return []
    if not is_timed and (chat.is_play(text) or all(turn.name.isupper() for turn in recurring)):
        return []
    ends = [*(turn.line for turn in recurring[1:]), len(lines)]
    said = (" ".join(lines[turn.line : end]) for turn, end in zip(recurring, ends, strict=True))
    # A diary's entries under the names of places are long, and some hold a question by chance.
    are_short = len(" ".join(within).split()) <= _SHORT_TURN_WORDS * len(ends)
    if sum(bool(_PERSONAL.search(words)) for words in said) < (0.2 if are_short else 0.6) * len(
        ends
    ):
        return []
    return [] if chat.messages(text) else [name for name, n in times.most_common() if n > 1]


def _turns(lines: list[str]) -> list[_Turn]:
    turns = []
    marked = [_WHEN.sub(_MARK, line[:_OPENING]) for line in lines]
    for at, line in enumerate(marked):
        if not (label := _LABEL.match(line)) or is_field(lines[at]):
            continue
        name, beside = label["name"], marked[max(0, at - 1) : at + 2]
        is_timed = _MARK in line[: label.end() + 2] or any(
            _MARK in other and re.fullmatch(f"{_EDGE}*", other) for other in beside
        )
        # Without a time, a sentence of a word or two would pass for a name.
        is_name = all(word[0].isupper() for word in name.split()) or (
            " " not in name and label["end"].strip(f" {_MARK}")
        )
        # A letter numbers a list, and words in quotation marks are reported.
        is_told = len(name) == 1 or line[label.end() :].lstrip().startswith(('"', "“"))
        is_name = (is_name or name[0] == "+") and name[-1] != "." and not re.match(LOG_LEVEL, name)
        if is_name and (is_timed or not is_told):
            turns.append(_Turn(at, name, is_timed))
    return turns
