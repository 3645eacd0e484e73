"""The built-in ratio on the training authors, cross-validated by author and by genre.

Ideas are chosen here, and never on the test authors. `tools.training_data` keeps the slow steps.
"""

import numpy as np

from benchmarks.figures import Figures, print_figures, with_mean
from posnoise_core.calibration.training import fitting
from posnoise_core.calibration.training.measuring import Familiarity
from tools import training_data
from tools.data import ENGLISH

# In tokens: about the lengths of the test cases, and of the long ones.
_QUESTIONED, _KNOWN, _LONG = (380, 900), (620, 2200), (1350, 2300)


def main() -> None:
    trials = training_data.measured_trials()
    same, lengths = fitting.same_author(trials), trials.measures[0]
    questioned, known = lengths.questioned_tokens, lengths.known_tokens
    is_usual = (np.clip(questioned, *_QUESTIONED) == questioned) & (
        np.clip(known, *_KNOWN) == known
    )
    is_long = (questioned >= _LONG[0]) & (known >= _LONG[1])
    by_familiarity = fitting.cross_validated(trials, np.ones(len(same), bool))
    for familiarity, log10_odds in zip(Familiarity, by_familiarity, strict=True):
        own = {name: trials.genres == kind for kind, name in enumerate(ENGLISH.kinds)}
        usual = {name: is_usual & of_genre for name, of_genre in own.items() if of_genre.any()}
        rows = with_mean({name: Figures.of(log10_odds[u], same[u]) for name, u in usual.items()})
        rows["Long texts"] = Figures.of(log10_odds[is_long], same[is_long])
        print_figures(f"Background lacks {familiarity.name.lower().replace('_', ' ')}", rows)


if __name__ == "__main__":
    main()
