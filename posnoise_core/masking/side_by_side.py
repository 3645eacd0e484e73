"""Both maskings of one text. Words recur, so a new k is worked out once for each distinct one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from posnoise_core.languages import Language
from posnoise_core.masking.alignment import Unit, stretches, unit_of
from posnoise_core.masking.masked_text import MaskedText, Reason, Token
from posnoise_core.masking.maskings import Masking

_USUAL = Masking("dv-sa")


class Place(NamedTuple):
    start: int
    end: int
    unit: int


@dataclass(frozen=True)
class SideBySide:
    source: str
    language: Language
    units: list[Unit]
    """The first of each set of units that read the same and that POSNoise treats alike."""
    counts: list[int]
    places: list[Place]
    """The whole text in order, each stretch with its position in `units`."""

    def under(self, distortion: Masking) -> "SideBySide":
        units = [
            unit_of(self.source, unit.posnoise, distortion, self.language) for unit in self.units
        ]
        return replace(self, units=units)

    @property
    def differing(self) -> int:
        return sum(count for unit, count in self._counted() if unit.differs(self.source))

    def words(self) -> tuple[int, int]:
        """Return the number of words by POSNoise's count and by TextDistortion's."""
        return (
            sum(count * len(_words(unit.posnoise)) for unit, count in self._counted()),
            sum(count * len(_words(unit.distortion)) for unit, count in self._counted()),
        )

    def kept_by_category(self) -> tuple[Counter[Reason], Counter[Reason]]:
        """Count the words that POSNoise and TextDistortion keep, by POSNoise's categories."""
        tallies: tuple[Counter[Reason], Counter[Reason]] = Counter(), Counter()
        for unit, count in self._counted():
            for kept, tokens in zip(tallies, (unit.posnoise, unit.distortion), strict=True):
                for token in _words(tokens):
                    if token.kept:
                        kept[unit.posnoise_at(token.start).reason] += count
        return tallies

    def _counted(self) -> Iterator[tuple[Unit, int]]:
        return zip(self.units, self.counts, strict=True)


def side_by_side(posnoise: MaskedText) -> SideBySide:
    source, language = posnoise.source, posnoise.language
    units: list[Unit] = []
    counts: list[int] = []
    places: list[Place] = []
    seen: dict[tuple[object, ...], int] = {}
    for stretch in stretches(posnoise):
        start, end = stretch[0].start, stretch[-1].end
        decisions = [(token.end - start, token[2:]) for token in stretch]
        at = seen.setdefault((source[start:end], *decisions), len(units))
        if at == len(units):
            units.append(unit_of(source, stretch, _USUAL, language))
            counts.append(0)
        counts[at] += 1
        places.append(Place(start, end, at))
    return SideBySide(source, language, units, counts, places)


def _words(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.is_word]
