"""A form that can be counted in prose, and the prose that it is counted in."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from posnoise_core.documents.document import Document
from posnoise_core.methods.built_in import Line

WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
PHRASE_WORDS = 3
# Not within a longer word, an address, a path or a row of initials.
_OPENS, _CLOSES = r"(?<![\w@#/])(?<!\w['.-])", r"(?![\w@/]|['.-]\w)"


class FormKind(StrEnum):
    """The values are shown to users."""

    MISSPELLING = "non-standard spelling"
    VARIANT = "variant spelling"
    INFORMAL = "informal or short form"
    EMOTICON = "emoticon"
    DATE = "date or time"
    PUNCTUATION = "punctuation"
    PHRASE = "phrase"


class Form(NamedTuple):
    name: str
    kind: FormKind
    pattern: str
    """Matches in any letter case, unless it says otherwise."""
    needle: str = ""
    """What every use contains, in lower case. It saves most searches."""
    is_marker: bool = True
    """False for the usual form, which is counted only to show what a writer prefers."""

    @classmethod
    def of_words(cls, words: str, kind: FormKind, *, is_marker: bool = True) -> "Form":
        return cls(words, kind, whole(re.escape(words)), words.lower(), is_marker)


Variants = tuple[Form, ...]
"""Ways to write one thing. Most forms stand alone."""


def whole(pattern: str) -> str:
    return f"{_OPENS}(?:{pattern}){_CLOSES}"


class Prose:
    """One side's or one writer's texts."""

    def __init__(self, name: str, documents: Sequence[Document]) -> None:
        self.name, self.documents = name, documents
        self._text = "\n".join(document.text for document in documents)
        self._uses: dict[str, list[str]] = {}

    @cached_property
    def words(self) -> int:
        return len(self._text.split())

    def uses(self, form: Form) -> list[str]:
        if form.pattern not in self._uses:
            is_phrase = form.kind == FormKind.PHRASE
            may_have = form.needle in (self._phrases if is_phrase else self._lower)
            found = re.finditer(form.pattern, self._text, re.IGNORECASE) if may_have else ()
            self._uses[form.pattern] = [match[0] for match in found]
        return self._uses[form.pattern]

    def count(self, form: Form) -> int:
        return len(self.uses(form))

    def lines(self, pattern: str) -> Iterator[Line]:
        for document in self.documents:
            for match in re.finditer(pattern, document.text, re.IGNORECASE):
                yield Line.of(self.name, document, *match.span())

    @cached_property
    def _lower(self) -> str:
        return self._text.lower()

    @cached_property
    def _phrases(self) -> set[str]:
        words = WORD.findall(self._lower)
        return {" ".join(words[at : at + PHRASE_WORDS]) for at in range(len(words))}
