"""What the audit says of one bias."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Rows = Sequence[Mapping[str, object]]
MOST_EXAMPLES = 30
LEAST_GAIN = 0.05


class Finding(NamedTuple):
    bias: str
    title: str
    flagged: bool
    figure: float
    summary: str
    remedy: str
    table: Rows
    """The measurements behind the figure."""
    examples: Rows
    """Rows that quote the corpus."""
    is_of_copied_text: bool = False
    """Length cannot cause that, though cutting the texts would hide it."""

    @property
    def heading(self) -> str:
        return f"{self.bias}. {self.title}" if self.bias.startswith("B") else self.title


def beyond_chance(gain: float, cases: int, least: float = LEAST_GAIN) -> bool:
    """Tell whether a gain in accuracy is large, and beyond chance at the 1% level."""
    return bool(gain >= max(least, 2.33 * 0.5 / math.sqrt(cases)))
