"""Ranking on test authors, through the job's whole path.

Each genre is scored by a model that lacks it. Give `--split train` to try the training authors.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.markdown import print_table
from posnoise_core.analysis.attribute.line_up import rank
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer
from posnoise_core.workers import start_workers
from tools import data
from tools.collection_trials import Writers
from tools.scan_trials import cut_words
from tools.training import models

_KNOWN_WORDS = 2500


class Design(NamedTuple):
    candidates: int
    questioned_words: int
    line_ups: int


_TWO, _FIVE, _NOVELISTS = Design(2, 600, 15), Design(5, 600, 4), Design(5, 2500, 12)


class Outcome(NamedTuple):
    """One questioned text. A refusal counts as a ratio of 1, and as the writer not first."""

    is_first: bool
    is_refused: bool
    writer: float
    """The log10 ratio against the other candidates."""
    rivals: list[float]


def outcomes(design: Design, split: str, genre: str) -> list[Outcome]:
    texts = [[document.text for document in one.documents] for one in data.authors(genre, split)]
    writers = Writers(texts, lambda text: len(text.split()), lambda own, n: cut_words(own, 0, n))
    verifier = Verifier(data.tagger, model=models.without(genre))

    def of_line_up() -> Iterator[Outcome]:
        drawn = writers.sides(design.candidates, design.questioned_words, _KNOWN_WORDS, pool=25)
        candidates = [
            Author(Writer(str(at)), tuple(Document(str(n), t) for n, t in enumerate(sides.known)))
            for at, sides in enumerate(drawn)
        ]
        for writer, sides in zip(candidates, drawn, strict=True):
            ranked = rank(Document("q", sides.questioned), candidates, verifier).ranked
            ratios = {r.name: r.against_rivals.log10 if r.against_rivals else 0 for r in ranked}
            is_refused = not ranked[0].against_rivals
            is_first = ranked[0].name == writer.name and not is_refused
            yield Outcome(is_first, is_refused, ratios.pop(writer.name), list(ratios.values()))

    return [one for _ in range(design.line_ups) for one in of_line_up()]


def cells(own: Sequence[Outcome]) -> list[str]:
    writers = np.array([one.writer for one in own])
    rivals = np.concatenate([one.rivals for one in own])
    cllr = (np.log2(1 + 10.0**-writers).mean() + np.log2(1 + 10.0**rivals).mean()) / 2
    first, refused = np.mean([one[:2] for one in own], axis=0)
    misled = (np.mean(rivals >= ratio) for ratio in np.log10([2, 10]))
    shares = (f"{share:.1%}" for share in (*misled, refused))
    return [f"{len(own):,}", f"{first:.1%}", f"{cllr:.2f}", *shares]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "test"), default="test")
    split, genres = parser.parse_args().split, data.genres_of(data.ENGLISH)

    def measured(genre: str) -> list[list[Outcome]]:
        designs = (_TWO, _FIVE, _NOVELISTS) if genre == "novels" else (_TWO, _FIVE)
        return list(map(partial(outcomes, split=split, genre=genre), designs))

    with start_workers(-1) as workers:
        by_genre = dict(zip(genres, workers.map(measured, genres), strict=True))
    header = ["Texts", "The writer first", "Cllr", "Rivals from 2", "Rivals from 10", "Refused"]
    for at, design in enumerate((_TWO, _FIVE)):
        rows = {genre: own[at] for genre, own in by_genre.items()}
        rows["**All**"] = [one for own in rows.values() for one in own]
        if design == _FIVE:
            rows["novels, 2,500 words a side"] = by_genre["novels"][-1]
        title = f"{design.candidates} candidates"
        print_table([title, *header], ([genre, *cells(own)] for genre, own in rows.items()))


if __name__ == "__main__":
    main()
