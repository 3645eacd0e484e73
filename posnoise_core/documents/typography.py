"""Differences that come from the software that a text was typed in, not from its author."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

_APOSTROPHE = re.compile(r"[’‘ʼ＇‚‛´`′](?:(?<![´`′])|(?<=[^\W\d].)(?=(?i:[tsdm]|ll|re|ve)\b))")


class _Step(NamedTuple):
    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str]
    signs: Sequence[str] = ("",)
    """Every match has or touches one of these. Looking for them is far quicker than the pattern."""


def _of_signs(signs: str, replacement: str | Callable[[re.Match[str]], str]) -> _Step:
    return _Step(re.compile(f"[{signs}]"), replacement, signs)


# What is replaced, in this order, as the log names it.
_STEPS = {
    "invisible characters removed": _Step(
        re.compile(r"\xad(?:\r?\n)?|[\u200b\u2060\ufeff]"), "", "\xad\u200b\u2060\ufeff"
    ),
    "ligatures spelt out": _of_signs("ﬀﬁﬂﬃﬄﬅﬆ", lambda m: unicodedata.normalize("NFKC", m[0])),
    "apostrophes and single quotes made straight": _Step(_APOSTROPHE, "'"),
    # German has the same signs the other way round, with the spaces outside.
    "spaces within guillemets removed": _Step(
        re.compile(r"(?<=«)(?<![^\s(]«)\s+|(?<!\s)\s+(?=»(?!\w))"), "", "«»"
    ),
    "double quotes made straight": _of_signs("“”„‟«»", '"'),
    "long dashes written as two hyphens": _of_signs("—―", "--"),
    "short dashes written as a hyphen": _of_signs("‐‑‒–", "-"),
    "line breaks, indents and runs of spaces made one space": _Step(
        re.compile(r"\s(?:\s+|(?<! ))"), " "
    ),
    "ellipsis signs written as three dots": _of_signs("…", "..."),
    "spaced ellipses closed up": _Step(
        re.compile(r"\.(?: \.){2,}"), lambda m: m[0].replace(" ", ""), (". . .",)
    ),
    "gaps closed that wrapping leaves at a hyphen": _Step(
        re.compile(r"(?<=\w)- (?=\w)|(?<=[^\s-])(?:--+ | --+)(?=\w)"),
        lambda match: match[0].strip(),
        ("- ", " --"),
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
    for change, step in _STEPS.items():
        if any(sign in text for sign in step.signs):
            text, log[change] = step.pattern.subn(step.replacement, text)
    return text.strip(), {change: times for change, times in log.items() if times}
