"""The published methods on one case: one of them in detail, and all of them under each masking."""

import pandas as pd
import streamlit as st

from posnoise_core.analysis.examiner import Examiner
from posnoise_core.analysis.second_opinion import CAUTION, Verdict, topic_warning
from posnoise_core.corpora import loading
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Reference
from posnoise_core.errors import InputError, MissingCorpusError
from posnoise_core.masking.maskings import NO_MASKING, Masking
from posnoise_core.methods.registry import METHODS, Method
from posnoise_core.ui import analysis
from posnoise_core.ui.case import method_charts
from posnoise_core.ui.widgets import controls, uploads
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.notices import problem

SIGNS = {"same": ":orange[= {}]", "different": ":primary[≠ {}]", "inconclusive": "? {}"}
_LACKING = {"reference": "Needs reference texts", "train": "Needs a training corpus"}


def show_methods(case: Case, reference: Reference | None) -> None:
    result, choice = st.columns([4, 1])
    grid = st.container()
    maskings = {
        "Unmasked": Masking(NO_MASKING),
        "POSNoise": Masking("posnoise"),
        "TextDistortion": controls.choose_distortion(),
    }
    training = uploads.upload_corpus(
        "case_training",
        "Training corpus (optional)",
        loading.load_corpus,
        "Cases with known answers, as on the Benchmark page. Every method is then fitted on them "
        "in place of the built-in ones, which can take minutes.",
    )
    name = choice.selectbox(
        "Method", METHODS, format_func=lambda name: METHODS[name].label, **bound("method", "coav")
    )
    chosen = choice.radio("Masking", maskings, **bound("verdict_masking", "POSNoise"))
    examiner = analysis.examiner(reference, training)
    with result:
        found = _verdict(examiner, case, METHODS[name], maskings[chosen])
        if isinstance(found, InputError):
            problem(f"{METHODS[name].label} cannot run", str(found))
        else:
            _show_verdict(found)
    with grid:
        _show_grid(examiner, case, maskings, METHODS[name])


def _verdict(
    examiner: Examiner, case: Case, method: Method, masking: Masking
) -> Verdict | InputError:
    place = st.empty()
    doing = f"{method.label}, {masking.label}"

    def report(share: float, detail: str) -> None:
        place.progress(share, f"Fitting {doing}")

    try:
        examiner.prepare(method, masking, report)
        with place, st.spinner(doing):
            return examiner.verdict(case, method, masking)
    except InputError as error:
        return error
    finally:
        place.empty()


def _show_verdict(verdict: Verdict) -> None:
    with st.container(border=True, key="method_verdict", gap="xsmall"):
        st.subheader(SIGNS[verdict.outcome].format(verdict.headline), anchor=False)
        st.markdown(f"**{verdict.method.label}, {verdict.masking.label}.** {verdict.method.idea}")
        st.text(verdict.explanation)  # may quote the user's text
        if not verdict.obstacle:
            method_charts.score_scale(verdict, "score_scale")
            method_charts.show_picture(verdict)
            st.caption(CAUTION)


def _show_grid(
    examiner: Examiner, case: Case, maskings: dict[str, Masking], chosen: Method
) -> None:
    st.subheader("Every method under each masking", anchor=False)
    st.caption(
        "Unmasked, a shared subject counts as well as a shared style, so trust a verdict less if "
        "masking removes it. The methods read the same texts: their agreement is no second "
        "witness, and among thirty results one can be wrong by chance. Choose a method first."
    )
    warning, table = st.container(), st.container(key="grid")
    with st.container(gap=None):
        found = {
            method: {name: _verdict(examiner, case, method, m) for name, m in maskings.items()}
            for method in METHODS.values()
        }
    unmasked, masked = found[chosen]["Unmasked"], found[chosen]["POSNoise"]
    if (
        isinstance(unmasked, Verdict)
        and isinstance(masked, Verdict)
        and (text := topic_warning(unmasked, masked))
    ):
        warning.warning(f"{chosen.label}: {text}")
    cells = {
        method.label: {maskings[name].label: _cell(one) for name, one in row.items()}
        for method, row in found.items()
    }
    table.table(pd.DataFrame(cells).T)


def _cell(found: Verdict | InputError) -> str:
    """Markdown, so none of the user's text may enter."""
    if isinstance(found, MissingCorpusError):
        return f":gray[{_LACKING[found.lacking]}]"
    if isinstance(found, InputError):
        return ":gray[Cannot be fitted]"
    if found.obstacle:
        return ":gray[Cannot assess]"
    return SIGNS[found.outcome].format(f"{found.outcome.capitalize()} ({found.score:.2f})")
