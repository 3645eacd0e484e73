"""What the two maskings keep of a text, in numbers, and the masked texts to download."""

from collections import Counter
from pathlib import PurePath

import plotly.graph_objects as go
import streamlit as st

from posnoise_core.documents.document import Document
from posnoise_core.masking.masked_text import Reason
from posnoise_core.masking.maskings import Masking
from posnoise_core.masking.posnoise import SYMBOLS
from posnoise_core.masking.side_by_side import SideBySide
from posnoise_core.plurals import counted
from posnoise_core.ui import analyses, session
from posnoise_core.ui.widgets.charts import AMBER, TEAL, show_figure
from posnoise_core.ui.widgets.downloads import fresh_download_button


def show_figures(document: Document, both: SideBySide, distortion: Masking) -> None:
    posnoise, tagger = analyses.masked(document), session.tagger()
    total, *columns = st.columns(3)
    total.metric("Words where the two differ", f"{both.differing:,}")
    # A pasted text is named "Pasted: " and its first words, which a masked file must not carry.
    stem = PurePath(document.name.partition(":")[0]).stem
    for column, title, name, kept, words, make in zip(
        columns,
        ("POSNoise", "TextDistortion"),
        ("posnoise", distortion.file_label),
        both.kept_by_category(),
        both.words(),
        (
            lambda: _encoded(posnoise.text),
            lambda: _encoded(distortion.apply(document.text, tagger)),
        ),
        strict=True,
    ):
        with column:
            share = f"{kept.total() / max(1, words):.0%}"
            st.metric(
                f"Kept by {title}", share, help=f"Of {counted(words, 'token')}, punctuation aside."
            )
            label = f"Download the {title} text"
            fresh_download_button(label, make, f"{stem}.{name}.txt", width="content")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def category_chart(posnoise: Counter[Reason], distortion: Counter[Reason], label: str) -> None:
    reasons = [reason for reason in Reason if posnoise[reason] or distortion[reason]]
    names = [f"{r.value} (topic)" if r in SYMBOLS else r.value for r in reasons]
    figure = go.Figure()
    for name, counts, colour, pattern in (
        ("POSNoise", posnoise, TEAL, ""),
        (label, distortion, AMBER, "/"),
    ):
        marker = {"color": colour, "pattern_shape": pattern}
        values = [counts[reason] for reason in reasons]
        figure.add_bar(name=name, x=names, y=values, text=values, marker=marker)
    figure.update_traces(textposition="outside", cliponaxis=False)
    figure.update_layout(barmode="group", yaxis_title="Words kept")
    show_figure(figure, 380, "Bar chart of the words that each masking keeps, by category")
