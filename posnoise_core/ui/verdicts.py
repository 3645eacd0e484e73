"""Show verdicts. Each has a sign and words as well as a colour."""

import streamlit as st

from posnoise_core.casework.verdict import CAUTION, Verdict
from posnoise_core.ui.charts import score_scale

_SIGNS = {"same": ":orange[= {}]", "different": ":primary[≠ {}]", "inconclusive": "? {}"}


def show_verdict(verdict: Verdict) -> None:
    with st.container(border=True, key="verdict", gap="xsmall"):
        st.subheader(_SIGNS[verdict.outcome].format(verdict.headline), anchor=False)
        st.text(verdict.explanation)  # may quote the user's text
        if not verdict.obstacle:
            st.markdown(f":small[**COAV, {verdict.masking.label}.** {CAUTION}]")


def show_beside(verdicts: list[Verdict]) -> None:
    for column, verdict in zip(st.columns(len(verdicts), border=True), verdicts, strict=True):
        with column:
            st.markdown(verdict.masking.label)
            st.markdown(f"**{_SIGNS[verdict.outcome].format(verdict.headline)}**")
            st.markdown(f"Score {verdict.score:.2f}")
            score_scale(verdict, key=f"scale_{verdict.masking.name}")
