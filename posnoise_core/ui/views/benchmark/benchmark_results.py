"""Show an experiment's tables and figures."""

from collections.abc import Sequence
from pathlib import PurePath

import pandas as pd
import streamlit as st

from posnoise_core.corpora.case import Corpus
from posnoise_core.evaluation import tables
from posnoise_core.evaluation.experiment import Result, sorted_out
from posnoise_core.evaluation.records import from_record
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.outputs import to_csv
from posnoise_core.reporting import experiment_files
from posnoise_core.reporting.blocks import file_name
from posnoise_core.ui.views.benchmark import benchmark_charts
from posnoise_core.ui.views.benchmark.benchmark_run import Setup
from posnoise_core.ui.widgets.notices import caution

_MEASURES = (
    "Accuracy is the share of right answers. AUC is the chance that a same-author case outscores "
    "a different-author case. For both, 0.5 is guessing."
)
_OTHER_MEASURES = (
    "With 95% bootstrap intervals. c@1 and F0.5u give credit for leaving a hard case unanswered. "
    "Brier is the mean squared error, so lower is better. Final is AUC times c@1; overall is the "
    "mean that PAN has ranked by since 2021."
)


def show_run(setup: Setup) -> None:
    if not (result := setup.run.show_state()):
        return
    benchmark = setup.benchmark
    results, leaks = sorted_out(from_record(i) for i in result.items if "left_out" not in i)
    if not results:
        return
    st.subheader("Results", anchor=False)
    st.text(benchmark.test.name)
    for item in result.items:
        if "left_out" in item:
            st.warning(f"Left out: {item['left_out']}")
    paper = {table.file_name: table for table in tables.paper_tables(benchmark, results, leaks)}
    overview, duel, roc, leakage, measures, details = st.tabs(
        [
            "Overview",
            "Compare two",
            "ROC curves",
            "Topic leakage",
            "All measures",
            "Corpus and settings",
        ]
    )
    with overview:
        if setup.lesson:
            st.info(setup.lesson)
        _show(paper["table7.csv"], _MEASURES)
        for line in tables.wins(results):
            st.markdown(line)
        low, high = results[0].intervals["accuracy"]
        st.caption(
            f"On this many cases, an accuracy is uncertain by about ±{(high - low) / 2:.2f}. "
            "**Compare two** tests whether a difference is more than chance."
        )
        if notices := tables.notices(results):
            caution("How the cases were scored", "\n".join(notices))
        _show(paper.get("table6.csv"))
        _show(paper.get("cllr.csv"))
    with duel:
        _show_duel(results, benchmark.test)
    with roc:
        _show_roc(results, benchmark.test.same_author)
    with leakage:
        if setup.topics and (table := paper.get("figure2.csv")):
            benchmark_charts.trade_off(table.frame)
            _show(table, f"Always naming the commonest topic gives {setup.topics.chance:.3f}.")
        else:
            st.info("Add a topics file and run again, to see what each masking leaks (Figure 2).")
    with measures:
        table = tables.Table("results.csv", "All measures", tables.all_measures(results))
        _show(table, _OTHER_MEASURES, tables.readable_measures(results))
    with details:
        _show(paper["table3.csv"])
        _show(
            paper.get("table9.csv"),
            "ProfileAV: profile sizes Lu and Lk, n-gram length n, measure d. Unmasking: features "
            "U1, removed at each end U2, rounds U3, chunk size U4, folds U5.",
        )
    st.download_button(
        "Download all tables and PAN answer files",
        lambda: zipped(experiment_files.experiment_files(benchmark, results, leaks)),
        file_name(PurePath(benchmark.test.name).name, " results.zip"),
        on_click="ignore",
    )


def _show(table: tables.Table | None, caption: str = "", shown: pd.DataFrame | None = None) -> None:
    if table is None:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.markdown(f"**{table.title}**", width="stretch")
        st.download_button("CSV", to_csv(table.frame), table.file_name, on_click="ignore")
    if caption:
        st.caption(caption)
    is_gain = table.file_name == "table6.csv"
    frame = tables.tidied(table.frame if shown is None else shown, 1 if is_gain else 3)
    digits = st.column_config.NumberColumn(format="%+.1f" if is_gain else "%.3f")
    numbers = dict.fromkeys(frame.select_dtypes(float), digits)
    st.dataframe(frame, hide_index=True, column_config=numbers, placeholder="–")


def _show_duel(results: Sequence[Result], test: Corpus) -> None:
    by_label = {result.label: result for result in results}
    if len(by_label) < 2:
        st.info("Run two methods, or one under two maskings.")
        return
    left, right = st.columns(2)
    first = left.selectbox("First", by_label)
    second = right.selectbox("Second", [label for label in by_label if label != first])
    for line in tables.duel_in_words([by_label[first], by_label[second]], test):
        st.markdown(line)
    st.caption(
        "DeLong's test and McNemar's, on the same cases. Choose the pair before you look: among "
        "many pairs, one in twenty passes by chance. Both tests take the cases as independent, so "
        "they are somewhat off where cases share texts."
    )


def _show_roc(results: Sequence[Result], same_author: Sequence[bool]) -> None:
    label = st.selectbox("Method", dict.fromkeys(result.method.label for result in results))
    st.caption("Each point is one threshold. The nearer the top left corner, the better.")
    benchmark_charts.roc_curves([r for r in results if r.method.label == label], same_author)
