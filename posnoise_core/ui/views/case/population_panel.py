"""The validation behind a ratio, the analyst's own population, and further candidates."""

from pathlib import PurePath

import numpy as np
import streamlit as st

from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.calibration import model_file, trials
from posnoise_core.intake.saved_files import check_place
from posnoise_core.reporting.blocks import file_name
from posnoise_core.stored import models
from posnoise_core.ui import analyses, session
from posnoise_core.ui.inputs import candidates, corpora, uploads
from posnoise_core.ui.views.case import ratio_charts
from posnoise_core.ui.widgets.reports import show_headline
from posnoise_core.workspace import cases, slots
from posnoise_core.workspace.history import Analysis
from posnoise_core.workspace.upload import Upload

_COLLECTION = (
    "a folder for each, files named like Author_title.txt, or a table with author and text"
)
_CLLR = "The cost of the ratios' errors. 0 is perfect; 1 is no better than giving no answer."
_CLLR_MIN = "The Cllr after the best possible recalibration. A small gap means sound ratios."


def slot_of(part: str) -> str:
    return session.workspace().case(session.tab().case_id).slot(part)


def show_validation(verdict: Verdict) -> None:
    _choose_population()
    if not (comparison := verdict.comparison):
        return
    validation = comparison.validation
    st.markdown("**How the method does on cases whose authors are known**")
    st.text(verdict.basis)
    cllr, least, number, lengths = st.columns(4)
    cllr.metric("Cllr", f"{validation.cllr:.2f}", help=_CLLR)
    least.metric("Cllr-min", f"{validation.cllr_min:.2f}", help=_CLLR_MIN)
    number.metric("Validation cases", f"{len(validation.log10_lrs):,}")
    own = " / ".join(f"{size:,.0f}" for size in comparison.lengths)
    sides = validation.questioned_tokens, validation.known_tokens
    lengths.metric(
        "Their usual lengths",
        " / ".join(f"{np.median(tokens):,.0f}" for tokens in sides),
        help=f"Questioned / known, in words and punctuation marks. This case has {own}.",
    )
    left, right = st.columns(2)
    with left:
        ratio_charts.distributions(validation, verdict.log10_lr)
        st.caption("The less the two overlap, the better the method tells authors apart.")
    with right:
        ratio_charts.tippett(validation, verdict.log10_lr)
        st.caption("A Tippett plot. At this case's line, the dashed curve is the strangers' share.")
    if savable := comparison.reference.savable:
        upload = session.workspace().upload(slot_of(cases.POPULATION))
        st.download_button(
            "Save this calibration as a model",
            lambda: model_file.to_bytes(savable),
            file_name(PurePath(upload.title).name if upload else "population", " model.npz"),
            on_click="ignore",
        )
        st.caption(
            "For further cases of this kind and about these lengths. It holds no text, so its "
            "ratios differ a little from those beside the texts themselves."
        )


def _choose_population() -> None:
    model_slot = slot_of(cases.MODEL)

    def use_model(name: str, data: bytes) -> None:
        check_place(name, data)
        models.open_model(name, data)
        uploads.put(model_slot, Upload(name, ((name, data),)))

    texts, saved = st.columns([3, 2])
    with texts:
        corpora.upload_writers(
            slot_of(cases.POPULATION),
            "Texts of this kind by other authors",
            slots.read_population,
            f"One text helps, and three help most. {trials.LEAST_AUTHORS} authors or more with "
            f"two texts each also give error rates of your own. Give {_COLLECTION}.",
        )
    with saved:
        uploads.upload_file(model_slot, "Or a saved model", use_model, models.MAX_MEGABYTES)
        uploads.show_in_use(model_slot, "")
    corpora.show_writers_of(slot_of(cases.POPULATION))


def show_candidates(findings: Findings) -> None:
    candidates.upload_candidates(slot_of(cases.CANDIDATES), "Known texts of further candidates")
    corpora.show_writers_of(slot_of(cases.CANDIDATES))
    with st.spinner("Comparing the candidates…"):
        ranking = findings.ranking
    if ranking:
        analyses.record(Analysis.of_ranking(ranking))
        show_headline(ranking["headline"])
        st.text(f"{ranking['choice']} {ranking['conclusion']}".strip())
        candidates.show_bars(ranking)
        candidates.show_ranks(ranking)
        candidates.show_errors(ranking)
        candidates.show_habits(ranking)
