"""Choose a corpus and an experiment, and start it."""

from typing import NamedTuple

import streamlit as st

from posnoise_core.corpora import examples, loading
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.errors import MissingCorpusError
from posnoise_core.evaluation import experiment, planning, topics
from posnoise_core.masking.distortion import DEFAULT_K
from posnoise_core.masking.maskings import DISTORTIONS, NO_MASKING, Masking
from posnoise_core.methods.registry import METHODS, OF_THE_POSNOISE_PAPER
from posnoise_core.ui.widgets import uploads
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.jobs import Job
from posnoise_core.ui.widgets.loading import tagger, wait_for_tagger

CORPUS_HINT = (
    "A zip of PAN folders (with train and test folders, if you have both), PAN pairs with "
    "their truth file, a zip with a folder for each author, or a CSV or JSON Lines file "
    "with author and text. Without one, the presidents' addresses are used."
)
_RUN = "benchmark_run"
_KS = (100, DEFAULT_K, 300, 500, 1000)
_MASKINGS = {
    masking.short_label: masking
    for masking in (
        Masking(NO_MASKING),
        Masking("posnoise"),
        *(Masking(name, k) for name in DISTORTIONS for k in _KS),
    )
}


class Run(NamedTuple):
    benchmark: Benchmark
    left_out: list[MissingCorpusError]
    topics: topics.Topics | None
    job: Job[experiment.Result | topics.Leak]


def latest_run() -> Run | None:
    run: Run | None = st.session_state.get(_RUN)
    return run


def set_up() -> None:
    left, right = st.columns(2)
    with left:
        test = uploads.upload_corpus(
            "benchmark_test",
            "Corpus",
            lambda files: (files, loading.load_benchmark(files, None, None)),
            CORPUS_HINT,
        )
    with right:
        names = st.multiselect(
            "Methods",
            METHODS,
            format_func=lambda name: METHODS[name].label,
            wrap=True,
            **bound("benchmark_methods", [method.name for method in OF_THE_POSNOISE_PAPER]),
        )
        labels = st.multiselect(
            "Maskings",
            _MASKINGS,
            help="DV-SA and DV-MA are TextDistortion. The number is k.",
            wrap=True,
            **bound("benchmark_maskings", ["Unmasked", "POSNoise", f"DV-SA {DEFAULT_K}"]),
        )
    with st.expander("Training corpus, reference texts, topics and runs"):
        first, second, third = st.columns(3)
        with first:
            hint = "Methods are fitted on it. Without one, they use their built-in fit."
            train = uploads.upload_corpus(
                "benchmark_train", "Training corpus", loading.load_corpus, hint
            )
        with second:
            hint = "Texts of the same kind by other authors. The training corpus can serve."
            reference = uploads.upload_corpus(
                "benchmark_reference", "Reference texts", loading.load_reference, hint
            )
        with third:
            hint = "A CSV file with label and text, to measure how much topic each masking leaks."
            labelled = uploads.upload_corpus("benchmark_topics", "Topics", topics.read_topics, hint)
        runs = st.number_input(
            "Runs of a random method, of which the median counts",
            1,
            99,
            required=True,
            width=450,
            **bound("benchmark_runs", experiment.RUNS),
        )

    label = "Run on your corpus" if test else "Run on the presidents (about a minute)"
    if not st.button(label, type="primary", disabled=not (names and labels)):
        return
    wait_for_tagger()
    if test and train:  # then no authors need to be set aside for training
        benchmark = Benchmark(loading.load_corpus(test[0], "test"))
    else:
        benchmark = test[1] if test else loading.from_authors("Presidents", examples.presidents())
    benchmark = Benchmark(
        benchmark.test, train or benchmark.train, reference or benchmark.reference
    )
    maskings = [_MASKINGS[label] for label in labels]
    cells, left_out = planning.plan(benchmark, [METHODS[name] for name in names], maskings)
    running = experiment.Experiment(benchmark, tagger(), runs)
    if earlier := latest_run():
        earlier.job.cancel()
    job = Job(lambda progress: running.run(cells, labelled, progress))
    st.session_state[_RUN] = Run(benchmark, left_out, labelled, job)
