"""A masked text is its source and a decision for each token. All else derives from that."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from posnoise_core.languages import Language


class Reason(Enum):
    """Why a token was kept or masked. The values are the words that users see."""

    CONTRACTION = "Contraction"
    AUXILIARY_VERB = "Auxiliary verb"
    DELEXICALISED_VERB = "Delexicalised verb"
    CONJUNCTION = "Conjunction"
    DETERMINER = "Determiner"
    PREPOSITION = "Preposition"
    PRONOUN = "Pronoun"
    QUANTIFIER = "Quantifier"
    GENERIC_ADVERB = "Generic adverb"
    TRANSITIONAL_PHRASE = "Transitional phrase"
    OWN_LIST = "On your list"

    NUMBER_WORD = "Written-out number"
    INTERJECTION = "Interjection"
    WORD_CLASS = "Other grammar word"
    PUNCTUATION = "Punctuation"
    FREQUENT = "Frequent word"

    NOUN = "Noun"
    PROPER_NOUN = "Proper noun"
    VERB = "Verb"
    ADJECTIVE = "Adjective"
    ADVERB = "Adverb"
    NUMERAL = "Numeral"
    SYMBOL = "Symbol"
    OTHER = "Other"
    INFREQUENT = "Infrequent word"


class Token(NamedTuple):
    start: int
    end: int
    reason: Reason
    mask: str | None = None
    tag: str = ""
    """The Universal POS tag, where a tagger ran."""
    entry: str = ""
    """The list entry that kept the token."""
    rank: int | None = None
    """The word's frequency rank, where TextDistortion knows one."""

    @property
    def kept(self) -> bool:
        return self.mask is None

    @property
    def is_word(self) -> bool:
        return self.reason is not Reason.PUNCTUATION


@dataclass(frozen=True)
class MaskedText:
    source: str
    tokens: tuple[Token, ...]
    """The tokens in order, without overlap. Only white space lies between them."""
    language: Language

    @cached_property
    def text(self) -> str:
        parts, position = [], 0
        for token in self.tokens:
            if token.mask is not None:
                parts += [self.source[position : token.start], token.mask]
                position = token.end
        return "".join([*parts, self.source[position:]])

    @cached_property
    def words(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.is_word)

    def original(self, token: Token) -> str:
        return self.source[token.start : token.end]
