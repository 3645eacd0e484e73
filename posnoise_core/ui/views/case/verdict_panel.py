"""The built-in verdict, with its warnings and its downloads."""

from dataclasses import replace

import streamlit as st

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify import sensitivity
from posnoise_core.analysis.verify.verdict import ADD_OTHERS, CAUTION, NAME_THE_KIND, Verdict
from posnoise_core.calibration import scale
from posnoise_core.documents.document import left_out_of
from posnoise_core.plurals import counted
from posnoise_core.reporting import case_report
from posnoise_core.reporting.blocks import Report, file_name
from posnoise_core.reporting.sections import MACHINE_TEXT
from posnoise_core.stored import case_file
from posnoise_core.ui import analyses, session
from posnoise_core.ui.views.case import ratio_charts
from posnoise_core.ui.views.case.method_panel import SIGNS
from posnoise_core.ui.widgets.downloads import fresh_download_button
from posnoise_core.ui.widgets.reports import FOLDED, download_buttons, show_folded, show_next_step
from posnoise_core.workspace import cases
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.saved_case import SavedCase
from posnoise_core.workspace.stored_result import StoredResult

_RATIO = (
    "A likelihood ratio says how much better one proposition explains the findings than the other. "
    f"1 favours neither. {scale.SOURCE}"
)


def show_verdict(saved: SavedCase, findings: Findings) -> None:
    verdict = findings.verdict
    analyses.record([Analysis.of_verdict(verdict)])
    with st.container(border=True, key="verdict"):
        wording, figure = st.columns([4, 1], gap="medium")
    with wording, st.container(gap="xsmall"):
        st.subheader(SIGNS[verdict.outcome].format(verdict.wording), anchor=False)
        st.text(verdict.statement)
        if verdict.comparison:
            ratio_charts.ruler(verdict.log10_lr)
            st.text(verdict.error_rate)
            if doubt := sensitivity.doubt(findings.sensitivity, verdict.log10_lr):
                st.text(doubt)
            show_next_step(verdict.next_step)
        if ADD_OTHERS in verdict.next_step + verdict.statement:
            kind = "The kind is set below the upload boxes. " * (NAME_THE_KIND in verdict.next_step)
            st.caption(f"{kind}Other people's texts go into the tab **Your population**, below.")
        if lost := cases.removed_known(session.workspace(), session.tab().case_id):
            st.text(f"Removed under Your texts, and so no longer compared: {', '.join(lost)}")
        if flagged := [check.title.lower() for check in findings.checks if check.flagged]:
            st.warning(f"Read the Checks tab before you rely on this: {', '.join(flagged)}.")
        if stored := cases.stored_result(session.workspace(), session.tab().case_id):
            st.text(
                " ".join(filter(None, [stored.summary, stored.discrepancy(verdict, saved.model)]))
            )
        if verdict.comparison:
            st.caption("This weighs style alone. It is not the chance that anyone wrote the text.")
        _show_basis(saved, verdict)
    with figure:
        if verdict.comparison:
            who = "the candidate" if verdict.log10_lr >= 0 else "another"
            with st.container(gap=None):
                st.metric("Likelihood ratio", f"{scale.times(verdict.log10_lr)} times", help=_RATIO)
                st.caption(f"as likely if {who} wrote it")
        subject = case_report.subject(saved)
        download_buttons(lambda: _report(saved, findings), subject)
        fresh_download_button(
            "Save the case",
            lambda: case_file.to_bytes(
                replace(_with_latest_history(saved), result=StoredResult.of(verdict, saved.model))
            ),
            file_name(subject, case_file.SUFFIX),
        )
        others = " It has other people's texts too." if saved.population or saved.candidates else ""
        st.caption(f"One file, not encrypted.{others}", text_alignment="center")


def _show_basis(saved: SavedCase, verdict: Verdict) -> None:
    counts, left_out = left_out_of(verdict.prepared.marked), ""
    words = counted(sum(tally.words for tally in counts.values()), "word")
    if counts:
        left_out = (
            f"Left out as not the writers' own prose: {words} ({', '.join(counts)}). Review the "
            "texts below to see it, or to put it back."
        )
    limits = f"{CAUTION} {MACHINE_TEXT}" if verdict.comparison else ""
    lines = left_out, _inputs_in_use(saved), verdict.population, verdict.track_record, limits
    show_folded(lines, f"{FOLDED} ({words} left out)" if counts else FOLDED)


def _report(saved: SavedCase, findings: Findings) -> Report:
    if findings.ranking:  # the report shows it, whether or not its tab was opened
        analyses.record(Analysis.of_ranking(findings.ranking))
    return case_report.report(_with_latest_history(saved), findings)


def _with_latest_history(saved: SavedCase) -> SavedCase:
    """Return the case with the analyses that this run of the page has added."""
    now = cases.as_file(session.workspace(), session.tab().case_id)
    return replace(saved, history=now.history) if now else saved


def _inputs_in_use(saved: SavedCase) -> str:
    """List the inputs besides the texts, in one line. It may quote the user."""
    case = session.workspace().case(session.tab().case_id)
    uploads = (
        session.workspace().upload(case.slot(part)) for part in (cases.POPULATION, cases.MODEL)
    )
    parts = [f"population: {upload.title}" for upload in uploads if upload]
    parts += [f"title: {case.title}"] if case.title else []
    parts += ["notes"] if saved.notes else []
    parts += ["more candidates"] if saved.candidates else []
    return f"In use: {'; '.join(parts)}" if parts else ""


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
    if changes := findings.verdict.prepared.changes:
        rows = [{"Text": name, "Change": change} for name, change in changes]
        st.dataframe(rows, hide_index=True)
    else:
        st.text("None.")
