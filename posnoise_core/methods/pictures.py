"""The numbers behind a method's own picture. Drawing them is the app's job."""

from collections.abc import Sequence
from typing import NamedTuple


class Curves(NamedTuple):
    """How well the two sides can be told apart in each round, here and on average in training."""

    case: Sequence[float]
    same_author: Sequence[float]
    different_authors: Sequence[float]


class Lineup(NamedTuple):
    """Distances from the questioned text, or another yardstick, beside the candidate's."""

    measure: str
    candidate: float
    others: Sequence[tuple[str, float]]
    others_are: str = "Other authors"
    candidate_is: str = "The candidate"


Picture = Curves | Lineup
