"""Listings, terminal sessions and logs."""

import json
import re
from collections.abc import Iterator
from enum import IntEnum

from posnoise_core.documents.apparatus.cues import MONTH, NUMERIC_DATE
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    common_words,
    ends_sentence,
    is_prose,
    is_sentence,
    runs_of,
)
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_FENCE = re.compile(r"```|~~~(?!~)")
LOG_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|CRITICAL|SEVERE)"
# Lines that are code even where their words are English.
_STATEMENT = re.compile(
    r"(?:async )?(?:def|function|func|fn|sub) [\w.]* ?[(<]|class \w+(?:\(.*\))?(?::$|.* ?\{$)"
    r"|(?:import [\w.*{}, ]+(?: as \w+| from ['\"].*)?|from [\w.]+ import [\w*, ()]+);?$(?<!\.)"
    r"|# ?(?:include ?[<\"]|define [A-Z_]|ifn?def |endif)|#!/|<\?php|(?:package|using) [\w. ]+;$"
    r"|(?:(?:public|private|protected|static|final|const|let|var|val|void|int|float|double|char"
    r"|bool|boolean|long|unsigned|String|auto|export"
    r"|mut) ){1,4}\*?[\w<>\[\], ]{1,40}?(?:\(.*[{;)]$| ?=[^=]|;$)"
    r"|(?:\} ?)?(?:if|for|while|switch|catch|else if|foreach) ?\(.*(?:\) ?\{?|;)$"
    r"|[A-Za-z_$][\w.$\[\]'\"]{0,60}(?:, \w+)* ?(?:[-+*/:|]?=|<-) ?[^\s=](?:.*[^.?!])?$"
    r"|(?:await |new )?[A-Za-z_$][\w.$:>-]{0,80}\(.*\)[;,]?$|return\b.*(?:;|\)|\]|\})$"
    r"|(?:SELECT .*(?:FROM|,|\*)|INSERT INTO|UPDATE \w+ SET|DELETE FROM|CREATE (?:TABLE|INDEX|VIEW)"
    r"|(?:LEFT |INNER )?JOIN \w|(?:GROUP|ORDER) BY |WHERE \S+ ?[=<>IL]|ALTER TABLE)"
    r"|\"[^\"]{1,60}\" ?: ?(?:[\[{\"\d-]|true|false|null)|[a-z-]{2,30}: ?[^;]{1,60};$(?<![a-z]{4};)"
)
_LOG = re.compile(
    r"Traceback \(most recent|File \".*\", line \d|at [\w.$<>]+ ?\(.*\)$"
    r"|[\w.]*(?:Error|Exception)(?::| in (?:thread|\S+\())"
    rf"|\[?(?:{NUMERIC_DATE},?[T ]\d\d?:\d\d|(?:\w{{3}} )?(?:{MONTH} +\d\d? )?\d\d:\d\d):\d\d"
    rf"|\[?{LOG_LEVEL}\b[\]:]? +\S*[\d\[:.]|\[{LOG_LEVEL}\]|{LOG_LEVEL}:\w+:"
    r"|\[ *\d+\.\d{3,}\] |\d{1,3}(?:\.\d{1,3}){3} .*\[\d"
)
_PROMPT = re.compile(
    r"(?:\$|>>>|\[?[\w.-]+@[\w.-]+[: ]\S{0,60} ?[$#%]|PS [A-Z]:\S*>) [\w./]|[A-Z]:\\\S*>"
)
_COMMAND = re.compile(
    r"(?:sudo|apt(?:-get)?|pip3?|npm|git|cd|ls|mkdir|chmod|curl|wget|docker|make|echo|grep|cat|rm"
    r"|cp|mv|tar|ssh|python3?|systemctl|export|yum|dnf|\./\w+)(?: [^\s,]+){1,9}$(?<![a-z][.?!])"
)
_BLOCK = re.compile(
    r"(?:if|elif|else|for|while|with|try|except|finally|case|default)\b.{0,120}:$|.*[{(\[]$|[})\]]"
    r"|(?:end|fi|done|do|then|begin|pass|break|continue|else|return|raise|yield)\b.{0,40}$(?<![.?!])"
    r"|#|//|/\*|\*/?(?: |$)|--|\"\"\"|@\w+|\.\.\.|[A-Z]{2,8} (?![A-Z]+\b)|- [\w-]+:"
    r"|[a-z_-]+:(?: \S+)?$"
    r"|\[[\w .]+\]$|Caused by"
)
_OPERATORS = re.compile(
    r"[{}=]|\w\(|\w_\w|\w\[|->|::|&&|\|\||<<|\+\+|\w\.\w+\.\w| --?[a-z]|\$\w|\w/\w+/"
)


class _Likeness(IntEnum):
    NONE = 0
    WEAK = 1
    """Code only if it stands among code."""
    STRONG = 2


def find(layout: Layout) -> Iterator[Span]:
    if is_json(layout.text):
        yield Span(0, len(layout.text), Kind.CODE)
        return
    lines = layout.lines
    fences = [at for at, line in enumerate(lines) if _FENCE.match(line.text)]
    fences = [at for at in fences if lines[at].text.count("```") < 2]
    for first, last in zip(fences[::2], fences[1::2], strict=False):
        yield layout.whole(lines[first], lines[last], Kind.CODE)
    likeness = [_likeness(line, layout.language) for line in lines]
    is_output = False
    for at, line in enumerate(lines):
        is_output = is_output and not line.after_gap and not is_sentence(line.text, layout.language)
        if is_output:
            likeness[at] = max(likeness[at], _Likeness.WEAK)
        is_output = is_output or bool(_PROMPT.match(line.opening))
    for run in runs_of(likeness):
        if not (strong := [at for at in run if likeness[at] == _Likeness.STRONG]):
            continue
        # Weak lines at either end belong to it as far as the next empty line.
        first, last = strong[0], strong[-1]
        while first > run.start and _joins(lines[first], lines[first - 1]):
            first -= 1
        while last < run[-1] and _joins(lines[last + 1], lines[last + 1]):
            last += 1
        stands_alone = lines[first].after_gap and all(
            n.after_gap for n in lines[last + 1 : last + 2]
        )
        is_plain = _PROMPT.match(lines[first].text) or not is_prose(
            lines[first].text, layout.language
        )
        if len(strong) > 1 or (stands_alone and (last > first or is_plain)) or last - first > 1:
            yield layout.whole(lines[first], lines[last], Kind.CODE)


def is_json(text: str) -> bool:
    """Tell whether the whole text is one JSON object or list."""
    try:
        return text.lstrip().startswith(("{", "[")) and json.loads(text, strict=False) is not None
    except (ValueError, RecursionError):
        return False


def _joins(lower: Stretch, weak: Stretch) -> bool:
    return (
        not lower.after_gap
        or weak.indent > 1
        or bool(re.match(r"[})\]]|.*[{]$|#|//", weak.opening))
    )


def _likeness(line: Stretch, language: Language) -> _Likeness:
    text = line.text
    if len(text) > 1000:
        return _Likeness.STRONG if _is_dense(line.opening) else _Likeness.NONE
    reads_as_prose = is_prose(text, language)
    if reads_as_prose and len(text) > 160:
        return _Likeness.NONE
    opening = line.opening
    if _LOG.match(opening):
        return _Likeness.STRONG
    if ends_sentence(text) and not text.endswith(")") and common_words(opening, language) >= 3:
        reads_as_prose = True  # a sentence about code
    if _PROMPT.match(opening) or _STATEMENT.match(opening):
        is_explained = reads_as_prose and text[-1].isalpha()
        return _Likeness.WEAK if is_explained and text.count(" ") > 7 else _Likeness.STRONG
    if _COMMAND.match(opening) and not reads_as_prose:
        return _Likeness.STRONG if re.search(r"[/.-]|install", text) else _Likeness.WEAK
    if not reads_as_prose and (_is_dense(text) or (text[-1] in ";{" and _OPERATORS.search(text))):
        return _Likeness.STRONG
    is_fragment = not reads_as_prose and not ends_sentence(text) and text[-1] not in ":,"
    is_inside = line.indent > 1 and not (reads_as_prose and (ends_sentence(text) or len(text) > 50))
    is_weak = (
        _BLOCK.match(opening)
        or is_inside
        or (is_fragment and (not line.after_gap or not text[0].isupper()))
    )
    return (
        _Likeness.WEAK if is_weak or (is_fragment and _OPERATORS.search(text)) else _Likeness.NONE
    )


def _is_dense(text: str) -> bool:
    operators = len(_OPERATORS.findall(text))
    has_names = re.search(r"\w", text) and "://" not in text[:12]
    return bool(has_names) and operators >= max(3, 0.6 * len(text.split()))
