"""Leaving out apparatus. Parts: `dressed`, `clean` and `scaling`. All use training authors."""

import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.dresses import STYLES
from benchmarks.dresses.parts import Dress, body
from benchmarks.markdown import print_table
from posnoise_core.analysis.preparation import prepare
from posnoise_core.analysis.verify.verifier import Verifier
from posnoise_core.corpora import examples
from posnoise_core.corpora.case import Case
from posnoise_core.documents.apparatus.search import searched
from posnoise_core.documents.document import Document, left_out_of
from posnoise_core.documents.spans import Kind
from tools import data
from tools.data import ENGLISH

CLEAN_GENRES = ("fiction", "press", "columns", "reviews")
_DRESSED_GENRES, _CASES_PER_GENRE = ("fiction", "press", "reviews", "articles", "mail"), 8
_SENTENCES_PER_PARAGRAPH, _USUAL_CHARACTERS = 4, 20_000


def paragraphs_of(text: str) -> list[str]:
    """A text that has few is cut after every few sentences."""
    paragraphs = [line.strip() for line in text.split("\n") if line.strip()]
    if len(paragraphs) > 3:
        return paragraphs
    sentences, step = (
        re.split(r"(?<=[a-z][.?!]) (?=[A-Z])", " ".join(paragraphs)),
        _SENTENCES_PER_PARAGRAPH,
    )
    return [" ".join(sentences[at : at + step]) for at in range(0, len(sentences), step)]


def _strangers() -> list[Case]:
    corpora = (data.corpus(genre, "train") for genre in _DRESSED_GENRES)
    return [
        case
        for corpus in corpora
        for case in Random(0).sample(
            [c for c, same in zip(corpus.cases, corpus.same_author, strict=True) if not same],
            _CASES_PER_GENRE,
        )
    ]


def _ratios(cases: list[Case], dress: Dress, *, as_is: bool = False) -> np.ndarray:
    verifier, rng, ratios = Verifier(data.tagger), Random(0), []
    for case in cases:
        questioned, *known = (
            Document(d.name, dress(paragraphs_of(d.text), rng), as_is=as_is) for d in case.documents
        )
        ratios.append(verifier.verify(Case(questioned, tuple(known))).log10_lr)
    return np.array(ratios)


def print_dressed() -> None:
    """The mean size of the move in log10, with both sides of stranger cases in one style."""
    cases, rows = _strangers(), []
    plain = {
        as_is: _ratios(cases, lambda paragraphs, _: body(paragraphs), as_is=as_is)
        for as_is in (False, True)
    }
    for kind, styles in STYLES.items():
        moves, raw = (
            {
                s: np.abs(_ratios(cases, d, as_is=as_is) - plain[as_is]).mean()
                for s, d in styles.items()
            }
            for as_is in (False, True)
        )
        means = fmean(raw.values()), fmean(moves.values()), max(moves.values())
        rows.append([kind.capitalize(), len(styles), *means])
    print(f"{len(cases)} cases")
    print_table(["Kind", "Styles", "Left in", "Left out", "Worst style"], rows)


def share_lost(genre: str) -> float:
    """Of a clean genre's words, block quotations aside."""
    documents = [
        searched(d, ENGLISH) for author in data.population(genre).authors for d in author.documents
    ]
    lost = Counter({kind: tally.words for kind, tally in left_out_of(documents).items()})
    words = sum(len(document.text.split()) for document in documents)
    return (lost.total() - lost[Kind.BLOCK_QUOTATION]) / words


def print_clean() -> None:
    genres = data.TEN_GENRES
    print_table(["", *genres], [["Words left out", *(f"{share_lost(g):.2%}" for g in genres)]])


def print_scaling() -> None:
    """Seconds to find the apparatus, the recurring passages and the copied ones."""
    speeches, rng = examples.openings(), Random(0)
    prose = "\n\n".join(speeches[-40:])
    dressed = "\n\n".join(
        dress(paragraphs_of(speech[:2000]), rng)
        for speech in speeches[:2]
        for styles in STYLES.values()
        for dress in styles.values()
    )
    shapes: dict[str, Callable[[int], str]] = {
        "Prose": lambda size: prose[:size],
        "Every style of apparatus": lambda size: dressed[:size],
        "Prose on one line": lambda size: " ".join(prose[:size].split()),
        "Apparatus on one line": lambda size: " ".join(dressed[:size].split()),
        "One word a line": lambda size: "\n".join(prose[:size].split()),
        "One word": lambda size: "a" * size,
        "Open brackets and quotes": lambda size: '([<“" A' * (size // 7),
    }
    known, rows = Document("known", speeches[0]), []
    for shape, make in shapes.items():
        seconds = []
        for factor in (1, 10):
            case = Case(replace(known, text=make(factor * _USUAL_CHARACTERS)), (known,))
            seconds.append(min(_seconds(case) for _ in range(3)))
        rows.append([shape, *seconds, f"{seconds[1] / seconds[0]:.1f}"])
    sizes = (f"{factor * _USUAL_CHARACTERS:,} characters" for factor in (1, 10))
    print_table(["Text", *sizes, "Times as long"], rows)


def _seconds(case: Case) -> float:
    start = time.process_time()
    prepare(case, ENGLISH)
    return time.process_time() - start


if __name__ == "__main__":
    parts = {"dressed": print_dressed, "clean": print_clean, "scaling": print_scaling}
    for part in sys.argv[1:] or parts:
        parts[part]()
