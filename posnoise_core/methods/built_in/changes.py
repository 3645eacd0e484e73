"""Along one text: how unlike each other the stretches before and after each place are."""

from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.kinds import ONE_KIND
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.learning import Floats, Positions
from posnoise_core.methods.tokens import Tokens
from posnoise_core.progress import Progress, silent, tracked

LEAST_TOKENS = 230
# The short reach finds the ends of an inserted passage, which the long one would dilute.
_REACHES, _LEAST_TOKENS_FOR_SHORT_REACH = (1500, 600), 2000
_STEP, _MOST_PLACES = 70, 1000
# An opening or a close differs from the rest in any writer, so a short side counts for less.
_FULL_SIDE, _SHORT_SIDE_DISCOUNT = 800, 0.8
_TOKENS_PER_INDEPENDENT_PLACE = 100


class Contrasts(NamedTuple):
    places: Positions
    """The token that opens the later stretch."""
    values: Floats
    """About the log10 odds of two writers against one."""


def contrasts(tokens: Tokens, scorer: Scorer, progress: Progress = silent) -> Contrasts:
    """Score the two sides of each place, in a text of at least twice `LEAST_TOKENS`."""
    places = _places(tokens)
    reaches = _REACHES[: 1 + (len(tokens) >= _LEAST_TOKENS_FOR_SHORT_REACH)]

    def contrast(place: int, reach: int) -> float:
        sides = tokens[max(0, place - reach) : place], tokens[place : place + reach]
        shorter, longer = map(Profile, sorted(sides, key=len))
        scores = scorer.compare(
            [scorer.represent(shorter, is_known=False)],
            [scorer.represent(longer, is_known=True)],
            named=ONE_KIND,
        )
        shortness = max(0, np.log(_FULL_SIDE / len(shorter)))
        return float(-scores.log10_odds.item() - _SHORT_SIDE_DISCOUNT * shortness)

    values = [max(contrast(at, r) for r in reaches) for at in tracked(places.tolist(), progress)]
    return Contrasts(places, np.array(values))


def highest_by_chance(tokens: int) -> float:
    """Return the root of 2 ln n, which is about the highest of n independent normal values."""
    return float(np.sqrt(2 * np.log(min(_MOST_PLACES, tokens / _TOKENS_PER_INDEPENDENT_PLACE))))


def sentence_starts(tokens: Tokens) -> Positions:
    typed = tokens.rows["typed"]
    starts, has_ended = [], False
    for at, token in enumerate(typed):
        if has_ended and token.startswith(" "):
            starts.append(at)
        has_ended = token.endswith((".", "?", "!")) or (has_ended and token in ('"', "'", ")"))
    return np.array(starts, np.intp)


def _places(tokens: Tokens) -> Positions:
    """Return places at even steps, each moved to the start of a sentence if one is near."""
    room = len(tokens) - 2 * LEAST_TOKENS
    count = min(_MOST_PLACES, room // _STEP + 1)
    even = (LEAST_TOKENS + (np.arange(count) + 0.5) * room / count).astype(np.intp)
    starts = np.append(sentence_starts(tokens), 0)
    nearest = starts[np.abs(starts - even[:, None]).argmin(axis=1)]
    return np.unique(np.where(np.abs(nearest - even) <= _STEP // 2, nearest, even))
