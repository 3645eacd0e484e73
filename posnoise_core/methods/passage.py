"""A masked text as methods read it, with whatever they have derived from it so far."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.methods.tokens import Tokens

_Arguments = TypeVarTuple("_Arguments")
_Derived = TypeVar("_Derived")

# A run of one sign is one token: an ellipsis, a dash, or a word under DV-MA.
_TOKEN = re.compile(r"\w+(?=n't\b)|n't\b|(?<=[\w#§*])'\w+|\w+|([^\w\s])\1*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"""(?:(?<=[.?!])|(?<=[.?!]["')\]])) """)


def tokenise(text: str) -> list[str]:
    """Return words, masks and punctuation, with contractions split as in the Penn Treebank."""
    return [match[0] for match in _TOKEN.finditer(text)]


def without_figures(text: str) -> str:
    """Drop digits and symbols. The masks stay, since they stand for words."""
    dropped = {c for c in set(text) if unicodedata.category(c)[0] in "NS"} - set(SYMBOLS.values())
    return text.translate(dict.fromkeys(map(ord, dropped)))


@dataclass(frozen=True)
class Passage:
    text: str
    tokens: Tokens | None = field(default=None, compare=False, repr=False)
    """The same text with its tags, for a method that reads them."""
    _derived: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of_tokens(cls, tokens: Tokens) -> "Passage":
        return cls(tokens.text.lstrip(), tokens)

    @classmethod
    def join(cls, passages: Sequence["Passage"]) -> "Passage":
        tokens = [passage.tokens for passage in passages if passage.tokens is not None]
        text = " ".join(passage.text for passage in passages)
        return cls(text, Tokens.join(tokens) if tokens and len(tokens) == len(passages) else None)

    @cached_property
    def words(self) -> list[str]:
        """Split at white space. Lengths are counted in these."""
        return self.text.split()

    @cached_property
    def sentences(self) -> list[str]:
        return _SENTENCE_END.split(self.text)

    def character_grams(self, order: int) -> Counter[str]:
        text = self.text
        return Counter(text[start : start + order] for start in range(len(text) - order + 1))

    def derive(
        self, function: Callable[["Passage", *_Arguments], _Derived], *arguments: *_Arguments
    ) -> _Derived:
        """Return `function(self, *arguments)`, computed once.

        The result lives as long as the passage. A global cache would outlive a visitor's texts.
        """
        if (key := (function, *arguments)) not in self._derived:
            self._derived[key] = function(self, *arguments)
        result: _Derived = self._derived[key]
        return result

    def cut(self, start: int, end: int) -> "Passage":
        return Passage(
            " ".join(self.words[start:end]), self.tokens and self.tokens.of_words(start, end)
        )

    def parts(self, count: int) -> list["Passage"]:
        if count == 1:
            return [self]
        size = len(self.words)
        return [self.cut(part * size // count, (part + 1) * size // count) for part in range(count)]
