"""Tables for download, in which users' text stays text."""

import csv
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    is_formula = isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@")
    return f"'{cell}" if is_formula else cell


def to_csv(table: "pd.DataFrame") -> bytes:
    """With a BOM, for Excel."""
    text: str = (
        table.map(inert).rename(columns=inert).to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)
    )
    return text.encode("utf-8-sig", "replace")
