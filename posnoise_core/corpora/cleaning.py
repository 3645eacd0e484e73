"""Strip what editors and transcribers add to a text (Bevendorff et al. 2019, section 5.1)."""

import re
from collections import Counter

from posnoise_core.documents.typography import homogenise
from posnoise_core.languages import Language

_NUMBER_WORD = "<number word>"
_NUMBER = rf"(?:\d+|[IVXLC]+|(?i:(?:the )?(?:{_NUMBER_WORD}|first|last)))"
_BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,5000}\]"
_REMOVED = {
    "Project Gutenberg boilerplate": (
        r"(?is)\A.{0,30000}?\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG.{0,300}?\*\*\*",
        r"(?ism)(?:\*\*\* ?END OF TH(?:E|IS) |^End of (?:the |this )?)Project Gutenberg.*",
        r"\A\s{0,99}(?:Produced|E-?text prepared) by (?:[A-Z]|an anonymous|volunteers).{0,90}"
        r"(?:\n.{1,90}){0,6}(?=\n\n)",
        r"\A\s{0,99}(?:The )?Project Gutenberg(?:'s| [Ee]-?(?:[Bb]ook|text))"
        r".{0,200}(?:\n.+){0,9}\n",
    ),
    "illustration marks": (rf"(?i)\[(?:Illustration|Image|Picture|Frontispiece)\b{_BRACKETED}",),
    "footnotes": (
        rf"(?i)\[(?:Footnote|Sidenote)\b{_BRACKETED}",
        r"(?m)^ *\[\d{1,3}\] .*(?:\n.+){0,10}",
        r"\[(?:\d{1,3}|[A-Z*])\]",
    ),
    "chapter titles": (
        rf"(?m)^[ \t]*(?:CHAPTER|Chapter|BOOK|Book|PART|Part) {_NUMBER}\b(?:[.:]| ?[-—–]| [A-Z]|$)"
        r".{0,80}$(?:\n\n?[ \t]*[A-Z].{0,60}(?<![.?!\"”,;:])(?=\n\n))?",
        r"(?m)(?:\A|(?<=\n\n))[ \t]*[A-Z][A-Z\d ,.'’:-]{0,80}(?=\n\n)",
    ),
    "rows of repeated characters": (r"(?<!\w)([*=~#+_-])(?:[ \t]{0,10}\1){2,200}+(?!\w)",),
    "underscores": (r"(?<![^\W_])_++|_++(?![^\W_])",),
}
_LONG_RUN = re.compile(r"([^\d\s])\1{3,}")


def clean(text: str, log: Counter[str], language: Language) -> str:
    """Return the text cleaned and homogenised. `log` counts what was removed."""
    # First, since the patterns below are slow on a very long run.
    text, times = _LONG_RUN.subn(r"\1\1\1", text)
    log["long runs of one character"] += times
    number_words = "|".join(sorted(language.numerals.number_words))
    for kind, patterns in _REMOVED.items():
        for pattern in patterns:
            text, times = re.subn(pattern.replace(_NUMBER_WORD, number_words), "", text)
            log[kind] += times
    return _LONG_RUN.sub(r"\1\1\1", homogenise(text))
