"""The audit of each corpus on which the docs give a figure for single cases."""

from collections.abc import Iterator

from benchmarks.markdown import print_table
from posnoise_core.corpora import examples, loading
from posnoise_core.corpora.loading import Benchmark, corpus_at
from posnoise_core.evaluation.audit.corpus import OF_THE_PAPER, audit
from posnoise_core.languages import Language, all_languages
from posnoise_core.masking.tagging.tagger import Tagger
from tools import data


def _corpora() -> Iterator[tuple[str, Benchmark, Language]]:
    for language in all_languages():
        genres = sorted(data.TEN_GENRES) if language == data.ENGLISH else data.genres_of(language)
        for genre in genres:
            yield genre, Benchmark(data.corpus(genre, "test")), language
    for folder in sorted(data.data_folder().glob("pan/*")):
        yield (
            folder.name,
            Benchmark(loading.load_corpus(corpus_at(folder), "test")),
            data.ENGLISH,
        )
    yield "presidents", loading.from_authors("", examples.presidents()), data.ENGLISH


def _row(name: str, benchmark: Benchmark, language: Language) -> list[str]:
    findings = audit(benchmark, language, tagger=Tagger(language))
    flagged = ", ".join(one.bias for one in findings[:OF_THE_PAPER] if one.flagged)
    further = (
        ("**{:.2f}**" if f.flagged else "{:.2f}").format(f.figure) for f in findings[OF_THE_PAPER:]
    )
    return [name, flagged or "none", *further]


if __name__ == "__main__":
    header = ["Test set", "Flagged of the six", "Length", "Known texts", "Topic"]
    print_table(header, (_row(*corpus) for corpus in _corpora()))
