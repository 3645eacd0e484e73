"""All that a likelihood ratio needs: the fitted built-in method, and its calibrator."""

from dataclasses import dataclass

from posnoise_core.calibration.calibrator import Calibrator, Ratio
from posnoise_core.methods.built_in import BuiltIn, Profile
from posnoise_core.methods.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Model:
    method: BuiltIn
    calibrator: Calibrator
    population_size: int = 0
    """How many of the user's authors it was calibrated on; 0 for the shipped model."""
    from_halves: bool = False
    """Whether its same-author validation cases were two halves of one text."""
    language_code: str = "en"

    def ratio(self, questioned: Tokens, known: Tokens) -> Ratio:
        return self.calibrator.ratio(self.method.fused(Profile(questioned), Profile(known)))
