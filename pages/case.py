"""A verdict on one case, and all that an analyst needs to defend it."""

import streamlit as st

from posnoise_core.corpora.examples import example_population
from posnoise_core.ui import analyses
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.inputs import review
from posnoise_core.ui.views.case import (
    case_bar,
    case_intake,
    evidence_panel,
    kind_choice,
    method_panel,
    population_panel,
    verdict_panel,
)
from posnoise_core.ui.widgets import languages, loading

page_header(
    "Verify a case",
    "Did the author of the known texts also write the questioned text?",
    ["questioned text", "known texts", "likelihood ratio", "population", "prose", "Cllr"],
)
result = st.container()
case_bar.show_bar()
case_intake.choose_texts()
saved = case_bar.current_case()
if not saved:
    review.review_case(case_intake.chosen_texts(), None)
    st.info("The verdict appears once there is a questioned text and a known text.")
    with st.expander("Title and notes"):
        case_intake.write_notes()
    st.stop()

languages.settle([saved.case.questioned])
with result:
    loading.wait_for_tagger()
    findings = analyses.findings(saved)
    verdict_panel.show_verdict(saved, findings)
kind_choice.choose_kinds(findings.verdict)
review.review_case(case_intake.chosen_texts(), findings.verdict.prepared)

evidence, checks, validation, candidates, methods, notes = st.tabs(
    ["Evidence", "Checks", "Your population", "More candidates", "Published methods", "Notes"],
    key="case_tab",
    on_change="rerun",
)
if evidence.open:
    with evidence:
        evidence_panel.show_evidence(findings)
if checks.open:
    with checks:
        verdict_panel.show_checks(findings)
if validation.open:
    with validation:
        population_panel.show_validation(findings.verdict)
if candidates.open:
    with candidates:
        population_panel.show_candidates(findings)
if methods.open:
    with methods:
        method_panel.show_methods(
            findings.verdict,
            saved.population or example_population(saved.case),
            calibrate=bool(saved.population),
        )
with notes:
    case_intake.write_notes()
