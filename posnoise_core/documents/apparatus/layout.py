"""A message as lines and paragraphs, alike whether it was wrapped, pasted or taken from Word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from posnoise_core.documents.apparatus.cues import ITEM
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

# Patterns look no further into a line than this, which keeps them quick on any input.
OPENING = 400
_LINE = re.compile(r"\S(?:.*\S)?")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]*_]{0,4}(?:\[?[\d,–¹²³⁰-⁹-]{1,9}\]?)?$")
_OWN_START = re.compile(r"[>#|{}]|```|~~~|[-=_*]{2,}\s*$|\[?\d{1,4}[./:-]\d\d?[./:\]-]")
_WORD = re.compile(r"[\"'“‘(\[*_]{0,3}([^\W\d_]+(?:['’.—–-]{1,3}[^\W\d_]+)*)[\W_]{0,6}")
_ACROSS_A_GAP = re.compile(r"(?m)^ {0,20}[^\n]{50,135}[a-z,](?= ?\n ?\n {0,20}[a-z])")
_NARROWEST, _WIDEST = 30, 135


class Stretch(NamedTuple):
    """A line or a paragraph, without the white space around it."""

    start: int
    end: int
    text: str
    indent: int
    after_gap: bool
    """Whether it comes first, or after an empty line."""
    lines: int = 1

    @property
    def opening(self) -> str:
        return self.text[:OPENING]


@dataclass(frozen=True)
class Layout:
    text: str
    language: Language
    sender: str = ""
    """Set if the text is the body of a message whose headers were read."""
    is_mail: bool = False
    """Whether it was sent, unlike an essay in a table that names its writer."""

    @cached_property
    def lines(self) -> list[Stretch]:
        lines, end = list[Stretch](), 0
        usual_breaks = 2 if _is_double_spaced(self.text) else 1
        for match in _LINE.finditer(self.text):
            before = self.text[end : match.start()]
            indent = len(before.rpartition("\n")[2].expandtabs(4))
            after_gap = not lines or before.count("\n") > usual_breaks
            end = match.end()
            lines.append(Stretch(match.start(), end, match[0], indent, after_gap))
        return lines

    @cached_property
    def paragraphs(self) -> list[Stretch]:
        """Lines that a program wrapped are joined. Those that the writer broke stay apart."""
        return [self._joined(lines) for lines in self.lines_by_paragraph]

    @cached_property
    def lines_by_paragraph(self) -> list[list[Stretch]]:
        groups: list[list[Stretch]] = []
        for line in self.lines:
            if groups and not line.after_gap and self._runs_on(groups[-1], line):
                groups[-1].append(line)
            else:
                groups.append([line])
        return groups

    @cached_property
    def paragraph_ends(self) -> list[int]:
        """For each line, the position of its paragraph's last line."""
        ends: list[int] = []
        for lines in self.lines_by_paragraph:
            ends += [len(ends) + len(lines) - 1] * len(lines)
        return ends

    def whole(self, first: Stretch, last: Stretch, kind: Kind, *, doubtful: bool = False) -> Span:
        """Return the span of these whole lines, with the line breaks after them."""
        start = self.text.rfind("\n", 0, first.start) + 1
        after = re.compile(r"\s*\n|\s*\Z" if first.after_gap else r"[^\S\n]*\n?")
        ending = after.match(self.text, last.end)
        return Span(start, ending.end() if ending else last.end, kind, doubtful)

    @cached_property
    def _width(self) -> int | None:
        """Where lines were wrapped, if they were."""
        broken = sorted(
            len(line.text)
            for line, following in zip(self.lines, self.lines[1:], strict=False)
            if not following.after_gap
            and following.text[0].islower()
            and line.text[-1] not in ";{}"
            if _NARROWEST <= len(line.text) <= _WIDEST and line.text.count(" ") > 3
        )
        longer = sum(len(line.text) for line in self.lines if len(line.text) > _WIDEST)
        return broken[len(broken) // 2] if broken and sum(broken) > longer / 4 else None

    def _runs_on(self, before: Sequence[Stretch], line: Stretch) -> bool:
        last = before[-1].text
        if not self._width or _OWN_START.match(line.text) or last.startswith((">", "#", "|")):
            return False
        has_ended = ends_sentence(last) or last.endswith(":")
        if ITEM.match(line.text) and (has_ended or ITEM.match(before[0].text)):
            return False
        is_indented = line.indent > before[-1].indent and len(before) > 1
        reach = (len(last) + len(line.text[:30].split()[0])) / self._width
        if has_ended:
            return not is_indented and 0.9 < reach < 1.5
        return reach > (0.6 if line.text[0].islower() else 0.85)

    @staticmethod
    def _joined(lines: Sequence[Stretch]) -> Stretch:
        text, indent = " ".join(line.text for line in lines), min(line.indent for line in lines)
        return Stretch(lines[0].start, lines[-1].end, text, indent, lines[0].after_gap, len(lines))


def _is_double_spaced(text: str) -> bool:
    """Tell whether the text is wrapped with an empty line after every line."""
    if len(across := _ACROSS_A_GAP.findall(text)) < 2:
        return False
    return len(across) >= 0.3 * len(_LINE.findall(text))


def with_plain_spaces(text: str) -> str:
    """Replace no-break spaces. The length stays, so that spans carry over."""
    return re.sub("[\xa0\u2007\u2009\u202f]", " ", text)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-16:]))


def word_count(text: str) -> int:
    """Count the words, no further than the finders need."""
    return len(text[:3000].split())


def is_prose(text: str, language: Language) -> bool:
    """Tell whether the text opens with mostly plain words, some of them very common."""
    chunks = text[:OPENING].split()
    words = [match[1] for match in map(_WORD.fullmatch, chunks) if match]
    common = sum(word == "I" or word in language.commonest_words for word in words[1:])
    common += bool(words) and words[0].lower() in language.commonest_words
    small = sum(word[0].islower() for word in words)
    return (
        len(words) >= max(4, 0.7 * len(chunks))
        and common >= max(1, 0.15 * len(words))
        and small >= 0.45 * len(words)
    )


def common_words(text: str, language: Language) -> int:
    return sum(word in language.commonest_words for word in text[:OPENING].split())


def is_sentence(text: str, language: Language) -> bool:
    return ends_sentence(text) and is_prose(text, language)


def is_title_case(text: str, language: Language) -> bool:
    """Tell whether every word but the small ones begins with a capital."""
    words = re.findall(r"[^\W\d_][\w'’]*", text[:OPENING])
    small_words = language.cues["small_words"]
    are_capitalised = all(word[0].isupper() or word in small_words for word in words)
    return bool(words) and words[0][0].isupper() and are_capitalised


def runs_of(flags: Sequence[object]) -> Iterator[range]:
    """Yield the positions of each unbroken run of true values."""
    for match in re.finditer("1+", "".join("1" if flag else "0" for flag in flags)):
        yield range(*match.span())
