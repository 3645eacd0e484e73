"""Tokens and Universal POS tags from spaCy, as spans of the untouched source text."""

import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from posnoise_core import english
from posnoise_core.errors import ModelError
from posnoise_core.masking.addresses import Address, find_addresses
from posnoise_core.texts.typography import straighten_apostrophes

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

# Part of the method: with the parser on, about 2% of the tags change.
_EXCLUDED = ["parser", "senter", "ner", "lemmatizer"]
# Tagging a piece at a time bounds the memory. A tag depends on four tokens to each side.
_PIECE = re.compile(r"(?s).{1,20000}\Z|.{10000,20000}[.!?] |.{1,20000}\s")
# spaCy's tokeniser is quadratic in the length of a run without spaces.
_LONG_RUN = re.compile(r"(?<!\S)\S{101,}")
_WITH_APOSTROPHE = re.compile(r"(?<![\w'])\w+(?:'\w+)+")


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
    """Safe to share between threads. It keeps no word of the texts that it has seen."""

    def __init__(self, model: Path) -> None:
        import spacy  # takes a second, which TextDistortion and --help need not wait for

        try:
            self._nlp = spacy.load(model, exclude=_EXCLUDED)
        except Exception as error:  # a damaged file can fail in any of spaCy's readers
            raise ModelError(
                f"{model}: the tagger model is damaged ({type(error).__name__}). "
                "Delete that copy and fetch or copy the model again."
            ) from error
        tokenizer = cast("Tokenizer", self._nlp.tokenizer)
        for word, parts in english.EXTRA_SPLITS.items():
            tokenizer.add_special_case(word, [{"ORTH": part} for part in parts])
        self._special_cases = frozenset(tokenizer.rules)
        self._lock = threading.Lock()

    def __call__(self, text: str) -> TaggedText:
        spelling = _WITH_APOSTROPHE.sub(self._usual_case, straighten_apostrophes(text))
        addresses = find_addresses(spelling)
        tokens, position = [], 0
        for word, tag, fine_tag in self._tag(_respace(spelling, addresses)):
            start = spelling.index(word, position)
            position = start + len(word)
            tokens.append(TaggedToken(start, position, tag, fine_tag=fine_tag))
        return TaggedText(text, tuple(_merge_addresses(tokens, addresses)))

    def _usual_case(self, match: re.Match[str]) -> str:
        """spaCy splits "Don't" and "don't", but not "DON'T"."""
        word = match[0]
        usual = word[0] + word[1:].lower()
        return usual if usual in self._special_cases else word

    def _tag(self, text: str) -> Iterator[tuple[str, str, str]]:
        for piece in _PIECE.finditer(text):
            with self._lock, self._nlp.memory_zone():
                tagged = [(t.text, t.pos_, t.tag_) for t in self._nlp(piece[0]) if not t.is_space]
            yield from tagged


@cache
def default_tagger() -> Tagger:
    from posnoise_core.masking.model import locate_model

    return Tagger(locate_model())


def _respace(text: str, addresses: list[Address]) -> str:
    """Change white space only, so that layout moves no tag and addresses end at token ends."""
    edges = [0, *(edge for address in addresses for edge in address[:2]), len(text)]
    spaced = " ".join(text[start:end] for start, end in pairwise(edges))
    spaced = _LONG_RUN.sub(lambda run: " ".join(re.findall(r".{1,100}", run[0])), spaced)
    return " ".join(spaced.split())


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
