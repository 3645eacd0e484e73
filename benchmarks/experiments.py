"""The POSNoise paper's experiments. Name a part: `genres` (Tables 6 and 7, Figure 2) or `pan`."""

import sys
from collections.abc import Sequence
from statistics import fmean, median

from benchmarks.markdown import print_table
from posnoise_core.corpora import loading
from posnoise_core.corpora.loading import Benchmark, corpus_at
from posnoise_core.evaluation import planning, tables, topics
from posnoise_core.evaluation.experiment import Experiment, Result, sorted_out
from posnoise_core.masking.maskings import NO_MASKING, Masking
from posnoise_core.methods.registry import OF_THE_POSNOISE_PAPER, PUBLISHED
from tools import data

MASKINGS = [Masking(NO_MASKING), Masking("posnoise")]
MASKINGS += [Masking("dv-sa", k) for k in (170, 100, 300, 500, 1000)]


def genre_results(genre: str) -> list[Result]:
    benchmark = Benchmark(
        data.corpus(genre, "test"), data.corpus(genre, "train"), data.population(genre)
    )
    cells = planning.plan(benchmark, OF_THE_POSNOISE_PAPER, MASKINGS, data.ENGLISH).cells
    return sorted_out(Experiment(benchmark, data.tagger).run(cells))[0]


def _cell(results: Sequence[Result]) -> str:
    means = (fmean(result.measures[name] for result in results) for name in ("accuracy", "auc"))
    return " / ".join(f"{mean:.3f}" for mean in means)


def print_genres() -> None:
    genres = list(data.splits("test"))
    results = [result for genre in genres for result in genre_results(genre)]
    rows = [
        [genre, method.label]
        + [
            _cell(
                [
                    r
                    for r in results
                    if (r.method, r.masking) == (method, masking) and genre in (r.corpus, "mean")
                ]
            )
            for masking in MASKINGS
        ]
        for genre in (*genres, "mean")
        for method in OF_THE_POSNOISE_PAPER
    ]
    print_table(["Genre", "Method", *(masking.short_label for masking in MASKINGS)], rows)
    print(*tables.wins(results), sep="\n", end="\n\n")

    duels = tables.duels(results)[Masking("dv-sa")]
    labels = [method.label for method in OF_THE_POSNOISE_PAPER]
    gains = [[100 * duel.accuracy for duel in duels if duel.method == label] for label in labels]
    averages = (("Mean", fmean), ("Median", median))
    print_table(["", *labels], [[n, *(f"{of(g):+.1f}" for g in gains)] for n, of in averages])

    for path in sorted(data.data_folder().glob("topics/*.csv")):
        leaks = list(topics.leaks(topics.read_topics(corpus_at(path)), MASKINGS, data.tagger))
        table = tables.trade_off(results, leaks)
        print_table([path.stem, *table.columns[1:]], table.itertuples(index=False))


def print_pan() -> None:
    for folder in sorted(data.data_folder().glob("pan/*")):
        listed = corpus_at(folder)
        benchmark = loading.load_benchmark(listed, None, listed)
        cells = [(method, Masking("posnoise")) for method in PUBLISHED.values()]
        names = ("c_at_1", "auc", "final")
        rows = (
            [result.method.label, *(result.measures[name] for name in names), len(result.reasons)]
            for result in sorted_out(Experiment(benchmark, data.tagger, runs=1).run(cells))[0]
        )
        print_table([folder.name, *names, "not assessed"], rows)


if __name__ == "__main__":
    parts = {"genres": print_genres, "pan": print_pan}
    for part in sys.argv[1:] or parts:
        parts[part]()
