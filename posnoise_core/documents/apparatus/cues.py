"""Patterns that several finders share."""

import re
from collections.abc import Callable
from functools import cache

from posnoise_core.languages import Language, all_languages

_CUE = re.compile(r"<cue:([\w,]+)>")


def cue(*names: str) -> str:
    """Return a placeholder for `cued` that matches any entry of these `apparatus.toml` lists."""
    return f"<cue:{','.join(names)}>"


def cued(pattern: str) -> Callable[[Language], re.Pattern[str]]:
    """Return a function that compiles the pattern with a language's cues filled in."""

    @cache
    def compiled(language: Language) -> re.Pattern[str]:
        lists = language.cues | {"number_words": sorted(language.numerals.number_words)}

        def filled(match: re.Match[str]) -> str:
            return _any_of([entry for name in match[1].split(",") for entry in lists[name]])

        return re.compile(_CUE.sub(filled, pattern))

    return compiled


def in_any_language(name: str) -> str:
    """Return a pattern for a cue in all languages. Dates follow the device, not the writer."""
    return _any_of([entry for language in all_languages() for entry in language.cues[name]])


def _any_of(entries: list[str]) -> str:
    return f"(?i:{'|'.join(entries)})"


MONTH = rf"{in_any_language('months')}\b\.?"
NEAR_DAY = rf"{in_any_language('near_days')}\b\.?"
YEAR = r"(?:1[5-9]|20)\d\d"
NUMERIC_DATE = r"(?:\d{4}[./-] ?\d\d?[./-] ?\d\d?|\d\d?[./-] ?\d\d?[./-] ?\d{2,4})"
DATE = (
    rf"(?:{NUMERIC_DATE}|\b(?:\d\d?(?:st|nd|rd|th)?(?: of)?[ -])?{MONTH},?"
    rf"(?: \d\d?(?:st|nd|rd|th)?,?)?[ -]{YEAR})"
)
TIME = r"\d\d?[:.h]\d\d(?:[:.]\d\d)?(?:\s?(?i:[ap]\.?\s?m\b\.?))?"
MAIL_ADDRESS = r"[\w.+-]@[\w-]+\.\w"
ENCLOSED_ADDRESS = re.compile(r"[<\[(] ?(?:mailto:)?[\w.+=-]{1,64}@[\w.-]+ ?[>\])<]")
WEB_ADDRESS = r"https?://|www\.\w"
PHONE = (
    r"(?i:\b(?:tel|phone|telephone|fax|mobile|mob|cell|office|direct|[tmfp])\b\.?:? ?\+?\(?\d\d)"
    r"|\+\d[\d ().-]{7,20}\d|\(?\b\d{3,5}\)?[ .-]\d{3,4}[ .-]?\d{3,4}\b"
)
POSTAL = (
    rf"\b\d{{1,5}}[A-Za-z]?,? (?:[A-Z][\w.'’]{{0,20}} ){{1,4}}(?=[A-Z])"
    rf"{in_any_language('streets')}(?!\w)"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]{2},? +\d{4,5}(?:-\d{4})?\b"
    r"|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|(?i:\bP\.? ?O\.? Box \d|\b(?:suite|flat|apt\.?|room) \d)"
)
CONTACT = re.compile("|".join((MAIL_ADDRESS, WEB_ADDRESS, PHONE, POSTAL)))
SALUTATION = cued(rf"{cue('salutations')}\b.{{0,50}}")
SIGN_OFF = cued(
    rf"{cue('sign_offs')}(?:[,.!]{{0,2}}|(?P<name>,? [A-Z]\w*\.?(?: [A-Z]\w*\.?){{0,2}}))"
)
# A date with its year and a time of day, in any language and script.
MOMENT = re.compile(
    rf"(?=.*(?:(?<!\d)(?:19|20)\d\d(?!\d)|{NUMERIC_DATE}))"
    r".*(?<![\d./])\d\d? ?[:.h] ?\d\d(?![\d/]|\.\d{4})"
)
# What opens a numbered paragraph or a list item.
BULLET = r"(?:o(?=\t)|[•◦▪▫■□●○‣⁃·➢➤►✓\uf0b7\uf0a7*+–-])"
NUMBER = (
    r"(?:[¶§] ?\d{1,3}\.?|\d{1,3}(?:\.\d{1,3}){1,4}\.?|#?\d{1,4}(?:\.\)|[.)])"
    r"|\(\d{1,3}\)|\[\d{1,4}\]|(?i:para(?:graph|\.)?) \d{1,3}[.:]?)"
)
LETTER = r"(?:\(?(?:[a-z]|[ivx]{1,6})\)|(?:[a-zA-Z]|[ivx]{1,6}|[IVXL]{1,7})\.|\(?[A-Z]\))"
ITEM = re.compile(rf"(?:{BULLET}|{NUMBER}|{LETTER})\s")
