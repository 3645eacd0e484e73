"""Reference lists, and the notes at the end of a text."""

import re
from collections.abc import Iterator, Sequence

from posnoise_core.documents.apparatus.cues import BULLET, NUMBER, WEB_ADDRESS, YEAR, cue, cued
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    is_prose,
    is_sentence,
    runs_of,
    word_count,
)
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_DECORATED = r"[#*_= ]{{0,8}}(?:(?:\d{{1,2}}|[IVX]{{1,4}})\.?\s+)?{}[*_:.= ]{{0,8}}"
_HEADINGS = {
    Kind.REFERENCES: cued(_DECORATED.format(cue("reference_headings"))),
    Kind.NOTE: cued(_DECORATED.format(cue("note_headings"))),
}
_RUN_IN_HEADING = cued(rf"{cue('reference_headings')}:\s")
_MARK = re.compile(rf"(?:{NUMBER}|{BULLET}|\d{{1,3}}|\[\^?[\w+]{{1,12}}\]:?)\s+|[¹²³⁰-⁹]+\s*")
_NOTE_MARK = re.compile(
    r"\[\^\w{1,12}\]:|[¹²³⁰-⁹]+\s*\w|\[(?:\d{1,3}|[ivx]{1,5})\]:? (?:<?http|See |[A-Z]\w+, [A-Z])"
)
_NAME = r"(?:(?:van|von|de|der|den|di|da|la|le|al|el)[ -]){0,2}[A-ZÀ-ÞĀ-Ž][\w'’-]{1,30}"
_AUTHOR = re.compile(
    rf"{_NAME}(?: {_NAME})?, (?:[A-ZÀ-Þ]\.|[A-Z]{{1,3}}\b|{_NAME}(?: [A-Z]\.?| {_NAME})?(?:[.,]"
    rf"| \(| and ))"
    rf"|{_NAME} [A-Z]{{1,3}}(?:[,.]| \()|(?:[A-Z]\.[ -]?){{1,3}}{_NAME}(?:[,.:]| and | et )"
    rf"|{_NAME}(?: [A-Z]\.)? {_NAME}(?:, | and {_NAME} {_NAME}, )[\"“‘'*_]?[A-Z]|[-—–_]{{3,}}[.,]"
    rf"|{_NAME}(?: (?:{_NAME}|of|for|and|&)){{0,6}}\.? \((?:{YEAR}[a-z]?"
    rf"|n\.d\.)[^()]{{0,20}}\)[.,:]? [\"“‘'*_]?[A-Z]"
)
_SIGNS = [
    cued(sign)
    for sign in (
        rf"\b{YEAR}[a-z]?\b|\bn\.d\.",
        rf"\({YEAR}[a-z]?(?:, [^()]{{1,20}})?\)[.,:]|[,.] {YEAR}[a-z]?[.;]|, {YEAR}\)",
        r"\d ?\(\d{1,4}(?:[-–]\d+)?\)|\b(?i:vol|no)\. ?\d",
        r"\b\d{1,5} ?[-–—]{1,2} ?\d{1,5}\.?(?:$| (?:doi|http))|\bpp?\. ?\d",
        rf"\b{cue('publishing_words')}(?!\w)",
        rf"{WEB_ADDRESS}|\b10\.\d{{4}}/",
        r"[.(] ?[A-Z][a-z]+(?: [A-Z][a-z]+)?(?:, [A-Z]{2})?: [A-Z]",
    )
]
_BACK_REFERENCE = re.compile(r"(?i:ibid|id\.|op\. cit)")
_LEGAL_NOTE = re.compile(r"[A-Z].{0,40} (?:\(n \d+\)|v\.? [A-Z].{0,40} [\[(]\d{4}[\])] ).{0,40}$")
_MOST_ENTRY_WORDS = 90


def find(layout: Layout) -> Iterator[Span]:
    paragraphs, at = layout.paragraphs, 0
    while at < len(paragraphs):
        text, end = paragraphs[at].text, at + 1
        kind = next(
            (
                k
                for k, heading in _HEADINGS.items()
                if heading(layout.language).fullmatch(text[:80])
            ),
            None,
        )
        if kind and (end := _end_of_list(paragraphs, at + 1, kind, layout.language)) > at + 1:
            yield layout.whole(paragraphs[at], paragraphs[end - 1], kind)
        elif _RUN_IN_HEADING(layout.language).match(text) and _signs(text, layout.language) >= 2:
            end = _end_of_list(paragraphs, at + 1, Kind.REFERENCES, layout.language)
            yield layout.whole(paragraphs[at], paragraphs[end - 1], Kind.REFERENCES)
        at = end
    yield from _without_heading(layout)


def _end_of_list(paragraphs: Sequence[Stretch], start: int, kind: Kind, language: Language) -> int:
    """Return the position after the list's last entry, where the prose resumes."""
    end = start
    for at in range(start, len(paragraphs)):
        text = paragraphs[at].text
        signs, is_marked, words = _signs(text, language), bool(_MARK.match(text)), word_count(text)
        has_author = bool(_AUTHOR.match(_unmarked(text)))
        is_entry = (has_author and signs) or (signs and not is_prose(text, language))
        is_entry = is_entry or (signs >= 2 and words < _MOST_ENTRY_WORDS / 2) or signs >= 4
        # "Notes" also heads a writer's own list of points, which is not at the end.
        is_late = paragraphs[start].start > 0.6 * paragraphs[-1].end
        is_note = is_marked and (
            signs or (is_late and (kind == Kind.REFERENCES or text[0] not in "-*•"))
        )
        runs_on = at > start and end == at and not paragraphs[at].after_gap and words < 15
        if is_entry or is_note or runs_on or _BACK_REFERENCE.match(_unmarked(text)):
            end = at + 1
        elif (
            (is_sentence(text, language) and words > 12 and not has_author)
            or words > 40
            or at - end > 3
        ):
            break
        elif (
            kind == Kind.REFERENCES
            and end == at
            and (has_author or text.endswith("."))
            and not is_prose(text, language)
        ):
            end = at + 1
    return end


def _without_heading(layout: Layout) -> Iterator[Span]:
    paragraphs = layout.paragraphs
    weights = [_entry_strength(paragraph.text, layout.language) for paragraph in paragraphs]
    for run in runs_of(weights):
        if sum(weights[at] for at in run) >= 2:
            is_note = _NOTE_MARK.match(paragraphs[run.start].text)
            kind = Kind.NOTE if is_note else Kind.REFERENCES
            yield layout.whole(paragraphs[run.start], paragraphs[run[-1]], kind)


def _entry_strength(text: str, language: Language) -> int:
    """Return 2 for a reference even on its own, 1 for one only among others, and else 0."""
    if len(text) > 1500:
        return 0
    if _NOTE_MARK.match(text) and word_count(text) < _MOST_ENTRY_WORDS:
        return 2
    entry = _unmarked(text).removeprefix("See ")
    if entry != text and (_BACK_REFERENCE.match(entry) or _LEGAL_NOTE.match(entry)):
        return 2
    if not _AUTHOR.match(entry) or not (signs := _signs(text, language)):
        return 0
    if is_prose(entry, language):
        return 2 if signs >= 4 else int(signs >= 3 or (signs == 2 and word_count(text) < 30))
    return min(2, signs - 1 + (entry != text)) if _SIGNS[0](language).search(text) else 0


def _unmarked(text: str) -> str:
    return text[mark.end() :] if (mark := _MARK.match(text)) else text


def _signs(text: str, language: Language) -> int:
    return sum(bool(sign(language).search(text[:800])) for sign in _SIGNS)
