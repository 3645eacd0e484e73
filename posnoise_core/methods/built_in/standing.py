"""What a few other writers of the case's kind measure. That much likeness is the kind's."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in.features import TextFeatures
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.stranger_curves import log_lengths
from posnoise_core.methods.learning import Floats

# The mean of more hardly changes. The first few are also set against each other.
MOST_OTHERS, MOST_AMONG = 30, 8
COMPARED = (
    "likeness",
    "personal_likeness",
    "balance",
    "personal_balance",
    "rare_overlap",
    "kind_distance",
)
# In an unfamiliar kind, strangers' excess grows with this power of the product of the lengths.
_GROWTH = 0.15
TEXTS_AT_ONCE, _ALL = 250, slice(None)
_Texts = Sequence[TextFeatures]


class Other(NamedTuple):
    """Another writer, in the role of each side."""

    questioned: TextFeatures
    known: TextFeatures


class OthersLevel(NamedTuple):
    """Each field has an entry for each pair. The last two have one more axis, for `COMPARED`."""

    writers: Floats
    against_sides: Floats
    """The mean `excess_at_usual_lengths` of the two sides against the other writers."""
    among_themselves: Floats

    @classmethod
    def mean(cls, levels: Sequence["OthersLevel"]) -> "OthersLevel":
        """Return the one level that stands for all pairs of these matrices."""
        against = [level.against_sides.mean(axis=(0, 1)) for level in levels]
        writers = np.mean([level.writers.mean() for level in levels])
        return cls(np.array(writers), np.mean(against, axis=0), levels[0].among_themselves)


class OthersMeans(NamedTuple):
    """Each row's and each column's mean against the other writers, apart from its own writer."""

    writers: tuple[Floats, Floats]
    means: tuple[Floats, Floats]
    among: Floats

    @classmethod
    def of(
        cls,
        rows: _Texts,
        columns: _Texts,
        others: Sequence[Other],
        excess: Callable[[_Texts, _Texts], Measures],
    ) -> "OthersMeans":
        left, right = ([one[side] for one in others[:MOST_OTHERS]] for side in (0, 1))

        def compared(these: _Texts, those: _Texts) -> Floats:
            if not (these and those):
                return np.zeros((len(these), len(those), len(COMPARED)))
            return excess_at_usual_lengths(excess(these, those))

        def means(texts: _Texts, compare: Callable[[_Texts], Floats]) -> tuple[Floats, Floats]:
            blocks = (texts[at : at + TEXTS_AT_ONCE] for at in range(0, len(texts), TEXTS_AT_ONCE))
            uses = np.not_equal.outer([one.writer for one in texts], [one.writer for one in left])
            sums = (np.concatenate(list(map(compare, blocks))) * uses[..., None]).sum(axis=1)
            return uses.sum(axis=1, dtype=float), sums / np.maximum(1, uses.sum(axis=1))[:, None]

        of_rows = means(rows, lambda some: compared(some, right))
        of_columns = means(columns, lambda some: compared(left, some).swapaxes(0, 1))
        among = mean_among(compared(left[:MOST_AMONG], right[:MOST_AMONG]))
        return cls((of_rows[0], of_columns[0]), (of_rows[1], of_columns[1]), among)

    def level(self, rows: slice = _ALL, columns: slice = _ALL) -> OthersLevel:
        writers = np.minimum.outer(self.writers[0][rows], self.writers[1][columns])
        return OthersLevel(
            writers, (self.means[0][rows, None] + self.means[1][columns]) / 2, self.among
        )


def excess_at_usual_lengths(excess: Measures) -> Floats:
    """Stack the compared measures, scaled so that texts of any lengths can be averaged."""
    return np.stack([getattr(excess, name) / growth(excess) for name in COMPARED], axis=-1)


def growth(excess: Measures) -> Floats:
    return np.asarray(np.exp(_GROWTH * np.add(*log_lengths(excess))))


def mean_among(pairs: Floats) -> Floats:
    """Return the mean of a square table of other writers, without each one's pair with themself."""
    strangers = pairs[~np.eye(len(pairs), dtype=bool)]
    return np.asarray(strangers.sum(axis=0) / max(1, len(strangers)))
