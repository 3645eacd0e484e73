"""A language's measured trials as one table, with all that the regressions read."""

from typing import NamedTuple

import numpy as np

from posnoise_core.methods.built_in import kinds
from posnoise_core.methods.built_in.gauge import Misfits
from posnoise_core.methods.built_in.measures import Measures
from posnoise_core.methods.built_in.standing import OthersLevel
from posnoise_core.methods.built_in.terms import terms
from posnoise_core.methods.learning import Floats, Labels, Positions
from tools.training.measuring import Lacking, MeasuredTrials, join

OF_TWO_KINDS = len(Lacking)


class Table(NamedTuple):
    """Each field has an entry for each trial."""

    excess: Measures
    misfits: Misfits
    questioned_fits: Floats
    known_fits: Floats
    terms: Floats
    """With no other writers, with a few, and with many: the value of each term."""
    writers: Floats
    same: Labels
    settings: Positions
    """A `Lacking`, or `OF_TWO_KINDS`."""
    genres: Positions
    """The sets of two kinds are numbered after the genres."""
    candidates: Positions

    @classmethod
    def of(cls, measured: MeasuredTrials) -> "Table":
        parts = [*measured.by_lacking, *filter(None, [measured.of_two_kinds])]
        trials = join(parts)
        settings = np.repeat(np.arange(len(parts)), [len(part.genres) for part in parts])
        excess = measured.strangers.excess(trials.measures)
        levels = _nobody(trials.few_others), trials.few_others, trials.many_others
        values = [np.column_stack(list(terms(excess, level).values())) for level in levels]
        genres = trials.genres + (settings == OF_TWO_KINDS) * len(measured.without_genre)
        questioned, known = (
            -trials.dimensions[:, None] * side / 2 - trials.log_volumes
            for side in trials.misfits[:2]
        )
        return cls(
            excess,
            trials.misfits,
            questioned,
            known,
            np.stack(values, axis=1).astype(np.float32),
            np.column_stack([level.writers for level in levels]),
            np.arange(len(genres)) % 2 == 0,
            settings,
            genres,
            trials.candidates + genres * _MOST_AUTHORS,
        )

    @property
    def log_fits(self) -> tuple[Floats, Floats]:
        return self.questioned_fits, self.known_fits

    @property
    def familiar_signs(self) -> Floats:
        return kinds.familiar_signs(self.misfits, self.known_fits, self.excess)


_MOST_AUTHORS = 100_000


def _nobody(level: OthersLevel) -> OthersLevel:
    return level._replace(writers=np.zeros_like(level.writers))
