"""What a corpus holds, for a look before any run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

import pandas as pd

from posnoise_core.corpora.case import Corpus
from posnoise_core.corpora.loading import Benchmark
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.masked_case import LeastWords
from posnoise_core.plurals import counted


def by_split(benchmark: Benchmark) -> pd.DataFrame:
    splits = (("Training", benchmark.train), ("Test", benchmark.test))
    rows = [{"Split": split, **_described(corpus)} for split, corpus in splits if corpus]
    return pd.DataFrame(rows).astype({"Authors": "Int64"})


def remarks(benchmark: Benchmark) -> list[str]:
    test, train, population = benchmark
    lines = []
    if test.is_paired_here:
        lines.append(
            "The cases were made from an author collection: each author with two or more texts "
            "gives one case by one author and one by two."
        )
    if not train:
        lines.append("There is no training split.")
    elif shared := _authors(train) & _authors(test):
        lines.append(f"The splits share {counted(len(shared), 'author')}, which flatters a method.")
    authors = counted(len(population.authors), "author") if population else "none"
    return [*lines, f"Reference texts: {authors}."]


def too_short(words: Sequence[tuple[int, int]], methods: Iterable[MethodClass]) -> str:
    """Say which methods will leave cases unassessed. `words` has each case's two lengths."""
    by_need: dict[LeastWords, dict[str, None]] = defaultdict(dict)
    for method in methods:
        by_need[method.least_words][method.label] = None
    lines = [
        f"{short:,} of {len(words):,} cases are too short for {', '.join(labels)}, where "
        f"{need.questioned} questioned and {need.known} known words are needed."
        for need, labels in by_need.items()
        if (short := sum(bool(need.shortfall(*sides)) for sides in words))
    ]
    return " ".join([*lines, "They will count as undecided."]) if lines else ""


def _described(corpus: Corpus) -> dict[str, object]:
    texts, questioned, known = zip(
        *((len(c.known), c.words[0], c.words[1]) for c in corpus.cases),
        strict=True,
    )
    return {
        "Cases": len(corpus.cases),
        "One author": (same := sum(corpus.same_author)),
        "Two authors": len(corpus.cases) - same,
        "Authors": len(_authors(corpus)) or None,
        "Known texts": round(median(texts)),
        "Questioned words": round(median(questioned)),
        "Known words": round(median(known)),
        "Shortest side": min(*questioned, *known),
    }


def _authors(corpus: Corpus) -> set[str]:
    return {author for case in corpus.cases for author in case.authors if author}
