"""Why the ratio is what it is: the shaded text, the habits and their concordances."""

import html
from collections.abc import Sequence

import streamlit as st

from posnoise_core.analysis.findings import Findings
from posnoise_core.methods.built_in import Habit
from posnoise_core.paths import ASSETS
from posnoise_core.reporting import case_evidence
from posnoise_core.ui.views.case import ratio_charts
from posnoise_core.ui.widgets.markers import offer_concordance, show_lines, show_markers
from posnoise_core.ui.widgets.reports import show_table

_CLASSES = {2: "for strong", 1: "for", -1: "against", -2: "against strong"}


def show_evidence(findings: Findings) -> None:
    evidence, comparison = findings.evidence, findings.verdict.comparison
    if not (evidence and comparison):
        st.caption("There is no evidence to show for a case that cannot be assessed.")
        return
    text, weights = st.columns(2, gap="medium")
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
            "factors; what the text lacks cannot be shaded."
        )
    with weights:
        st.markdown("**The factors that make up the ratio**")
        ratio_charts.parts(evidence.parts)
        st.text(
            "\n".join(f"{n}: {v}" for n, v in case_evidence.factors(evidence, comparison).rows[-3:])
        )
        st.markdown("**How firm it is**")
        if findings.sensitivity:
            show_table(case_evidence.sensitivity_table(findings.sensitivity, comparison))
        else:
            st.caption(case_evidence.NO_VARIANTS)
    known_texts = len(findings.verdict.prepared.prose.known)
    for way, habits in (("for", evidence.for_candidate), ("against", evidence.against_candidate)):
        st.markdown(f"**Habits that speak {way} the candidate**")
        if habits:
            show_table(case_evidence.habit_table("", habits, known_texts))
        else:
            st.text("None shows plainly in the counts.")
    st.caption(f"{case_evidence.HABITS_EXPLAINED} {case_evidence.rates_explained(comparison)}")
    _show_concordance([*evidence.for_candidate, *evidence.against_candidate])
    if findings.markers:
        st.markdown("**Markers**")
        show_markers(findings.markers)
    offer_concordance(lambda: findings.searchable)


def _marked(stretches: Sequence[tuple[str, int]]) -> str:
    return "".join(
        f'<mark class="{_CLASSES[level]}">{html.escape(text)}</mark>'
        if level
        else html.escape(text)
        for text, level in stretches
    )


def _show_concordance(habits: Sequence[Habit]) -> None:
    by_name = {habit.name: habit for habit in habits}
    if name := st.selectbox("**Every use of a habit**", by_name):
        show_lines(by_name[name].lines)
