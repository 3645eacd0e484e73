"""Whether a text's words are also sentences. The methods' scores mean nothing otherwise.

Messages, slang and dialect have many unusual pairs of words, but seldom one that grammar forbids,
such as "the of". Shuffled text and word lists are full of those.
"""

import numpy as np

from posnoise_core.methods.built_in.ngrams import Family, columns_of, keys_in
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.learning import Positions
from posnoise_core.methods.tokens import Reading, Tokens

# Shuffled text gets about -0.3, a word list -0.1, heavily abbreviated messages 0.1, and essays 0.3.
_LEAST_ORDER = -0.05
_RAREST_RATE = 1e-5


def is_in_order(tokens: Tokens, scorer: Scorer) -> bool:
    """Tell whether neighbouring words go together more often than chance would have them."""
    singles, pairs = (
        scorer.background.rates_of(keys_in(Family(Reading.WORD_OR_FORM, length), tokens))
        for length in (1, 2)
    )
    association = np.log10((pairs + _RAREST_RATE) / (singles[:-1] * singles[1:] + _RAREST_RATE))
    typed = tokens.rows["typed"]
    is_spaced = np.array([word.startswith(" ") for word in typed[1:]], bool)
    is_kept = tokens.rows["kept"] & np.array([word[-1].isalnum() for word in typed], bool)
    # Pairs of two function words tell most, so they count as much as all pairs together.
    among = is_spaced, is_spaced & is_kept[:-1] & is_kept[1:]
    return bool(
        np.mean([association[own].sum() / max(1, own.sum()) for own in among]) >= _LEAST_ORDER
    )


def rare_trigrams(tokens: Tokens, scorer: Scorer) -> Positions:
    """Return where each run of three words begins that the model's vocabulary lacks."""
    keys = keys_in(Family(Reading.WORD, 3), tokens)
    return np.flatnonzero(columns_of(keys, scorer.background.vocabulary) < 0)
