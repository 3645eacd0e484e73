"""TextDistortion (Stamatatos 2017): keep the k commonest words of the language, mask the rest."""

import re

from posnoise_core.languages import Language
from posnoise_core.masking.masked_text import MaskedText, Reason, Token

DEFAULT_K = 170
MAX_K = 10_000

_TOKEN = re.compile(r"(\w+)|[^\w\s]+")


def distort(
    text: str, language: Language, k: int = DEFAULT_K, *, keep_length: bool = False
) -> MaskedText:
    """Mask by DV-SA, or with `keep_length` by DV-MA, which writes one mask a character."""
    tokens = distort_stretch(text, 0, len(text), k, language, keep_length=keep_length)
    return MaskedText(text, tuple(tokens), language)


def distort_stretch(
    text: str, first: int, last: int, k: int, language: Language, *, keep_length: bool
) -> list[Token]:
    ranks = language.ranks
    tokens = []
    for match in _TOKEN.finditer(text, first, last):
        start, end = match.span()
        word = match[1]
        width = end - start if keep_length else 1
        if word is None:
            tokens.append(Token(start, end, Reason.PUNCTUATION))
        elif word.isdigit():
            tokens.append(Token(start, end, Reason.NUMERAL, "#" * width))
        elif (rank := ranks.get(word.lower())) is not None and rank <= k:
            tokens.append(Token(start, end, Reason.FREQUENT, rank=rank))
        else:
            tokens.append(Token(start, end, Reason.INFREQUENT, "*" * width, rank=rank))
    return tokens


def cuts_at(text: str, position: int) -> bool:
    """Tell whether the characters on either side are in different tokens."""
    return not _TOKEN.fullmatch(text, position - 1, position + 1)
