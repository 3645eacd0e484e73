"""Rolling attribution: the candidates are ranked for each stretch of a document in turn."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from posnoise_core.analysis.attribute import conclusions
from posnoise_core.analysis.attribute.choice import Choice
from posnoise_core.analysis.attribute.line_up import LineUp
from posnoise_core.analysis.attribute.ranking import row_of
from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.scan.places import Place
from posnoise_core.errors import CannotAssess


class Piece(NamedTuple):
    start: Place
    end: int
    """In characters of the prose."""
    words: int


class Fit(TypedDict):
    name: str
    log10_lr: float | None
    log10_lr_rivals: float | None


class Attributed(TypedDict):
    start: Place
    end: int
    words: int
    candidates: list[Fit]
    """In the same order for every stretch."""
    favourite: str | None
    is_by_none: bool
    """Whether the style speaks against each candidate."""
    reason: str | None


class Candidate(TypedDict):
    name: str
    items: list[Entry]
    remarks: list[str]


class Rolling(TypedDict):
    stretches: list[Attributed]
    candidates: list[Candidate]
    track_record: str


def summarised(pieces: Sequence[Piece], line_ups: Sequence[LineUp]) -> Rolling:
    choices = (one.choice for one in line_ups if isinstance(one.choice, Choice))
    fullest = max(line_ups, key=lambda one: len(one.compared))
    return Rolling(
        stretches=list(map(_attributed, pieces, line_ups)),
        candidates=[
            Candidate(
                name=one.name,
                items=row_of(one)["items"][1:],
                remarks=[*filter(None, [one.verdict.reason]), *one.remarks],
            )
            for one in sorted(fullest.ranked, key=lambda one: one.name)
        ],
        track_record=next((choice.track_record for choice in choices), ""),
    )


def _attributed(piece: Piece, line_up: LineUp) -> Attributed:
    favourite, is_by_none = conclusions.favourite(line_up), conclusions.is_by_none(line_up)
    reasons = (one.verdict.reason for one in line_up.ranked if len(line_up.compared) < 2)
    refusal = line_up.choice.reason if isinstance(line_up.choice, CannotAssess) else None
    return Attributed(
        start=piece.start,
        end=piece.end,
        words=piece.words,
        candidates=[
            Fit(
                name=one.name,
                log10_lr=one.verdict.log10_lr if one.verdict.comparison else None,
                log10_lr_rivals=one.against_rivals.log10 if one.against_rivals else None,
            )
            for one in sorted(line_up.ranked, key=lambda one: one.name)
        ],
        favourite=favourite.name if favourite and not is_by_none else None,
        is_by_none=is_by_none,
        reason=refusal or next(filter(None, reasons), None),
    )
