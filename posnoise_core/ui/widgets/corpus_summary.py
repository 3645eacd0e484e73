"""What was read of a corpus, shown before anything runs on it."""

from typing import Any

import streamlit as st

from posnoise_core.corpora.loading import Benchmark
from posnoise_core.evaluation import description
from posnoise_core.ui import session


def show_summary(slot: str, benchmark: Benchmark) -> dict[str, Any]:
    """Show what was read, and return the test split's row."""
    table, remarks = session.visitor().remembered(
        f"{slot}_summary",
        benchmark,
        lambda: (description.by_split(benchmark), description.remarks(benchmark)),
        most=1,
    )
    with st.container(gap="xsmall", key=f"{slot}_summary"):
        st.text(f"What was read: {benchmark.test.name}")
        st.dataframe(table, hide_index=True, placeholder="not named")
        st.caption(" ".join(["Known texts and words are medians.", *remarks]))
    return dict(table.iloc[-1])
