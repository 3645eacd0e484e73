"""What stands above the text: a title page, a name block, or a letter's addresses."""

import re
from collections.abc import Iterator, Sequence

from posnoise_core.documents.apparatus.cues import (
    CONTACT,
    DATE,
    PHONE,
    POSTAL,
    SALUTATION,
    cue,
    cued,
)
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    common_words,
    ends_sentence,
    is_prose,
    is_title_case,
    word_count,
)
from posnoise_core.documents.apparatus.mail_headers import opens_header
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_MOST_LINES, _SHORT, _BODY_WORDS = 60, 14, 25
_LABEL = cued(rf"[*_]{{0,2}}{cue('title_labels', 'letter_labels')}\.?[*_]{{0,2}} ?[:\t]")
_CLOSING_LABEL = cued(
    rf"[(\[*_]{{0,2}}(?:{cue('closing_labels')}[*_]{{0,2}}(?: ?[:=—–-]| \d).{{0,200}}"
    r"|[\d,]{3,6} (?i:words)[)\]]?)"
)
_DETAIL = cued(
    rf"\b{cue('title_words')}(?!\w)|{DATE}|\b[A-Z]{{2,5}}[ -]?\d{{3,5}}[A-Z]?\b"
    rf"|\b[A-Za-z]?\d{{6,10}}\b"
    r"|^[A-Z][a-z]+ \d{3,4}[A-Z]?\b"
)
_TITLE_SENTENCE = cued(cue("title_sentences"))
_DECLARATION, _DECLARED = cued(cue("declarations")), cued(cue("declared"))
_TASK = cued(rf"(?:^|[.!?][\"'”’]? ){cue('task_words')}\b")
_SECTION = cued(rf"(?:\d\.? )?{cue('section_headings')}$")
_POSTAL = re.compile(f"{POSTAL}|{PHONE}")
_LETTER_LABEL = cued(rf"{cue('letter_labels')}\.? ?:")


def find(layout: Layout) -> Iterator[Span]:
    yield from _opening_block(layout)
    for paragraph in layout.paragraphs:
        if len(paragraph.text) < 220 and _CLOSING_LABEL(layout.language).fullmatch(paragraph.text):
            yield layout.whole(paragraph, paragraph, Kind.TITLE_PAGE)
        elif _is_declaration(paragraph.text, layout.language):
            yield layout.whole(paragraph, paragraph, Kind.DISCLAIMER)


def _opening_block(layout: Layout) -> Iterator[Span]:
    head = _before_the_body(layout.paragraphs[:_MOST_LINES], layout.language)
    details = [
        at for at, paragraph in enumerate(head) if _is_detail(paragraph.text, layout.language)
    ]
    if not details or len(head) == len(layout.paragraphs):
        return
    end = details[-1] + 1
    greeting = next(
        (at for at, p in enumerate(head) if SALUTATION(layout.language).fullmatch(p.text)), None
    )
    is_letter = any(_POSTAL.search(paragraph.opening) for paragraph in head)
    if greeting is not None and greeting > details[0]:
        is_letter = True
        has_subject = any(
            _LETTER_LABEL(layout.language).match(p.text) for p in head[greeting + 1 : greeting + 2]
        )
        end = greeting + 1 + has_subject
    else:
        # The title follows a name block.
        while (
            end < len(head)
            and _is_title(head[end].text, layout.language)
            and not _SECTION(layout.language).match(head[end].text)
        ):
            end += 1
    labels = sum(bool(_LABEL(layout.language).match(paragraph.text)) for paragraph in head[:end])
    is_plain = (
        len(details) >= 2 or labels or (end >= 2 and _is_title(head[0].text, layout.language))
    )
    if is_plain or re.fullmatch(DATE, head[0].text):
        yield layout.whole(head[0], head[end - 1], Kind.ADDRESS if is_letter else Kind.TITLE_PAGE)


def _before_the_body(paragraphs: Sequence[Stretch], language: Language) -> Sequence[Stretch]:
    """Return the paragraphs above the body. A short sentence counts if details follow it."""
    sentences = 0
    for at, paragraph in enumerate(paragraphs):
        text, words = paragraph.text, word_count(paragraph.text)
        if at and opens_header(text):
            return paragraphs[:at]
        if (
            _is_detail(text, language)
            or _is_title(text, language)
            or SALUTATION(language).fullmatch(text)
        ):
            continue
        if words > _SHORT or is_prose(text, language) or ends_sentence(text) or text[0].islower():
            sentences += 1
            follows = sum(_is_detail(later.text, language) for later in paragraphs[at + 1 : at + 4])
            is_said = (
                text.endswith((".", "!")) and not _TASK(language).search(text[:600]) and not at
            )
            if is_said or words > _BODY_WORDS or sentences > 2 or follows < 2 - bool(at):
                return paragraphs[:at]
    return paragraphs


def _is_detail(text: str, language: Language) -> bool:
    words = word_count(text)
    if _LABEL(language).match(text):
        return words <= 3 * _SHORT and not (words > _SHORT and _LETTER_LABEL(language).match(text))
    if words <= 4 * _SHORT and _TASK(language).search(text[:600]) and text[0] in "\"'“‘":
        return True  # a set question
    if words <= 4 * _SHORT and (
        _TITLE_SENTENCE(language).search(text[:600]) or _is_declaration(text, language)
    ):
        return True
    if words > _SHORT or len(text) > 200 or SALUTATION(language).fullmatch(text):
        return False
    is_fragment = is_title_case(text, language) or not (
        common_words(text, language) and ends_sentence(text)
    )
    is_named = sum(word[0].islower() for word in text.split()) <= max(2, words / 2)
    has_detail = _DETAIL(language).search(text) or CONTACT.search(text)
    return bool(is_fragment and is_named and has_detail and text[0] not in "\"'“‘>")


def _is_title(text: str, language: Language) -> bool:
    return (
        word_count(text) <= _BODY_WORDS
        and is_title_case(text, language)
        and text[-1] not in ".!,\"”'’"
    )


def _is_declaration(text: str, language: Language) -> bool:
    return len(text) < 900 and bool(
        _DECLARATION(language).search(text[:80]) and _DECLARED(language).search(text)
    )
