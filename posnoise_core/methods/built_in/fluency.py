"""Whether a text's words are also sentences. The methods' scores mean nothing otherwise."""

import numpy as np

from posnoise_core.languages import Language
from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.ngrams import FAMILIES, Family, family_of, keys_of
from posnoise_core.methods.built_in.profile import columns_of
from posnoise_core.methods.tokens import Reading, Tokens

_LEAST_PUNCTUATION = 0.01
# Shuffled words get about 0.2, and 99% of training passages get over 0.37.
_LEAST_ORDER = 0.28


def not_prose(tokens: Tokens, background: Background, language: Language) -> str | None:
    """What is wrong with the text, if anything."""
    marks = sum(typed.strip()[0] in ".,;:?!" for typed in tokens.rows["typed"])
    if marks < _LEAST_PUNCTUATION * len(tokens):
        return "it has next to no punctuation"
    # A word list reads no worse backwards than forwards.
    if _fluency(tokens, background) - _fluency(tokens[::-1], background) < _LEAST_ORDER:
        return f"its words are not in the order of {language.name} sentences"
    return None


def _fluency(tokens: Tokens, background: Background) -> float:
    """The mean log10 of the usual rate of each pair of neighbouring tokens."""
    keys = keys_of(tokens)
    pairs = keys[family_of(keys) == FAMILIES.index(Family(Reading.WORD_OR_FORM, 2))]
    columns = columns_of(pairs, background.vocabulary)
    return float(np.log10(np.where(columns >= 0, background.rates[columns], 0) + 1e-5).mean())
