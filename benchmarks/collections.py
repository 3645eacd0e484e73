"""Screening and ranking on test authors, through each job's whole path.

Each genre is scored by a model that lacks it. Give `--split train` to try the training authors.
"""

import argparse
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.markdown import print_table
from posnoise_core.analysis.attribute.ranking import rank
from posnoise_core.analysis.screen.screening import Row, screen
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.calibration.validation import cllr
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.reading import Text
from posnoise_core.intake.writers.roster import Submission
from posnoise_core.workers import start_workers
from tools import data
from tools.collection_trials import (
    EARLIER_WORDS,
    QUESTIONED_WORDS,
    Sides,
    Writers,
)
from tools.training import models

_CLASSES, _SMALL_CLASS, _LINE_UPS, _CANDIDATES = 6, 9, 8, 5
Figures = dict[str, float]


def _joined(texts: Sequence[str], words: float) -> str:
    taken = take_words([Document("", text) for text in texts], round(words))
    return "\n\n".join(document.text for document in taken)


def _writers(genre: str, split: str) -> Writers[str]:
    authors = data.authors(genre, split)
    texts = [[document.text for document in author.documents] for author in authors]
    return Writers(texts, lambda text: len(text.split()), _joined)


def screening(genre: str, split: str) -> Figures:
    """A student who cannot be assessed counts as not flagged, with a score of 0."""
    writers, model = _writers(genre, split), models.without(genre)

    def screened(drawn: Sequence[Sides[str]]) -> list[Row]:
        matching = [
            Submission(Text(f"{at}/{n}", Document(f"{at}/{n}", text)), not n, str(at), str(at))
            for at, sides in enumerate(drawn)
            for n, text in enumerate([sides.questioned, *sides.known])
        ]
        rows = screen(matching, data.tagger, model=model)["rows"]
        return sorted(rows, key=lambda row: int(row["student"]))

    classes = [writers.a_class() for _ in range(_CLASSES)]
    rows = [row for drawn, _ in classes for row in screened(drawn)]
    own = np.concatenate([is_own for _, is_own in classes])
    scores, ratios, flagged, better = (
        np.array(column)
        for column in zip(
            *(
                (r["score"] or 0, r["log10_lr"] or 0, r["flagged"], bool(r["fits_better"]))
                for r in rows
            ),
            strict=True,
        )
    )
    few = np.array([r["flagged"] for drawn, _ in classes for r in screened(drawn[:_SMALL_CLASS])])
    few_own = np.concatenate([is_own[:_SMALL_CLASS] for _, is_own in classes])
    sides = [sides for drawn, _ in classes for sides in drawn]
    return {
        "New words": np.median([len(one.questioned.split()) for one in sides]),
        "Earlier words": np.median([len(" ".join(one.known).split()) for one in sides]),
        "AUC": roc_auc_score(own, scores),
        "Cllr": cllr(ratios, own),
        "Honest flagged": flagged[own].mean(),
        "Outsiders flagged": flagged[~own].mean(),
        "Honest who fit a classmate better": better[own].mean(),
        "In a class of 9: honest flagged": few[few_own].mean(),
        "Outsiders": few[~few_own].mean(),
    }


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
            ranked = rank(Document("q", sides.questioned), candidates, verifier)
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
    jobs = {"screen": screening, "rank": ranking}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(jobs))
    parser.add_argument("--split", choices=("train", "test"), default="test")
    options = parser.parse_args()
    for name in options.jobs:
        print_job(jobs[name], options.split)
