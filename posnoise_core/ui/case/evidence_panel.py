"""Why the ratio is what it is: the shaded text, the habits and their concordances."""

import html
from collections.abc import Sequence

import streamlit as st

from posnoise_core.analysis.evidence import Evidence, Habit
from posnoise_core.paths import ASSETS
from posnoise_core.ui.case import ratio_charts

_CLASSES = {2: "for strong", 1: "for", -1: "against", -2: "against strong"}
_RATES = ("Questioned", "Known", "Population")


def show_evidence(evidence: Evidence | None) -> None:
    if not evidence:
        st.caption("There is no evidence to show for a case that cannot be assessed.")
        return
    text, habits = st.columns(2, gap="medium")
    with text:
        st.markdown("**The questioned text**")
        key = [
            ("For the candidate", 2),
            (" and ", 0),
            ("against", -2),
            (". More colour is more weight.", 0),
        ]
        st.html(
            f"<style>{(ASSETS / 'shading.css').read_text('utf-8')}</style><p>{_marked(key)}</p>"
            f'<div class="shaded" tabindex="0">{_marked(evidence.shading)}</div>'
        )
        st.caption(
            "A topic word is shaded for its word class only. The shading shows the first two "
            "factors below; what the text lacks cannot be shaded."
        )
    with habits:
        _show_habits("Habits that speak for the candidate", evidence.for_candidate)
        _show_habits("Habits that speak against the candidate", evidence.against_candidate)
        st.caption(
            "Uses per 1,000 words and punctuation marks. Thousands of patterns count a little "
            "each, and strangers share some by chance."
        )
    _show_concordance([*evidence.for_candidate, *evidence.against_candidate])
    st.markdown("**The factors that make up the ratio**")
    ratio_charts.parts(evidence.parts)


def _marked(stretches: Sequence[tuple[str, int]]) -> str:
    return "".join(
        f'<mark class="{_CLASSES[level]}">{html.escape(text)}</mark>'
        if level
        else html.escape(text)
        for text, level in stretches
    )


def _show_habits(title: str, habits: Sequence[Habit]) -> None:
    st.markdown(f"**{title}**")
    rows = [{"Habit": h.name, **dict(zip(_RATES, h.rates, strict=True))} for h in habits]
    numbers = dict.fromkeys(_RATES, st.column_config.NumberColumn(format="%.2f", width=85))
    columns = {"Habit": st.column_config.TextColumn(width=290), **numbers}
    st.dataframe(rows, hide_index=True, column_config=columns, row_height=28)


def _show_concordance(habits: Sequence[Habit]) -> None:
    by_name = {habit.name: habit for habit in habits}
    if name := st.selectbox("**A habit in context**", by_name):
        columns = ("Side", "Text", "Before", "Habit", "After")
        st.dataframe(
            [dict(zip(columns, line, strict=True)) for line in by_name[name].lines],
            hide_index=True,
            height=250,
            row_height=28,
            column_config={"Before": st.column_config.TextColumn(alignment="right")},
        )
