"""Take several candidates' texts, and show how they rank."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import streamlit as st

from posnoise_core.analysis.attribute.ranking import Ranking
from posnoise_core.documents.document import Author, Document
from posnoise_core.intake.files import Files
from posnoise_core.intake.writers.candidates import read_candidates
from posnoise_core.reporting import rank_report
from posnoise_core.teaching import example_collections
from posnoise_core.ui.inputs import corpora
from posnoise_core.ui.widgets.ratio_bars import show_ratios
from posnoise_core.ui.widgets.reports import show_table
from posnoise_core.workspace import slots
from posnoise_core.workspace.upload import Upload

_HINT = (
    "A folder, a file or a mailbox for each, named after them; or a table with author and text. "
    "From a mailbox, only what its owner sent is taken. Each upload adds."
)


def upload_candidates(slot: str, label: str) -> Upload | None:
    return corpora.upload_writers(slot, label, slots.read_candidates, _HINT)


@cache
def example() -> tuple[Document, Sequence[Author]]:
    questioned, files = example_collections.candidates()
    return questioned, read_candidates(Files.uploaded(files), lambda notice: None)


def show_gaps(ranking: Ranking) -> None:
    ratios = {r["name"]: r["unbounded"] for r in ranking["rows"] if r["unbounded"] is not None}
    if ratios:
        lines = {"Support for": np.log10(2), "Support against": -np.log10(2)}
        show_ratios(list(ratios), list(ratios.values()), lines, "Ratio before the bounds")
    show_table(rank_report.table(ranking))
    st.caption(rank_report.ORDER)
    st.text("\n".join(f"{name}: {remark}" for name, remark in rank_report.remarks(ranking)))
