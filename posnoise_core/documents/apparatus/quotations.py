"""Block quotations, which go, and long quotations within the prose, which are pointed out."""

import re
from collections import Counter
from collections.abc import Iterator

from posnoise_core.documents.apparatus.citations import ends_in_citation
from posnoise_core.documents.apparatus.cues import ITEM, cue, cued
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    ends_sentence,
    runs_of,
    word_count,
)
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_LEAST_EPIGRAPH_WORDS, _LEAST_BLOCK_WORDS, _LONG_WORDS = 5, 15, 40
_LONGEST_LINE = 135
_REPORTING = cued(rf"\b{cue('reporting_words')}\b|\(\d{{4}}")
_ENCLOSED = re.compile(r"[\"“‘'«][^\"“”]+[\"”’'»]\.?(?: ?[(\[][^()]{1,80}[)\]]\.?|\d{1,3})?")
_PAGE_AFTER_STOP = re.compile(r"[.!?…][\"”’']? [(\[][^()]{0,120}(?<!\d)\d{1,3}[)\]]\.?$")
_SOURCE_AFTER_STOP = re.compile(r"[.!?…][\"”’']? ?[(\[][^()]{0,120}\d[^()]{0,20}[)\]]\.?$")
_ATTRIBUTION = re.compile(r"(?:—|–|--) ?[A-Z].{2,80}")
_LONG = re.compile(r'“[^“”]{150,5000}”|(?<![^\s(])"[^\s"][^"]{150,5000}(?<!\s)"(?!\w)')


def find(layout: Layout) -> Iterator[Span]:
    yield from _indented(layout)
    paragraphs = layout.paragraphs
    for at, paragraph in enumerate(paragraphs):
        text, lead = paragraph.text, paragraphs[at - 1].text[-200:] if at else ""
        if not _LEAST_EPIGRAPH_WORDS <= word_count(text) < 500 or len(paragraphs) == 1:
            continue
        is_led_in, is_enclosed = lead.endswith(":"), _ENCLOSED.fullmatch(text)
        is_reported = _is_reported(lead, layout.language)
        is_cited = text[-2:].rstrip(".").endswith((")", "]")) and ends_in_citation(
            text, layout.language
        )
        is_signed = at + 1 < len(paragraphs) and _ATTRIBUTION.fullmatch(paragraphs[at + 1].text)
        is_quoted = is_enclosed and (is_reported or is_cited)
        # A block quotation's source stands after its last stop, and gives the page.
        has_page = _PAGE_AFTER_STOP.search(text[-130:])
        is_set_off = is_cited and is_led_in and (has_page or (is_reported and text[0].isupper()))
        if is_enclosed and is_signed:
            yield layout.whole(paragraph, paragraphs[at + 1], Kind.BLOCK_QUOTATION)
        elif (is_quoted or is_set_off) and word_count(text) >= _LEAST_BLOCK_WORDS:
            yield layout.whole(paragraph, paragraph, Kind.BLOCK_QUOTATION)
        elif is_reported and word_count(text) >= _LONG_WORDS and not ITEM.match(text):
            yield layout.whole(paragraph, paragraph, Kind.BLOCK_QUOTATION, doubtful=True)
    for match in _LONG.finditer(layout.text):
        if word_count(match[0]) >= _LONG_WORDS:
            yield Span(*match.span(), Kind.LONG_QUOTATION, doubtful=True)


def is_shown_as_quoted(lead: str, block: str) -> bool:
    """Tell whether more than its indent makes a block a quotation. `lead` is the text before it."""
    return lead.endswith((":", ",")) or _quotes_a_source(block)


def _quotes_a_source(block: str) -> bool:
    """Tell by the marks. A writer's own sentence has its citation before the stop."""
    return bool(_ENCLOSED.fullmatch(block) or _SOURCE_AFTER_STOP.search(block[-160:]))


def _indented(layout: Layout) -> Iterator[Span]:
    paragraphs, sizes = layout.paragraphs, Counter[int]()
    for paragraph in paragraphs:
        sizes[paragraph.indent] += len(paragraph.text)
    # The margin is the least indent that a fair part of the text has.
    margin = min((i for i, size in sizes.items() if size >= sizes.total() / 4), default=0)
    are_indented = [p.indent >= margin + 2 and not ITEM.match(p.text) for p in paragraphs]
    # Some writers indent many paragraphs, or put all their citations after the stop.
    cited = sum(bool(_SOURCE_AFTER_STOP.search(p.text[-160:])) for p in paragraphs)
    is_habit = 3 * max(sum(are_indented), cited) > len(paragraphs) + 1
    for run in runs_of(are_indented):
        block: list[Stretch] = paragraphs[run.start : run.stop]
        if not run.start or sum(word_count(part.text) for part in block) < _LEAST_BLOCK_WORDS:
            continue
        lead = paragraphs[run.start - 1].text
        is_wrapped = any(part.lines > 1 for part in block) or (
            len(block) > 1
            and all(len(part.text) < 100 and not ends_sentence(part.text) for part in block[:2])
        )
        if any(later.text[0].islower() for later in paragraphs[run.stop : run.stop + 1]) and (
            not ends_sentence(block[-1].text)
        ):
            continue  # the indented first line of a paragraph
        if not is_wrapped or any(p.lines == 1 and len(p.text) > _LONGEST_LINE for p in block):
            yield from _with_first_line_indented(layout, run, is_habit=is_habit)
            continue
        is_quoted = lead.endswith(":") or ends_in_citation(block[-1].text, layout.language)
        # The hanging lines of a play's speech are indented by less, and follow on directly.
        is_set_off = block[0].after_gap or block[0].indent >= margin + 4
        if is_quoted or (is_set_off and not ITEM.match(lead)):
            doubtful = not is_quoted and _is_verse(layout.text[block[0].start : block[-1].end])
            yield layout.whole(block[0], block[-1], Kind.BLOCK_QUOTATION, doubtful=doubtful)


def _with_first_line_indented(layout: Layout, run: range, *, is_habit: bool) -> Iterator[Span]:
    """Yield the quotations among unwrapped paragraphs. A typed Tab opens the writer's own, too."""
    for at in run:
        paragraph, lead = layout.paragraphs[at], layout.paragraphs[at - 1].text
        is_led_in = lead.endswith(":")
        is_speech = not is_led_in and _ENCLOSED.fullmatch(paragraph.text)
        if _quotes_a_source(paragraph.text) and not is_speech and not is_habit:
            yield layout.whole(paragraph, paragraph, Kind.BLOCK_QUOTATION)
        elif is_led_in:
            is_sure = _is_reported(lead, layout.language) or _quotes_a_source(paragraph.text)
            yield layout.whole(paragraph, paragraph, Kind.BLOCK_QUOTATION, doubtful=not is_sure)


def _is_reported(lead: str, language: Language) -> bool:
    sentence = lead[-200:].rpartition(". ")[2][-100:]
    return lead.endswith(":") and bool(_REPORTING(language).search(sentence))


def _is_verse(text: str) -> bool:
    """Tell whether this is verse, which in a play or a story is mostly the writer's own."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    capitals = sum(not line[0].islower() and len(line) < 70 for line in lines)
    return len(lines) > 2 and capitals >= 0.8 * len(lines)
