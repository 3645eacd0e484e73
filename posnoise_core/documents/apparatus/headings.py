"""Headings, tables of contents, captions and page numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

from posnoise_core.documents.apparatus.cues import cue, cued
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    ends_sentence,
    is_prose,
    is_title_case,
    runs_of,
    word_count,
)
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_MOST_WORDS, _MOST_PLAIN_WORDS, _MOST_STACKED = 16, 10, 4
_COUNT = rf"(?:\d{{1,3}}|[IVXL]{{1,7}}|[A-Z]|{cue('number_words')})"
_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){0,3}[.)]?|[IVX]{1,5}[.)]|[A-H][.)])\s+(?=[A-Z])")
_PARAGRAPH_NUMBER = re.compile(r"\d[\d.)]*\s")
_SECTION = re.compile(r"\d+\.\d")
_NAMED = cued(
    rf"{cue('section_headings', 'contents_headings')}:?"
    rf"|(?=[A-Z]){cue('numbered_headings')} {_COUNT}\b(?:[.:]|(?:[.:]| ?[-–—])? [A-Z].*[^.])?"
)
_MARKED = re.compile(
    r"#{1,6} +\S.*|(={2,6}).+\1|(\*\*|__)[^*_]+[^.*_]\2:?|\\(?:sub)*section\*?\{.*"
)
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_CONTENTS_ENTRY = re.compile(r"(?:(?:\. ?){4}|…{2}|\t) ?(?:\d{1,3}|[ivx]{1,4})$")
_CONTENTS = cued(rf"{cue('contents_headings')}:?")
_CAPTION = cued(rf"[*_]?(?=[A-Z]){cue('captions')} ?\d{{1,3}}(?:\.\d+)?[a-z]?(?:[.:]| ?[-–—]|$)")
_SOURCE_LINE = cued(rf"{cue('source_labels')}: \S")
_PAGE_NUMBER = re.compile(r"(?i)\[?page \d{1,4}(?: ?(?:of|/) ?\d{1,4})?\]?|[-–—] ?\d{1,3} ?[-–—]")
_RUNNING_HEAD = re.compile(r"(?:[A-Z][\w'’-]+ +|[A-Z][A-Z :'’-]{3,60} )?\d{1,3}")
_SPOKEN = cued(
    rf"{cue('salutations', 'sign_offs')}\b|.*\b{cue('personal_words')}\b|[\"“‘'(\[]|.*[:;]-?[()DP]"
)
_GREETING = cued(cue("salutations", "sign_offs"))
_CLAUSE = cued(rf"(?!{cue('question_words')} ).*(?:\b{cue('finite_verbs')}\b|n['’]t\b)")


def find(layout: Layout) -> Iterator[Span]:
    paragraphs = layout.paragraphs
    for paragraph in paragraphs:
        is_source = _SOURCE_LINE(layout.language).match(paragraph.text) and not is_prose(
            paragraph.text, layout.language
        )
        if (is_source or _CAPTION(layout.language).match(paragraph.text)) and word_count(
            paragraph.text
        ) <= 40:
            yield layout.whole(paragraph, paragraph, Kind.CAPTION)
    yield from _page_numbers(layout)
    yield from _contents(layout)
    for line, under in zip(layout.lines, layout.lines[1:], strict=False):
        is_underlined = not under.after_gap and _UNDERLINE.fullmatch(under.text)
        if is_underlined and line.after_gap and _is_short(line) and not ends_sentence(line.text):
            yield layout.whole(line, under, Kind.HEADING)
    long = [paragraph.text for paragraph in paragraphs if word_count(paragraph.text) > _MOST_WORDS]
    # Where a writer often leaves the stop out, a short line without one is just a sentence.
    has_stops = bool(long) and sum(not text[-1].isalnum() for text in long) >= 0.8 * len(long)
    candidates = [_could_be_heading(paragraph, layout.language) for paragraph in paragraphs]
    in_capitals = sum(
        _is_label_in_capitals(p.text, layout.language) for p in compress(paragraphs, candidates)
    )
    for run in runs_of(candidates):
        is_placed = _stands_between_paragraphs(paragraphs, run, layout.language)
        is_set_off = is_placed and (
            paragraphs[run.stop].after_gap or word_count(paragraphs[run.stop].text) > _MOST_WORDS
        )
        is_list = len(run) > _MOST_STACKED and run.start > 0
        for paragraph in paragraphs[run.start : run.stop]:
            text = paragraph.text
            title = _NUMBERED.sub("", text, count=1) if _NUMBERED.match(text) else text
            is_plain = (
                has_stops
                and len(run) <= 2
                and is_set_off
                and _reads_as_label(title, layout.language)
            )
            is_title = is_title_case(title, layout.language) and not _GREETING(
                layout.language
            ).match(text)
            is_named = len(paragraphs) > 1 and (
                _NAMED(layout.language).fullmatch(title) or _MARKED.fullmatch(text)
            )
            if is_named or (is_placed and not is_list and (is_title or is_plain)):
                # A writer may shout. Headings in capitals come first, numbered or in a series.
                is_unsure = text.isupper() and title == text and run.start > 0 and not is_named
                if not is_unsure or _is_label_in_capitals(text, layout.language):
                    doubtful = is_unsure and in_capitals < 2
                    yield layout.whole(paragraph, paragraph, Kind.HEADING, doubtful=doubtful)


def _is_label_in_capitals(text: str, language: Language) -> bool:
    return text.isupper() and not (
        _SPOKEN(language).match(text) or _CLAUSE(language).match(text.lower())
    )


def _is_short(paragraph: Stretch) -> bool:
    return len(paragraph.text) <= 130 and word_count(paragraph.text) <= _MOST_WORDS


def _could_be_heading(paragraph: Stretch, language: Language) -> bool:
    text = paragraph.text
    if not _is_short(paragraph):
        return False
    if _MARKED.fullmatch(text) or _NAMED(language).fullmatch(text):
        return True
    title = _NUMBERED.sub("", text, count=1)
    is_question = (
        text.endswith("?") and (title != text or is_title_case(text, language)) and " " in title
    )
    is_label = text.endswith(":") and is_title_case(title, language) and paragraph.after_gap
    is_open = (text[-1].isalnum() or text[-1] == ")") and not ends_sentence(text)
    is_open |= (
        title != text and is_title_case(title, language) and word_count(title) > 3
    )  # a brief's point
    has_no_stop = not re.search(r"[a-z]{2}[.!?] ", title)
    return title[0].isupper() and has_no_stop and (is_open or is_question or is_label)


def _stands_between_paragraphs(
    paragraphs: Sequence[Stretch], run: range, language: Language
) -> bool:
    """Tell whether the lines stand apart, unlike a list after a colon or run-on verse."""
    if run.stop == len(paragraphs):
        return False
    following = paragraphs[run.stop].text
    is_long = word_count(following) > _MOST_WORDS
    if following[0].islower():
        opens = is_long and (paragraphs[run.stop].after_gap or not run.start)
    else:
        opens = is_long or ends_sentence(following) or following.endswith(":")
    # Among numbered paragraphs, a short question is one of them.
    is_numbered = _NUMBERED.match(paragraphs[run[-1]].text) and _PARAGRAPH_NUMBER.match(following)
    opens = opens and not (is_numbered and paragraphs[run[-1]].text.endswith("?"))
    if not run.start:
        return opens
    before = paragraphs[run.start - 1].text
    first = paragraphs[run.start]
    is_marked = (first.after_gap and is_title_case(first.text, language)) or first.text.isupper()
    is_alone = len(run) == 1 and " " in first.text and bool(is_marked or _SECTION.match(first.text))
    return (
        opens
        and (before[-1] not in ":,;" or is_alone)
        and (first.after_gap or not before[-1].isalpha())
    )


def _reads_as_label(title: str, language: Language) -> bool:
    """Tell whether this reads as a heading in sentence case."""
    if _SPOKEN(language).match(title):
        return False
    return title.endswith("?") or (
        word_count(title) <= _MOST_PLAIN_WORDS and not _CLAUSE(language).match(title)
    )


def _contents(layout: Layout) -> Iterator[Span]:
    lines, is_under_heading, flags = layout.lines, False, []
    for line in lines:
        is_short = len(line.text) < 200
        has_page = is_under_heading and line.text[-1].isdigit()
        is_entry = is_short and bool(has_page or _CONTENTS_ENTRY.search(line.text[-30:]))
        is_under_heading = bool(_CONTENTS(layout.language).fullmatch(line.text)) or (
            is_under_heading and is_entry
        )
        flags.append(is_entry or is_under_heading)
    for run in runs_of(flags):
        has_leaders = (
            _CONTENTS(layout.language).fullmatch(lines[run.start].text)
            or "\t" not in lines[run.start].text
        )
        if len(run) >= 3 and has_leaders:
            yield layout.whole(lines[run.start], lines[run[-1]], Kind.HEADING)


def _page_numbers(layout: Layout) -> Iterator[Span]:
    """Yield page numbers, also as lines that count up, bare or after a surname."""
    short = [line for line in layout.lines if len(line.text) < 120]
    heads: dict[str, list[Stretch]] = {}
    for line in short:
        if _PAGE_NUMBER.fullmatch(line.text):
            yield layout.whole(line, line, Kind.PAGE_MARGIN)
        elif _RUNNING_HEAD.fullmatch(line.text):
            heads.setdefault(line.text.rstrip("0123456789 "), []).append(line)
    for lines in heads.values():
        numbers = [int(line.text.split()[-1]) for line in lines]
        if len(lines) > 1 and numbers == list(range(numbers[0], numbers[0] + len(lines))):
            yield from (layout.whole(line, line, Kind.PAGE_MARGIN) for line in lines)
