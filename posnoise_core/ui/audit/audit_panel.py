"""Audit a corpus, or build one and audit that."""

from collections.abc import Iterator, Sequence

import pandas as pd
import streamlit as st

from posnoise_core.corpora import building, examples, loading
from posnoise_core.corpora.building import Built, Recipe
from posnoise_core.documents.readers.archives import zipped
from posnoise_core.evaluation.audit import corpus
from posnoise_core.evaluation.audit.finding import Finding, Rows
from posnoise_core.languages import default_language
from posnoise_core.progress import Progress, between
from posnoise_core.ui.benchmark.benchmark_run import CORPUS_HINT
from posnoise_core.ui.widgets import jobs, uploads
from posnoise_core.ui.widgets.binding import bound

_AUDIT, _BUILD = "audit_job", "build_job"


def audit_section() -> None:
    left, right = st.columns(2)
    with left:
        given = uploads.upload_corpus(
            "audit_corpus", "Corpus", lambda f: loading.load_benchmark(f, None, None), CORPUS_HINT
        )
    with right:
        idf = uploads.upload_corpus(
            "audit_idf",
            "Outside texts (optional)",
            loading.load_reference,
            "They say how rare each run of three characters is (its IDF). Without them, the State "
            "of the Union addresses serve.",
        )
    if st.button("Audit your corpus" if given else "Audit the presidents", type="primary"):
        benchmark = given or loading.from_authors("Presidents", examples.presidents())
        st.session_state[_AUDIT] = jobs.Job(
            lambda progress: corpus.audit(benchmark, default_language(), idf, progress)
        )
    if job := st.session_state.get(_AUDIT):
        show_findings(jobs.finished_items(job) or [])


def build_section() -> None:
    usual, (left, right) = Recipe(), st.columns(2)
    with left:
        given = uploads.upload_corpus(
            "build_authors",
            "Author collection",
            loading.load_reference,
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
    if st.button("Build from your authors" if given else "Build from the presidents"):
        name, authors = (
            (given.name, given.authors) if given else ("Presidents", examples.presidents())
        )

        def work(progress: Progress) -> Iterator[Built | Finding]:
            yield (
                built := building.build(
                    name, authors, recipe, default_language(), between(progress, 0, 0.5)
                )
            )
            yield from corpus.audit(
                built.benchmark, default_language(), progress=between(progress, 0.5, 1)
            )

        st.session_state[_BUILD] = jobs.Job(work)
    if (job := st.session_state.get(_BUILD)) and (found := jobs.finished_items(job)):
        built, *findings = found
        st.text(built.summary)
        st.download_button(
            "Download the corpus", lambda: zipped(built.files), "corpus.zip", on_click="ignore"
        )
        show_findings(findings)


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        with st.container(border=True, gap="xsmall"):
            title = f"{finding.bias}. {finding.title}"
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
        st.dataframe(pd.DataFrame(rows).round(3), hide_index=True)
