"""The validation behind a ratio, the analyst's own population, and further candidates."""

import numpy as np
import streamlit as st

from posnoise_core.analysis.checks import warnings
from posnoise_core.analysis.findings import Findings
from posnoise_core.analysis.rank import conclusion
from posnoise_core.analysis.verdict import Assessment
from posnoise_core.calibration import model, scale, to_population
from posnoise_core.corpora.authors import read_authors
from posnoise_core.corpora.loading import load_reference
from posnoise_core.ui import case_state
from posnoise_core.ui.case import ratio_charts
from posnoise_core.ui.widgets import uploads
from posnoise_core.ui.widgets.uploads import Upload

_COLLECTION = (
    "a folder for each, files named like Author_title.txt, or a table with author and text"
)
_CLLR = "The cost of the ratios' errors. 0 is perfect; 1 is no better than giving no answer."
_CLLR_MIN = "The Cllr after the best possible recalibration. A small gap means sound ratios."


def show_validation(assessment: Assessment) -> None:
    _choose_population()
    if not (comparison := assessment.comparison):
        return
    validation = comparison.validation
    st.markdown("**How the method does on cases whose authors are known**")
    st.text(assessment.basis)
    cllr, least, cases, lengths = st.columns(4)
    cllr.metric("Cllr", f"{validation.cllr:.2f}", help=_CLLR)
    least.metric("Cllr-min", f"{validation.cllr_min:.2f}", help=_CLLR_MIN)
    cases.metric("Validation cases", f"{len(validation.log10_lrs):,}")
    own = " / ".join(f"{size:,.0f}" for size in comparison.turns[0].scores[-2:])
    lengths.metric(
        "Their usual lengths",
        " / ".join(f"{size:,.0f}" for size in np.median(validation.tokens, axis=0)),
        help=f"Questioned / known, in words and punctuation marks. This case has {own}.",
    )
    left, right = st.columns(2)
    with left:
        ratio_charts.distributions(validation, assessment.log10_lr)
        st.caption("The less the two overlap, the better the method tells authors apart.")
    with right:
        ratio_charts.tippett(validation, assessment.log10_lr)
        st.caption("A Tippett plot. At this case's line, the dashed curve is the strangers' share.")
    if comparison.model.population:
        st.download_button(
            "Save this calibration as a model",
            lambda: model.to_bytes(comparison.model),
            "population.npz",
            help="For further cases of this kind and about these lengths. It holds no text.",
            on_click="ignore",
        )


def _choose_population() -> None:
    def use_model(name: str, data: bytes) -> None:
        model.from_bytes(name, data)
        st.session_state[case_state.MODEL] = Upload(name, data)

    texts, saved = st.columns([3, 2])
    with texts:
        uploads.upload_corpus(
            case_state.REFERENCE,
            "Texts of this kind by other authors",
            load_reference,
            f"The ratio is then for your population. Give {to_population.LEAST_AUTHORS} authors or "
            f"more, best 50, with two texts each: {_COLLECTION}.",
        )
    with saved:
        uploads.upload_file(case_state.MODEL, "Or a saved model", use_model, model.MAX_MEGABYTES)
        uploads.show_in_use(case_state.MODEL, "")


def show_candidates(findings: Findings) -> None:
    uploads.upload_corpus(
        case_state.CANDIDATES,
        "Known texts of further candidates",
        read_authors,
        f"Each is compared with the questioned text. Give {_COLLECTION}.",
    )
    with st.spinner("Comparing the candidates…"):
        ranking = findings.ranking
    if ranking:
        st.text(conclusion(ranking))
        rows = [
            {
                "Candidate": name,
                "Likelihood ratio": scale.written(found.log10_lr) if found.comparison else "",
                "Result": found.obstacle or found.headline,
                "Warnings": " ".join(warnings(checks)),
            }
            for name, found, checks in ranking
        ]
        st.dataframe(rows, hide_index=True)
