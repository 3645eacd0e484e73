"""Audit a corpus, or build one and audit that."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePath

import pandas as pd
import streamlit as st

from posnoise_core.corpora import building, examples, loading
from posnoise_core.corpora.building import Recipe
from posnoise_core.corpora.population import Population
from posnoise_core.evaluation.audit import corpus
from posnoise_core.evaluation.audit.finding import Finding, Rows
from posnoise_core.evaluation.tables import tidied
from posnoise_core.intake.readers.archives import zipped
from posnoise_core.masking.tagging.tagger import Tagger
from posnoise_core.progress import Progress, between
from posnoise_core.reporting.blocks import file_name
from posnoise_core.ui import session
from posnoise_core.ui.inputs import corpora
from posnoise_core.ui.inputs.corpora import CORPUS_HINT
from posnoise_core.ui.widgets import languages
from posnoise_core.ui.widgets.binding import bound
from posnoise_core.ui.widgets.corpus_summary import show_summary
from posnoise_core.ui.widgets.jobs import Run
from posnoise_core.ui.widgets.loading import wait_for_tagger


def audit_section() -> None:
    left, right = st.columns(2)
    with left:
        given = corpora.upload_corpus(
            "audit_corpus",
            "Corpus",
            lambda files, given: loading.load_benchmark(files, None, None, given),
            CORPUS_HINT,
        )
    with right:
        idf = corpora.upload_population(
            "audit_idf",
            "Outside texts (optional)",
            "They say how rare each run of three characters is (its IDF). Without them, the State "
            "of the Union addresses serve.",
        )
    languages.settle(given.test.sample if given else ())
    run, tagger = Run("audit", ("audit_corpus", "audit_idf"), {}), Tagger(session.language())
    benchmark = given or _presidents()
    show_summary("audit", benchmark)
    if st.button("Audit your corpus" if given else "Audit the presidents", type="primary"):
        wait_for_tagger()
        run.start(lambda progress: corpus.audit(benchmark, tagger.language, idf, progress, tagger))
    if result := run.show_state():
        show_findings([Finding(*item) for item in result.items])


@cache
def _presidents() -> loading.Benchmark:
    return loading.from_authors("Presidents", examples.presidents())


def build_section() -> None:
    usual, (left, right) = Recipe(), st.columns(2)
    with left:
        given = corpora.upload_population(
            "build_authors",
            "Author collection",
            "A zip with a folder for each author, or a CSV or JSON Lines file with author and "
            "text. Boilerplate, chapter titles, footnotes and overlap are removed.",
        )
    with right:
        design = st.radio(
            "Design",
            building.DESIGNS,
            format_func=building.DESIGNS.get,
            **bound("design", "no-reuse"),
        )
        words, seed = st.columns(2)
        recipe = Recipe(
            design,
            words.number_input(
                "Words on each side",
                building.LEAST_WORDS,
                required=True,
                **bound("words", usual.words),
            ),
            seed.number_input(
                "Seed", 0, help="One seed gives one corpus.", required=True, **bound("seed", 0)
            ),
        )
    if given:
        languages.settle(given.sample)
    run, language = Run("build", ("build_authors",), recipe._asdict()), session.language()
    if st.button("Build from your authors" if given else "Build from the presidents"):
        wait_for_tagger()
        authors = given or Population("Presidents", examples.presidents())

        def work(progress: Progress) -> Iterator[object]:
            stage = between(progress, 0, 0.5)
            built = building.build(authors.name, authors.authors, recipe, language, stage)
            yield from (zipped(built.files), built.summary)
            yield from corpus.audit(
                built.benchmark, language, None, between(progress, 0.5, 1), Tagger(language)
            )

        run.start(work)
    if (result := run.show_state()) and result.file and result.items:
        summary, *findings = result.items
        st.text(summary)
        source = PurePath(given.name).name if given else "Presidents"
        name = file_name(source, f" {recipe.design} seed {recipe.seed}.zip")
        st.download_button("Download the corpus", result.file, name, on_click="ignore")
        show_findings([Finding(*item) for item in findings])


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        with st.container(border=True, gap="xsmall"):
            title = finding.heading
            st.markdown(f":orange[**⚠ {title}: flagged**]" if finding.flagged else f"**✓ {title}**")
            st.text(finding.summary)
            if finding.flagged:
                st.markdown(f"**Remedy:** {finding.remedy}")
            with st.expander("Measurements and examples"):
                _show_rows(finding.table)
                _show_rows(finding.examples)
    if findings:
        st.caption(f"{corpus.DEMONSTRATIONS} Y is a same-author case, and N one by two authors.")


def _show_rows(rows: Rows) -> None:
    if rows:
        st.dataframe(tidied(pd.DataFrame(rows), 3), hide_index=True)
