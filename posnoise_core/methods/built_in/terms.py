"""The inputs of the fusion. Stored models name them, so a term is never changed, only added."""

import numpy as np

from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.standing import COMPARED, OthersLevel, growth
from posnoise_core.methods.built_in.stranger_curves import levelled, log_lengths
from posnoise_core.methods.learning import Floats

# Each measure's weight grows with this power of the product of the two lengths.
_GAIN_POWER = 0.1
# So many other writers count half: for the sides' level against them, and for their own.
_HALF_TRUST, _HALF_TRUST_AMONG = 1.5, 4


def terms(excess: Measures, others: OthersLevel | None = None) -> dict[str, Floats]:
    """Return each term for every pair. The name's first word says which factor it belongs to."""
    q, k = log_lengths(excess)
    gain = np.exp(_GAIN_POWER * (q + k))
    likeness, several = gain * levelled(excess.likeness), excess.several_known
    own = {
        "likeness": gain * excess.likeness,
        "likeness by balance": likeness * levelled(excess.balance),
        "likeness by self-likeness": likeness * levelled(excess.self_likeness),
        "likeness of personal n-grams": gain * excess.personal_likeness,
        "balance by rarity": gain * levelled(excess.balance) * levelled(excess.rarity),
        "balance of personal n-grams": gain * excess.personal_balance,
        "overlap of rare n-grams": gain * excess.rare_overlap,
        "allowance for self-likeness": gain * excess.self_likeness,
        "allowance for spread": gain * excess.spread,
        "allowance for rarity": gain * excess.rarity,
        "start": np.ones_like(q),
        "start by questioned length": q,
        "start by known length": k,
        "start by squared length": (q + k) ** 2,
        # Halves from different texts show how much this writer varies from text to text.
        "allowance for several texts": several,
        "allowance for self-likeness across texts": several * gain * excess.self_likeness,
        "likeness with several texts": several * likeness,
    }
    if others is None:
        return own
    trust = gain * others.writers / (others.writers + _HALF_TRUST)
    beyond_one = np.maximum(0, others.writers - 1)
    trust_among = gain * beyond_one / (beyond_one + _HALF_TRUST_AMONG)
    for at, name in enumerate(COMPARED):
        level, among = (growth(excess) * one[..., at] for one in others[1:])
        own[f"others: {name} of the pair"] = trust * getattr(excess, name)
        own[f"others: {name} with the sides"] = trust * level
        own[f"others: {name} beyond their own"] = trust_among * (level - among)
    for name in ("self_likeness", "spread", "rarity"):
        own[f"others: {name} of the pair"] = trust * getattr(excess, name)
    return own | {"others: start": trust / gain}


def term_names() -> list[str]:
    ones, levels = np.ones(()), np.ones(len(COMPARED))
    return list(terms(Measures(*[ones] * len(Measures._fields)), OthersLevel(ones, levels, levels)))
