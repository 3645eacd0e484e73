"""Signatures, contact details and disclaimers."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from posnoise_core.documents.apparatus.cues import (
    CONTACT,
    MAIL_ADDRESS,
    PHONE,
    POSTAL,
    SIGN_OFF,
    cue,
    cued,
)
from posnoise_core.documents.apparatus.layout import (
    Layout,
    Stretch,
    ends_sentence,
    is_prose,
    is_sentence,
    is_title_case,
    runs_of,
    word_count,
)
from posnoise_core.documents.apparatus.mail_headers import opens_header
from posnoise_core.documents.apparatus.replies import opens_reply
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_MOST_LINES = 14
_DEVICE = cued(cue("device_lines"))
_JOB = cued(rf"\b{cue('job_words')}\b")
_PERSONAL = re.compile(f"{MAIL_ADDRESS}|{PHONE}|{POSTAL}")
_ENCLOSURE = re.compile(r"(?i)(?:encl?s?|enclosures?|cc)\b[.:]?")
_OWN_VOICE = re.compile(r"\b(?:I\b(?!\.)|[Mm]y\b|me\b(?![.@/]\w))")
_LIST_FOOTER = re.compile(r"(?i).{0,80}\bmailing list$|to unsubscribe\b|.*/listinfo/")


def find(layout: Layout) -> Iterator[Span]:
    lines, at = layout.lines, 1
    while at < len(lines):
        end = _signature_end(lines, at, layout.language)
        if end > at:
            yield layout.whole(lines[at], lines[end - 1], Kind.SIGNATURE)
        at = max(end, at + 1)
    yield from _contact_blocks(layout)
    yield from _disclaimers(layout)


def _signature_end(lines: Sequence[Stretch], at: int, language: Language) -> int:
    """Return the end of the signature that starts at this line, or `at` if none does."""
    text = lines[at].text
    if len(text) < 500 and _DEVICE(language).fullmatch(text):
        return at + 1
    if len(text) > 160:
        return at
    if text == "--" or (re.fullmatch(r"_{10,}", text) and _is_list_footer(lines[at + 1 : at + 2])):
        return _end_of_block(lines, at + 1, language, is_announced=True)
    if not (sign_off := SIGN_OFF(language).fullmatch(text)):
        return at
    end = _end_of_block(lines, at + 1, language, is_announced=False)
    is_last = end == len(lines) or _is_boundary(lines, end, language)
    if end > at + 1:
        name = lines[at + 1].text
        is_signed = is_title_case(name.partition(",")[0], language) or (
            is_last and word_count(name) <= 2
        )
        return end if is_signed or _is_detail(name, language) else at
    return end if is_last and (sign_off["name"] or text.endswith(",")) else at


def _end_of_block(
    lines: Sequence[Stretch], start: int, language: Language, *, is_announced: bool
) -> int:
    """Return the signature's end. After "--" it may hold a sentence; after a sign-off, not."""
    end, limit = start, min(len(lines), start + _MOST_LINES)
    if is_announced:
        stop = next((at for at in range(start, limit) if _is_boundary(lines, at, language)), limit)
        is_closed = stop < limit or stop == len(lines)
        is_brief = sum(word_count(line.text) for line in lines[start:stop]) <= 60
        opens_as_prose = any(
            n.after_gap and is_sentence(n.text, language) for n in lines[start : start + 1]
        )
        if is_closed and is_brief and not opens_as_prose:
            return stop
    while (
        end < limit
        and not _is_boundary(lines, end, language)
        and _could_sign(lines[end].text, language)
    ):
        end += 1
    return start - 1 if is_announced and end == start else end


def _is_boundary(lines: Sequence[Stretch], at: int, language: Language) -> bool:
    text = lines[at].text
    return opens_header(text) or opens_reply(lines, at) or _is_disclaimer(text, language)


def _could_sign(text: str, language: Language) -> bool:
    if len(text) > 160 or re.match(r"P\.? ?S\b|[\"“‘]", text):
        return False
    if _is_detail(text, language) or _ENCLOSURE.match(text):
        return True
    if ends_sentence(text):
        return is_title_case(text, language) and text.endswith(".") and word_count(text) <= 6
    return is_title_case(text, language) or (word_count(text) <= 8 and not is_prose(text, language))


def _is_detail(text: str, language: Language) -> bool:
    is_said = is_prose(text, language) and (ends_sentence(text) or word_count(text) > 8)
    has_detail = CONTACT.search(text) or _JOB(language).search(text)
    return bool(has_detail) and not (is_said or _OWN_VOICE.search(text))


def _is_list_footer(lines: Sequence[Stretch]) -> bool:
    return any(_LIST_FOOTER.match(line.opening) for line in lines)


def _contact_blocks(layout: Layout) -> Iterator[Span]:
    """Yield blocks of a name, a post and an address that have no sign-off above them."""
    lines = layout.lines
    for run in runs_of(
        [
            _could_sign(n.text, layout.language) and not opens_reply(lines, at)
            for at, n in enumerate(lines)
        ]
    ):
        details = [at for at in run if _is_detail(lines[at].text, layout.language)]
        if not any(_PERSONAL.search(lines[at].text) for at in details) or len(run) == len(lines):
            continue
        first, last = details[0], details[-1]
        while first > max(run.start, details[0] - 3) and is_title_case(
            lines[first - 1].text, layout.language
        ):
            first -= 1
        is_last = run.stop == len(lines) or _is_boundary(lines, run.stop, layout.language)
        if is_last and (len(run) > 1 or "|" in lines[first].text):
            yield layout.whole(lines[first], lines[run[-1]], Kind.SIGNATURE)
        elif last - first >= 2 and len(details) > 1:
            yield layout.whole(lines[first], lines[last], Kind.ADDRESS)


def _disclaimers(layout: Layout) -> Iterator[Span]:
    paragraphs = layout.paragraphs
    if not any(_is_disclaimer(paragraph.text, layout.language) for paragraph in paragraphs):
        return
    phrases = [_phrases(paragraph.text, layout.language) for paragraph in paragraphs]
    # A long disclaimer has several paragraphs, of which only some name the message.
    for run in runs_of(phrases):
        sure = [at for at in run if _is_disclaimer(paragraphs[at].text, layout.language)]
        if not sure:
            continue
        first, last = sure[0], sure[-1]
        while last < run[-1] and (phrases[last + 1] > 1 or not paragraphs[last + 1].after_gap):
            last += 1
        while first > run.start and (
            phrases[first - 1] > 1 or _leads_in(paragraphs[first - 1], layout.language)
        ):
            first -= 1
        yield layout.whole(paragraphs[first], paragraphs[last], Kind.DISCLAIMER)


def _leads_in(paragraph: Stretch, language: Language) -> bool:
    return word_count(paragraph.text) < 4 or bool(
        _this_message(language).match(paragraph.opening.lower())
    )


@cache
def _this_message(language: Language) -> re.Pattern[str]:
    """Return the pattern for lower-case text, which is quicker than ignoring case."""
    return re.compile("|".join(language.cues["this_message"]))


@cache
def _disclaimer_phrases(language: Language) -> list[re.Pattern[str]]:
    return [re.compile(phrase, re.IGNORECASE) for phrase in language.cues["disclaimer_phrases"]]


def _phrases(text: str, language: Language) -> int:
    if len(text) > 2500 or _OWN_VOICE.search(text):
        return 0
    return sum(bool(phrase.search(text)) for phrase in _disclaimer_phrases(language))


def _is_disclaimer(text: str, language: Language) -> bool:
    if len(text) > 2500 or not _this_message(language).search(text.lower()):
        return False
    return _phrases(text, language) >= max(2, min(5, 1 + word_count(text) / 25))
