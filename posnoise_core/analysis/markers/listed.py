"""The forms that are looked for in every text: a language's lists, dates, times and spacing."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from posnoise_core.analysis.markers.forms import Form, FormKind, Variants, whole
from posnoise_core.languages import Language

_DAY, _LETTER = r"(?:[12]\d|3[01]|0?[1-9])", r"[^\W\d_]"
_HOUR = r"(?:1[0-2]|0?[1-9])(?:[:.][0-5]\d)?"
_TIMES = {
    "times as in 3pm": rf"{_HOUR}[ap]m",
    "times as in 3 pm": rf"{_HOUR} [ap]m",
    "times as in 3 p.m.": rf"{_HOUR} ?[ap]\.m\.?",
    "times as in 15h30": r"[012]?\d ?h ?[0-5]\d",
    "times as in 15:30 Uhr": r"[012]?\d:[0-5]\d Uhr",
    "times as in 15.30 Uhr": r"[012]?\d\.[0-5]\d Uhr",
}
_NUMERIC_DATES = {
    "dates as in 3/12/2020": rf"{_DAY}/{_DAY}/(?:19|20)\d\d",
    "dates as in 3/12/20": rf"{_DAY}/{_DAY}/\d\d",
    "dates as in 3.12.2020": rf"{_DAY}\. ?{_DAY}\. ?(?:19|20)\d\d",
    "dates as in 3-12-2020": rf"{_DAY}-{_DAY}-(?:19|20)\d\d",
    "dates as in 2020-12-03": r"(?:19|20)\d\d-[01]\d-[0-3]\d",
}
_MARKS = {"?": "a question mark", "!": "an exclamation mark", ",": "a comma", ";": "a semicolon"}
_ROWS_OF_MARKS = {
    "!!": r"(?<![?!])!{2,}(?![?!])",
    "??": r"(?<![?!])\?{2,}(?![?!])",
    "?!": r"(?<![?!])(?:\?+!|!+\?)[?!]*",
    "..": r"(?<!\.)\.\.(?![./])",
    "....": r"\.{4,}",
}


@cache
def listed_variants(language: Language) -> tuple[Variants, ...]:
    return (*_spellings(language), *_endings(language), *_dates(language), *_spacing(language))


def _spellings(language: Language) -> Iterator[Variants]:
    lists, by_usual = language.marker_lists, defaultdict(list)
    for entry in lists["variants"]:
        yield tuple(
            _variant(one, entry, is_marker=one not in lists["usual"]) for one in _ways(entry)
        )
    for name, kind in (("informal", FormKind.INFORMAL), ("misspellings", FormKind.MISSPELLING)):
        for form, _, usual in (entry.partition("|") for entry in lists[name]):
            by_usual[usual].append(Form.of_words(form, kind))
    yield from ((form,) for form in by_usual.pop("", ()))
    for usual, forms in by_usual.items():
        yield (*forms, Form.of_words(usual, FormKind.VARIANT, is_marker=False))


def _ways(entry: str) -> list[str]:
    return entry.split("/")


def _variant(words: str, entry: str, *, is_marker: bool) -> Form:
    form = Form.of_words(words, FormKind.VARIANT, is_marker=is_marker)
    # "etc" must not count the uses of "etc.".
    return form._replace(pattern=form.pattern + r"(?!\.)") if f"{words}." in _ways(entry) else form


def _endings(language: Language) -> Iterator[Variants]:
    for ways in language.marker_lists.get("endings", ()):
        yield tuple(Form(name, FormKind.VARIANT, whole(way)) for name, way in ways.items())


def _dates(language: Language) -> Iterator[Variants]:
    months = language.marker_lists["months"]
    month, example = f"(?-i:{'|'.join(months)})", months[11]
    ordinal = rf"{_DAY}(?:st|nd|rd|th)"
    in_words = {
        f"dates as in 3 {example}": rf"{_DAY} {month}",
        f"dates as in 3. {example}": rf"{_DAY}\. {month}",
        f"dates as in 3 de {example}": rf"{_DAY} de {month}",
        f"dates as in 3rd {example}": rf"{ordinal} {month}",
        f"dates as in 3rd of {example}": rf"{ordinal} of {month}",
        f"dates as in {example} 3": rf"{month}\.? {_DAY}",
        f"dates as in {example} 3rd": rf"{month}\.? {ordinal}",
    }
    for ways in (in_words, _NUMERIC_DATES, _TIMES):
        yield tuple(Form(name, FormKind.DATE, whole(way)) for name, way in ways.items())


def _spacing(language: Language) -> Iterator[Variants]:
    def pair(marked: tuple[str, str], usual: tuple[str, str]) -> Variants:
        kind = FormKind.PUNCTUATION
        return Form(marked[0], kind, marked[1]), Form(usual[0], kind, usual[1], is_marker=False)

    for mark, name in _MARKS.items():
        spaced = f"a space before {name}", rf"(?<=\w) [{mark}](?=[ {mark}]|\n|$)"
        unspaced = f"no space before {name}", rf"(?<=\w)[{mark}](?=[ {mark}]|\n|$)"
        if mark not in language.unspaced:
            yield pair(spaced, unspaced)
    yield pair(
        ("a space before a full stop", r"(?<=\w) \.(?= \w|\n|$)"),
        ("no space before a full stop", r"(?<=\w)\.(?= \w|\n|$)"),
    )
    yield pair(
        ("no space after a comma", rf"(?<={_LETTER}{{2}}),(?={_LETTER}{{2}})"),
        ("a space after a comma", rf"(?<={_LETTER}{{2}}), (?={_LETTER}{{2}})"),
    )
    ends, begins = r"(?-i:(?<=[a-zà-ÿ]{2})", r"(?=[A-ZÀ-Þ][a-zà-ÿ]* ))"
    yield pair(
        ("no space after a full stop", rf"{ends}\.{begins}"),
        ("a space after a full stop", rf"{ends}\. {begins}"),
    )
    yield pair(
        ("a space inside a bracket", rf"(?<![:;=-])\( (?={_LETTER})"),
        ("no space inside a bracket", rf"\((?={_LETTER})"),
    )
    yield from ((Form(row, FormKind.PUNCTUATION, way),) for row, way in _ROWS_OF_MARKS.items())
    if language.code == "en":
        yield pair(("i", whole("(?-i:i)") + r"(?![.)])"), ("I", whole("(?-i:I)")))
