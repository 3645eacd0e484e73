"""The published methods on one case: one of them in detail, and all of them under each masking."""

import pandas as pd
import streamlit as st

from posnoise_core.analysis.verify.published import PublishedVerifier
from posnoise_core.analysis.verify.second_opinion import SecondOpinion, topic_warning
from posnoise_core.analysis.verify.verdict import Verdict
from posnoise_core.corpora import loading
from posnoise_core.corpora.population import Population
from posnoise_core.errors import InputError, MissingCorpusError
from posnoise_core.masking.maskings import NO_MASKING, Masking
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.registry import PUBLISHED
from posnoise_core.ui import analyses
from posnoise_core.ui.inputs import corpora
from posnoise_core.ui.views.case import method_charts
from posnoise_core.ui.views.case.population_panel import slot_of
from posnoise_core.ui.widgets import controls
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.notices import problem
from posnoise_core.workspace import cases
from posnoise_core.workspace.history import Analysis

SIGNS = {"same": ":orange[= {}]", "different": ":primary[≠ {}]", "inconclusive": "? {}"}
_LACKING = {"reference": "Needs reference texts", "train": "Needs a training corpus"}


def show_methods(verdict: Verdict, population: Population | None, *, calibrate: bool) -> None:
    """Show the tab. Without `calibrate`, the population only serves as impostors."""
    result, choice = st.columns([4, 1])
    grid = st.container()
    maskings = {
        "Unmasked": Masking(NO_MASKING),
        "POSNoise": Masking("posnoise"),
        "TextDistortion": controls.choose_distortion(),
    }
    training = corpora.upload_corpus(
        slot_of(cases.TRAINING),
        "Training corpus (optional)",
        loading.load_training,
        "Cases with known answers, as on the Benchmark page. Every method is then fitted on them "
        "in place of the built-in ones, which can take minutes.",
    )
    name = choice.selectbox(
        "Method",
        PUBLISHED,
        format_func=lambda name: PUBLISHED[name].label,
        **bound("method", "coav", among=PUBLISHED),
    )
    chosen = choice.radio("Masking", maskings, **bound("verdict_masking", "POSNoise"))
    verifier = analyses.published_verifier(population, training)
    with result:
        opinion = _opinion(
            verifier, verdict, PUBLISHED[name], maskings[chosen], with_ratio=calibrate
        )
        if isinstance(opinion, InputError):
            problem(f"{PUBLISHED[name].label} cannot run", str(opinion))
        else:
            _show_opinion(opinion)
    with grid:
        _show_grid(verifier, verdict, maskings, PUBLISHED[name])


def _opinion(
    verifier: PublishedVerifier,
    verdict: Verdict,
    method: MethodClass,
    masking: Masking,
    *,
    with_ratio: bool = False,
) -> SecondOpinion | InputError:
    place = st.empty()
    doing = f"{method.label}, {masking.label}"

    def report(share: float, detail: str) -> None:
        place.progress(share, f"Fitting {doing}")

    try:
        verifier.fit(method, masking, report)
        with place, st.spinner(doing):
            opinion = verifier.second_opinion(verdict.case, method, masking)
        if with_ratio:
            opinion = verifier.with_ratio(verdict.case, method, masking, report)
        analyses.record([Analysis.of_opinion(opinion, verdict)])
        return opinion
    except InputError as error:
        return error
    finally:
        place.empty()


def _show_opinion(opinion: SecondOpinion) -> None:
    with st.container(border=True, key="method_verdict", gap="xsmall"):
        st.subheader(SIGNS[opinion.outcome].format(opinion.wording), anchor=False)
        st.markdown(f"**{opinion.method.label}, {opinion.masking.label}.** {opinion.method.idea}")
        st.text(opinion.explanation)  # may quote the user's text
        if not opinion.reason:
            if not opinion.ratio:
                method_charts.score_scale(opinion)
            method_charts.show_picture(opinion)
            st.caption(opinion.caution)


def _show_grid(
    verifier: PublishedVerifier, verdict: Verdict, maskings: dict[str, Masking], chosen: MethodClass
) -> None:
    st.subheader("Every method under each masking", anchor=False)
    st.caption(
        "Unmasked, a shared subject counts as well as a shared style, so trust a verdict less if "
        "masking removes it. The methods read the same texts: their agreement is no second "
        "witness, and among so many results one can be wrong by chance. Choose a method first: "
        "only that one is calibrated on your population, so its cell here can differ. "
        "The report lists every result that was shown here."
    )
    warning, table = st.container(), st.container(key="grid")
    with st.container(gap=None):
        opinions = {
            method: {name: _opinion(verifier, verdict, method, m) for name, m in maskings.items()}
            for method in PUBLISHED.values()
        }
    unmasked, masked = opinions[chosen]["Unmasked"], opinions[chosen]["POSNoise"]
    if (
        isinstance(unmasked, SecondOpinion)
        and isinstance(masked, SecondOpinion)
        and (text := topic_warning(unmasked, masked))
    ):
        warning.warning(f"{chosen.label}: {text}")
    cells = {
        method.label: {maskings[name].label: _cell(one) for name, one in row.items()}
        for method, row in opinions.items()
    }
    table.table(pd.DataFrame(cells).T)


def _cell(opinion: SecondOpinion | InputError) -> str:
    """Return a cell of the grid. It is Markdown, so none of the user's text may enter."""
    if isinstance(opinion, MissingCorpusError):
        return f":gray[{_LACKING[opinion.lacking]}]"
    if isinstance(opinion, InputError):
        return ":gray[Cannot be fitted]"
    if opinion.reason:
        return ":gray[Cannot assess]"
    return SIGNS[opinion.outcome].format(
        f"{opinion.outcome.capitalize()} ({opinion.score.value:.2f})"
    )
