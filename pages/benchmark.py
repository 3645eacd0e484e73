"""The POSNoise paper's experiments, on any corpus."""

import streamlit as st

from posnoise_core.evaluation.ranks import rank_curves
from posnoise_core.ui import session
from posnoise_core.ui.frame.header import page_header
from posnoise_core.ui.views.benchmark import benchmark_charts, benchmark_results, benchmark_run

page_header(
    "Benchmark methods",
    "How often is each method right under each masking, on cases whose answers are known? "
    "The tables and figures are those of the POSNoise paper.",
    ["AUC", "Cllr", "reference texts", "paired test"],
)
setup = benchmark_run.set_up()
with st.container():
    benchmark_results.show_run(setup)

curves = rank_curves(session.language())
st.subheader("Which k suits TextDistortion? (Figure 1)", anchor=False)
st.caption(
    f"Along the commonest words of {session.language().name}, style words lead topic words by "
    f"most at k = {curves.best_k}. The paper found 170. Here a style word is one that POSNoise "
    "always keeps."
)
benchmark_charts.words_by_rank(curves)
