"""The built-in ratio on the training authors, cross-validated by author and by genre.

Ideas are chosen here, and never on the test authors. `tools.training` keeps the slow steps. The
ratios are those of the model's own validation, at about the test cases' lengths, and unbounded.
"""

import numpy as np

from benchmarks.markdown import print_table
from posnoise_core.calibration.validation import Validation
from posnoise_core.methods.contract import UNKNOWN_KIND
from tools import data
from tools.training import models

_QUESTIONED_TOKENS, _KNOWN_TOKENS = (330, 1000), (600, 2400)


def _cells(cases: Validation) -> list[str]:
    rates = (f"{rate.share:.0%}" for rate in cases.misleading())
    return [f"{cases.cllr:.2f}", *rates, f"{np.mean(cases.strata == UNKNOWN_KIND):.0%}"]


def main() -> None:
    every = models.fitted(data.ENGLISH).calibrator.validation
    sides = (every.questioned_tokens, _QUESTIONED_TOKENS), (every.known_tokens, _KNOWN_TOKENS)
    usual = every.of(np.logical_and(*(np.clip(side, *ends) == side for side, ends in sides)))
    for title, chosen in (("Alone", usual.other_writers == 0), ("Others", usual.other_writers > 0)):
        rows = (
            [name, *_cells(usual.of(own))]
            for at, name in enumerate([*data.genres_of(data.ENGLISH), *data.SETS_OF_TWO_KINDS])
            if (own := chosen & (usual.genres == at)).any()
        )
        print_table([title, "Cllr", "Strangers", "Own", "Taken for unknown"], rows)


if __name__ == "__main__":
    main()
