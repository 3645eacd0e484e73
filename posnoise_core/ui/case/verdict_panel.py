"""The built-in verdict, with its warnings and its downloads."""

from dataclasses import replace

import streamlit as st

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verdict import CAUTION
from posnoise_core.calibration import scale
from posnoise_core.documents.document import left_out_of
from posnoise_core.reporting import report
from posnoise_core.ui import case_state
from posnoise_core.ui.case import ratio_charts
from posnoise_core.ui.case.method_panel import SIGNS
from posnoise_core.ui.widgets.downloads import fresh_download_button
from posnoise_core.workspace import case_file
from posnoise_core.workspace.case_file import CaseFile

_RATIO = (
    "A likelihood ratio says how much better one proposition explains the findings than the other. "
    "1 favours neither."
)


def show_verdict(saved: CaseFile, findings: Findings) -> None:
    assessment = findings.assessment
    with st.container(border=True, key="verdict"):
        wording, figure = st.columns([4, 1], gap="medium")
    with wording, st.container(gap="xsmall"):
        st.subheader(SIGNS[assessment.outcome].format(assessment.headline), anchor=False)
        st.text(assessment.statement)
        if assessment.comparison:
            ratio_charts.ruler(assessment.log10_lr)
            st.text(assessment.track_record)
            st.caption(f"The wording follows the {scale.NAME}. {CAUTION}")
        if counts := left_out_of(assessment.prepared.documents):
            words = sum(tally.words for tally in counts.values())
            st.text(
                f"Left out as not the writers' own prose: {words:,} words ({', '.join(counts)}). "
                "Review the texts below to see it, or to put it back."
            )
        if extras := case_state.in_use():
            st.text(extras)
        if flagged := [check.title.lower() for check in findings.checks if check.flagged]:
            st.warning(f"Read the Checks tab before you rely on this: {', '.join(flagged)}.")
        if (opened := case_state.as_opened(saved)) and (text := opened.discrepancy(assessment)):
            st.text(text)
    with figure:
        if assessment.comparison:
            st.metric("Likelihood ratio", scale.written(assessment.log10_lr), help=_RATIO)
        fresh_download_button(
            "Download the report", lambda: report.pdf(saved, findings), "report.pdf", type="primary"
        )
        fresh_download_button(
            "Save the case",
            lambda: case_file.to_bytes(replace(saved, result=case_file.result_of(assessment))),
            f"case{case_file.SUFFIX}",
            help="One file with the texts, your notes and the result. It is not encrypted.",
            when_sent=lambda: case_state.mark_saved(saved),
        )


def show_checks(findings: Findings) -> None:
    for check in sorted(findings.checks, key=lambda check: not check.flagged):
        with st.container(gap="xsmall"):
            st.markdown(
                f":orange[**⚠ {check.title}**]" if check.flagged else f"**✓ {check.title}**"
            )
            st.text(check.finding)
            if check.examples:
                st.dataframe({"Found": check.examples}, hide_index=True)
    st.markdown("**Changes made to the texts**")
    st.caption("The originals are kept as they came, and are what a saved case holds.")
    if changes := findings.assessment.prepared.changes:
        rows = [{"Text": name, "Change": change} for name, change in changes]
        st.dataframe(rows, hide_index=True)
    else:
        st.text("None.")
