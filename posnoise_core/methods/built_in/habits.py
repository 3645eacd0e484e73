"""The patterns that weigh most in a case, and those that separate two candidates."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypedDict

import numpy as np

from posnoise_core.corpora.case import Case
from posnoise_core.languages import Language
from posnoise_core.methods.built_in.patterns import Found, Line, Picker, SideIndex
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.tokens import Tokens

_HABITS_EACH_WAY, _PATTERNS_TRIED = 6, 400
_LEAST_SHARED_USES, _LEAST_DIFFERING_USES, _LEAST_SEPARATING_USES = 2, 3, 5


class Habit(NamedTuple):
    name: str
    counts: tuple[int, int]
    """In the questioned text and in the known texts."""
    rates: tuple[float, float, float]
    """Per 1,000 tokens: in those two, and in the population."""
    known_texts: int
    """How many of them have it."""
    lines: list[Line]
    """Every use."""


class SeparatingHabit(TypedDict):
    name: str
    counts: list[int]
    """In the questioned text, and in each of the two candidates' texts."""
    rates: list[float]
    """Of those, per 1,000 tokens."""
    nearer: int | None
    """The candidate under whose rate the questioned count is twice as likely, if either."""


def habits(
    case: Case, tokens: Sequence[Tokens], weights: Floats, scorer: Scorer, language: Language
) -> tuple[list[Habit], list[Habit]]:
    """Return the habits for the candidate and against. `weights` has each n-gram's part."""
    sides = [SideIndex(n, t, case) for n, t in zip(("Questioned", "Known"), tokens, strict=True)]
    picker = Picker(sides, scorer, language)

    def holds(sign: int, found: Found) -> bool:
        return bool(_is_plain(np.array(found.counts), picker.lengths, found.usual_rate, sign))

    def habit(found: Found) -> Habit:
        (questioned, known), rates = (
            found.counts,
            (1000 * np.array(found.counts) / picker.lengths).tolist(),
        )
        return Habit(
            found.name,
            (questioned, known),
            (rates[0], rates[1], 1000 * found.usual_rate),
            sides[1].texts_with(found.covered[1]),
            [
                line
                for side, at in zip(sides, found.covered, strict=True)
                for line in side.lines(at)
            ],
        )

    def heaviest(sign: int) -> list[Habit]:
        is_plain = _is_plain(picker.counts, picker.lengths, picker.usual_rates, sign)
        columns = np.flatnonzero(picker.is_nameable & is_plain & (sign * weights > 0))
        tried = columns[np.argsort(-sign * weights[columns], kind="stable")][:_PATTERNS_TRIED]
        return list(map(habit, picker.take(tried, _HABITS_EACH_WAY, partial(holds, sign))))

    return heaviest(1), heaviest(-1)


def separating_habits(
    cases: Sequence[Case], tokens: Sequence[Tokens], scorer: Scorer, language: Language
) -> list[SeparatingHabit]:
    """Return the habits in which two candidates differ most, whichever way the text then points.

    `tokens` has the questioned text and each one's texts, and `cases` has each one's case.
    """
    sides = [SideIndex("", t, case) for t, case in zip(tokens, (cases[0], *cases), strict=True)]
    picker = Picker(sides, scorer, language)
    lengths = picker.lengths

    def holds(user: int, found: Found) -> bool:
        """Tell whether it is one's habit and not the other's, and not that of a single text."""
        rates = found.counts / lengths
        is_spread = sides[user].texts_with(found.covered[user]) >= min(2, len(sides[user].texts))
        return bool(is_spread and rates[user] > 2 * rates[3 - user])

    def of(user: int) -> list[Found]:
        rates = (picker.counts + 0.5) / lengths[:, None]
        # Only what the questioned text is long enough to show can tell anything.
        can_show = (picker.counts[user] >= _LEAST_SEPARATING_USES) & (
            rates[user] * lengths[0] >= 1.5
        )
        gaps = np.sqrt(rates[user]) - np.sqrt(rates[3 - user])
        columns = np.flatnonzero(
            picker.is_nameable & can_show & (rates[user] > 2 * rates[3 - user])
        )
        tried = columns[np.argsort(-gaps[columns], kind="stable")][:_PATTERNS_TRIED]
        return picker.take(tried, _HABITS_EACH_WAY, partial(holds, user))

    def habit(found: Found) -> SeparatingHabit:
        expected = (np.array(found.counts[1:]) + 0.5) / lengths[1:] * lengths[0]
        lead = -np.diff(found.counts[0] * np.log(expected) - expected).item()
        return SeparatingHabit(
            name=found.name,
            counts=found.counts,
            rates=(1000 * np.array(found.counts) / lengths).tolist(),
            nearer=int(lead < 0) if abs(lead) > np.log(2) else None,
        )

    return [habit(found) for user in (1, 2) for found in of(user)]


def _is_plain(
    counts: np.ndarray, lengths: np.ndarray, usual: np.ndarray | float, sign: int
) -> np.ndarray:
    """Tell whether it shows in the rates: both well above the usual, or well apart."""
    low, high = np.sort((counts.T / lengths).T, axis=0)
    if sign > 0:
        is_shared = counts.min(axis=0) >= _LEAST_SHARED_USES
        return np.asarray(is_shared & (low > 1.5 * usual) & (high <= 3 * low))
    # A short text lacks most things by chance.
    is_missed = (high - low) * lengths.min() >= _LEAST_SHARED_USES
    most = np.where(counts[0] / lengths[0] == high, counts[0], counts[1])
    differs = (most >= _LEAST_DIFFERING_USES) & is_missed & (high > 2 * low)
    # What both use well above the usual is a shared habit, whatever their rates.
    return np.asarray(differs & (low <= 1.5 * usual))
