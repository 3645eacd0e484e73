"""What kind of text a case is of, and how sure we are of that."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from posnoise_core.errors import InputError
from posnoise_core.methods.built_in.gauge import Misfits
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.stranger_curves import levelled, log_lengths
from posnoise_core.methods.contract import TWO_KINDS, UNKNOWN_KIND
from posnoise_core.methods.learning import Floats, Labels, Positions

OTHER = "other"
KINDS = {
    "essay": "student essay",
    "novel": "novel or story",
    "mail": "work mail",
    "messages": "short messages",
    "speech": "speech",
    "article": "news or magazine article",
    "review": "review",
    "forum": "forum post",
    "letter": "letter",
    OTHER: "something else",
}
"""What users can name, with the words for each. A genre of the training belongs to one."""
# A normal law in some 35 dimensions is far too sure of the nearest genre.
_TEMPERATURE = 2.5
# The user's word outweighs a doubt, but not texts that are unlike all we have of that kind.
_NAMED_FAMILIAR = 0.8
# A few messages seldom look familiar, since each writer has their own ways. Yet in the trials, they
# tell writers apart also where their source is new.
_LEAST_SHARE, _FEW_TOKENS = 0.05, 600


class NamedKinds(NamedTuple):
    """The user's word on each side, as a key of `KINDS`. None leaves it to the gauge."""

    questioned: str | None = None
    known: str | None = None
    are_surely_alike: bool = False
    """Whether to rule two kinds out, as within one document or one collection."""

    @classmethod
    def checked(cls, questioned: object, known: object) -> "NamedKinds":
        """Return the kinds that these keys or words name. Raises InputError.

        The known texts' kind also holds for a questioned text that has none.
        """
        keys = {name: key for key, words in KINDS.items() for name in (key, words)}
        for name in (questioned, known):
            if name is not None and str(name).lower() not in keys:
                raise InputError(f"There is no kind {name!r}. Choose from {', '.join(KINDS)}.")
        return cls(keys.get(str(questioned or known).lower()), keys.get(str(known).lower()))


UNNAMED, ONE_KIND = NamedKinds(), NamedKinds(are_surely_alike=True)


class CaseKinds(NamedTuple):
    """The kinds that one case was taken for, as keys of `KINDS`."""

    questioned: str
    known: str
    are_apart: bool
    is_familiar: bool
    """Whether the known side is like the training's texts of its kind."""
    seem_apart: bool
    """Whether the texts plainly differ, whatever the user said."""


class Belief(NamedTuple):
    """Probabilities, with an entry for each pair."""

    genres: Floats
    """A last axis has each genre's, given that the known side is of one of them."""
    questioned_genres: Floats
    familiar: Floats
    """That the known side is of a genre that the model was fitted on."""
    apart: Floats
    """That the two sides are of different kinds."""
    seems_apart: Floats
    """The same, by the texts alone."""
    is_placed: Labels
    """Whether the known side is taken for its nearest genre, and not for an unknown kind."""
    is_named: bool
    """Whether the user named a kind that has genres, which then holds for unfamiliar texts too."""

    @property
    def strata(self) -> Positions:
        """Equal for pairs that are calibrated alike, and so share their bounds and error rates."""
        genre, count = self.genres.argmax(axis=-1), self.genres.shape[-1]
        by_genre = genre + count if self.is_named else np.where(self.is_placed, genre, UNKNOWN_KIND)
        return np.asarray(np.where(self.apart > 0.5, TWO_KINDS, by_genre))


@dataclass(frozen=True, eq=False)
class KindJudge:
    genre_kinds: tuple[str, ...]
    familiar_weights: Floats
    apart_weights: Floats

    def belief(
        self, misfits: Misfits, log_fits: tuple[Floats, Floats], excess: Measures, named: NamedKinds
    ) -> Belief:
        """Weigh the gauge's findings and the user's word. `log_fits` has each side's."""
        is_allowed = np.isin(self.genre_kinds, named.known or self.genre_kinds)
        is_named = bool(named.known and is_allowed.any())
        allowed_fits = np.where(is_allowed, log_fits[1], -np.inf) if is_named else log_fits[1]
        familiar = familiar_signs(misfits, allowed_fits, excess) @ self.familiar_weights
        if named.known:
            familiar = familiar + (_NAMED_FAMILIAR if is_named else -np.inf)
        seems_apart = _probability(self.apart_signs(misfits, log_fits, excess) @ self.apart_weights)
        genres, familiar = shares(allowed_fits), _probability(familiar)
        if named.are_surely_alike or named.questioned == named.known not in (None, OTHER):
            apart = np.zeros_like(seems_apart)
        elif named.questioned in (None, named.known):
            apart = seems_apart
        elif named.known:
            apart = np.ones_like(seems_apart)
        else:
            of_another = genres @ np.array([one != named.questioned for one in self.genre_kinds])
            apart = np.maximum(seems_apart, familiar * of_another)
        are_messages = self.by_kind(genres)[..., list(KINDS).index("messages")] > _LEAST_SHARE
        are_few_messages = are_messages & (excess.known_tokens < _FEW_TOKENS) & (not named.known)
        is_placed = (familiar > 0.5) | are_few_messages
        return Belief(
            genres, shares(log_fits[0]), familiar, apart, seems_apart, is_placed, is_named
        )

    def case_kinds(self, belief: Belief, named: NamedKinds) -> CaseKinds:
        """Sum up the belief about a single pair."""
        is_familiar, are_apart = belief.familiar.item() > 0.5, belief.apart.item() > 0.5
        questioned, known = (
            self.genre_kinds[side.argmax()] for side in (belief.questioned_genres, belief.genres)
        )
        known = named.known or (known if belief.is_placed.item() else OTHER)
        if not are_apart:
            questioned = known
        elif questioned == known:
            questioned = OTHER
        seem_apart = belief.seems_apart.item() > 0.5
        return CaseKinds(named.questioned or questioned, known, are_apart, is_familiar, seem_apart)

    def by_kind(self, genres: Floats) -> Floats:
        """Add the genres' shares up, in the order of `KINDS`."""
        return np.asarray(genres @ np.equal.outer(self.genre_kinds, list(KINDS)))

    def apart_signs(
        self, misfits: Misfits, log_fits: tuple[Floats, Floats], excess: Measures
    ) -> Floats:
        questioned, known = (self.by_kind(shares(side)) for side in log_fits)
        one_kind = np.log((questioned * known).sum(axis=-1) + 0.02)
        return _stacked(1, np.log(misfits.gap + 1e-9), one_kind, np.add(*log_lengths(excess)))


def familiar_signs(misfits: Misfits, log_fits: Floats, excess: Measures) -> Floats:
    """Read the known side alone, so that the answer cannot depend on who wrote the other.

    A familiar text is near one genre and far from the rest. A new kind falls between them.
    """
    best = log_fits.argmax(axis=-1)[..., None]
    nearest = np.log(np.take_along_axis(misfits.known, best, -1)[..., 0])
    usual = np.log(misfits.known.mean(axis=-1, where=np.isfinite(misfits.known)))
    length = log_lengths(excess)[1]
    own = map(levelled, (excess.self_likeness, excess.known_spread, excess.known_rarity))
    return _stacked(
        1, length, nearest, nearest * np.tanh(length), usual, usual * np.tanh(length), *own
    )


def shares(log_fits: Floats) -> Floats:
    odds = np.exp((log_fits - log_fits.max(axis=-1, keepdims=True)) / _TEMPERATURE)
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _stacked(*signs: Floats | float) -> Floats:
    return np.stack(np.broadcast_arrays(*signs), axis=-1)


def _probability(log10_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log10_odds * np.log(10) / 2))
