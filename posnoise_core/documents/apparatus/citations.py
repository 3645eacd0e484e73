"""Citations and footnote marks within a sentence."""

import re
from collections.abc import Iterator

from posnoise_core.documents.apparatus.cues import MONTH, YEAR, cue, cued
from posnoise_core.documents.apparatus.layout import Layout
from posnoise_core.documents.spans import Kind, Span
from posnoise_core.languages import Language

_NAME = r"(?:(?:van|von|de|der|den|di|da|la|le|al|el)[ -]){0,2}[A-ZÀ-ÞĀ-Ž][\w'’.-]{0,30}+"
_NAMES = (
    rf"{_NAME}(?:(?:,? (?:and|&|of|for|v\.?)|,)? {_NAME}){{0,7}}"
    r"(?: \[[A-Za-z]{2,8}\])?(?:,? et\.? al\.?)?"
)
_PAGES = r"(?:\d{1,4}|[ivx]{1,5})(?:f{1,2}\.?|(?: ?[-–.:,] ?\d{1,4}){0,4})"
_PLACE = r"(?i:pp?|pg|paras?|ch|chap|pages?|lines?|ll?|sec|s)\.? ?"
_WHEN = rf"(?:\[?{YEAR}[a-z]?\]?(?:[/ ]{YEAR})?|n\.d\.|no date|in press|forthcoming)"
_DATED = rf"{_WHEN}(?:, ?{_WHEN}){{0,5}}(?:[,:]? ?(?:{_PLACE})?{_PAGES})?"
_TITLE = r"[\"“‘*_][^\"”’*_]{1,80}[\"”’*_]"
_PLAY = (
    r"(?:[A-Z]\w{1,9}\.? )?[\dIV]{1,3}\.[\divx]{1,4}\.[\d–-]{1,9}|Act [\dIV]{1,3}, [Ss]cene \w{1,4}"
)
_RECORD = r"(?:[A-Z][\w']{0,9}\.? ){1,3}(?:at|¶{1,2}|§) ?[\d:–-]{1,12}\.?"
# Law reports: "556 U.S. 662, 678 (2009)", "[1932] AC 562", "Id. at 679".
_LEGAL = re.compile(
    r", \d{1,4} [A-Z][A-Za-z.]{0,8}\.(?: ?[A-Z][a-z]{0,4}\.| ?\d[a-z]{1,2}){0,3} \d{1,5}"
    r"(?:, [\d–-]{1,11})? \([^()]{0,30}\d{4}\)"
    r"| [\[(]\d{4}[\])] (?:\d )?(?:[A-Z]{2,5}|All ER|Ch)(?: Civ| Crim)? \d{1,5}(?: \(\w{2,5}\))?"
    r"| Id\.(?: at [\d–-]{1,11}[.;]?)?"
)
_SOURCE = cued(
    rf"(?:{cue('citation_leads')} ){{0,2}}(?:(?!{MONTH})(?:{_NAMES}|{_TITLE})(?:,? |,){_DATED}"
    rf"|(?!{MONTH})[a-z][\w.]{{2,20}}, ?{_DATED}|{_PLAY}|{_RECORD}"
    rf"|(?!{MONTH})(?P<mla>(?:{_NAMES}(?:, {_TITLE})?|{_TITLE}),? (?:{_PLACE})?{_PAGES})"
    rf"|(?i:ibid|op\. cit|loc\. cit|id)\.?(?:[,:]? ?(?:{_PLACE})?{_PAGES})?|{_PLACE}{_PAGES}"
    rf"|{_NAME} et al\.?|{_NAMES}, personal communication.{{0,30}})"
    rf"(?:, {cue('citation_leads')} .{{1,80}}|, (?i:emphasis|italics|my emphasis).{{0,20}})?"
)
_ROUND, _SQUARE = re.compile(r"\([^()]{1,300}\)"), re.compile(r"\[[^\[\]]{1,300}\]")
_YEAR_ALONE = re.compile(_DATED)
_AFTER_NAME = re.compile(r"(?:\b[A-ZÀ-Þ][\w'’-]+|al\.?)(?:['’]s)?\s?$")
_NUMBERS = re.compile(r"\^?\d{1,3}(?: ?[,;–-] ?\d{1,3}){0,9}(?:, pp?\. ?[\d–-]{1,9})?")
_KEY = re.compile(
    r"[A-Z][A-Za-z+]{1,12}\d{2,4}[a-z]?|\^\w{1,12}|@\w.*|[ivx]{2,5}|citation needed|note \d"
)
_ENTRY = re.compile(rf"({_NAME}), [A-Z]\w*[ A-Z]{{0,20}}\.|[\"“]([^\"”]{{3,100}})\.[\"”] [A-Z]")
_BEFORE_STOP = re.compile(r"[.,;:]")
_RAISED = re.compile(r"(?<=[^\W\d]{3})[¹²³⁰⁴-⁹]|(?<=[.,;:!?\"'”’)])[¹²³⁰⁴-⁹†‡]")
_MORE_RAISED = re.compile(r"[¹²³⁰⁴-⁹†‡]*(?:[,˒⁻–-][¹²³⁰⁴-⁹]+)*")
# A mark that lost its raising when the text was pasted.
_FLATTENED = re.compile(
    r"(?:(?<=[a-z]{2}[.,;!?])|(?<=[a-z)][.,;!?][\"”’')])|(?<=[a-z][\"”’)][.,]))"
    r"\d{1,3}(?:[,–-]\d{1,3}){0,5}(?=\s|\Z)|(?:(?<=[a-z]{4})|(?<=[.,\"”]))\^\{?\d{1,3}\}?\^?(?=[\s.,]|\Z)"
)
_ABBREVIATION = re.compile(r"(?i)(?:\b(?:pp|no|nr|vol|fig|ch|ver|rev|art|sec|vs)|[\\/.]\w+)\.?$")


def find(layout: Layout) -> Iterator[Span]:
    yield from _bracketed(layout.text, layout.language)
    yield from _listed_sources(layout)
    yield from (Span(*match.span(), Kind.CITATION) for match in _LEGAL.finditer(layout.text))
    for match in _RAISED.finditer(layout.text):
        more = _MORE_RAISED.match(layout.text, match.end())
        yield Span(match.start(), more.end() if more else match.end(), Kind.NOTE_MARK)
    for match in _FLATTENED.finditer(layout.text):
        if not _ABBREVIATION.search(layout.text[max(0, match.start() - 12) : match.start()]):
            yield Span(*match.span(), Kind.NOTE_MARK)


def _listed_sources(layout: Layout) -> Iterator[Span]:
    """Yield MLA citations without pages: the name or title that opens a listed entry."""
    entries = (_ENTRY.match(line.text) for line in layout.lines)
    if listed := {entry[1] or entry[2] for entry in entries if entry}:
        for match in _ROUND.finditer(layout.text):
            if match[0][1:-1].strip('"“”') in listed and layout.text[match.start() - 1] == " ":
                yield Span(match.start() - 1, match.end(), Kind.CITATION)


def ends_in_citation(text: str, language: Language) -> bool:
    ending = text[-320:].rstrip(".")
    return any(span.end == len(ending) for span in _bracketed(ending, language))


def _bracketed(text: str, language: Language) -> Iterator[Span]:
    unsure, numbers, placed = [], [], 0
    for match in (*_ROUND.finditer(text), *_SQUARE.finditer(text)):
        start, end = match.span()
        inside, before = " ".join(match[0][1:-1].split()), text[max(0, start - 40) : start]
        if not before.strip() or (before.endswith("\n\n") and inside.isdigit()):
            continue
        # With the space before it, or a gap would stay before the stop.
        span = Span(start - (before[-1] in " \xa0\n" and before[-2:] != "\n\n"), end, Kind.CITATION)
        sources = [_SOURCE(language).fullmatch(part.strip()) for part in inside.split(";")]
        is_square = match.re is _SQUARE
        is_letter = len(inside) == 1 and inside.islower() and before[-1] in '.,;"”'
        if is_square and (is_letter or _NUMBERS.fullmatch(inside) or _KEY.fullmatch(inside)):
            # Not an index, as in x[1], and not a link's text.
            if not re.search(r"(?:\b\w|[_$]\w+|\[)$", before) and text[end : end + 1] != "(":
                joins = before[-2:] in ("]-", "]–", "],") or before[-3:] == "], "
                yield span._replace(start=span.start - joins)
        elif _YEAR_ALONE.fullmatch(inside):
            if _AFTER_NAME.search(before) or before.rstrip()[-1] in "\"”’'":
                yield span
        elif all(sources) and not any(source and source["mla"] for source in sources):
            yield span
        elif all(sources) or _NUMBERS.fullmatch(inside):
            is_placed = _BEFORE_STOP.match(text, end) or before.rstrip()[-1] in ".!?\"”’'"
            if before.rstrip()[-1] in '"”’' or (all(sources) and is_placed):
                placed += 1
                yield span
            elif all(sources):
                unsure.append(span)
            elif before[-1].isspace() and _BEFORE_STOP.match(text, end):
                numbers.append(span)
    # "(Windows 95)" and "(3)" are citations only among others of their form.
    if placed >= 2:
        yield from unsure
    if placed + len(numbers) >= 2:
        yield from numbers
