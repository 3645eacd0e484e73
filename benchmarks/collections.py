"""Ranking on test authors, through the job's whole path.

Each genre is scored by a model that lacks it. Give `--split train` to try the training authors.
"""

import argparse
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.markdown import print_table
from posnoise_core.analysis.attribute.line_up import rank
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.workers import start_workers
from tools import data
from tools.collection_trials import (
    EARLIER_WORDS,
    QUESTIONED_WORDS,
    Writers,
)
from tools.training import models

_LINE_UPS, _CANDIDATES = 8, 5
Figures = dict[str, float]


def _joined(texts: Sequence[str], words: float) -> str:
    taken = take_words([Document("", text) for text in texts], round(words))
    return "\n\n".join(document.text for document in taken)


def _writers(genre: str, split: str) -> Writers[str]:
    authors = data.authors(genre, split)
    texts = [[document.text for document in author.documents] for author in authors]
    return Writers(texts, lambda text: len(text.split()), _joined)


def ranking(genre: str, split: str) -> Figures:
    writers, firsts, supported, words = _writers(genre, split), [], [], []
    model = models.without(genre)
    for _ in range(_LINE_UPS):
        verifier = Verifier(data.tagger, model=model)
        drawn = writers.sides(_CANDIDATES, QUESTIONED_WORDS, EARLIER_WORDS, pool=25)
        candidates = [
            Author(
                Writer(str(at)), tuple(Document(f"{n}", text) for n, text in enumerate(sides.known))
            )
            for at, sides in enumerate(drawn)
        ]
        for writer, sides in zip(candidates, drawn, strict=True):
            ranked = rank(Document("q", sides.questioned), candidates, verifier).ranked
            firsts.append(ranked[0].name == writer.name and bool(ranked[0].verdict.comparison))
            supported += [r.verdict.outcome == "same" for r in ranked if r.name != writer.name]
            words.append(len(" ".join(sides.known).split()))
    return {
        "Known words": np.median(words),
        "The writer first": float(np.mean(firsts)),
        "Strangers with support": float(np.mean(supported)),
    }


def print_job(job: Callable[[str, str], Figures], split: str) -> None:
    def cell(name: str, value: float) -> str:
        is_share = not name.startswith(("AUC", "Cllr"))
        return (
            f"{value:,.0f}"
            if name.endswith("words")
            else f"{value:.1%}"
            if is_share
            else f"{value:.3f}"
        )

    with start_workers(-1) as workers:
        *genres, essays = workers.map(
            lambda genre: job(genre, split), [*data.TEN_GENRES, "students"]
        )
    rows = dict(zip(data.TEN_GENRES, genres, strict=True))
    rows["**Mean**"] = {name: np.mean([row[name] for row in genres]) for name in essays}
    rows["students"] = essays
    cells = ([genre, *map(cell, row, row.values())] for genre, row in rows.items())
    print_table(["Genre", *essays], cells)


if __name__ == "__main__":
    jobs = {"rank": ranking}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(jobs))
    parser.add_argument("--split", choices=("train", "test"), default="test")
    options = parser.parse_args()
    for name in options.jobs:
        print_job(jobs[name], options.split)
