"""All that a likelihood ratio needs: the fitted scorer, and its calibrator."""

from dataclasses import dataclass

from posnoise_core.calibration.calibrator import Calibrator
from posnoise_core.methods.built_in import Scorer


@dataclass(frozen=True, eq=False)
class Model:
    scorer: Scorer
    calibrator: Calibrator
    population_size: int = 0
    """How many of the user's authors it was calibrated on; 0 for the shipped model."""
    from_halves: bool = False
    """Whether its same-author validation cases were two halves of one text."""
    language_code: str = "en"
