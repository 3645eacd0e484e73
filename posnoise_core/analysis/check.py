"""The result of one check on a case."""

from collections.abc import Sequence
from typing import NamedTuple

_EXAMPLES_IN_A_WARNING = 10


class Check(NamedTuple):
    title: str
    flagged: bool
    finding: str
    """It may quote the user's texts and file names."""
    examples: Sequence[str] = ()
    needs_examples: bool = False
    """The finding says too little without them."""

    @property
    def warning(self) -> str:
        shown = self.examples[:_EXAMPLES_IN_A_WARNING] if self.needs_examples else ()
        more = len(self.examples) - len(shown) if shown else 0
        return " ".join([f"{self.title}:", self.finding, *shown]) + f" And {more:,} more." * (
            more > 0
        )
