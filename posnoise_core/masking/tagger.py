"""Tokens and Universal POS tags from spaCy, as spans of the untouched source text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from posnoise_core.documents.typography import straighten_apostrophes
from posnoise_core.errors import ModelError
from posnoise_core.masking.addresses import Address, find_addresses
from posnoise_core.masking.pipeline import Pipeline

# spaCy's tokeniser is quadratic in the length of a run without spaces.
_LONGEST_WORD = 100
_WITH_APOSTROPHE = re.compile(r"(?<![\w'])\w++(?:'\w+)+")


class TaggedToken(NamedTuple):
    start: int
    end: int
    tag: str
    is_address: bool = False
    fine_tag: str = ""
    """The Penn Treebank tag, which also tells tense, number and degree."""


@dataclass(frozen=True)
class TaggedText:
    source: str
    tokens: tuple[TaggedToken, ...]


Tag = Callable[[str], TaggedText]


class Tagger:
    """Safe to share between threads."""

    def __init__(self, model: Path) -> None:
        try:
            self._pipeline = Pipeline(model)
        except Exception as error:  # a damaged file can fail in any of spaCy's readers
            raise ModelError(
                f"{model}: the tagger model is damaged ({type(error).__name__}). "
                "Delete that copy and fetch or copy the model again."
            ) from error

    def __call__(self, text: str) -> TaggedText:
        spelling = straighten_apostrophes(text)
        spelling = _WITH_APOSTROPHE.sub(self._usual_case, spelling)
        addresses = find_addresses(spelling)
        tokens, end = [], 0
        for block in self._pipeline(_words(spelling, addresses)):
            for word, tag, fine_tag in zip(*block, strict=True):
                start = spelling.index(word, end)
                end = start + len(word)
                tokens.append(TaggedToken(start, end, tag, False, fine_tag))
        return TaggedText(text, tuple(_merge_addresses(tokens, addresses) if addresses else tokens))

    def _usual_case(self, match: re.Match[str]) -> str:
        """spaCy splits "Don't" and "don't", but not "DON'T"."""
        word = match[0]
        usual = word[0] + word[1:].lower()
        return usual if usual in self._pipeline.special_cases else word


@cache
def default_tagger() -> Tagger:
    from posnoise_core.masking.model_folder import locate_model

    return Tagger(locate_model())


def tag_text(text: str) -> TaggedText:
    """Loads the model on first use."""
    return default_tagger()(text)


def _words(text: str, addresses: list[Address]) -> list[str]:
    """Layout moves no tag, and addresses end at token ends."""
    edges = [0, *(edge for address in addresses for edge in address[:2]), len(text)]
    words = [word for start, end in pairwise(edges) for word in text[start:end].split()]
    if max(map(len, words), default=0) <= _LONGEST_WORD:
        return words
    return [w[at : at + _LONGEST_WORD] for w in words for at in range(0, len(w), _LONGEST_WORD)]


def _merge_addresses(tokens: list[TaggedToken], addresses: list[Address]) -> Iterator[TaggedToken]:
    starting_at = {address.start: address for address in addresses}
    merged_until = 0
    for token in tokens:
        if address := starting_at.get(token.start):
            merged_until = address.end
            tag, fine_tag = ("PROPN", "NNP") if address.is_handle else ("X", "ADD")
            yield TaggedToken(address.start, address.end, tag, True, fine_tag)
        elif token.start >= merged_until:
            yield token
