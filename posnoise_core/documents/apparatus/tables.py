"""Tables in plain text: cells between bars, tabs, commas or runs of spaces, or one to a line."""

import re
from collections.abc import Iterator

from posnoise_core.documents.apparatus.cues import BULLET, LETTER, NUMBER
from posnoise_core.documents.apparatus.layout import (
    Layout,
    ends_sentence,
    is_prose,
    is_sentence,
    runs_of,
)
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_RULE = re.compile(r"[-=+|:_─-╿ ]{5,}")
_ITEM = re.compile(rf"(?:{BULLET}|{NUMBER}|{LETTER}|\d{{1,4}}(?=\s+[^\W\d]))\s+")
_FIGURE = re.compile(r"[(\[$£€+−±<>~-]{0,2}\d[\d.,:/–-]*(?:%|[a-zA-Z]{1,2}|\*+)?[)\],;]?")
_SPACED = re.compile(r"(?<=[^\s.!?:\"”])  +(?=\S)")
_ALIGNED_FIGURES = re.compile(r"\S{1,20}\s+[\d.,%]{1,12}(?:\t| {2,})\S|(?:[\d.,%]{1,12} ){2}[A-Z]")
_CELL_WORDS, _LEAST_LONE_CELLS = 4, 6


def find(layout: Layout) -> Iterator[Span]:
    lines = layout.lines
    rows = [len(line.text) < 1000 and _is_row(line.text, layout.language) for line in lines]
    rules = [bool(_RULE.fullmatch(line.opening)) for line in lines]
    for run in runs_of([row or rule for row, rule in zip(rows, rules, strict=True)]):
        if len(run) >= 2 and sum(rows[at] for at in run) >= 2 - any(rules[at] for at in run[1:-1]):
            above = lines[max(0, run.start - 1)]
            is_header = not lines[run.start].after_gap and _is_cell(
                above.text, 3 * _CELL_WORDS, layout.language
            )
            yield layout.whole(above if is_header else lines[run.start], lines[run[-1]], Kind.TABLE)
    for run in runs_of([_is_cell(line.text, _CELL_WORDS, layout.language) for line in lines]):
        figures = sum(bool(_FIGURE.fullmatch(lines[at].text)) for at in run)
        if len(run) >= _LEAST_LONE_CELLS and 3 * figures >= len(run):
            yield layout.whole(lines[run.start], lines[run[-1]], Kind.TABLE)


def _is_row(text: str, language: Language) -> bool:
    if text[0] in "|│║" and text[-1] in "|│║" and len(text) > 2 and not _RULE.fullmatch(text):
        return True
    if _ALIGNED_FIGURES.match(text) and not ends_sentence(text):
        return True
    if item := _ITEM.match(text):
        is_bare = item[0].strip().isdigit() and not is_prose(text, language)
        text = text if is_bare else text[item.end() :]
    if ("\t" in text or " | " in text) and not is_sentence(
        re.split(r"\t| \| ", text)[-1], language
    ):
        return text.count("\t") + text.count("|") >= 2 or not is_prose(text, language)
    chunks = text.split()
    if not chunks or is_prose(text, language) or (ends_sentence(text) and not text[-1].isdigit()):
        return False
    figures = sum(bool(_FIGURE.fullmatch(chunk)) for chunk in chunks)
    gaps = len(_SPACED.findall(text))
    is_separated = len(re.findall(r"(?<=\S)[,;|](?=\S)", text)) >= 2 and len(chunks) <= 6
    return gaps + bool(figures) >= 2 or is_separated or figures >= max(2, 0.5 * len(chunks))


def _is_cell(text: str, most_words: int, language: Language) -> bool:
    is_short = len(text) < 100 and len(text.split()) <= most_words
    return is_short and text[-1] not in '.!?:"”' and not is_prose(text, language)
