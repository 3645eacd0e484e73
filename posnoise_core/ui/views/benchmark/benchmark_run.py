"""Choose a corpus and an experiment, and start it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import streamlit as st

from posnoise_core.corpora import examples, loading
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.evaluation import description, duration, experiment, planning, records, topics
from posnoise_core.masking.distortion import DEFAULT_K
from posnoise_core.masking.maskings import DISTORTIONS, NO_MASKING, Masking
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.methods.registry import METHODS, OF_THE_POSNOISE_PAPER
from posnoise_core.progress import Progress
from posnoise_core.ui import session
from posnoise_core.ui.inputs import corpora
from posnoise_core.ui.inputs.corpora import CORPUS_HINT
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.corpus_summary import show_summary
from posnoise_core.ui.widgets.jobs import Run
from posnoise_core.ui.widgets.loading import wait_for_tagger

_UPLOADS = ("benchmark_test", "benchmark_train", "benchmark_reference", "benchmark_topics")
_KS = (100, DEFAULT_K, 300, 500, 1000)
_MASKINGS = {
    masking.short_label: masking
    for masking in (
        Masking(NO_MASKING),
        Masking("posnoise"),
        *(Masking(name, k) for name in DISTORTIONS for k in _KS),
    )
}


_LESSONS = {
    "any other president": (
        "Most of these strangers lived decades apart, so their subjects differ as well as their "
        "style. Unmasked, a method profits from both. What is left under a masking is nearer to "
        "what style alone can do. Now set each president against the next in time."
    ),
    "the next in time": (
        "These strangers share an era, its issues and the conventions of one office, and many had "
        "ghostwriters. On 500 words, little of their own is left once the topic is masked, and "
        "most methods are near guessing. The choice of strangers decides how good a method looks."
    ),
}


class Setup(NamedTuple):
    """What the page's inputs come to."""

    run: Run
    benchmark: Benchmark
    topics: topics.Topics | None
    lesson: str
    """What the example shows."""


def set_up() -> Setup:
    left, right = st.columns(2)
    with left:
        test = corpora.upload_corpus(
            "benchmark_test",
            "Corpus",
            lambda files, given: (files, loading.load_benchmark(files, None, None, given), given),
            CORPUS_HINT,
        )
    with right:
        names = st.multiselect(
            "Methods",
            METHODS,
            format_func=lambda name: METHODS[name].label,
            wrap=True,
            **bound(
                "benchmark_methods",
                [method.name for method in OF_THE_POSNOISE_PAPER],
                among=METHODS,
            ),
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
            train = corpora.upload_corpus(
                "benchmark_train", "Training corpus", loading.load_training, hint
            )
        with second:
            hint = (
                "Texts of the same kind by other authors. Without any, the training corpus serves."
            )
            population = corpora.upload_population("benchmark_reference", "Reference texts", hint)
        with third:
            hint = "A CSV file with label and text, to measure how much topic each masking leaks."
            labelled = corpora.upload_corpus(
                "benchmark_topics",
                "Topics",
                lambda files, _: topics.read_topics(files),
                hint,
                has_writers=False,
            )
        runs = st.number_input(
            "Runs of a random method, of which the median counts",
            1,
            99,
            required=True,
            width=450,
            **bound("benchmark_runs", experiment.RUNS),
        )

    strangers = ""
    if not test:
        strangers = st.radio(
            "In the example, each president is set against",
            _LESSONS,
            horizontal=True,
            **bound("benchmark_strangers", next(iter(_LESSONS)), among=_LESSONS),
        )

    def assembled() -> Benchmark:
        if test and train:  # then no authors need to be set aside for training
            whole = Benchmark(loading.load_corpus(test[0], "test", test[2]))
        else:
            whole = test[1] if test else _example(strangers)
        given = Benchmark(whole.test, train or whole.train, population or whole.population)
        return loading.with_training_as_reference(given)

    key = (*map(session.workspace().upload, _UPLOADS), strangers)
    benchmark = session.visitor().remembered("benchmark", key, assembled, most=1)
    choices = {"benchmark_methods": names, "benchmark_maskings": labels, "benchmark_runs": runs}
    languages.settle(test[1].test.sample if test else ())
    run = Run("benchmark", _UPLOADS, choices | ({} if test else {"benchmark_strangers": strangers}))
    methods, maskings = [METHODS[name] for name in names], [_MASKINGS[one] for one in labels]
    plan = planning.plan(benchmark, methods, maskings, session.language())
    read = show_summary("benchmark", benchmark)
    for error in plan.left_out:
        st.warning(f"Will be left out: {error}")
    sides = session.visitor().remembered(
        "benchmark_words", benchmark, lambda: [case.words for case in benchmark.test.cases], most=1
    )
    if warning := description.too_short(sides, [method for method, _ in plan.cells]):
        st.warning(warning)
    words = read["Questioned words"] + read["Known words"]
    wait = duration.in_words(duration.seconds(benchmark, words, plan.cells, runs))
    label = f"Run on {'your corpus' if test else 'the presidents'} ({wait})"
    if st.button(label, type="primary", disabled=not plan.cells):
        wait_for_tagger()
        running = experiment.Experiment(benchmark, Tagger(session.language()), runs)

        def work(progress: Progress) -> Iterator[object]:
            yield from ({"left_out": str(error)} for error in plan.left_out)
            yield from map(records.to_record, running.run(plan.cells, labelled, progress))

        run.start(work)
    return Setup(run, benchmark, labelled, _LESSONS.get(strangers, ""))


@cache
def _example(strangers: str) -> Benchmark:
    is_shuffled = strangers == next(iter(_LESSONS))
    authors = examples.shuffled_presidents() if is_shuffled else examples.presidents()
    return loading.from_authors("Presidents", authors)
