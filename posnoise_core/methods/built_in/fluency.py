"""Whether English words are also sentences. The scores mean nothing on anything else."""

import numpy as np

from posnoise_core.methods.built_in.background import Background, columns_of
from posnoise_core.methods.built_in.ngrams import FAMILIES, WORD_OR_FORM, Tokens, family_of

_LEAST_PUNCTUATION = 0.01
# Shuffled words get about 0.2, and 99% of training passages get over 0.37.
_LEAST_ORDER = 0.28


def not_prose(tokens: Tokens, background: Background) -> str | None:
    marks = sum(typed.strip()[0] in ".,;:?!" for typed in tokens.rows["typed"])
    if marks < _LEAST_PUNCTUATION * len(tokens):
        return "it has next to no punctuation"
    # A word list reads no worse backwards than forwards.
    if _fluency(tokens, background) - _fluency(tokens[::-1], background) < _LEAST_ORDER:
        return "its words are not in the order of English sentences"
    return None


def _fluency(tokens: Tokens, background: Background) -> float:
    keys = tokens.keys()
    pairs = keys[family_of(keys) == FAMILIES.index((WORD_OR_FORM, 2))]
    columns = columns_of(pairs, background.vocabulary)
    return float(np.log10(np.where(columns >= 0, background.rates[columns], 0) + 1e-5).mean())
