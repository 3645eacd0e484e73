"""All that a likelihood ratio needs: the fitted built-in method, and its calibrator."""

from dataclasses import dataclass

from posnoise_core.calibration.calibrator import Calibrator
from posnoise_core.methods.built_in.method import BuiltIn


@dataclass(frozen=True, eq=False)
class Model:
    method: BuiltIn
    calibrator: Calibrator
    population_size: int = 0
    """How many of the user's authors it was calibrated on; 0 for the shipped model."""
    from_halves: bool = False
    """Whether its same-author validation cases were two halves of one text."""
    language_code: str = "en"
    """A file that names none is English."""
