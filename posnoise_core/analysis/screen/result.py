"""What a screening gives, as JSON can hold it."""

from collections.abc import Iterable
from typing import TypedDict

from posnoise_core.analysis.inventory import Entry
from posnoise_core.analysis.screen import sharing
from posnoise_core.analysis.screen.students import Remark


class Row(TypedDict):
    author: str
    file: str | None
    log10_lr: float | None
    score: float | None
    flagged: bool
    reason: str | None
    student: str
    threshold: float | None
    fits_better: str | None
    """A classmate, or a rival."""
    fits_rival: bool
    shares_with: list[str]
    warnings: list[str]
    own_reason: str | None
    own_remarks: list[str]
    """The reason and the warnings as the student may see them."""
    new: list[Entry]
    earlier: list[Entry]


class Screening(TypedDict):
    rows: list[Row]
    """The lowest score first, and those who cannot be assessed last."""
    is_own_population: bool
    """Whether there were classmates to compare with."""
    bounds: list[float]
    copies: list[list[str]]
    """Groups of students whose submissions are mostly one text."""
    rivals: dict[str, list[Entry]]
    prompts: list[Entry]
    shared: list[sharing.Shared]
    recurring: list[sharing.Recurring]
    matching: list[dict[str, str]]


def warn(row: Row, remarks: Iterable[Remark]) -> None:
    for for_examiner, for_student in remarks:
        row["warnings"].append(for_examiner)
        row["own_remarks"] += [for_student] if for_student else []
