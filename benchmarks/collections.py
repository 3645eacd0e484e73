"""Ranking, grouping and scanning on test authors, through each job's whole path.

Each genre is scored by a model that lacks it. Give `--split train` to try the training authors.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.markdown import print_table
from posnoise_core.analysis.attribute.line_up import rank
from posnoise_core.analysis.link.grouping import group, read_texts
from posnoise_core.analysis.scan.scanning import scan
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora.pairing import take_words
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.intake.files import Files
from posnoise_core.intake.reading import Text
from posnoise_core.workers import start_workers
from tools import data
from tools.collection_trials import (
    EARLIER_WORDS,
    OTHER_SETS,
    QUESTIONED_WORDS,
    USUAL_SET,
    Writers,
    bcubed,
)
from tools.training import models

_LINE_UPS, _CANDIDATES, _SETS, _JOINS = 8, 5, 6, 30
_INSERTED_WORDS, _ADDED_WORDS = 500, 250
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


def grouping(genre: str, split: str) -> Figures:
    writers, model = _writers(genre, split), models.without(genre)

    def quality(counts: Sequence[int]) -> tuple[float, ...]:
        pieces = [(at, text) for at, own in enumerate(writers.pieces(counts)) for text in own]
        pieces = [pieces[at] for at in writers.rng.permutation(len(pieces))]
        files = Files.uploaded((f"{n}.txt", text.encode()) for n, (_, text) in enumerate(pieces))
        rows = group(read_texts(files, data.ENGLISH), data.tagger, model=model)["rows"]
        truth = [at for at, _ in pieces]
        return *bcubed(truth, [row["group"] for row in rows]), bcubed(truth, range(len(truth)))[0]

    usual = np.mean([quality(USUAL_SET) for _ in range(_SETS)], axis=0)
    names = ("BCubed F", "Precision", "Recall", "F, each alone")
    others = {f"F, {name}": quality(counts)[0] for name, counts in OTHER_SETS.items()}
    return dict(zip(names, usual, strict=True)) | others


def scanning(genre: str, split: str) -> Figures:
    writers, model = _writers(genre, split), models.without(genre)
    pieces = writers.full_pieces(2)
    order = writers.rng.permutation(len(pieces))[:_JOINS]
    trials = [(*pieces[at], pieces[at - 1][1]) for at in order]

    def scores(join: Callable[[str, str, str], Sequence[str]]) -> Iterator[float]:
        for texts in trials:
            document = Document("d", "\n\n".join(join(*texts)))
            score = scan(Text("d", document), (), data.tagger, model=model)["score"]
            yield 0 if score is None else score

    one, two, inserted, added = (
        np.array(list(scores(join)))
        for join in (
            lambda first, second, _: (first, second),
            lambda first, _, other: (first, other),
            lambda first, second, other: (first, _joined([other], _INSERTED_WORDS), second),
            lambda first, _, other: (first, _joined([other], _ADDED_WORDS)),
        )
    )
    return {
        "AUC": roc_auc_score(np.repeat([0, 1], len(one)), np.append(one, two)),
        "False alarms": np.mean(one > 0),
        "Found": np.mean(two > 0),
        f"{_INSERTED_WORDS} words inside: found": np.mean(inserted > 0),
        f"{_ADDED_WORDS} words at the end: found": np.mean(added > 0),
    }


def print_job(job: Callable[[str, str], Figures], split: str) -> None:
    def cell(name: str, value: float) -> str:
        is_share = not name.startswith(("AUC", "BCubed", "F,", "Precision", "Recall"))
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
    jobs = {"rank": ranking, "group": grouping, "scan": scanning}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(jobs))
    parser.add_argument("--split", choices=("train", "test"), default="test")
    options = parser.parse_args()
    for name in options.jobs:
        print_job(jobs[name], options.split)
