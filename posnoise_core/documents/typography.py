"""Differences that come from the software that a text was typed in, not from its author."""

import re
import unicodedata
from collections.abc import Callable

_APOSTROPHE = re.compile(r"[’‘ʼ＇‚‛]|(?<=[^\W\d])[´`′](?=(?:[tsdm]|ll|re|ve)\b)", re.IGNORECASE)

# What is replaced, in this order, as the log names it.
_STEPS: dict[str, tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = {
    "invisible characters removed": (re.compile(r"\xad(?:\r?\n)?|[\u200b\u2060\ufeff]"), ""),
    "ligatures spelt out": (re.compile("[ﬀ-ﬆ]"), lambda m: unicodedata.normalize("NFKC", m[0])),
    "apostrophes and single quotes made straight": (_APOSTROPHE, "'"),
    # German has the same signs the other way round, with the spaces outside.
    "spaces within guillemets removed": (
        re.compile(r"(?<=«)(?<![^\s(]«)\s+|(?<!\s)\s+(?=»(?!\w))"),
        "",
    ),
    "double quotes made straight": (re.compile("[“”„‟«»]"), '"'),
    "long dashes written as two hyphens": (re.compile("[—―]"), "--"),
    "short dashes written as a hyphen": (re.compile("[‐‑‒–]"), "-"),
    "line breaks, indents and runs of spaces made one space": (re.compile(r"\s{2,}|[^\S ]"), " "),
    "ellipsis signs written as three dots": (re.compile("…"), "..."),
    "spaced ellipses closed up": (re.compile(r"\.(?: \.){2,}"), lambda m: m[0].replace(" ", "")),
    "gaps closed that wrapping leaves at a hyphen": (
        re.compile(r"(?<=\w)- (?=\w)|(?<=[^\s-])(?:--+ | --+)(?=\w)"),
        lambda match: match[0].strip(),
    ),
}


def straighten_apostrophes(text: str) -> str:
    """Return the text with straight apostrophes. Its length stays, so spans carry over."""
    return _APOSTROPHE.sub("'", text)


def homogenise(text: str) -> str:
    """Make quotes, dashes, ellipses and spaces plain (Bevendorff et al. 2019, 5.1)."""
    return homogenise_with_log(text)[0]


def homogenise_with_log(text: str) -> tuple[str, dict[str, int]]:
    """Return the homogenised text, and how often each kind of change was made."""
    log, text = {}, text.strip()
    for change, (pattern, replacement) in _STEPS.items():
        text, log[change] = pattern.subn(replacement, text)
    return text.strip(), {change: times for change, times in log.items() if times}
