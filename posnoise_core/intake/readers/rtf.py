"""RTF files. striprtf decodes the characters, once what it misreads has been taken out."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from posnoise_core.documents.spans import Kind
from posnoise_core.intake.readers import extraction, office, styles
from posnoise_core.intake.readers.decoding import MAX_CHARACTERS, decode, too_long
from posnoise_core.intake.readers.extraction import Extraction, Run, assemble
from posnoise_core.intake.readers.revisions import Revisers, revisers
from posnoise_core.plurals import counted

_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_DROPPED_GROUPS = {
    *("fldinst", "listtext", "pntext", "pict", "shprslt", "sp", "objdata", "footnote", "info"),
    *("stylesheet", "nonesttables", "annotation", "listtable", "themedata", "datastore"),
    "revtbl",
}
_SHAPE_WORDS = {"shp", "shpinst", "shptxt", "shpgrp"}
_PARAGRAPH_ENDS = {"par", "cell", "nestcell", "sect", "page", "shptxt"}
_SWITCHES = {"v": "is_hidden", "b": "is_bold", "revised": "is_inserted", "deleted": "is_deleted"}
_NUMBERS = {
    "fs": "half_points",
    "s": "style",
    "li": "indent",
    "revauth": "inserter",
    "revauthdel": "deleter",
}
# Noncharacters, which pass through striprtf and stand in no text.
_END, _RAISED, _LOWERED = "\ufdd0", "\ufdd1", "\ufdd2"


@dataclass
class _Look:
    is_dropped: bool = False
    is_hidden: bool = False
    is_inserted: bool = False
    is_deleted: bool = False
    inserter: int = 0
    deleter: int = 0
    is_raised: bool = False
    is_bold: bool = False
    half_points: int = 24
    style: int = 0
    indent: int = 0
    is_item: bool = False
    in_table: bool = False

    def apply(self, word: str, number: int | None) -> None:
        is_on = number != 0
        if word == "plain":
            self.is_hidden = self.is_raised = self.is_bold = False
            self.is_inserted = self.is_deleted = False
        elif word == "pard":
            self.style, self.indent, self.is_item, self.in_table = 0, 0, False, False
        elif word in _SWITCHES:
            setattr(self, _SWITCHES[word], is_on)
        elif word in ("super", "nosupersub"):
            self.is_raised = word == "super" and is_on
        elif word in _NUMBERS:
            setattr(self, _NUMBERS[word], number or 0)
        self.is_dropped |= word in _DROPPED_GROUPS
        self.is_item |= word == "ls" or (word == "fi" and (number or 0) < 0)
        self.in_table |= word == "intbl"

    def is_shown(self, undone: Set[int]) -> bool:
        """Tell whether the text is read, if the changes of these revisers are undone."""
        is_rejected = self.is_inserted and self.inserter in undone
        is_deleted = self.is_deleted and self.deleter not in undone
        return not (self.is_dropped or self.is_hidden or is_rejected or is_deleted)


def read_rtf(name: str, data: bytes) -> Extraction:
    source = decode(data)
    if len(source) > MAX_CHARACTERS and _estimate_text_length(source) > MAX_CHARACTERS:
        raise too_long(name)
    looks: list[_Look] = []
    metadata = _metadata(source[:1_000_000])
    tracked, undone = _revisers(source, metadata[extraction.CREATOR])
    text = _text("".join(_simplified(source, looks, undone)))
    names = dict(re.findall(r"\{\\s(\d+)[^{};]{0,600} ([^\\{};]{1,60});\}", source[:200_000]))
    paragraphs = []
    for paragraph in re.finditer(rf"([^{_END}]*){_END}(\d+);", text):
        look = looks[int(paragraph[2])]
        parts = re.split(f"{_RAISED}(.*?){_LOWERED}", paragraph[1].strip("\n"), flags=re.DOTALL)
        runs = [
            Run(part, styles.kind_of_superscript(part) if at % 2 else None)
            for at, part in enumerate(parts)
        ]
        kind = Kind.TABLE if look.in_table else styles.kind_of_style(names.get(str(look.style), ""))
        indent = 0 if look.is_item else look.indent
        paragraphs.append(office.Formatted(runs, kind, look.half_points / 2, indent, look.is_bold))
    objects = len(re.findall(r"\{\\object\b", source))
    unread = [f"A part was not read: {counted(objects, 'embedded object')}."] if objects else []
    return Extraction(
        *assemble(office.with_kinds(paragraphs)),
        "text taken, without formatting, notes or hidden text",
        metadata,
        [*unread, *tracked.warnings],
    )


def _text(source: str) -> str:
    return str(rtf_to_text(source, errors="replace"))  # type: ignore[no-untyped-call]


def _revisers(source: str, creator: str) -> tuple[Revisers, set[int]]:
    """Return who tracked changes, and the numbers of those whose changes are undone."""
    table = re.search(r"\\revtbl\s*((?:\{[^{}]{0,300}\}\s*){1,200})", source)
    if not table or "\\revised" not in source:
        return Revisers(), set()
    people = [_text(entry).strip(" ;") for entry in re.findall(r"\{[^{}]*\}", table[1])]
    words, inserted = Counter[int | None](), Counter[str]()
    for _ in _simplified(source, [], set(), words):
        pass
    for number, person in enumerate(people):
        inserted[person] += words[number]
    tracked = revisers(inserted, words.total(), creator)
    return tracked, {number for number, person in enumerate(people) if person in tracked.others}


def _estimate_text_length(source: str) -> int:
    """Return about how many characters are left without the markup and the pictures' digits."""
    without_pictures = re.sub(r"[0-9a-fA-F]{32,}", "", source)
    return len(re.sub(r"\\[a-z]++-?\d*+ ?|\\'.|[{}\r\n]++", "", without_pictures))


def _simplified(
    source: str, looks: list[_Look], undone: Set[int], words: Counter[int | None] | None = None
) -> Iterator[str]:
    """Yield the source without hidden text, pictures or list numbers, marking paragraph ends.

    `looks` is given each paragraph's look, and `words` the count of words by their inserter.
    """
    stack, position, first_text = [_Look()], 0, None

    def paragraph_end() -> str:
        nonlocal first_text
        looks.append(first_text or replace(stack[-1]))
        first_text = None
        return f"{_END}{len(looks) - 1};"

    source = re.sub(r"\\\*(?=\s*\\shp(?:inst|grp))", "", re.sub("[\ufdd0-\ufdd2]", "", source))
    while stack and (token := _TOKEN.match(source, position)):
        text, word, position, look = token[0], token[1], token.end(), stack[-1]
        number = None if token[2] is None else int(token[2])
        if text == "{":
            stack.append(replace(look))
            yield text
        elif text == "}":
            if len(stack) <= 2:
                break
            stack.pop()
            yield text
        elif word == "bin":
            position += max(0, number or 0)
        elif word in _PARAGRAPH_ENDS or text in ("\\\n", "\\\r"):
            yield "" if look.is_dropped else paragraph_end()
        elif word and word != "u":
            look.apply(word, number)
            is_kept = look.is_shown(undone) and word not in _SHAPE_WORDS
            yield f"\\{word}{token[2] or ''} " if is_kept and not word.startswith("bin") else ""
        elif look.is_shown(undone):
            if words is not None and not text.startswith("\\") and not text.endswith(";"):
                words[look.inserter if look.is_inserted else None] += len(text.split())
            if text.strip() and not text.rstrip().endswith(";") and text != "\\*":
                first_text = first_text or replace(look)
                first_text.is_bold &= look.is_bold
            is_mark = look.is_raised and not text.startswith("\\") and text.strip()
            yield f"{_RAISED}{text}{_LOWERED}" if is_mark else text
    yield "}" * (len(stack) - 2) + paragraph_end() + "}"


def _metadata(source: str) -> dict[str, str]:
    def value(word: str) -> str:
        match = re.search(rf"\{{(?:\\\*)?\\{word}(?![a-z]) ?([^{{}}]{{0,300}})\}}", source)
        return match[1] if match else ""

    def words(word: str) -> str:
        return _text(f"{{{value(word)}}}").strip(" ;")

    def time(word: str) -> str:
        numbers = [int(number) for number in re.findall(r"\d{1,4}", value(word))[:5]]
        is_set = len(numbers) == 5 and numbers[0]
        return "{}-{:02}-{:02} {:02}:{:02}".format(*numbers) if is_set else ""

    return {
        extraction.CREATOR: words("author"),
        extraction.LAST_EDITOR: words("operator"),
        extraction.CREATED: time("creatim"),
        extraction.MODIFIED: time("revtim"),
        extraction.EDITING_TIME: value("edmins") and f"{value('edmins')} min",
        extraction.PROGRAM: words("generator"),
    }
