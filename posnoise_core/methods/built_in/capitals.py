"""A medium can leave no choice of capitals. Two texts from it are no more alike for that."""

import numpy as np

from posnoise_core.methods.built_in.background import Background
from posnoise_core.methods.built_in.ngrams import Family, keys_in
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.tokens import Reading

# In ordinary prose, about a tenth of the words that are kept have a capital.
_ORDINARY_SHARES = 0.015, 0.8
_SENTENCE_ENDS = (".", "?", "!")


def are_imposed(text: Profile) -> bool:
    """Tell whether a text is all in lower case, or all in capitals."""
    least, most = _ORDINARY_SHARES
    return not least <= text.capitalised_share <= most


def restored(profile: Profile, background: Background) -> Profile:
    """Give a capital to each word that opens a sentence or mostly has one, as "I" does."""
    tokens, rows = profile.tokens, profile.tokens.rows
    lower = [typed.lower() if kept else typed for typed, kept in rows[["typed", "kept"]].tolist()]
    upper = [_capitalised(t) if kept else t for t, kept in zip(lower, rows["kept"], strict=True)]
    lower_rates, upper_rates = (
        background.rates_of(keys_in(Family(Reading.AS_TYPED, 1), tokens.retyped(form)))
        for form in (lower, upper)
    )
    has_capital, opens = upper_rates > lower_rates, True
    for at, typed in enumerate(lower):
        is_mark = rows["kept"][at] and not typed.islower()
        has_capital[at] |= opens
        opens = typed.endswith(_SENTENCE_ENDS) or (opens and is_mark)
    return Profile(tokens.retyped(np.where(has_capital, upper, lower).tolist()))


def _capitalised(typed: str) -> str:
    word = typed.lstrip()
    return typed.removesuffix(word) + word.capitalize()
