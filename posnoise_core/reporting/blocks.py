"""A report as plain data, from which the PDF, the Word file and the spreadsheet are all made.

No string in it is ever read as markup or as a formula.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from posnoise_core.intake.writers.table import WriterRow
from posnoise_core.workspace.history import Analysis

Cell = str | int | float | None
_LONGEST_FILE_NAME = 60


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1
    on_new_page: bool = False


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    """Words that stand before the text, in bold."""
    is_small: bool = False


@dataclass(frozen=True)
class Points:
    items: Sequence[str]
    are_numbered: bool = False


@dataclass(frozen=True)
class Result:
    headline: str
    text: str


@dataclass(frozen=True)
class Table:
    name: str
    """The name of its sheet in a spreadsheet."""
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    is_printed: bool = True
    """A table that is too long for paper is in the spreadsheet alone."""


@dataclass(frozen=True)
class Figure:
    png: bytes
    caption: str


@dataclass(frozen=True)
class Shaded:
    stretches: Sequence[tuple[str, int]]
    """Levels run from -2 (against the candidate) to 2 (for)."""


Block = Heading | Paragraph | Points | Result | Table | Figure | Shaded


class Particulars(NamedTuple):
    """What the examiner says of a case, and what they did."""

    title: str = ""
    examiner: str = ""
    notes: str = ""
    computed_by: str = ""
    """The version that computed the result, if that is not the one that writes the report."""
    history: Sequence[Analysis] = ()
    """All that was run on it, from the record."""
    matching: Sequence[WriterRow] = ()
    """The table of writers, for a result that does not hold its own."""
    command: str = ""
    """What gives the result again. Without one, that takes the saved file."""


@dataclass(frozen=True)
class Report:
    kind: str
    title: str
    blocks: Sequence[Block]

    @property
    def footer(self) -> str:
        return f"POSNoise Workbench, {datetime.now().astimezone():%Y-%m-%d %H:%M %Z}"


def shown(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{round(cell, 2) + 0.0:,.2f}"  # adding zero turns -0.0 into 0.0
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def printable(text: str) -> str:
    """Return the text with a stand-in for each character that XML cannot hold."""
    return re.sub("[\0-\x08\x0b\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text).replace(
        "\f", "\n"
    )


def file_name(subject: str, ending: str) -> str:
    """Return a file name that is made from the subject and valid on any system."""
    stem = re.sub(r"\.\w{2,4}$", "", subject)
    words = re.sub(r"[^\w()-]+", " ", stem)[:_LONGEST_FILE_NAME].split()
    return " ".join(words or ["case"]) + ending
