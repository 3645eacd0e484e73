"""Whether a text's words are also sentences. The methods' scores mean nothing otherwise."""

import numpy as np

from posnoise_core.languages import Language
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.ngrams import Family, columns_of, keys_in
from posnoise_core.methods.tokens import Reading, Tokens

_LEAST_PUNCTUATION = 0.01
# Shuffled words get under 0.1, and 99% of training passages get over 0.44.
_LEAST_ORDER = 0.28


def not_prose(tokens: Tokens, method: BuiltIn, language: Language) -> str | None:
    """What is wrong with the text, if anything."""
    marks = sum(typed.strip()[0] in ".,;:?!" for typed in tokens.rows["typed"])
    if marks < _LEAST_PUNCTUATION * len(tokens):
        return "it has next to no punctuation"
    # A word list reads no worse backwards than forwards.
    if _fluency(tokens, method) - _fluency(tokens[::-1], method) < _LEAST_ORDER:
        return f"its words are not in the order of {language.name} sentences"
    return None


def _fluency(tokens: Tokens, method: BuiltIn) -> float:
    """The mean log10 of the usual rate of each pair of neighbouring tokens."""
    vocabulary, rates = method.usual_rates
    columns = columns_of(keys_in(Family(Reading.WORD_OR_FORM, 2), tokens), vocabulary)
    return float(np.log10(np.where(columns >= 0, rates[columns], 0) + 1e-5).mean())
